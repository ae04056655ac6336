//! Which weapon a bot wants in its hands.

use karakale_content::{Config, Id, WeaponType};
use karakale_sim::Player;
use tilecast_core::lerp;

use crate::fight::blast_radius;

/// About how wide a foe is to shoot at.
const FOE_WIDTH: f32 = 0.5;
/// Shots stray this widely in a fight, in radians, before any spread of the weapon's own.
const STRAY: f32 = 0.14;
/// The share of a blast's greatest damage that a typical rocket does.
const BLAST_SHARE: f32 = 0.4;
/// Like a person, it would rather use what it has found than what it began with.
const STARTING_DISLIKE: f32 = 1.4;
/// A weapon that cannot be used at this distance counts as this much slower.
const UNSUITED: f32 = 20.0;

/// The usable weapon that would kill soonest at this distance, the change to it included.
pub(super) fn best_weapon(config: &Config, me: &Player, distance: f32) -> Option<Id<WeaponType>> {
    let seconds = |(id, weapon): (Id<WeaponType>, &WeaponType)| {
        let lowering = config.weapons[me.arsenal.wanted].lower_seconds;
        let change = if id == me.arsenal.wanted { 0.0 } else { lowering + weapon.raise_seconds };
        let suits = distance < weapon.range && distance > blast_radius(config, weapon);
        let dislike = if weapon.start { STARTING_DISLIKE } else { 1.0 };
        let killing = seconds_to_kill(config, weapon, distance) * dislike + change;
        (id, if suits { killing } else { killing + UNSUITED })
    };
    let usable = config.weapons.iter().filter(|(id, _)| me.arsenal.is_usable(*id, config));
    usable.map(seconds).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

fn seconds_to_kill(config: &Config, weapon: &WeaponType, distance: f32) -> f32 {
    let damage = lerp(weapon.damage.near, weapon.damage.far, (distance / weapon.range).min(1.0));
    let on_target = (FOE_WIDTH / (weapon.spread.max(STRAY) * distance)).min(1.0);
    let splash = weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_damage.near);
    let each_shot = damage * weapon.pellets as f32 * on_target + splash * BLAST_SHARE;
    let reloading = match weapon.magazine {
        0 => 0.0,
        rounds => weapon.reload_seconds / f32::from(rounds),
    };
    // The first shot takes no time.
    (config.player.health / each_shot - 1.0).max(0.0) * (weapon.shot_seconds + reloading)
}
