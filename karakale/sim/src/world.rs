//! The owner of everything: content, players and the scene.

use karakale_content::{Content, Difficulty, Hold, Id, Level, Pose, Walker, WeaponType};

use crate::event::Events;
use crate::interact::use_target;
use crate::match_state::MatchState;
use crate::navigation::Pathfinder;
use crate::noise::Noises;
use crate::player::{Kit, Players};
use crate::{
    Actor, Event, Flood, MAX_PLAYERS, Motion, Outcome, Player, PlayerId, Scene, Setup, Terms,
    UseTarget,
};

/// How many steps from the start a player may be placed when every spawn is taken.
const SPAWN_SEARCH_STEPS: u32 = 8;

/// Content never changes, so the rooms of a server can all read one copy.
#[expect(clippy::disallowed_types, reason = "a constant is no state, and has no need of an owner")]
pub type SharedContent = std::sync::Arc<Content>;

/// Working memory. Nothing in it outlives a tick.
pub(crate) struct Scratch {
    pub flood: Flood,
    pub pathfinder: Pathfinder,
    pub noises: Noises,
    /// The bodies in a mover's way, each with its radius.
    pub squeezed: Vec<(Actor, Motion, f32)>,
    /// The doors as they are, while a shot is judged by how they were.
    pub door_travels: Vec<(u16, u16)>,
}

/// A game in progress. Only [`Self::new`] allocates.
pub struct World {
    pub(crate) content: SharedContent,
    pub(crate) players: Players,
    pub(crate) match_state: MatchState,
    pub(crate) scene: Scene,
    pub(crate) scratch: Scratch,
    pub(crate) events: Events,
}

