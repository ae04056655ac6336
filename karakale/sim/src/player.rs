//! Players: what they carry, and their part of a tick.

use karakale_content::{Config, Keys, Pose, Stance};
use tilecast_core::{Pool, Vec2, Vec3};

use crate::figure::{DYING_SECONDS, walk_phase};
use crate::movement::Surroundings;
use crate::physics::Collider;
use crate::player_view::{Seen, SeenCrowd};
use crate::tick::Tick;
use crate::time::Timer;
use crate::{
    Actor, Anchor, Arsenal, Attacks, Enemy, EventKind, MAX_PLAYERS, Motion, PlayerCommand,
    PlayerId, PowerUps, TICK_SECONDS, Terrain, WeaponPhase,
};

/// The distance from one footstep to the next.
pub const FOOTSTEP_LENGTH: f32 = 1.3;

const FLINCH_SECONDS: f32 = 0.2;

/// What goes with a player from one level to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kit {
    pub health: f32,
    pub armour: f32,
    pub arsenal: Arsenal,
}

impl Kit {
    pub fn starting(config: &Config) -> Self {
        Self { health: config.player.health, armour: 0.0, arsenal: Arsenal::starting(config) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub motion: Motion,
    /// As in [`PlayerCommand::pitch`].
    pub pitch: i32,
    pub previous_pitch: i32,
    /// In cells a second, before anything gets in the way.
    pub velocity: Vec2,
    /// Some pickups raise it above the config's.
    pub health: f32,
    pub armour: f32,
    pub power_ups: PowerUps,
    pub anchor: Anchor,
    pub keys: Keys,
    pub arsenal: Arsenal,
    /// Cells walked in this life.
    pub walked: f32,
    pub previous_walked: f32,
    pub invulnerable: bool,
    pub entry_kit: Kit,
    /// Seeds the scatter of the next shot, so that it depends on this player alone.
    pub shots_fired: u32,
    pub interact_held: bool,
    /// The key is still down since the last jump.
    pub jump_held: bool,
    /// A jump pad has thrown them, and they cannot steer until they land.
    pub coasting: bool,
    /// Counts teleports, and wraps. A view is not smoothed across one.
    pub teleports: u8,
    pub ticks_dead: u32,
    pub flinch: Timer,
}

pub type Players = [Option<Player>; MAX_PLAYERS];

impl Player {
    pub fn new(id: PlayerId, pose: Pose, kit: Kit, keys: Keys, config: &Config) -> Self {
        let mut arsenal = kit.arsenal;
        arsenal.draw(config);
        Self {
            id,
            motion: Motion::at_rest(pose),
            pitch: 0,
            previous_pitch: 0,
            velocity: Vec2::ZERO,
            health: kit.health,
            armour: kit.armour,
            power_ups: PowerUps::default(),
            anchor: Anchor::default(),
            keys,
            arsenal,
            walked: 0.0,
            previous_walked: 0.0,
            invulnerable: false,
            entry_kit: kit,
            shots_fired: 0,
            interact_held: false,
            jump_held: false,
            coasting: false,
            teleports: 0,
            ticks_dead: 0,
            flinch: Timer::default(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn seconds_dead(&self) -> Option<f32> {
        (!self.is_alive()).then_some(self.ticks_dead as f32 * TICK_SECONDS)
    }

    /// What others see this player doing, and how far through it (0 to 1) they are.
    pub fn stance(&self) -> (Stance, f32) {
        if let Some(seconds) = self.seconds_dead() {
            (Stance::Death, (seconds / DYING_SECONDS).min(1.0))
        } else if self.arsenal.phase.is_firing() {
            // A player's shot has no wind-up.
            (Stance::Attack, 0.5 + 0.5 * self.arsenal.progress(0.0))
        } else if !self.flinch.is_done() {
            (Stance::Pain, self.flinch.progress())
        } else if self.walked > self.previous_walked {
            (Stance::Walk, walk_phase(self.walked, 2.0 * FOOTSTEP_LENGTH))
        } else {
            (Stance::Idle, 0.0)
        }
    }

    /// What this player would take to the next level. The dead start afresh, and nobody goes
    /// without ammunition.
    pub(crate) fn kit(&self, config: &Config) -> Kit {
        let Self { health, armour, mut arsenal, .. } = *self;
        arsenal.restock(config);
        if self.is_alive() { Kit { health, armour, arsenal } } else { Kit::starting(config) }
    }

    /// Adds to their velocity, as a blast does.
    pub fn push(&mut self, velocity: Vec3) {
        self.velocity += velocity.truncate();
        self.motion.lift(velocity.z);
    }

    /// Puts them somewhere else at once, standing still.
    pub(crate) fn teleport(&mut self, pose: Pose) {
        self.motion = Motion::at_rest(pose);
        self.velocity = Vec2::ZERO;
        self.coasting = false;
        self.teleports = self.teleports.wrapping_add(1);
    }

    pub fn start_flinch(&mut self) {
        self.flinch = Timer::new(FLINCH_SECONDS);
    }

    pub(crate) fn wound(&mut self, damage: f32, config: &Config) {
        self.start_flinch();
        if !self.invulnerable {
            let damage = damage * self.power_ups.factors(config).damage_taken;
            let absorbed = (damage * config.player.armour_share).min(self.armour);
            self.armour -= absorbed;
            self.health = (self.health - (damage - absorbed)).max(0.0);
        }
        if !self.is_alive() {
            self.arsenal.phase = WeaponPhase::Idle;
            self.arsenal.quick_timer = Timer::default();
            self.power_ups = PowerUps::default();
        }
    }

    pub fn forget_last_tick(&mut self) {
        self.motion.begin_tick();
        self.previous_pitch = self.pitch;
        self.previous_walked = self.walked;
    }

    /// Adds to the distance walked, and says whether a foot came down.
    pub fn cover(&mut self, distance: f32) -> bool {
        let footsteps = |walked: f32| (walked / FOOTSTEP_LENGTH) as u32;
        let before = footsteps(self.walked);
        self.walked += distance;
        footsteps(self.walked) > before
    }

    fn begin_tick(&mut self) {
        self.forget_last_tick();
        self.flinch.advance();
        if !self.is_alive() {
            self.ticks_dead = self.ticks_dead.saturating_add(1);
        }
    }
}

impl Tick<'_> {
    /// What happens to a player in each tick, with a command or without.
    pub(crate) fn age_player(&mut self, id: PlayerId) {
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        if let Some(player) = &mut self.players[id.index()] {
            player.begin_tick();
            if !player.is_alive() {
                player.tumble(&self.content.config, terrain);
            }
        }
        let shield = &mut self.match_state.seats[id.index()].shield;
        *shield = shield.saturating_sub(1);
    }

    pub(crate) fn push(&mut self, id: PlayerId, velocity: Vec3) {
        self.players[id.index()].iter_mut().for_each(|player| player.push(velocity));
    }

    pub(crate) fn teleport_player(&mut self, id: PlayerId, pose: Pose) {
        let Some(player) = &mut self.players[id.index()] else { return };
        let kind = EventKind::Moved { player: id, act: crate::Move::Teleported };
        self.events.push(player.motion.position, kind);
        player.teleport(pose);
        self.bodies.place(
            Actor::Player(id),
            player.motion.feet(),
            self.content.config.player.radius,
        );
        self.events.push(pose.position, kind);
    }

    /// Runs a command, all but its attacks, which it returns to be [fired](Self::fire).
    pub(crate) fn step_player(
        &mut self,
        id: PlayerId,
        command: PlayerCommand,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) -> Attacks {
        let (config, level, bodies) = (&self.content.config, self.level, &*self.bodies);
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let seat = self.players[id.index()].as_mut();
        let Some(player) = seat.filter(|player| player.is_alive()) else { return Attacks::new() };
        player.note_footing(config);
        let before = player.motion;
        let (actor, passes) = (Actor::Player(id), self.match_state.passes_through(id));
        let collider = Collider { passes, ..Collider::character(actor, config.player.radius) };
        match seen {
            Some(targets) => {
                let bodies = &SeenCrowd { targets, bodies, enemies, config };
                player.travel(
                    command,
                    &Surroundings { config, level, terrain, bodies, collider },
                    self.events,
                );
            }
            None => player.travel(
                command,
                &Surroundings { config, level, terrain, bodies, collider },
                self.events,
            ),
        }
        self.bodies.place(actor, player.motion.feet(), config.player.radius);

        let pressed = command.interact && !player.interact_held;
        player.interact_held = command.interact;
        self.enter_floor(id, &before, enemies);
        let attacks = self.work_weapons(id, command);
        let Some(&player) = self.player(id) else { return attacks };
        self.catch_door(&player);
        self.interact(&player, pressed, enemies);
        self.trip(player.motion.feet(), enemies);
        self.press_plate(player.motion, self.opener, enemies);
        self.collect_pickups(id, enemies);
        attacks
    }
}
