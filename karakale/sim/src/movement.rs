//! How players run and jump, and how every body is thrown, falls and rides moving floors.

use karakale_content::{Config, FloorEffect, Level, STEP_HEIGHT};
use tilecast_core::{Handle, Pool, Vec2};

use crate::event::Events;
use crate::physics::{Collider, Crowd, Nobody, fall, settle, walk};
use crate::tick::Tick;
use crate::{
    Actor, Enemy, EventKind, Motion, Move, Player, PlayerCommand, PlayerId, TICK_SECONDS, Terrain,
    cell_of,
};

/// From standing to full speed, and back: long enough to feel, too short to fight against.
const RUN_UP_SECONDS: f32 = 0.08;
/// The same in the air, where a player who presses no key keeps their speed.
const AIR_RUN_UP_SECONDS: f32 = 0.25;
/// The speeds of a fall, in cells a second, from which a landing is heard and from which it is hard.
const AUDIBLE_LANDING: f32 = 2.0;
const HARD_LANDING: f32 = 5.5;
/// How fast a thrown body loses speed on the ground, in cells a second each second.
const FRICTION: f32 = 20.0;

/// What a player moves through.
pub(crate) struct Surroundings<'a, C> {
    pub config: &'a Config,
    pub level: &'a Level,
    pub terrain: Terrain<'a>,
    pub bodies: &'a C,
    pub collider: Collider,
}

impl Player {
    /// Turns, steps, jumps and falls for one command. It changes nothing but this player.
    pub(crate) fn travel(
        &mut self,
        command: PlayerCommand,
        around: &Surroundings<impl Crowd>,
        events: &mut Events,
    ) {
        let Surroundings { config, level, terrain, bodies, collider } = *around;
        self.motion.facing = command.yaw;
        self.pitch = command.pitch.clamp(-PlayerCommand::MAX_PITCH, PlayerCommand::MAX_PITCH);
        let speed = if command.run { config.player.run_speed } else { config.player.speed };
        let speed = speed * self.power_ups.factors(config).speed;
        self.accelerate(command.heading(), speed, terrain.effect_on(level, &self.motion));
        if self.jump(command.jump, config) {
            self.announce(Move::Jumped, events);
        }

        let from = self.motion.position;
        walk(terrain, bodies, collider, &mut self.motion, self.velocity * TICK_SECONDS);
        if !self.motion.airborne && self.cover(self.motion.position.distance(from)) {
            events.push(self.motion.position, EventKind::Footstep { player: self.id });
        }
        match fall(terrain, bodies, collider, &mut self.motion, config.gravity) {
            Some(HARD_LANDING..) => self.announce(Move::LandedHard, events),
            Some(AUDIBLE_LANDING..) => self.announce(Move::Landed, events),
            _ => {}
        }
        self.coasting &= self.motion.airborne;
    }

    fn accelerate(&mut self, heading: Vec2, speed: f32, floor: Option<&FloorEffect>) {
        if !self.motion.airborne {
            let wanted = heading * speed;
            let change = floor.map_or(wanted, |it| wanted * it.pace + it.current) - self.velocity;
            self.velocity += change.clamp_length_max(speed * TICK_SECONDS / RUN_UP_SECONDS);
        } else if !self.coasting {
            // Steering turns or brakes a fast flight, and never adds to it.
            let limit = self.velocity.length().max(speed);
            let steered = self.velocity + heading * (speed * TICK_SECONDS / AIR_RUN_UP_SECONDS);
            self.velocity = steered.clamp_length_max(limit);
        }
    }

    /// A key that is pressed in the air, and held, jumps on landing. Returns whether they jumped.
    fn jump(&mut self, is_down: bool, config: &Config) -> bool {
        let height = config.player.jump_height;
        let jumps = is_down && !self.jump_held && !self.motion.airborne && height > 0.0;
        self.jump_held = is_down && (self.jump_held || jumps);
        if jumps {
            self.motion.lift((2.0 * config.gravity * height).sqrt());
        }
        jumps
    }

    pub(crate) fn announce(&self, act: Move, events: &mut Events) {
        events.push(self.motion.position, EventKind::Moved { player: self.id, act });
    }