impl World {
    /// Reserves room for the largest level and starts the first, with nobody in it.
    ///
    /// # Panics
    /// If the content has no level or no difficulty, which loading refuses.
    pub fn new(content: impl Into<SharedContent>) -> Self {
        let content = content.into();
        let difficulty = content.config.difficulties.find("normal").unwrap_or(Id::new(0));
        let setup = Setup { level: Id::new(0), difficulty, seed: 0 };
        let sizes = content.largest_sizes();
        let mut scene = Scene::reserve(&content, setup);
        scene.start(&content, setup, None);
        let scratch = Scratch {
            flood: Flood::new(sizes),
            pathfinder: Pathfinder::new(sizes),
            noises: Noises::new(),
            squeezed: Vec::with_capacity(if sizes.movers > 0 {
                MAX_PLAYERS + sizes.enemies
            } else {
                0
            }),
            door_travels: Vec::with_capacity(sizes.doors),
        };
        let (players, match_state) = (Players::default(), MatchState::with_capacity(sizes));
        Self { content, players, match_state, scene, scratch, events: Events::new() }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// For making another world of the same content.
    pub fn shared_content(&self) -> SharedContent {
        SharedContent::clone(&self.content)
    }

    pub fn level(&self) -> &Level {
        &self.content.levels[self.scene.setup().level]
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players[id.index()].as_ref()
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().flatten()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.events.as_slice()
    }

    /// For adding events that happened in another world.
    pub fn events_mut(&mut self) -> &mut Events {
        &mut self.events
    }

    pub fn outcome(&self) -> Outcome {
        if self.scene.progress().completed_at.is_some() {
            Outcome::Complete
        } else if self.players().next().is_some() && !self.players().any(Player::is_alive) {
            Outcome::Defeat
        } else {
            Outcome::Playing
        }
    }

    /// What a player's use key would act on now.
    pub fn use_target(&self, id: PlayerId) -> Option<UseTarget> {
        let player = self.player(id).filter(|player| player.is_alive())?;
        let is_spent = |target: &UseTarget| {
            let UseTarget::Lever(lever) = *target else { return false };
            let lever = self.level().switches[usize::from(lever)];
            let signal = self.scene.machinery().signals[lever.signal.index()];
            lever.hold != Hold::Toggle && signal.is_on && signal.off_in == 0
        };
        use_target(player, self.level(), self.scene.terrain()).filter(|target| !is_spent(target))
    }

    /// Seats a new player with the starting kit, unless every seat is taken.
    pub fn join(&mut self) -> Option<PlayerId> {
        let id = PlayerId::all().find(|id| self.player(*id).is_none())?;
        self.spawn(id, Kit::starting(&self.content.config));
        Some(id)
    }

    pub fn leave(&mut self, id: PlayerId) {
        self.players[id.index()] = None;
        self.withdraw(id);
        self.scene.bodies.remove(Actor::Player(id));
    }

    /// Takes every player to the start of a level. Health and weapons go with them; keys do not.
    pub fn start_level(&mut self, level: Id<Level>, difficulty: Id<Difficulty>, seed: u64) {
        self.start(Setup { level, difficulty, seed }, None, self.carried_kits());
    }

    /// Starts the level again, each player with the kit that they entered it with.
    pub fn retry_level(&mut self) {
        let kits = self.players.map(|seat| Some(seat?.entry_kit));
        self.start(self.scene.setup(), self.terms(), kits);
    }

    /// Brings a player, dead or alive, back to the level's start with the starting kit.
    pub fn reset_player(&mut self, id: PlayerId) {
        if self.player(id).is_some() {
            self.spawn(id, Kit::starting(&self.content.config));
        }
    }

    /// Puts a player on the floor at `pose`. It refuses, with `false`, a place with no room for them.
    pub fn teleport(&mut self, id: PlayerId, pose: Pose) -> bool {
        let radius = self.content.config.player.radius;
        let pose = self.scene.terrain().stand(pose, radius);
        let Some((player, pose)) = self.players[id.index()].as_mut().zip(pose) else {
            return false;
        };
        player.motion = Motion::at_rest(pose);
        if player.is_alive() {
            self.scene.bodies.place(Actor::Player(id), player.motion.feet(), radius);
        }
        true
    }

    /// Hands a player a loaded weapon, as its pickup would.
    pub fn give_weapon(&mut self, id: PlayerId, weapon: Id<WeaponType>) {
        if let Some(player) = &mut self.players[id.index()] {
            player.arsenal.grant(weapon, &self.content.config);
            player.arsenal.wanted = weapon;
        }
    }

    /// An invulnerable player is still hit, but loses no health. It lasts from level to level.
    pub fn set_invulnerable(&mut self, id: PlayerId, invulnerable: bool) {
        if let Some(player) = &mut self.players[id.index()] {
            player.invulnerable = invulnerable;
        }
    }

    /// For the rest of the level, every enemy knows where the players are and never gives up.
    pub fn wake_enemies(&mut self) {
        self.scene.state.enemies.values_mut().for_each(|enemy| enemy.relentless = true);
    }

    pub(crate) fn carried_kits(&self) -> [Option<Kit>; MAX_PLAYERS] {
        self.players.map(|seat| seat.map(|player| player.kit(&self.content.config)))
    }

    pub(crate) fn start(
        &mut self,
        setup: Setup,
        terms: Option<Terms>,
        kits: [Option<Kit>; MAX_PLAYERS],
    ) {
        self.events.clear();
        self.match_state.begin(terms);
        self.scene.start(&self.content, setup, terms);
        for (id, kit) in PlayerId::all().zip(kits) {
            if let Some(kit) = kit {
                self.spawn(id, kit);
            }
        }
    }

    pub(crate) fn spawn(&mut self, id: PlayerId, kit: Kit) {
        self.scene.bodies.remove(Actor::Player(id));
        let pose = self.free_spawn();
        let config = &self.content.config;
        let mut player = Player::new(id, pose, kit, self.scene.progress().keys, config);
        player.invulnerable = self.player(id).is_some_and(|before| before.invulnerable);
        self.players[id.index()] = Some(player);
        let radius = config.player.radius;
        self.scene.bodies.place(Actor::Player(id), player.motion.feet(), radius);
    }

    /// The level's start, or else a spawn, or else a cell near the start, where nobody stands. If
    /// there is none the player shares the start, and can walk out of whoever is there.
    fn free_spawn(&mut self) -> Pose {
        let level = &self.content.levels[self.scene.setup().level];
        let (terrain, flood) = (self.scene.terrain(), &mut self.scratch.flood);
        let radius = self.content.config.player.radius;
        let start = terrain.place_at(level.start.position.extend(level.start.height));
        flood.spread_walk(terrain, Walker::ON_BARE_FLOOR, start, SPAWN_SEARCH_STEPS, |_| true);
        let nearby = flood.reached().map(|place| terrain.middle_of(place));
        let nearby = nearby.map(|at| Pose { position: at.truncate(), height: at.z, ..level.start });
        let places = [level.start].into_iter().chain(level.spawns.iter().copied()).chain(nearby);
        let mut open = places.filter_map(|pose| terrain.stand(pose, radius));
        let is_free =
            |pose: &Pose| self.scene.bodies.is_free(pose.position.extend(pose.height), radius);
        open.find(is_free).or(terrain.stand(level.start, radius)).unwrap_or(level.start)
    }
}
