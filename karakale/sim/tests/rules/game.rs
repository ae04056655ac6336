//! A world made from a text map, and a player to command in it.

use karakale_content::{Content, Pose};
use karakale_sim::{
    Enemy, Event, EventKind, MAX_PLAYERS, Player, PlayerCommand, PlayerId, TICKS_PER_SECOND,
    WeaponPhase, World,
};
use proptest::test_runner::{Config, RngSeed};
use tilecast_core::{Angle, Vec2, vec2};

pub use crate::content::{content, content_with};

pub const SOUTH: Angle = Angle(0);
pub const EAST: Angle = Angle::QUARTER_TURN;
pub const NORTH: Angle = Angle::HALF_TURN;
pub const WEST: Angle = Angle(3 << 14);
pub const ME: PlayerId = PlayerId::FIRST;

pub struct Game {
    pub world: World,
    /// Since the start, or since [`Self::take_events`].
    pub events: Vec<Event>,
}

impl Game {
    pub fn new(map: &str) -> Self {
        Self::of(content(map, ""))
    }

    pub fn of(content: Content) -> Self {
        let mut world = World::new(content);
        world.join();
        Self { world, events: Vec::new() }
    }

    pub fn restart(&mut self, difficulty: &str, seed: u64) {
        let difficulty = self.world.content().config.difficulties.find(difficulty).unwrap();
        self.world.reset_player(ME);
        self.world.start_level(self.world.scene().setup().level, difficulty, seed);
        self.events.clear();
    }

    pub fn me(&self) -> &Player {
        self.world.player(ME).unwrap()
    }

    pub fn position(&self) -> Vec2 {
        self.me().motion.position
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.world.scene().enemies().values()
    }

    /// In the order that the map is read.
    pub fn enemy(&self, index: usize) -> &Enemy {
        self.enemies().nth(index).unwrap()
    }

    pub fn put(&mut self, row: f32, column: f32, facing: Angle) {
        assert!(self.world.teleport(ME, Pose { position: vec2(row, column), height: 0.0, facing }));
    }

    /// Stands still, facing as before.
    pub fn still(&self) -> PlayerCommand {
        PlayerCommand::facing(self.me().motion.facing)
    }

    pub fn tick(&mut self, command: PlayerCommand) {
        let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
        commands[ME.index()] = command;
        self.world.tick(&commands);
        self.events.extend(self.world.events());
    }

    pub fn hold(&mut self, command: PlayerCommand, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick(command));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(self.still(), seconds);
    }

    /// Waits for something to be so, and returns how many seconds it took.
    #[track_caller]
    pub fn wait_until(&mut self, limit: f32, mut is_so: impl FnMut(&Self) -> bool) -> f32 {
        for tick in 0..=ticks(limit) {
            if is_so(self) {
                return tick as f32 / TICKS_PER_SECOND as f32;
            }
            self.tick(self.still());
        }
        let enemies: Vec<_> =
            self.enemies().map(|enemy| (enemy.state, enemy.motion.position)).collect();
        panic!("not within {limit} s; the enemies are {enemies:.1?}");
    }

    pub fn walk(&mut self, yaw: Angle, seconds: f32) {
        self.hold(PlayerCommand { forward: 127, ..PlayerCommand::facing(yaw) }, seconds);
    }

    pub fn press_use(&mut self) {
        self.tick(PlayerCommand { interact: true, ..self.still() });
        self.tick(self.still());
    }

    /// Takes a weapon in hand, and waits until it is up.
    pub fn arm(&mut self, weapon: &str) {
        self.world.give_weapon(ME, self.world.content().config.weapons.find(weapon).unwrap());
        self.wait(1.2);
    }

    /// Fires once, as soon as the weapon is ready.
    pub fn shoot(&mut self, yaw: Angle, slope: f32) {
        self.wait_until(3.0, |game| game.me().arsenal.phase == WeaponPhase::Idle);
        let pitch = PlayerCommand::pitch_from_slope(slope);
        self.tick(PlayerCommand { fire: true, pitch, ..PlayerCommand::facing(yaw) });
    }

    pub fn shoot_at(&mut self, enemy: usize) {
        self.wait_until(3.0, |game| game.me().arsenal.phase == WeaponPhase::Idle);
        self.shoot(Angle::of(self.enemy(enemy).motion.position - self.position()), 0.0);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn count(&self, is_wanted: impl Fn(EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event.kind)).count()
    }
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// How many of a game's events match a pattern.
macro_rules! count {
    ($game:expr, $($pattern:tt)+) => {
        $game.count(|kind| matches!(kind, karakale_sim::EventKind::$($pattern)+))
    };
}
pub(crate) use count;

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
