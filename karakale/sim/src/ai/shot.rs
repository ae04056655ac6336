//! One shot or blow of an enemy: whom it hits, and where a miss goes.

use std::f32::consts::TAU;

use karakale_content::{BODY_HEIGHT, Ballistics, EnemyWeapon, Falloff, Id, ProjectileType};
use tilecast_core::{Vec2, Vec3, lerp};

use super::attack::{MELEE_RISE, Target, is_melee};
use super::{Deed, Mind};
use crate::blow::{Blow, damage_at};
use crate::bodies::Body;
use crate::noise::Noise;
use crate::{Actor, Aim, EYE_HEIGHT, EventKind, Projectile, TICK_SECONDS, Zone};

/// What is left of the chance to hit a player who runs across the line of fire at full speed.
const RUNNING_ACCURACY: f32 = 0.4;
/// Running along the line of fire counts as this much of running across it.
const HEAD_ON_EVASION: f32 = 0.35;
/// What is left of the chance to hit at the end of the weapon's range.
const FAR_ACCURACY: f32 = 0.7;
/// How far from the player a missed shot passes.
const MISS_WIDTH: (f32, f32) = (0.3, 0.7);
/// A bullet with a fixed aim hits a body whose edge it passes this near.
const GRAZE: f32 = 0.08;
/// A projectile that skims is aimed from this height above the feet.
const SKIM_HEIGHT: f32 = 0.2;

/// The fan is even, so that its gaps can be read and stepped into.
fn fan_out(middle: Vec2, weapon: &EnemyWeapon, pellet: u32) -> Vec2 {
    if weapon.pellets == 1 {
        return middle;
    }
    let across = pellet as f32 / (weapon.pellets - 1) as f32 - 0.5;
    // The two ends of a full ring must not coincide.
    let spread = weapon.spread.min(TAU - TAU / weapon.pellets as f32);
    let (sin, cos) = libm::sincosf(across * spread);
    middle * cos + middle.perp() * sin
}

/// The slope to throw at, to hit what is `distance` away on a line of slope `direct`. `speed` is along
/// the throw, and `loft` is more speed upwards. What is out of range gets a throw at 45 degrees.
fn lob(direct: f32, distance: f32, speed: f32, loft: f32, gravity: f32) -> f32 {
    // Each round works out the time of flight from the last round's slope.
    (0..6).fold(direct, |slope, _| {
        let seconds_per_cell = (1.0 + slope * slope).sqrt() / speed;
        let sinking = gravity * distance * seconds_per_cell / 2.0 - loft;
        (direct + sinking * seconds_per_cell).min(direct.max(0.0) + 1.0)
    })
}

/// How far a shot goes to meet a body that stands at `feet`, if it does.
fn distance_to_hit(aim: &Aim, feet: Vec3, radius: f32) -> Option<f32> {
    let offset = feet.truncate() - aim.origin;
    let distance = offset.dot(aim.direction);
    let is_hit = distance >= 0.0
        && offset.perp_dot(aim.direction).abs() <= radius
        && (aim.height_at(distance) - feet.z - BODY_HEIGHT / 2.0).abs()
            <= BODY_HEIGHT / 2.0 + aim.slope.abs() * radius;
    is_hit.then_some(distance)
}

impl Mind<'_, '_> {
    pub(super) fn make_weapon_noise(&mut self) {
        let (position, range) = (self.me.motion.eye(), self.weapon().noise_range);
        self.tick.make_noise(Noise { position, range, by_player: false });
    }

    /// Fires at someone whose feet it takes to be at `spot`.
    pub(super) fn shoot(&mut self, direction: Vec2, spot: Vec3) {
        let (weapon, origin) = (self.weapon(), self.me.motion.position);
        self.report(EventKind::EnemyFired { enemy: self.handle });
        let distance = origin.distance(spot.truncate());
        let slope = (spot.z - self.me.motion.height) / distance.max(self.kind.radius);
        let aim = Aim::new(self.me.motion.eye(), direction, slope);
        if let Some(kind) = weapon.projectile {
            return self.launch(kind, aim, distance);
        }

        let in_reach = self.target().filter(|target| self.is_in_reach(target));
        let exposed = in_reach.filter(|target| self.is_in_line(target, &aim));
        if let Some(target) = exposed
            && let chance = self.chance_to_hit(&target, &aim, distance)
            && self.tick.random.chance(chance)
        {
            if is_melee(weapon) || !self.hit_bystander(&aim, distance) {
                // An aim that follows its target is at where they were last seen.
                let feet = if self.me.aim.is_some() { target.feet } else { spot };
                self.strike(target.who, feet);
            }
        } else if !is_melee(weapon) {
            let is_dodged = in_reach.is_some() && exposed.is_none();
            let aim = if is_dodged { aim } else { self.astray(aim, distance) };
            let end = self.tick.terrain().shoot(&aim, 3.0 * weapon.range);
            if !self.hit_bystander(&aim, end.distance.min(weapon.range)) {
                self.tick.report_impact(self.actor(), &aim, end);
            }
        }
    }

