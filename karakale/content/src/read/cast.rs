//! Reads the player, enemies, pickups and props.

use std::ops::RangeInclusive;

use super::arms::{Armoury, NOISE, near_far};
use super::art::SIZE;
use super::json::{Field, Object};
use super::layers::Entry;
use super::looks::{height, label, light};
use crate::limits::{MAX_BODY_RADIUS, MAX_DROPS, MAX_NAME, MAX_PHASES};
use crate::{
    Art, DropChance, EnemyType, HitZones, Key, NearFar, Phase, PickupType, PlayerType, PropType,
    SpriteClip, Table, Temperament, WeaponType,
};

const BODY_RADIUS: RangeInclusive<f32> = 0.1..=MAX_BODY_RADIUS;
const PROP_RADIUS: RangeInclusive<f32> = 0.0..=MAX_BODY_RADIUS;
const MAX_SPEED: f32 = 12.0;
/// As a share of its health: a little more than the steps in which a boss's wounds are counted.
const LEAST_PHASE: f32 = 0.005;

/// `radius`, or else half of `width`.
fn body_radius(object: &Object) -> f32 {
    let halved = object.optional("width").number(SIZE).map_or(0.22, |width| width / 2.0);
    object.number_or("radius", BODY_RADIUS, halved.clamp(*BODY_RADIUS.start(), MAX_BODY_RADIUS))
}

pub fn player(object: &Object, art: &Art, zones: HitZones) -> PlayerType {
    object.ignore(&["r_speed", "height"]);
    let usual = if object.field.is_present() { "ranger" } else { "" };
    PlayerType {
        speed: object.number("speed", 0.5..=MAX_SPEED),
        radius: body_radius(object),
        health: object.number_or("health", 1.0..=999.0, 100.0),
        figure: object.optional("figure").object(|figure| art.read_figure(figure, usual, zones)),
    }
}

pub fn enemy<'a>(
    entry: &Entry<'a>,
    object: &Object<'a>,
    armoury: &mut Armoury,
    pickups: &Table<PickupType>,
    zones: HitZones,
) -> EnemyType {
    let art = armoury.art;
    let figure = art.read_figure(object, entry.name, zones);
    // Its voice goes with its picture, unless it is given another.
    let voice = art.sprites.names().find(|&(_, id)| id == figure.look.sprite);
    let [attack_sound, alert_sound, pain_sound, death_sound] =
        object.optional("sounds").object(|sounds| {
            ["attack", "alert", "pain", "death"].map(|key| {
                let usual = format!("{}_{key}", voice.map_or(entry.name, |(name, _)| name));
                art.read_sound(sounds.optional(key), &usual)
            })
        });
    let drop = |drop: &Object| {
        let chance = drop.number_or("chance", 0.0..=1.0, 1.0);
        Some(DropChance { pickup: drop.required("pickup").id("pickup", pickups)?, chance })
    };
    let no_clips = Table::default();
    let clips = voice.map_or(&no_clips, |(_, sprite)| &art.sprites[sprite].clips);
    let mut enemy = EnemyType {
        label: label(entry.inherited(object, "label"), entry.name),
        figure,
        speed: object.number("speed", 0.0..=MAX_SPEED),
        radius: body_radius(object),
        health: object.number_or("health", 1.0..=100_000.0, 100.0),
        bleeds: entry.inherited(object, "bleeds").flag().unwrap_or(true),
        weapon: object
            .required("weapon")
            .object(|weapon| armoury.enemy_weapon(weapon, entry.replaced.peek("weapon"), clips)),
        ai: object.optional("ai").object(temperament),
        drops: object
            .optional("drops")
            .items(MAX_DROPS)
            .filter_map(|item| item.object(drop))
            .collect(),
        attack_sound,
        alert_sound,
        pain_sound,
        death_sound,
        phases: Vec::new(),
    };
    let mut phases: Vec<Phase> = Vec::new();
    for item in object.optional("phases").items(MAX_PHASES) {
        let (ceiling, before) = phases.last().map_or((1.0, &enemy), |it| (it.below, &it.form));
        let next = item.object(|object| phase(object, before, armoury, clips));
        if next.below > ceiling - LEAST_PHASE {
            item.place.error("each phase must begin `below` the one before it");
        }
        phases.push(next);
    }
    enemy.phases = phases;
    enemy
}

