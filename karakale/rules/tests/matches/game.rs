//! A match on text maps, and the means to stage things in it.

use karakale_content::{Content, Id, Level, Pose, WeaponType, load_unpacked};
use karakale_rules::{MatchRules, MatchSettings, Mode, Phase, Score, Standings, Verdict};
use karakale_sim::{
    EventKind, MAX_PLAYERS, Player, PlayerCommand, PlayerId, TICKS_PER_SECOND, WeaponPhase, World,
};
use tilecast_core::{Angle, Vec2, vec2};

use crate::frozen::frozen_files;

pub const EAST: Angle = Angle::QUARTER_TURN;

/// Fights are staged in its second row.
pub const HALL: &str = "
    ##############
    #............#
    #............#
    #@ssssssss...#
    ##############";

const LEGEND: &str = r#"{
    "@": {"start": true, "spawn": true, "facing": "east"}, "s": {"spawn": true},
    "+": {"pickup": "medkit"}, "*": {"pickup": "large_medkit"}, "a": {"pickup": "ammo_box"},
    "r": {"pickup": "repeater"}, "k": {"pickup": "gold_key"}, "d": {"enemy": "dummy"},
    "g": {"enemy": "sentry"}
}"#;

/// Round figures, so that tuning the game changes nothing here.
const CONFIG: &str = r#"{
    "player": {"speed": 4, "radius": 0.2, "health": 100, "figure": {"sprite": "ranger", "height": 0.8}},
    "hit_zones": {"head_share": 0.2, "head_damage": 2, "leg_share": 0.4, "leg_damage": 0.5},
    "weapons": [
        {"name": "pistol", "start": true, "magazine": 4, "reserve": {"start": 4, "max": 20, "box": 4},
         "damage": 25, "range": 20, "shot_seconds": 0.1, "reload_seconds": 0.2},
        {"name": "repeater", "magazine": 9, "reserve": {"start": 9, "max": 900, "box": 9},
         "damage": 100, "range": 20, "shot_seconds": 0.1, "reload_seconds": 0.2},
        {"name": "saw", "magazine": 0, "damage": 50, "range": 1.2, "shot_seconds": 0.1},
        {"name": "launcher", "magazine": 9, "reserve": {"start": 9, "max": 9, "box": 1},
         "damage": 50, "range": 30, "shot_seconds": 0.5, "reload_seconds": 1,
         "projectile": {"name": "rocket", "speed": 20, "splash_radius": 2, "splash_damage": 60}}
    ],
    "enemies": {
        "dummy": {"sprite": "guard", "health": 20, "speed": 0, "ai": {"follow_range": 0},
            "weapon": {"damage": 0, "range": 0.5, "attack_seconds": 1, "wait_seconds": 1},
            "drops": [{"pickup": "ammo_box"}]},
        "sentry": {"sprite": "guard", "health": 9999, "speed": 0, "ai": {"follow_range": 2},
            "weapon": {"damage": 999, "range": 3, "attack_seconds": 0.1, "wait_seconds": 0, "accuracy": 1}}
    },
    "gun_race": ["pistol", "launcher", "saw"]
}"#;

