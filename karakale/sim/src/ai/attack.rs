//! An enemy's attack: a wind-up that gives the player time to move, then its shots.

use karakale_content::{Content, EnemyWeapon, Falloff};
use tilecast_core::{Angle, Pool, Vec2, lerp};

use super::Mind;
use crate::blow::{Blow, damage_at};
use crate::noise::Noise;
use crate::time::ticks;
use crate::{
    AiState, Aim, EYE_HEIGHT, Enemy, EventKind, MAX_PLAYERS, Player, PlayerId, Projectile,
    TICK_SECONDS, Zone,
};

/// The share of its range at which an attack begins, so that one step back does not undo it.
const COMMIT_SHARE: f32 = 0.85;
/// What is left of the chance to hit a player who runs across the line of fire at full speed.
const RUNNING_ACCURACY: f32 = 0.4;
/// Running along the line of fire counts as this much of running across it.
const HEAD_ON_EVASION: f32 = 0.35;
/// What is left of the chance to hit at the end of the weapon's range.
const FAR_ACCURACY: f32 = 0.7;
/// How far from the player a missed shot passes.
const MISS_WIDTH: (f32, f32) = (0.3, 0.7);
/// A weapon that reaches further is a gun, however quiet.
const MELEE_RANGE: f32 = 2.5;
/// However short its weapon, it can attack a player whose edge is this near to its own.
const LEAST_REACH: f32 = 0.05;

pub(super) fn is_melee(weapon: &EnemyWeapon) -> bool {
    let is_unseen = weapon.projectile.is_none() && weapon.flash.is_none();
    is_unseen && weapon.noise_range <= 0.0 && weapon.range <= MELEE_RANGE
}

/// The fan is even, so that its gaps can be read and stepped into.
fn fan_out(middle: Vec2, weapon: &EnemyWeapon, pellet: u32) -> Vec2 {
    if weapon.pellets == 1 {
        return middle;
    }
    let across = pellet as f32 / (weapon.pellets - 1) as f32 - 0.5;
    let (sin, cos) = libm::sincosf(across * weapon.spread);
    middle * cos + middle.perp() * sin
}

/// Only so many enemies shoot at one player at once, and the one that has waited longest is next.
#[derive(Default)]
pub(super) struct Turns {
    shooters: [u32; MAX_PLAYERS],
    longest_queued: [u16; MAX_PLAYERS],
}

impl Turns {
    pub fn count(enemies: &Pool<Enemy>, content: &Content) -> Self {
        let mut turns = Self::default();
        for enemy in enemies.values().filter(|enemy| enemy.is_alive()) {
            let Some(seat) = enemy.quarry.map(PlayerId::index) else { continue };
            let shoots = enemy.state == AiState::Attack && !is_melee(&enemy.form(content).weapon);
            turns.shooters[seat] += u32::from(shoots);
            turns.longest_queued[seat] = turns.longest_queued[seat].max(enemy.queued);
        }
        turns
    }

    fn take(&mut self, player: PlayerId, queued: u16, allowed: u32) -> bool {
        let seat = player.index();
        let granted = self.shooters[seat] < allowed && queued >= self.longest_queued[seat];
        self.shooters[seat] += u32::from(granted);
        granted
    }
}

impl Mind<'_, '_> {
    pub(super) fn attack_range(&self) -> f32 {
        self.reach() * COMMIT_SHARE
    }

    /// How far its attack reaches, from its own centre to the player's.
    fn reach(&self) -> f32 {
        let touching = self.kind.radius + self.tick.content.config.player.radius + LEAST_REACH;
        self.kind.weapon.range.max(touching / COMMIT_SHARE)
    }

    /// Starts the wind-up if it is ready, in range, and has a turn to fire.
    pub(super) fn begin_attack(&mut self, distance: f32) -> bool {
        let Some(player) = self.me.sees else { return false };
        if self.me.cooldown > 0 || distance > self.attack_range() {
            return false;
        }
        let allowed = self.tick.difficulty.attackers;
        if !is_melee(&self.kind.weapon) && !self.turns.take(player, self.queued, allowed) {
            self.me.queued = self.queued.saturating_add(1);
            return false;
        }
        // Two ticks at least: one to wind up and one to fire.
        self.change_to(AiState::Attack, self.kind.weapon.attack_seconds.max(2.0 * TICK_SECONDS));
        self.tick
            .events
            .push(self.me.motion.position, EventKind::EnemyWindUp { enemy: self.handle });
        true
    }

