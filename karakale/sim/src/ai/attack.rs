//! The course of an enemy's attack: the choice of weapon, a wind-up that gives the player time to
//! move, the fixing of its aim, and then its shots or its rush.

use karakale_content::EnemyWeapon;
use tilecast_core::{Angle, Vec2, Vec3};

use super::Mind;
use crate::time::ticks;
use crate::{Actor, AiState, EventKind, TICK_SECONDS};

/// The share of its range at which an attack begins, so that one step back does not undo it.
const COMMIT_SHARE: f32 = 0.85;
/// A weapon that reaches further is a gun, however quiet.
const MELEE_RANGE: f32 = 2.5;
/// A melee weapon reaches feet this far above or below its bearer's. A jump does not escape it.
pub(super) const MELEE_RISE: f32 = 0.7;
/// However short its weapon, it can attack a player whose edge is this near to its own.
const LEAST_REACH: f32 = 0.05;
/// The cosine of the angle within which an enemy that turns slowly must face its target.
const FACING_COSINE: f32 = 0.9;

pub(super) fn is_melee(weapon: &EnemyWeapon) -> bool {
    let is_unseen = weapon.projectile.is_none() && weapon.flash.is_none() && weapon.rush.is_none();
    is_unseen && weapon.noise_range <= 0.0 && weapon.range <= MELEE_RANGE
}

/// The player or rival that an enemy fights, as they are now.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub who: Actor,
    pub feet: Vec3,
    pub radius: f32,
    /// How far a player moved in the last tick. A rival counts as standing still.
    pub step: Vec2,
}