/// Its first levels are these maps.
pub fn content(maps: &[&str]) -> Content {
    let mut files = frozen_files();
    files.insert("config.json", CONFIG);
    for (name, map) in maps.iter().enumerate() {
        let level = format!(r#"{{"map": "{name}", "legend": {LEGEND}}}"#);
        files.insert(&format!("levels/{name}.json"), level);
        files.insert(&format!("maps/{name}.txt"), *map);
    }
    load_unpacked(&files).unwrap()
}

pub fn settings(mode: Mode) -> MatchSettings {
    MatchSettings { mode, ..MatchSettings::default() }
}

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

pub struct Game {
    pub world: World,
    pub rules: MatchRules,
    pub events: Vec<EventKind>,
}

impl Game {
    pub fn new<const N: usize>(mode: Mode, map: &str) -> (Self, [PlayerId; N]) {
        Self::with(settings(mode), &[map])
    }

    /// With the maps as its rotation, and `N` players.
    pub fn with<const N: usize>(settings: MatchSettings, maps: &[&str]) -> (Self, [PlayerId; N]) {
        let mut world = World::new(content(maps));
        let levels = (0..maps.len()).map(Id::new).collect();
        let rules = MatchRules::new(MatchSettings { levels, ..settings }, &mut world).unwrap();
        let mut game = Self { world, rules, events: Vec::new() };
        let players = std::array::from_fn(|_| game.join());
        (game, players)
    }

    pub fn join(&mut self) -> PlayerId {
        self.rules.join(&mut self.world).unwrap()
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        self.world.player(id).unwrap()
    }

    pub fn position(&self, id: PlayerId) -> Vec2 {
        self.player(id).motion.position
    }

    pub fn standings(&self) -> &Standings {
        self.rules.standings()
    }

    pub fn score(&self, id: PlayerId) -> Score {
        self.standings().score(id).unwrap()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.standings().phase {
            Phase::Playing => None,
            Phase::Intermission { verdict, .. } => Some(verdict),
        }
    }

    pub fn level(&self) -> Id<Level> {
        self.world.scene().setup().level
    }

    pub fn weapon(&self, name: &str) -> Id<WeaponType> {
        self.world.content().config.weapons.find(name).unwrap()
    }

    pub fn weapons_of(&self, id: PlayerId) -> Vec<&str> {
        let weapons = &self.world.content().config.weapons;
        let owned =
            weapons.iter().filter(|(weapon, _)| self.player(id).arsenal.slot(*weapon).owned);
        owned.map(|(weapon, _)| weapons.name(weapon)).collect()
    }

    /// Facing east.
    pub fn put(&mut self, id: PlayerId, row: f32, column: f32) {
        assert!(
            self.world
                .teleport(id, Pose { position: vec2(row, column), height: 0.0, facing: EAST })
        );
    }

    /// The others stand still.
    pub fn tick(&mut self, orders: &[(PlayerId, PlayerCommand)]) {
        let mut commands = [PlayerCommand::facing(EAST); MAX_PLAYERS];
        orders.iter().for_each(|(id, command)| commands[id.index()] = *command);
        self.rules.tick(&mut self.world, &commands);
        self.events.extend(self.world.events().iter().map(|event| event.kind));
    }

    pub fn hold(&mut self, id: PlayerId, command: PlayerCommand, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick(&[(id, command)]));
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick(&[]));
    }

    pub fn walk_east(&mut self, id: PlayerId, seconds: f32) {
        self.hold(id, PlayerCommand { forward: 127, ..PlayerCommand::facing(EAST) }, seconds);
    }

    pub fn press_use(&mut self, id: PlayerId) {
        self.tick(&[(id, PlayerCommand { interact: true, ..PlayerCommand::facing(EAST) })]);
        self.tick(&[]);
    }

    /// Takes a weapon in hand, and waits until it is up and every shield is down.
    pub fn arm(&mut self, id: PlayerId, weapon: &str) {
        self.world.give_weapon(id, self.weapon(weapon));
        self.wait(2.0);
    }

    /// Fires once to the east, as soon as the weapon is ready.
    pub fn shoot(&mut self, id: PlayerId, slope: f32) {
        while self.player(id).arsenal.phase != WeaponPhase::Idle {
            self.tick(&[]);
        }
        let pitch = PlayerCommand::pitch_from_slope(slope);
        self.tick(&[(id, PlayerCommand { pitch, ..fire() })]);
    }

    /// In [`HALL`]: waits until all are alive and unshielded, and puts the others out of the way.
    pub fn face_off(&mut self, killer: PlayerId, victim: PlayerId, distance: f32) {
        let is_ready =
            |game: &Self, id| game.player(id).is_alive() && game.world.seat_state(id).shield == 0;
        while !self.world.players().all(|player| is_ready(self, player.id)) {
            self.tick(&[]);
        }
        for id in self.world.players().map(|player| player.id).collect::<Vec<_>>() {
            self.put(id, 3.5, 1.5 + 0.45 * id.index() as f32);
        }
        self.put(killer, 1.5, 7.5);
        self.put(victim, 1.5, 7.5 + distance);
    }

    /// With the weapon in hand. It returns in the tick of the death.
    #[track_caller]
    pub fn kill(&mut self, killer: PlayerId, victim: PlayerId) {
        let is_saw = self.player(killer).arsenal.wanted == self.weapon("saw");
        self.face_off(killer, victim, if is_saw { 1.0 } else { 4.0 });
        for _ in 0..ticks(20.0) {
            self.tick(&[(killer, fire())]);
            if !self.player(victim).is_alive() {
                return;
            }
        }
        panic!("{killer:?} could not kill {victim:?}");
    }

    pub fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|kind| is_wanted(kind)).count()
    }
}

pub fn fire() -> PlayerCommand {
    PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) }
}
