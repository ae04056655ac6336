//! What a bot knows of weapons: which to hold, and from how far to use it.

use karakale_content::{Attack, Config, Id, Teleport, WeaponType};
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
/// A second fire must kill in this share of the time, to be worth its ammunition.
const SECOND_FIRE_GAIN: f32 = 0.85;
/// A player steps out of the way of a second fire that takes longer than this to arrive.
const DODGING_SECONDS: f32 = 0.6;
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

pub(crate) fn blast_radius(config: &Config, attack: &Attack) -> f32 {
    attack.projectile.map_or(0.0, |id| config.projectiles[id].splash_radius)
}

/// The distance within which an attack is worth its ammunition.
pub(crate) fn useful_range(attack: &Attack) -> f32 {
    (attack.range * 0.8).min(WIDEST_SCATTER / attack.spread.max(0.01)).min(LONGEST_RANGE)
}

/// Those that it has, and that are for killing with.
fn guns<'a>(
    config: &'a Config,
    me: &Player,
) -> impl Iterator<Item = (Id<WeaponType>, &'a WeaponType)> {
    config.weapons.iter().filter(|(id, weapon)| {
        me.arsenal.slot(*id).owned
            && weapon.magazine > 0
            && config.first_fire(*id).teleport.is_none()
    })
}

pub(crate) fn has_found_a_gun(config: &Config, me: &Player) -> bool {
    guns(config, me).any(|(id, gun)| !gun.start && me.arsenal.is_usable(id, config))
}

pub(crate) fn is_short_of_ammunition(config: &Config, me: &Player) -> bool {
    let magazines = guns(config, me).map(|(id, gun)| {
        let shares = |(_, other): &(_, &WeaponType)| other.ammunition == gun.ammunition;
        let sharers =
            if gun.ammunition.is_some() { guns(config, me).filter(shares).count() } else { 1 };
        let reserve = f32::from(me.arsenal.reserve(id, config)) / sharers as f32;
        (f32::from(me.arsenal.slot(id).magazine) + reserve) / f32::from(gun.magazine)
    });
    magazines.sum::<f32>() < LOW_MAGAZINES
}

fn suits(config: &Config, attack: &Attack, distance: f32) -> bool {
    distance < attack.range && distance > blast_radius(config, attack)
}

/// The usable weapon that would kill soonest at this distance, the change to it included.
pub(crate) fn best_weapon(world: &World, me: &Player, distance: f32) -> Option<Id<WeaponType>> {
    let (config, tactics) = (&world.content().config, Tactics::of(world));
    let seconds = |(id, weapon): (Id<WeaponType>, &WeaponType)| {
        let lowering = config.weapons[me.arsenal.wanted].lower_seconds;
        let change = if id == me.arsenal.wanted { 0.0 } else { lowering + weapon.raise_seconds };
        let (fire, dislike) =
            (config.first_fire(id), if weapon.start { STARTING_DISLIKE } else { 1.0 });
        let killing = seconds_to_kill(config, &tactics, weapon, fire, distance) * dislike
            + change * tactics.change_cost;
        (id, if suits(config, fire, distance) { killing } else { killing + UNSUITED })
    };
    let usable = config.weapons.iter().filter(|(id, _)| {
        me.arsenal.is_usable(*id, config) && config.first_fire(*id).teleport.is_none()
    });
    usable.map(seconds).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// A weapon with which it can change places with a foe at this distance.
pub(crate) fn swapper(config: &Config, me: &Player, distance: f32) -> Option<Id<WeaponType>> {
    config.weapons.iter().map(|(id, _)| id).find(|id| {
        let fire = config.first_fire(*id);
        fire.teleport == Some(Teleport::Swap)
            && distance < fire.range * 0.8
            && me.arsenal.is_usable(*id, config)
    })
}

/// The second fire of the weapon in hand, if that would kill sooner than the first. It uses none
/// that would move it, since it does not look where it would land.
pub(crate) fn better_second_fire<'a>(
    world: &'a World,
    me: &Player,
    distance: f32,
) -> Option<&'a Attack> {
    let (config, tactics, id) = (&world.content().config, Tactics::of(world), me.arsenal.current);
    let weapon = &config.weapons[id];
    let second = &config.attacks[weapon.second?];
    // A campaign's ammunition has to last.
    let can_spare_it = is_versus(world) || me.arsenal.reserve(id, config) >= weapon.reserve_max / 2;
    let seconds = |attack| seconds_to_kill(config, &tactics, weapon, attack, distance);
    let flight = second.projectile.map_or(0.0, |id| distance / config.projectiles[id].speed);
    let is_better = can_spare_it
        && (flight < DODGING_SECONDS || !is_versus(world))
        && me.arsenal.slot(id).magazine >= second.rounds
        && second.recoil == 0.0
        && second.teleport.is_none()
        && suits(config, second, distance)
        && seconds(second) < seconds(config.first_fire(id)) * SECOND_FIRE_GAIN;
    is_better.then_some(second)
}

fn seconds_to_kill(
    config: &Config,
    tactics: &Tactics,
    weapon: &WeaponType,
    attack: &Attack,
    distance: f32,
) -> f32 {
    let damage = lerp(attack.damage.near, attack.damage.far, (distance / attack.range).min(1.0));
    let on_target = (FOE_WIDTH / (attack.spread.max(tactics.stray) * distance)).min(1.0);
    let splash = attack.projectile.map_or(0.0, |id| config.projectiles[id].splash_damage.near);
    let each_shot = damage * attack.pellets as f32 * on_target + splash * BLAST_SHARE;
    let reloading =
        weapon.reload_seconds * f32::from(attack.rounds) / f32::from(weapon.magazine.max(1));
    let shots = config.player.health * tactics.toughness / each_shot;
    // The first shot takes no time.
    (shots - 1.0).max(0.0) * (attack.shot_seconds + reloading)
}
