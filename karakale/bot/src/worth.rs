//! What a pickup is worth to a bot.

use karakale_content::{Config, PickupType};
use karakale_sim::Player;

use crate::weapons::{has_found_a_gun, is_short_of_ammunition};

const FIRST_GUN: f32 = 12.0;
const FURTHER_GUN: f32 = 5.0;
/// A blade, or a weapon that only moves its holder.
const SIDEARM: f32 = 1.5;
/// Healing from nothing to full health.
const FULL_HEALTH: f32 = 36.0;
/// As many points of armour, or of health past full, as a player has health.
const PROTECTION: f32 = 9.0;
const POWER_UP: f32 = 10.0;
const SPARE_AMMUNITION: f32 = 1.0;
const NEEDED_AMMUNITION: f32 = 6.0;

/// Below this share of its health, a bot is badly hurt.
pub(crate) const BADLY_HURT: f32 = 0.45;
/// The share of a medkit that must do good, for a thrifty bot to go and get it.
const LEAST_USED: f32 = 0.7;

/// A bot `is_thrifty` where nothing comes back, as in a campaign.
pub(crate) fn item_worth(config: &Config, me: &Player, item: &PickupType, is_thrifty: bool) -> f32 {
    if !me.has_use_for(item, config) {
        return 0.0;
    }
    let full = config.player.health;
    let overheal = (me.health + item.health).min(item.health_limit(config)) - me.health.max(full);
    let armour = item.armour.min(item.armour_max - me.armour);
    let protection = (overheal.max(0.0) + armour.max(0.0)) / full * PROTECTION;
    let power = if item.power_up.is_some() { POWER_UP } else { 0.0 };
    healing_worth(config, me, item, is_thrifty) + protection + power + arms_worth(config, me, item)
}

fn healing_worth(config: &Config, me: &Player, item: &PickupType, is_thrifty: bool) -> f32 {
    let health = (me.health / config.player.health).min(1.0);
    let (wounds, offered) = (1.0 - health, item.health / config.player.health);
    let saves_it = is_thrifty && health > BADLY_HURT && wounds < offered * LEAST_USED;
    // The worse it is hurt, the more each point matters.
    if saves_it { 0.0 } else { offered.min(wounds) * wounds * FULL_HEALTH }
}

fn arms_worth(config: &Config, me: &Player, item: &PickupType) -> f32 {
    if let Some(weapon) = item.weapon.filter(|weapon| !me.arsenal.slot(*weapon).owned) {
        let fire = config.first_fire(weapon);
        return match (fire.is_melee || fire.teleport.is_some(), has_found_a_gun(config, me)) {
            (true, _) => SIDEARM,
            (false, true) => FURTHER_GUN,
            (false, false) => FIRST_GUN,
        };
    }
    let owned = config.weapons.iter().filter(|(id, _)| me.arsenal.slot(*id).owned);
    let mut kinds = owned.filter_map(|(_, weapon)| weapon.ammunition);
    let feeds_a_gun = item.weapon.is_some()
        || item.ammo_boxes > 0.0
        || item.ammunition.is_some_and(|(given, _)| kinds.any(|kind| kind == given));
    if feeds_a_gun && is_short_of_ammunition(config, me) {
        NEEDED_AMMUNITION
    } else if feeds_a_gun || item.ammunition.is_some() {
        SPARE_AMMUNITION
    } else {
        0.0
    }
}