    pub(super) fn attack(&mut self, time_is_up: bool) {
        let weapon = &self.kind.weapon;
        let (towards, distance) =
            (self.me.last_known - self.me.motion.position).normalize_and_length();
        self.me.gait.gaze = Angle::of(towards);

        // The shots are spread evenly over the second half, the first at its very start.
        let (elapsed, length) = (u32::from(self.me.timer.elapsed), u32::from(self.me.timer.length));
        let wind_up = length.div_ceil(2);
        let fired_by = |tick: u32| match tick.checked_sub(wind_up) {
            Some(since) => (since * weapon.burst / (length - wind_up).max(1) + 1).min(weapon.burst),
            None => 0,
        };
        for shot in fired_by(elapsed.saturating_sub(1))..fired_by(elapsed) {
            self.shoot(towards, shot == 0);
        }
        if is_melee(weapon) && elapsed < wind_up && distance > weapon.range * 0.5 {
            self.step(towards, 1.0);
        }

        if time_is_up {
            // Uneven waits keep a group from firing in step.
            self.me.cooldown = ticks(weapon.wait_seconds * self.tick.random.between(0.8, 1.3));
            self.me.enter(AiState::Hunt, 0.0);
            let left = self.tick.random.chance(0.5);
            self.begin_sidestep(left, self.kind.ai.sidestep);
        }
    }

    fn shoot(&mut self, direction: Vec2, first: bool) {
        let (weapon, by, origin) = (&self.kind.weapon, self.actor(), self.me.motion.position);
        self.tick.events.push(origin, EventKind::EnemyFired { enemy: self.handle });
        if first {
            self.tick.make_noise(Noise {
                position: self.me.motion.eye(),
                range: weapon.noise_range,
                by_player: false,
            });
        }
        let power = self.tick.difficulty.enemy_damage;
        let quarry = self.me.quarry.and_then(|id| self.tick.player(id));
        let rise = quarry.map_or(0.0, |player| player.motion.height - self.me.motion.height);
        let slope = rise / origin.distance(self.me.last_known).max(self.kind.radius);
        let aim = Aim::new(self.me.motion.eye(), direction, slope);
        if let Some(kind) = weapon.projectile {
            // It is aimed at where the player is, so whoever moves is missed.
            for pellet in 0..weapon.pellets {
                let aim = Aim { direction: fan_out(direction, weapon, pellet), ..aim };
                let shot = Projectile::new(kind, by, &aim, weapon.damage, self.reach(), power);
                self.tick.launch(shot);
            }
            return;
        }

        let distance = origin.distance(self.me.last_known);
        let exposed = self.me.quarry.and_then(|id| self.tick.player(id)).filter(|player| {
            self.me.motion.feet().distance(player.motion.feet()) <= self.reach()
                && self.me.sees.is_some()
                && self.tick.terrain().sees(aim.start(), player.motion.eye())
        });
        let odds = exposed.map(|player| (player.id, self.chance_to_hit(player, &aim, distance)));
        if let Some((player, chance)) = odds
            && self.tick.random.chance(chance)
        {
            let damage = damage_at(weapon.damage, Falloff::Linear, weapon.range, distance) * power;
            let (point, height) = (self.me.last_known, self.me.motion.height + rise + EYE_HEIGHT);
            let blow = Blow {
                by,
                attack: None,
                shove: 0.0,
                from: origin,
                point,
                height,
                zone: Zone::Body,
                damage,
            };
            self.tick.hurt_player(player, blow);
        } else if !is_melee(weapon) {
            self.miss(aim, distance);
        }
    }

    fn chance_to_hit(&self, player: &Player, aim: &Aim, distance: f32) -> f32 {
        let weapon = &self.kind.weapon;
        if is_melee(weapon) {
            return weapon.accuracy;
        }
        let pace = player.motion.step() / (self.tick.content.config.player.speed * TICK_SECONDS);
        let across = pace.perp_dot(aim.direction).abs();
        let evasion = across.max(pace.length() * HEAD_ON_EVASION).min(1.0);
        weapon.accuracy
            * self.tick.difficulty.enemy_accuracy
            * lerp(1.0, RUNNING_ACCURACY, evasion)
            * lerp(1.0, FAR_ACCURACY, distance / weapon.range)
    }

    /// Sends the shot just past the player, into whatever is behind.
    fn miss(&mut self, aim: Aim, distance: f32) {
        let random = &mut *self.tick.random;
        let wide = random.between(MISS_WIDTH.0, MISS_WIDTH.1)
            * if random.chance(0.5) { 1.0 } else { -1.0 };
        let passing = aim.direction * distance.max(1.0) + aim.direction.perp() * wide;
        let aim = Aim {
            direction: passing.normalize(),
            slope: aim.slope + random.between(-0.04, 0.04),
            ..aim
        };
        let end = self.tick.terrain().shoot(&aim, 3.0 * self.kind.weapon.range);
        self.tick.report_impact(self.actor(), &aim, end);
    }
}
