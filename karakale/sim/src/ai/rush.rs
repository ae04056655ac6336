//! Charges and leaps, and the high places that a leaper springs to.

use karakale_content::{BODY_HEIGHT, Layer, Rush, STEP_HEIGHT};
use tilecast_core::{Angle, IVec2, Vec2, Vec3};

use super::attack::MELEE_RISE;
use super::{Deed, Mind};
use crate::blast::Blast;
use crate::time::ticks;
use crate::{Actor, AiState, EYE_HEIGHT, EventKind, TICK_SECONDS, cell_of, centre_of};

/// A rush hits a body that is this near to its own.
const CONTACT: f32 = 0.12;
/// A charge that makes less than this share of its speed has run into something.
const LEAST_HEADWAY: f32 = 0.5;
/// With less room than this to rise in, it cannot leap.
const LEAST_LEAP: f32 = 0.1;
/// A leap that has not landed this long after it should have is over all the same.
const LANDING_GRACE_TICKS: u16 = ticks(0.3);
/// How far a perch is above its target, and how many places it tries each time that it looks.
const LEAST_PERCH: f32 = 0.75;
const PERCH_TRIES: usize = 6;
/// The blast of a landing is centred this far above the feet.
const SPLASH_HEIGHT: f32 = 0.1;

/// A flight under gravity.
struct Leap {
    upward_speed: f32,
    seconds: f32,
}

impl Mind<'_, '_> {
    pub(super) fn can_rush(&self, rush: Rush, spot: Vec3) -> bool {
        if rush.leap > 0.0 {
            self.plan_leap(rush, spot).is_some_and(|leap| {
                self.me.motion.position.distance(spot.truncate()) <= rush.speed * leap.seconds
            })
        } else {
            (spot.z - self.me.motion.height).abs() <= MELEE_RISE
        }
    }

    /// The leap to the floor at `spot`, as high as the ceilings at both ends allow.
    fn plan_leap(&self, rush: Rush, spot: Vec3) -> Option<Leap> {
        let (terrain, gravity) = (self.tick.terrain(), self.tick.content.config.gravity);
        let start = self.me.motion.height;
        let here = terrain.gap_at(self.me.motion.eye());
        let there = terrain.gap_at(spot + Vec3::Z * EYE_HEIGHT);
        // It may drop past the edge of a ceiling that is below its own feet.
        let ceiling = if there.ceiling > start + BODY_HEIGHT { there.ceiling } else { f32::MAX };
        let higher = start.max(there.floor);
        let top = (higher + rush.leap).min(here.ceiling.min(ceiling) - BODY_HEIGHT);
        let seconds_to_fall = |floor: f32| (2.0 * (top - floor) / gravity).sqrt();
        (top - higher >= LEAST_LEAP.min(rush.leap / 2.0) && !self.me.motion.airborne).then(|| {
            Leap {
                upward_speed: seconds_to_fall(start) * gravity,
                seconds: seconds_to_fall(start) + seconds_to_fall(there.floor),
            }
        })
    }

    /// Rushes at a target who stands at `spot`. A leap ends just before them if there is floor
    /// there, so that it lands in their view and not on their head.
    pub(super) fn rush_at(&mut self, rush: Rush, spot: Vec3) {
        let touching = self.kind.radius + self.target().map_or(0.0, |target| target.radius);
        let before = spot.truncate().move_towards(self.me.motion.position, touching).extend(spot.z);
        let floor = |feet: Vec3| self.tick.terrain().gap_at(feet + Vec3::Z * EYE_HEIGHT).floor;
        let lands_before = rush.leap > 0.0 && (floor(before) - floor(spot)).abs() <= STEP_HEIGHT;
        self.begin_rush(rush, if lands_before { before } else { spot });
    }

    fn begin_rush(&mut self, rush: Rush, spot: Vec3) {
        let mut seconds = self.weapon().range / rush.speed;
        if rush.leap > 0.0 {
            let Some(leap) = self.plan_leap(rush, spot) else { return self.end_attack() };
            self.me.push(Vec3::Z * leap.upward_speed);
            seconds = leap.seconds + f32::from(LANDING_GRACE_TICKS) * TICK_SECONDS;
        }
        self.me.aim = Some(spot);
        self.me.gait.gaze = Angle::of(spot.truncate() - self.me.motion.position);
        self.change_to(AiState::Rush, seconds);
        self.make_weapon_noise();
        self.report(EventKind::EnemyFired { enemy: self.handle });
    }