    fn launch(&mut self, kind: Id<ProjectileType>, mut aim: Aim, distance: f32) {
        let (weapon, power) = (self.weapon(), self.tick.difficulty.enemy_damage);
        let config = &self.tick.content.config;
        let projectile = &config.projectiles[kind];
        if let Some(Ballistics { loft, .. }) = projectile.ballistics {
            aim.slope = lob(aim.slope, distance, projectile.speed, loft, config.gravity);
        } else if weapon.skims {
            aim = Aim { height: self.me.motion.height + SKIM_HEIGHT, slope: 0.0, ..aim };
        }
        let (by, range) = (self.actor(), self.reach(weapon));
        for pellet in 0..weapon.pellets {
            let aim = Aim { direction: fan_out(aim.direction, weapon, pellet), ..aim };
            self.tick.launch(Projectile::new(kind, by, &aim, weapon.damage, range, power));
        }
    }

    fn is_in_reach(&self, target: &Target) -> bool {
        let (weapon, motion) = (self.weapon(), &self.me.motion);
        let is_near = if is_melee(weapon) {
            (target.feet.z - motion.height).abs() <= MELEE_RISE
                && motion.position.distance(target.feet.truncate()) <= self.reach(weapon)
        } else {
            motion.feet().distance(target.feet) <= self.reach(weapon)
        };
        is_near
            && self.me.sees_foe()
            && self.tick.terrain().sees(motion.eye(), target.feet + Vec3::Z * EYE_HEIGHT)
    }

    /// Only a fixed aim can be stepped out of. A blow is as wide as whoever strikes it.
    fn is_in_line(&self, target: &Target, aim: &Aim) -> bool {
        let width = if is_melee(self.weapon()) { self.kind.radius } else { GRAZE };
        self.me.aim.is_none() || distance_to_hit(aim, target.feet, target.radius + width).is_some()
    }

    fn chance_to_hit(&self, target: &Target, aim: &Aim, distance: f32) -> f32 {
        let weapon = self.weapon();
        if is_melee(weapon) {
            return weapon.accuracy;
        }
        // Against a fixed aim, running is a real dodge and needs no help from the dice.
        let step = if self.me.aim.is_some() { Vec2::ZERO } else { target.step };
        let pace = step / (self.tick.content.config.player.speed * TICK_SECONDS);
        let across = pace.perp_dot(aim.direction).abs();
        let evasion = across.max(pace.length() * HEAD_ON_EVASION).min(1.0);
        weapon.accuracy
            * self.tick.difficulty.enemy_accuracy
            * lerp(1.0, RUNNING_ACCURACY, evasion)
            * lerp(1.0, FAR_ACCURACY, distance / weapon.range)
    }

    /// Turns a shot so that it passes just beside its target.
    fn astray(&mut self, aim: Aim, distance: f32) -> Aim {
        let random = &mut *self.tick.random;
        let wide = random.between(MISS_WIDTH.0, MISS_WIDTH.1)
            * if random.chance(0.5) { 1.0 } else { -1.0 };
        let passing = aim.direction * distance.max(1.0) + aim.direction.perp() * wide;
        let slope = aim.slope + random.between(-0.04, 0.04);
        Aim { direction: passing.normalize(), slope, ..aim }
    }

    /// Hurts the first other enemy that a bullet meets within `reach`, and says if there was one.
    fn hit_bystander(&mut self, aim: &Aim, reach: f32) -> bool {
        let mut first: Option<(f32, Actor, Vec3)> = None;
        if self.weapon().friendly_fire > 0.0 {
            self.tick.bodies.touching(aim.point_at(reach / 2.0), reach / 2.0, |body| {
                let feet = body.position.extend(body.feet);
                if let Some(victim @ Actor::Enemy(enemy)) = self.victim_in(body)
                    && self.me.rival != Some(enemy)
                    && let Some(distance) = distance_to_hit(aim, feet, body.radius)
                    && distance < first.map_or(reach, |(nearest, ..)| nearest)
                {
                    first = Some((distance, victim, feet));
                }
            });
        }
        first.map(|(_, victim, feet)| self.strike(victim, feet)).is_some()
    }

    /// The owner of a body, if its weapon can hurt them.
    pub(super) fn victim_in(&self, body: &Body) -> Option<Actor> {
        let friendly_fire = self.weapon().friendly_fire;
        body.owner.filter(|victim| self.tick.harm(self.actor(), *victim, friendly_fire) > 0.0)
    }

    /// Lands its weapon on someone who stands at `feet`.
    pub(super) fn strike(&mut self, victim: Actor, feet: Vec3) {
        let (weapon, by, from) = (self.weapon(), self.actor(), self.me.motion.position);
        let (point, height) = (feet.truncate(), feet.z + EYE_HEIGHT);
        let damage = damage_at(weapon.damage, Falloff::Linear, weapon.range, from.distance(point))
            * self.tick.difficulty.enemy_damage
            * self.tick.harm(by, victim, weapon.friendly_fire);
        let (zone, shove) = (Zone::Body, weapon.shove);
        let blow =
            Blow { by, attack: None, from, point, height, zone, damage, shove, is_blast: false };
        match victim {
            Actor::Player(player) => self.tick.hurt_player(player, blow),
            Actor::Enemy(_) => self.later(Deed::Hurt(victim, blow)),
        }
    }
}