impl<'w> Mind<'_, 'w> {
    pub(super) fn weapon(&self) -> &'w EnemyWeapon {
        self.me.weapon(self.tick.content)
    }

    pub(super) fn target(&self) -> Option<Target> {
        let player = self.me.quarry.and_then(|id| self.tick.player(id));
        let who = self.me.rival.map(Actor::Enemy).or(player.map(|it| Actor::Player(it.id)))?;
        let body = self.tick.bodies.of(who)?;
        let step = player.map_or(Vec2::ZERO, |player| player.motion.step());
        Some(Target { who, feet: body.position.extend(body.feet), radius: body.radius, step })
    }

    /// How far an attack reaches, from its own centre to its target's.
    pub(super) fn reach(&self, weapon: &EnemyWeapon) -> f32 {
        let rival = self.me.rival.and_then(|_| self.target());
        let radius = rival.map_or(self.tick.content.config.player.radius, |rival| rival.radius);
        weapon.range.max((self.kind.radius + radius + LEAST_REACH) / COMMIT_SHARE)
    }

    /// Whether any of its weapons reaches its target, who is `distance` away on the map.
    pub(super) fn can_reach(&self, distance: f32) -> bool {
        self.kind.weapons().any(|weapon| self.reaches(weapon, distance))
    }

    fn rise_to_target(&self) -> f32 {
        self.me.last_known_height - self.me.motion.height
    }

    fn is_on_targets_storey(&self) -> bool {
        self.rise_to_target().abs() <= MELEE_RISE
    }

    fn reaches(&self, weapon: &EnemyWeapon, distance: f32) -> bool {
        let (range, rise) = (self.reach(weapon) * COMMIT_SHARE, self.rise_to_target());
        if is_melee(weapon) || weapon.skims {
            return distance <= range && self.is_on_targets_storey();
        }
        (distance * distance + rise * rise).sqrt() <= range
            && weapon.rush.is_none_or(|rush| self.can_rush(rush, self.me.last_known_feet()))
    }

    /// The first weapon after its last that suits the distance, and that weapon's number.
    fn choose_weapon(&self, distance: f32) -> Option<(u8, &'w EnemyWeapon)> {
        let suitable = (0..).zip(self.kind.weapons()).filter(|(_, weapon)| {
            let is_too_near = distance < weapon.min_range && self.is_on_targets_storey();
            !is_too_near && self.reaches(weapon, distance)
        });
        suitable.min_by_key(|(number, _)| *number <= self.me.weapon)
    }

    fn faces_target(&self) -> bool {
        let towards = (self.me.last_known - self.me.motion.position).normalize_or_zero();
        towards.dot(self.me.motion.facing.direction()) >= FACING_COSINE
    }

    /// Starts the wind-up if it is ready, in range, and has a turn to fire.
    pub(super) fn begin_attack(&mut self, distance: f32) -> bool {
        let is_turning = self.kind.ai.turn_speed.is_some() && !self.faces_target();
        if self.me.cooldown > 0 || !self.me.sees_foe() || is_turning {
            return false;
        }
        let Some((number, weapon)) = self.choose_weapon(distance) else { return false };
        if let Some(player) = self.me.sees.filter(|_| !is_melee(weapon))
            && !self.turns.take(player, self.queued, self.tick.difficulty.attackers)
        {
            self.me.queued = self.queued.saturating_add(1);
            return false;
        }
        self.me.weapon = number;
        self.me.aim = None;
        // Two ticks at least: one to wind up and one to fire.
        self.change_to(AiState::Attack, weapon.attack_seconds.max(2.0 * TICK_SECONDS));
        self.report(EventKind::EnemyWindUp { enemy: self.handle });
        true
    }

    pub(super) fn attack(&mut self, time_is_up: bool) {
        let weapon = self.weapon();
        let (elapsed, length) = (u32::from(self.me.timer.elapsed), u32::from(self.me.timer.length));
        let wind_up = length.div_ceil(2);
        if weapon.aim_seconds > 0.0 && elapsed + u32::from(ticks(weapon.aim_seconds)) >= wind_up {
            self.me.aim = Some(match self.me.aim {
                Some(aim) => {
                    aim.move_towards(self.me.last_known_feet(), weapon.tracking * TICK_SECONDS)
                }
                None => self.foresee(weapon),
            });
        }
        let spot = self.me.aim.unwrap_or(self.me.last_known_feet());
        let (towards, distance) =
            (spot.truncate() - self.me.motion.position).normalize_and_length();
        self.me.gait.gaze = Angle::of(towards);
        if let Some(rush) = weapon.rush.filter(|_| elapsed >= wind_up) {
            return self.rush_at(rush, spot);
        }

        // The shots are spread evenly over the second half, the first at its very start.
        let fired_by = |tick: u32| match tick.checked_sub(wind_up) {
            Some(since) => (since * weapon.burst / (length - wind_up).max(1) + 1).min(weapon.burst),
            None => 0,
        };
        for shot in fired_by(elapsed.saturating_sub(1))..fired_by(elapsed) {
            if shot == 0 {
                self.make_weapon_noise();
            }
            self.shoot(towards, spot);
        }
        if is_melee(weapon) && elapsed < wind_up && distance > weapon.range * 0.5 {
            self.step(towards, 1.0);
        }
        if time_is_up {
            self.end_attack();
        }
    }

    /// Where it guesses that its target will be when the shot arrives.
    fn foresee(&mut self, weapon: &EnemyWeapon) -> Vec3 {
        let (feet, projectiles) =
            (self.me.last_known_feet(), &self.tick.content.config.projectiles);
        let distance = feet.distance(self.me.motion.feet());
        let flight = weapon.projectile.map_or(0.0, |kind| distance / projectiles[kind].speed);
        let step = self.target().filter(|_| self.me.sees_foe()).map_or(Vec2::ZERO, |it| it.step);
        let share = self.tick.random.between(0.0, weapon.lead);
        feet + (step * (share * (weapon.aim_seconds + flight) / TICK_SECONDS)).extend(0.0)
    }

    pub(super) fn end_attack(&mut self) {
        // Uneven waits keep a group from firing in step.
        self.me.cooldown = ticks(self.weapon().wait_seconds * self.tick.random.between(0.8, 1.3));
        self.me.aim = None;
        self.me.enter(AiState::Hunt, 0.0);
        let left = self.tick.random.chance(0.5);
        self.begin_sidestep(left, self.kind.ai.sidestep);
    }
}