    pub(super) fn rush(&mut self, time_is_up: bool) {
        let (Some(rush), Some(spot)) = (self.weapon().rush, self.me.aim) else {
            return self.end_attack();
        };
        let is_leap = rush.leap > 0.0;
        let mut is_stopped = !self.me.motion.airborne;
        if is_leap {
            // It keeps pressing on, so that it gets over a ledge that it meets on the way up.
            let ticks_left = self.me.timer.ticks_left().saturating_sub(LANDING_GRACE_TICKS).max(1);
            let way = spot.truncate() - self.me.motion.position;
            let velocity = way / (f32::from(ticks_left) * TICK_SECONDS);
            self.me.velocity = velocity.clamp_length_max(rush.speed);
        } else {
            let pace = rush.speed / self.kind.speed.max(f32::EPSILON);
            is_stopped = self.step(self.me.gait.gaze.direction(), pace) < LEAST_HEADWAY;
        }

        // Only an attack hurts, and an enemy that is waiting to attack is on its way to a perch.
        let victim = if self.me.cooldown == 0 { self.body_in_the_way() } else { None };
        if let Some((victim, feet)) = victim {
            self.strike(victim, feet);
        }
        match victim {
            // A charge tramples other enemies, and goes on.
            Some((Actor::Enemy(_), _)) if !is_leap && !time_is_up => {}
            None if is_stopped && !is_leap => {
                self.report(EventKind::EnemyCrashed { enemy: self.handle });
                self.end_rush(rush, AiState::Stagger, rush.stun_seconds);
            }
            None if !is_stopped && !time_is_up => {}
            _ => self.end_rush(rush, AiState::Recover, rush.recover_seconds),
        }
    }

    /// Someone in front of it whom it touches and can hurt, and where they stand.
    fn body_in_the_way(&self) -> Option<(Actor, Vec3)> {
        let (motion, ahead) = (&self.me.motion, self.me.gait.gaze.direction());
        let mut found = None;
        self.tick.bodies.touching(motion.position, self.kind.radius + CONTACT, |body| {
            let is_met = (body.feet - motion.height).abs() <= BODY_HEIGHT + CONTACT
                && (body.position - motion.position).dot(ahead) > -CONTACT;
            if let Some(victim) = self.victim_in(body).filter(|_| is_met) {
                found = found.or(Some((victim, body.position.extend(body.feet))));
            }
        });
        found
    }

    fn end_rush(&mut self, rush: Rush, state: AiState, seconds: f32) {
        self.me.velocity = Vec2::ZERO;
        self.me.aim = None;
        self.me.enter(state, seconds);
        if rush.splash_radius > 0.0 && self.me.cooldown == 0 {
            if state != AiState::Stagger {
                self.report(EventKind::EnemyCrashed { enemy: self.handle });
            }
            self.later(Deed::Explode(Blast {
                by: self.actor(),
                attack: None,
                spares_its_cause: true,
                centre: self.me.motion.feet() + Vec3::Z * SPLASH_HEIGHT,
                radius: rush.splash_radius,
                damage: rush.splash_damage,
                power: self.tick.difficulty.enemy_damage,
                friendly_fire: self.weapon().friendly_fire,
            }));
        }
    }

    /// While it waits to attack, a leaper springs to a place above its target, or stays on one.
    pub(super) fn seek_perch(&mut self) {
        let (range, target) = (self.kind.ai.perch_range, self.me.last_known_feet());
        if self.me.motion.height >= target.z + LEAST_PERCH {
            self.me.gait.rest = self.me.cooldown;
            return;
        }
        let mut rushes = (0..).zip(self.kind.weapons()).filter_map(|(n, it)| Some((n, it.rush?)));
        let Some((number, rush)) = rushes.find(|(_, rush)| rush.leap > 0.0) else { return };
        for _ in 0..PERCH_TRIES {
            let bearing = Angle(self.tick.random.next_u64() as u16).direction();
            let point = self.me.motion.position + bearing * self.tick.random.between(0.0, range);
            if let Some(perch) = self.perch_in(cell_of(point), target)
                && perch.distance(self.me.motion.feet()) <= range
                && self.can_rush(rush, perch)
            {
                self.me.weapon = number;
                self.begin_rush(rush, perch);
                self.me.cooldown = self.me.cooldown.max(self.me.timer.length.saturating_add(1));
                return;
            }
        }
    }

    /// The highest floor of a cell, if it overlooks `target` and nothing bars the way to it.
    fn perch_in(&self, cell: IVec2, target: Vec3) -> Option<Vec3> {
        let terrain = self.tick.terrain();
        let heights = self.tick.level.map.contains(cell).then(|| terrain.heights(cell))?;
        let layer = if heights.has_top { Layer::Top } else { Layer::Ground };
        let perch = centre_of(cell).extend(heights.floor(layer, Vec2::splat(0.5)));
        let eye = perch + Vec3::Z * EYE_HEIGHT;
        let is_good = perch.z >= target.z + LEAST_PERCH
            && terrain.has_room(cell, perch)
            && self.tick.bodies.is_free(perch, self.kind.radius)
            && terrain.sees(eye, target + Vec3::Z * EYE_HEIGHT)
            && terrain.sees(eye, self.me.motion.eye());
        is_good.then_some(perch)
    }
}
