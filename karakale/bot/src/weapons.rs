//! What a bot knows of weapons: which to hold, and from how far to use it.

use karakale_content::{Config, Id, WeaponType};
use karakale_sim::{Player, World};
use tilecast_core::lerp;

use crate::senses::is_versus;

/// About how wide a foe is to shoot at.
const FOE_WIDTH: f32 = 0.5;
/// The share of a blast's greatest damage that a typical rocket does.
const BLAST_SHARE: f32 = 0.4;
/// Like a person, it would rather use what it has found than what it began with.
const STARTING_DISLIKE: f32 = 1.4;
/// A weapon that cannot be used at this distance counts as this many seconds slower.
const UNSUITED: f32 = 20.0;
/// No weapon is counted on from further than this.
const LONGEST_RANGE: f32 = 8.8;
/// A weapon is wasted where its shots scatter more widely than this, in cells.
const WIDEST_SCATTER: f32 = 0.7;
/// With fewer magazines than this for all its guns together, a bot is short of ammunition.
const LOW_MAGAZINES: f32 = 3.0;

/// How a bot uses its weapons, which depends on what it is up against.
pub(crate) struct Tactics {
    /// How widely it expects shots to stray, in radians, before any spread of the weapon's own.
    stray: f32,
    /// How much damage it expects a fight to take, in multiples of a player's health.
    toughness: f32,
    /// How many times it counts the seconds that a change of weapon takes.
    change_cost: f32,
    /// The shares of a weapon's useful range that it tries to stay between.
    pub nearest: f32,
    pub furthest: f32,
}

impl Tactics {
    /// A player dodges, and comes alone.
    const AGAINST_PLAYERS: Self =
        Self { stray: 0.14, toughness: 1.0, change_cost: 1.0, nearest: 0.35, furthest: 0.7 };
    /// Enemies are easy to hit, come in groups, and do most harm from near by.
    const AGAINST_ENEMIES: Self =
        Self { stray: 0.05, toughness: 2.5, change_cost: 3.0, nearest: 0.5, furthest: 1.0 };

    pub fn of(world: &World) -> Self {
        if is_versus(world) { Self::AGAINST_PLAYERS } else { Self::AGAINST_ENEMIES }
    }
}

pub(crate) fn blast_radius(config: &Config, weapon: &WeaponType) -> f32 {
    weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_radius)
}

/// The distance within which a weapon is worth its ammunition.
pub(crate) fn useful_range(weapon: &WeaponType) -> f32 {
    (weapon.range * 0.8).min(WIDEST_SCATTER / weapon.spread.max(0.01)).min(LONGEST_RANGE)
}

pub(crate) fn is_short_of_ammunition(config: &Config, me: &Player) -> bool {
    let guns = config.weapons.iter().filter(|(_, gun)| gun.magazine > 0);
    let magazines = guns.map(|(id, gun)| {
        let slot = me.arsenal.slot(id);
        (f32::from(slot.magazine) + f32::from(slot.reserve)) / f32::from(gun.magazine)
    });
    magazines.sum::<f32>() < LOW_MAGAZINES
}

/// The usable weapon that would kill soonest at this distance, the change to it included.
pub(crate) fn best_weapon(world: &World, me: &Player, distance: f32) -> Option<Id<WeaponType>> {
    let (config, tactics) = (&world.content().config, Tactics::of(world));
    let seconds = |(id, weapon): (Id<WeaponType>, &WeaponType)| {
        let lowering = config.weapons[me.arsenal.wanted].lower_seconds;
        let change = if id == me.arsenal.wanted { 0.0 } else { lowering + weapon.raise_seconds };
        let suits = distance < weapon.range && distance > blast_radius(config, weapon);
        let dislike = if weapon.start { STARTING_DISLIKE } else { 1.0 };
        let killing = seconds_to_kill(config, &tactics, weapon, distance) * dislike
            + change * tactics.change_cost;
        (id, if suits { killing } else { killing + UNSUITED })
    };
    let usable = config.weapons.iter().filter(|(id, _)| me.arsenal.is_usable(*id, config));
    usable.map(seconds).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

fn seconds_to_kill(config: &Config, tactics: &Tactics, weapon: &WeaponType, distance: f32) -> f32 {
    let damage = lerp(weapon.damage.near, weapon.damage.far, (distance / weapon.range).min(1.0));
    let on_target = (FOE_WIDTH / (weapon.spread.max(tactics.stray) * distance)).min(1.0);
    let splash = weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_damage.near);
    let each_shot = damage * weapon.pellets as f32 * on_target + splash * BLAST_SHARE;
    let reloading = match weapon.magazine {
        0 => 0.0,
        rounds => weapon.reload_seconds / f32::from(rounds),
    };
    let shots = config.player.health * tactics.toughness / each_shot;
    // The first shot takes no time.
    (shots - 1.0).max(0.0) * (weapon.shot_seconds + reloading)
}
