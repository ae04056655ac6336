//! Choosing a target and a weapon, aiming, and keeping on the move.

use karakale_content::{Config, Id, WeaponType};
use karakale_sim::{
    Actor, EYE_HEIGHT, Enemy, Player, Projectile, TICK_SECONDS, WeaponPhase, World, cell_of,
    right_of,
};
use tilecast_core::{Angle, Handle, Random, Vec2, lerp};

/// It takes on enemies that are this near.
const ENGAGE_RANGE: f32 = 11.0;
const SLEEPER_RANGE: f32 = 2.5;
/// From first seeing an enemy to turning on it.
const REACTION_SECONDS: f32 = 0.25;
/// It aims this far ahead, which makes up for most of the lag in its turning.
const TRACKING_TICKS: f32 = 2.5;
/// How far its aim wanders, in radians.
const WOBBLE: f32 = 0.035;
/// About how wide a figure is to shoot at.
const FIGURE_WIDTH: f32 = 0.35;
/// Another weapon must be this much better before it changes.
const CHANGE_MARGIN: f32 = 1.6;

/// What it would do about an enemy in this tick.
pub(crate) struct Engagement {
    pub bearing: Angle,
    pub slope: f32,
    /// How far off that bearing a shot is still worth firing, in radians. `None` holds fire.
    pub tolerance: Option<f32>,
    /// `None` if it has to get nearer.
    pub footwork: Option<Vec2>,
    pub enemy: Vec2,
    pub weapon: Id<WeaponType>,
}

#[derive(Default)]
pub(crate) struct Fighter {
    target: Option<Handle<Enemy>>,
    /// How long there has been someone to fight.
    aware_seconds: f32,
    aim_error: f32,
    strafes_left: bool,
    strafe_seconds: f32,
}

impl Fighter {
    pub fn engage(
        &mut self,
        world: &World,
        player: &Player,
        random: &mut Random,
    ) -> Option<Engagement> {
        let (content, position) = (world.content(), player.motion.position);
        let config = &content.config;
        self.target = self.choose_target(world, position);
        let Some(enemy) = self.target.and_then(|target| world.scene().enemies().get(target)) else {
            self.aware_seconds = (self.aware_seconds - TICK_SECONDS / 2.0).max(0.0);
            return None;
        };
        self.aware_seconds = (self.aware_seconds + TICK_SECONDS).min(2.0 * REACTION_SECONDS);
        let (towards, distance) = (enemy.motion.position - position).normalize_and_length();
        let choice = choose_weapon(config, player, distance)?;
        if self.aware_seconds < REACTION_SECONDS {
            return None;
        }

        let weapon = &config.weapons[player.arsenal.current];
        let flight = weapon.projectile.map_or(0.0, |id| distance / config.projectiles[id].speed);
        let drift = (enemy.motion.step() - player.motion.step()) * TRACKING_TICKS;
        let mark =
            enemy.motion.position + enemy.motion.step() * (0.5 * flight / TICK_SECONDS) + drift;
        self.aim_error = self.aim_error * 0.95 + random.between(-WOBBLE, WOBBLE) * 0.3;
        let figure = config.enemies[enemy.kind].figure;
        let chest = content.art.masks[figure.mask].stands * figure.mask_scale * 0.65;

        let is_safe = blast_radius(config, weapon) <= 0.0 || {
            let blast = blast_radius(config, weapon);
            let ahead = player.motion.facing.direction();
            distance > blast
                && world.scene().terrain().cast_within(position, ahead, blast).is_none()
        };
        let reach = useful_range(&config.weapons[choice]);
        Some(Engagement {
            bearing: Angle::of(mark - position) + Angle::from_radians(self.aim_error),
            slope: (chest - EYE_HEIGHT) / distance.max(1.0),
            tolerance: (is_safe && distance < weapon.range && enemy.can_be_hurt())
                .then(|| FIGURE_WIDTH / distance.max(0.5)),
            footwork: (distance < reach).then(|| {
                let reloads = player.arsenal.phase == WeaponPhase::Reload;
                let backs_off =
                    reloads || distance < (reach * 0.5).min(3.0) || !enemy.can_be_hurt();
                self.footwork(world, position, towards, backs_off, random)
            }),
            enemy: enemy.motion.position,
            weapon: choice,
        })
    }