/// Whatever it leaves out stays as it was `before`.
fn phase(
    object: &Object,
    before: &EnemyType,
    armoury: &mut Armoury,
    clips: &Table<SpriteClip>,
) -> Phase {
    let (weapon, sound) = (object.optional("weapon"), object.optional("attack_sound"));
    let weapon = weapon.maybe_object(|it| armoury.enemy_weapon(it, weapon.absent(), clips));
    let form = EnemyType {
        speed: object.number_or("speed", 0.0..=MAX_SPEED, before.speed),
        weapon: weapon.unwrap_or_else(|| before.weapon.clone()),
        ai: object.optional("ai").maybe_object(temperament).unwrap_or_else(|| before.ai.clone()),
        attack_sound: armoury.art.read_sound(sound, "").or(before.attack_sound),
        ..before.clone()
    };
    let signal = object.optional("signal").text(MAX_NAME);
    Phase { below: object.number("below", 0.01..=0.99), signal, form }
}

fn temperament(object: &Object) -> Temperament {
    let range = object.optional("range");
    let preferred_range = near_far(range, 0.0..=64.0).unwrap_or(NearFar { near: 0.0, far: 1.5 });
    if preferred_range.near > preferred_range.far {
        range.place.error("`range` must give the nearer distance first");
    }
    Temperament {
        idle_frame_seconds: object.number_or("idle_frame_seconds", 0.02..=30.0, 0.8),
        follow_range: object.number_or("follow_range", 0.0..=64.0, 8.0),
        preferred_range,
        sidestep: object.number_or("sidestep", 0.0..=8.0, 0.0),
        retreat_below: object.number_or("retreat_below", 0.0..=1.0, 0.0),
        pain_cooldown_seconds: object.number_or("pain_cooldown_seconds", 0.0..=600.0, 1.2),
        alert_seconds: object.number_or("alert_seconds", 0.0..=600.0, 10.0),
        patrol_pace: object.number_or("patrol_pace", 0.0..=1.0, 0.5),
        cry_range: object.number_or("cry_range", NOISE, 6.0),
    }
}

pub fn pickup<'a>(
    entry: &Entry<'a>,
    object: &Object<'a>,
    art: &Art,
    weapons: &Table<WeaponType>,
) -> PickupType {
    let gifts = ["health", "ammo_boxes", "key", "weapon"].map(|key| object.optional(key));
    let [health, ammo_boxes, key, weapon] = gifts;
    let usual_sound = ["pickup_health", "pickup_ammo", "pickup_key", "pickup_weapon"]
        .into_iter()
        .zip(gifts)
        .rfind(|(_, gift)| gift.is_present());
    if usual_sound.is_none() && object.field.is_present() {
        object.field.place.error("a pickup needs `health`, `ammo_boxes`, `key` or `weapon`");
    }
    let share = object.number_or("box_share", 0.0..=10.0, 1.0);
    PickupType {
        label: label(entry.inherited(object, "label"), entry.name),
        look: art.read_look(object, entry.inherited(object, "sprite"), entry.name),
        health: health.number(0.0..=999.0).unwrap_or(0.0),
        ammo_boxes: ammo_boxes.number(0.0..=100.0).unwrap_or(0.0) * share,
        key: key.choice("key", &[("gold", Key::Gold), ("silver", Key::Silver)]),
        weapon: weapon.id("weapon", weapons),
        sound: art
            .read_sound(entry.inherited(object, "sound"), usual_sound.map_or("", |found| found.0)),
    }
}

pub fn prop<'a>(entry: &Entry<'a>, object: &Object<'a>, art: &Art) -> PropType {
    PropType {
        look: art.read_look(object, entry.inherited(object, "sprite"), entry.name),
        radius: object.number_or("radius", PROP_RADIUS, 0.0),
        hangs: object.flag("hangs"),
        light: light(object.optional("light")),
    }
}

/// The height and radius that the original's `config_dynamic` gives both of its lamps.
pub fn original_lamps(section: Field) -> Option<(Option<f32>, Option<f32>)> {
    section.maybe_object(|dynamic| {
        dynamic.required("light").object(|lamp| {
            lamp.ignore(&["animation_speed"]);
            (height(lamp), lamp.optional("radius").number(PROP_RADIUS))
        })
    })
}