    /// One who dies in the air flies on until they land.
    pub(crate) fn tumble(&mut self, config: &Config, terrain: Terrain) {
        let collider = Collider::character(Actor::Player(self.id), config.player.radius);
        if self.motion.airborne {
            walk(terrain, &Nobody, collider, &mut self.motion, self.velocity * TICK_SECONDS);
        }
        fall(terrain, &Nobody, collider, &mut self.motion, config.gravity);
    }
}

/// One tick for a body that a push has given `velocity`. With no gravity it hovers, and the air
/// brakes it as the ground does others.
#[inline]
pub(crate) fn drift(
    terrain: Terrain,
    bodies: &impl Crowd,
    collider: Collider,
    (motion, velocity): (&mut Motion, &mut Vec2),
    gravity: Option<f32>,
) {
    let braking = FRICTION * TICK_SECONDS;
    if *velocity != Vec2::ZERO {
        walk(terrain, bodies, collider, motion, *velocity * TICK_SECONDS);
        if !motion.airborne || gravity.is_none() {
            *velocity = velocity.move_towards(Vec2::ZERO, braking);
        }
    }
    if gravity.is_some() || motion.rise != 0.0 {
        fall(terrain, bodies, collider, motion, gravity.unwrap_or(0.0));
    }
    if gravity.is_none() {
        motion.rise = tilecast_core::approach(motion.rise, 0.0, braking);
    }
}

impl Tick<'_> {
    /// Moves an enemy, alive or dead, by all but its own will.
    #[inline]
    pub(crate) fn drift_enemy(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy) {
        let (config, actor, before) =
            (&self.content.config, Actor::Enemy(handle), enemy.motion.feet());
        let kind = &config.enemies[enemy.kind];
        let (collider, is_alive) = (Collider::character(actor, kind.radius), enemy.is_alive());
        enemy.motion.airborne |= is_alive && kind.flies;
        let body = (&mut enemy.motion, &mut enemy.velocity);
        if !is_alive {
            return drift(self.terrain(), &Nobody, collider, body, Some(config.gravity));
        }
        drift(self.terrain(), self.bodies, collider, body, (!kind.flies).then_some(config.gravity));
        if enemy.motion.feet() != before {
            self.bodies.place(actor, enemy.motion.feet(), kind.radius);
        }
    }

    /// Carries players, enemies, corpses and pickups with the floors that have just moved.
    pub(crate) fn ride_floors(&mut self, enemies: &mut Pool<Enemy>) {
        let config = &self.content.config;
        for id in PlayerId::all() {
            let Some(player) = &self.players[id.index()] else { continue };
            let (motion, is_alive) = (player.motion, player.is_alive());
            let motion = self.ride(Actor::Player(id), motion, config.player.radius, is_alive);
            self.players[id.index()].iter_mut().for_each(|player| player.motion = motion);
        }
        for (handle, enemy) in enemies.iter_mut() {
            let radius = config.enemies[enemy.kind].radius;
            enemy.motion = self.ride(Actor::Enemy(handle), enemy.motion, radius, enemy.is_alive());
        }
        for slot in 0..self.pickups.slots() {
            let Some(handle) = self.pickups.handle_at(slot) else { continue };
            let pickup = self
                .pickups
                .get(handle)
                .filter(|it| self.terrain().can_change(cell_of(it.position)));
            let floor = pickup
                .map(|it| self.terrain().floor_under(it.position.extend(it.height + STEP_HEIGHT)));
            if let Some((pickup, floor)) = self.pickups.get_mut(handle).zip(floor) {
                pickup.height = floor;
            }
        }
    }

    fn ride(&mut self, actor: Actor, mut motion: Motion, radius: f32, is_alive: bool) -> Motion {
        let (terrain, position) = (self.terrain(), motion.position);
        let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()];
        if corners.into_iter().any(|corner| terrain.can_change(cell_of(position + corner * radius)))
        {
            // Other bodies are left out, since a client and its server see those in different places.
            settle(terrain, &Nobody, Collider::character(actor, radius), &mut motion);
            if is_alive {
                self.bodies.place(actor, motion.feet(), radius);
            }
        }
        motion
    }
}
