//! Reads weapons and what they fire, for players and enemies.

use std::ops::RangeInclusive;

use super::art::SIZE;
use super::json::{Field, Object};
use super::layers::Entry;
use super::looks::{height, label, light};
use crate::limits::{MAX_BODY_RADIUS, MAX_PELLETS};
use crate::{
    Art, EnemyWeapon, Falloff, Id, NearFar, ProjectileType, SpriteClip, Table, WeaponType,
};

const DAMAGE: RangeInclusive<f32> = 0.0..=10_000.0;
const RANGE: RangeInclusive<f32> = 0.5..=64.0;
const ROUNDS: RangeInclusive<u16> = 0..=9999;
/// Of an action, which takes at least a tick.
const ACTION_SECONDS: RangeInclusive<f32> = 0.02..=30.0;
pub const NOISE: RangeInclusive<f32> = 0.0..=64.0;

/// A pair, or one number for both.
pub fn near_far(field: Field, range: RangeInclusive<f32>) -> Option<NearFar> {
    let [near, far] =
        if field.is_list() { field.numbers(range)? } else { [field.number(range)?; 2] };
    Some(NearFar { near, far })
}

/// Gathers the projectiles, which are written inside the weapons that fire them.
pub struct Armoury<'a> {
    pub art: &'a Art,
    pub projectiles: Table<ProjectileType>,
}

impl Armoury<'_> {
    pub fn weapon<'a>(&mut self, entry: &Entry<'a>, object: &Object<'a>) -> WeaponType {
        let (art, name) = (self.art, entry.name);
        let magazine = object.required("magazine").integer(0..=999).unwrap_or(0);
        let [reserve_start, reserve_max, reserve_box] =
            object.required_if(magazine > 0, "reserve").object(reserve);
        let sprite = entry.inherited(object, "sprite");
        let sprite = art.read_sprite(sprite, &format!("hand_{name}"), &["idle", "fire", "reload"]);
        let falloffs = [("linear", Falloff::Linear), ("exponential", Falloff::Exponential)];
        let sound = |key, usual| art.read_sound(entry.inherited(object, key), usual);
        WeaponType {
            label: label(entry.inherited(object, "label"), name),
            sprite: sprite.unwrap_or(Id::new(0)),
            start: object.flag("start"),
            magazine,
            reserve_start,
            reserve_max,
            reserve_box,
            damage: near_far(object.required("damage"), DAMAGE).unwrap_or_default(),
            falloff: object
                .optional("falloff")
                .choice("falloff", &falloffs)
                .unwrap_or(Falloff::Linear),
            range: object.number("range", RANGE),
            pellets: object.optional("pellets").integer(1..=MAX_PELLETS).unwrap_or(1),
            spread: object.number_or("spread", 0.0..=90.0, 0.0).to_radians(),
            shot_seconds: object.number("shot_seconds", ACTION_SECONDS),
            reload_seconds: object
                .required_if(magazine > 0, "reload_seconds")
                .number(ACTION_SECONDS)
                .unwrap_or(1.0),
            raise_seconds: object.number_or("raise_seconds", ACTION_SECONDS, 0.4),
            lower_seconds: object.number_or("lower_seconds", ACTION_SECONDS, 0.25),
            reload_after_shot: object.flag("reload_after_shot"),
            kick: object.number_or("kick", 0.0..=0.25, 0.0),
            noise_range: object.number_or("noise_range", NOISE, 0.0),
            projectile: self.projectile(object, entry.replaced),
            flash: light(entry.inherited(object, "flash")),
            sound: sound("sound", name),
            hit_sound: sound("hit_sound", ""),
            raise_sound: sound("raise_sound", "raise"),
            reload_sound: sound("reload_sound", "reload"),
        }
    }

    pub fn enemy_weapon<'a>(
        &mut self,
        object: &Object<'a>,
        replaced: Field<'a>,
        clips: &Table<SpriteClip>,
    ) -> EnemyWeapon {
        object.ignore(&["name"]);
        let noise_range = object.number_or("noise_range", NOISE, 0.0);
        let lent_flash = if noise_range > 0.0 { replaced.peek("flash") } else { replaced.absent() };
        let projectile = self.projectile(object, replaced);
        let pellets = object.optional("pellets");
        if pellets.is_present() && projectile.is_none() {
            pellets.place.error("an enemy's `pellets` need a `projectile`");
        }
        EnemyWeapon {
            damage: near_far(object.required("damage"), DAMAGE).unwrap_or_default(),
            range: object.number("range", RANGE),
            attack_seconds: object.number("attack_seconds", ACTION_SECONDS),
            wait_seconds: object.number("wait_seconds", 0.0..=30.0),
            burst: object.optional("burst").integer(1..=32).unwrap_or(1),
            pellets: pellets.integer(1..=MAX_PELLETS).unwrap_or(1),
            spread: object.number_or("spread", 0.0..=180.0, 0.0).to_radians(),
            clip: object.optional("clip").id("clip", clips).map(|id| clips.name(id).to_owned()),
            accuracy: object.number_or("accuracy", 0.0..=1.0, 0.85),
            noise_range,
            projectile,
            flash: light(object.optional("flash").or(lent_flash)),
        }
    }

    fn projectile<'a>(
        &mut self,
        weapon: &Object<'a>,
        replaced: Field<'a>,
    ) -> Option<Id<ProjectileType>> {
        let art = self.art;
        weapon.optional("projectile").maybe_object(|object| {
            let name = object.name("name");
            let sprite = art.read_sprite(object.optional("sprite"), &name, &["flight", "burst"]);
            object.optional("burst_width").number(SIZE);
            let projectile = ProjectileType {
                look: art.look(sprite, height(object)),
                burst: art.burst_look(sprite, object.optional("burst_height").number(SIZE)),
                speed: object.number("speed", 1.0..=60.0),
                radius: object.number_or("radius", 0.01..=MAX_BODY_RADIUS, 0.1),
                splash_radius: object.number_or("splash_radius", 0.0..=8.0, 0.0),
                splash_damage: near_far(object.optional("splash_damage"), DAMAGE)
                    .unwrap_or_default(),
                noise_range: object.number_or("noise_range", NOISE, 0.0),
                light: light(
                    object.optional("light").or(replaced.peek("projectile").peek("light")),
                ),
                burst_sound: art.read_sound(object.optional("burst_sound"), ""),
            };
            self.projectiles.push(name, projectile)
        })
    }
}

fn reserve(object: &Object) -> [u16; 3] {
    let [start, max, in_box] =
        ["start", "max", "box"].map(|key| object.required(key).integer(ROUNDS));
    if start.zip(max).is_some_and(|(start, max)| start > max) {
        object.field.peek("start").place.error("a reserve cannot `start` above its `max`");
    }
    [start, max, in_box].map(Option::unwrap_or_default)
}