    /// The nearest enemy in sight, with a liking for the one that it is already on.
    fn choose_target(&self, world: &World, position: Vec2) -> Option<Handle<Enemy>> {
        let mut best = (ENGAGE_RANGE, None);
        for (handle, enemy) in world.scene().enemies().iter() {
            let liking = if self.target == Some(handle) { 0.6 } else { 1.0 };
            let remoteness = enemy.motion.position.distance(position) * liking;
            if remoteness < best.0
                && is_fair_game(world, handle, position)
                && world.scene().terrain().has_sight(position, enemy.motion.position)
            {
                best = (remoteness, Some(handle));
            }
        }
        best.1
    }

    /// From side to side, turning back at walls and before it would lose sight of the enemy.
    fn footwork(
        &mut self,
        world: &World,
        position: Vec2,
        towards: Vec2,
        backs_off: bool,
        random: &mut Random,
    ) -> Vec2 {
        let terrain = world.scene().terrain();
        let aside = |left: bool| if left { towards.perp() } else { right_of(towards) };
        let has_room = |left: bool| {
            let spot = position + aside(left) * 0.5;
            !terrain.is_solid(cell_of(spot)) && terrain.has_sight(spot, position + towards * 3.0)
        };
        // With a shot on its way, turning back would be turning into it.
        let is_threat = |shot: &Projectile| {
            matches!(shot.owner, Actor::Enemy(_))
                && shot.direction.dot(position - shot.position) > 0.0
        };
        if !world.scene().projectiles().values().any(is_threat) {
            self.strafe_seconds -= TICK_SECONDS;
        }
        if self.strafe_seconds <= 0.0 || !has_room(self.strafes_left) {
            self.strafes_left = !self.strafes_left;
            self.strafe_seconds = random.between(0.5, 1.2);
        }
        let sideways =
            if has_room(self.strafes_left) { aside(self.strafes_left) } else { Vec2::ZERO };
        sideways * 0.8 - if backs_off { towards * 0.8 } else { Vec2::ZERO }
    }
}

pub(crate) fn blast_radius(config: &Config, weapon: &WeaponType) -> f32 {
    weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_radius)
}

/// A sleeper is left alone until it is near, since a shot would wake all its comrades.
pub(crate) fn is_fair_game(world: &World, handle: Handle<Enemy>, from: Vec2) -> bool {
    world.scene().enemies().get(handle).is_some_and(|enemy| {
        let sleeps = enemy.is_asleep(&world.level().enemies[handle.index()]);
        enemy.is_alive() && (!sleeps || enemy.motion.position.distance(from) < SLEEPER_RANGE)
    })
}

/// The distance within which a weapon is worth its ammunition.
pub(crate) fn useful_range(weapon: &WeaponType) -> f32 {
    (weapon.range * 0.8).min(2.0 * FIGURE_WIDTH / weapon.spread.max(0.01)).min(ENGAGE_RANGE * 0.8)
}

/// The usable weapon that does most at this distance, if there is one.
fn choose_weapon(config: &Config, player: &Player, distance: f32) -> Option<Id<WeaponType>> {
    let worth = |id: Id<WeaponType>, weapon: &WeaponType| {
        let damage =
            lerp(weapon.damage.near, weapon.damage.far, (distance / weapon.range).min(1.0));
        let on_target = (FIGURE_WIDTH / (weapon.spread * distance).max(0.01)).min(1.0);
        let splash = weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_damage.near);
        let reloading = if weapon.magazine > 0 {
            weapon.reload_seconds / f32::from(weapon.magazine)
        } else {
            0.0
        };
        let rate = (damage * weapon.pellets as f32 * on_target + splash * 0.5)
            / (weapon.shot_seconds + reloading);
        let suits = distance < weapon.range && distance > blast_radius(config, weapon) * 1.8;
        let loyalty = if id == player.arsenal.wanted { CHANGE_MARGIN } else { 1.0 };
        rate * loyalty * if suits { 1.0 } else { 0.01 * weapon.range.min(10.0) }
    };
    let usable = config.weapons.iter().filter(|(id, _)| player.arsenal.is_usable(*id, config));
    usable
        .map(|(id, weapon)| (id, worth(id, weapon)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|best| best.0)
}
