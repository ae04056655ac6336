//! The player and the enemies.

use super::layers::Definition;
use super::resolver::{Resolver, scale};
use super::roles::{healing, shield};
use super::weapons::WeaponResolver;
use crate::art::{SpriteClip, Stance};
use crate::config::{
    DropChance, EnemyType, EnemyWeapon, Figure, HitZones, Phase, PickupType, PlayerType,
    Temperament,
};
use crate::document::{
    AiDoc, BODY_RADIUS, DropDoc, EnemyDoc, EnemyWeaponDoc, Field, FigureDoc, HitZonesDoc, List,
    PhaseDoc, PlayerDoc,
};
use crate::table::{Id, Table};

/// The least share of a boss's health between two phases: a little more than the steps in which
/// that health is counted.
const LEAST_PHASE: f32 = 0.005;

/// What `field` leaves out is taken from `general`, if there is that.
pub fn hit_zones(
    resolver: Resolver,
    field: &Field<HitZonesDoc>,
    general: Option<HitZones>,
) -> HitZones {
    let doc = field.or_empty();
    let pick = |own: &Field<f32>, from: fn(HitZones) -> f32| {
        own.value.or(general.map(from)).unwrap_or_else(|| own.get())
    };
    let zones = HitZones {
        head_share: pick(&doc.head_share, |it| it.head_share),
        head_damage: pick(&doc.head_damage, |it| it.head_damage),
        leg_share: pick(&doc.leg_share, |it| it.leg_share),
        leg_damage: pick(&doc.leg_damage, |it| it.leg_damage),
    };
    if field.is_given() && zones.head_share + zones.leg_share > 1.0 {
        let message = "`head_share` and `leg_share` add up to more than the whole figure";
        resolver.at(field).error(message);
    }
    zones
}

fn figure(resolver: Resolver, doc: &FigureDoc, default_sprite: &str, zones: HitZones) -> Figure {
    let (art, height) = (resolver.art, doc.size.height.value);
    let sprite = resolver.sprite(&doc.sprite, default_sprite, &Stance::ALL.map(Stance::clip_name));
    let mask = match sprite.map(|sprite| art.sprites.name(sprite)) {
        Some(name) if !doc.mask.is_given() => art.masks.find(name).or_else(|| {
            let help = format!("add masks/{name}.json, or borrow one with \"mask\": \"guard\"");
            resolver.at(&doc.mask).error_with(format!("the sprite `{name}` has no mask"), help);
            None
        }),
        _ => resolver.id(&doc.mask, "mask", &art.masks),
    };
    Figure {
        look: resolver.look(sprite, height),
        mask: mask.unwrap_or(Id::new(0)),
        mask_scale: mask.map_or(1.0, |mask| scale(height, art.masks[mask].stands)),
        zones: hit_zones(resolver, &doc.hit_zones, Some(zones)),
    }
}

/// `radius`, or else half of the original game's `width`.
fn body_radius(radius: &Field<f32>, width: &Field<f32>) -> f32 {
    let (least, most) = BODY_RADIUS.into_inner();
    let halved = width.value.map(|width| (width / 2.0).clamp(least, most));
    radius.value.or(halved).unwrap_or_else(|| radius.get())
}

pub fn player(resolver: Resolver, field: &Field<PlayerDoc>, zones: HitZones) -> PlayerType {
    let doc = field.or_empty();
    let default_sprite = if field.value.is_some() { "ranger" } else { "" };
    PlayerType {
        speed: doc.speed.get(),
        run_speed: doc.run_speed.value.unwrap_or_else(|| doc.speed.get()),
        jump_height: doc.jump_height.get(),
        blast_lift: doc.blast_lift.get(),
        radius: body_radius(&doc.radius, &doc.width),
        health: doc.health.get(),
        armour_share: doc.armour_share.get(),
        figure: figure(resolver, &doc.figure.or_empty(), default_sprite, zones),
    }
}

pub fn enemy(
    weapons: &mut WeaponResolver,
    enemy: &Definition<EnemyDoc>,
    pickups: &Table<PickupType>,
    zones: HitZones,
) -> EnemyType {
    let (resolver, doc) = (weapons.resolver, &enemy.doc);
    let figure = figure(resolver, &doc.figure, enemy.name, zones);
    let (sprites, sprite, no_clips) = (&resolver.art.sprites, figure.look.sprite, Table::default());
    let (sprite_name, clips) = if sprites.is_empty() {
        (enemy.name, &no_clips)
    } else {
        (sprites.name(sprite), &sprites[sprite].clips)
    };
    let sounds = doc.sounds.or_empty();
    let sound = |field, kind| resolver.sound_or(field, &format!("{sprite_name}_{kind}"));
    let replaced_weapon = enemy.replaced.and_then(|it| it.weapon.value.as_ref());
    let first_form = EnemyType {
        label: enemy.label(|it| &it.label),
        figure,
        speed: doc.speed.get(),
        radius: body_radius(&doc.radius, &doc.figure.size.width),
        health: doc.health.get(),
        flies: doc.flies.get(),
        bleeds: enemy.inherited(|it| &it.bleeds).get(),
        weapon: weapons.enemy_weapon(&doc.weapon.or_empty(), replaced_weapon, clips),
        more_weapons: more_weapons(weapons, &doc.more_weapons, clips),
        mass: doc.mass.value,
        torn_by: doc.torn_by.value,
        shield: shield(&doc.shield),
        healing: healing(resolver, &doc.healing, clips),
        ai: temperament(resolver, &doc.ai.or_empty()),
        drops: drops(resolver, &doc.drops, pickups),
        attack_sound: sound(&sounds.attack, "attack"),
        alert_sound: sound(&sounds.alert, "alert"),
        pain_sound: sound(&sounds.pain, "pain"),
        death_sound: sound(&sounds.death, "death"),
        wind_up_sound: sound(&sounds.wind_up, "wind_up"),
        heal_sound: sound(&sounds.heal, "heal"),
        phases: Vec::new(),
    };
    let mut phases: Vec<Phase> = Vec::new();
    for field in doc.phases.items() {
        let (ceiling, before) = phases.last().map_or((1.0, &first_form), |it| (it.below, &it.form));
        let next = phase(weapons, &field.or_empty(), before, clips);
        if next.below > ceiling - LEAST_PHASE {
            resolver.at(field).error("each phase must begin `below` the one before it");
        }
        phases.push(next);
    }
    EnemyType { phases, ..first_form }
}

/// Whatever it leaves out stays as it was `before`.
fn phase(
    weapons: &mut WeaponResolver,
    doc: &PhaseDoc,
    before: &EnemyType,
    clips: &Table<SpriteClip>,
) -> Phase {
    let resolver = weapons.resolver;
    let weapon = doc.weapon.value.as_ref().map(|it| weapons.enemy_weapon(it, None, clips));
    let ai = doc.ai.value.as_ref().map(|ai| temperament(resolver, ai));
    let form = EnemyType {
        speed: doc.speed.value.unwrap_or(before.speed),
        weapon: weapon.unwrap_or_else(|| before.weapon.clone()),
        more_weapons: if doc.more_weapons.is_given() {
            more_weapons(weapons, &doc.more_weapons, clips)
        } else {
            before.more_weapons.clone()
        },
        shield: shield(&doc.shield).or(before.shield),
        healing: healing(resolver, &doc.healing, clips).or_else(|| before.healing.clone()),
        ai: ai.unwrap_or_else(|| before.ai.clone()),
        attack_sound: resolver.sound(&doc.attack_sound).or(before.attack_sound),
        ..before.clone()
    };
    Phase { below: doc.below.get(), signal: doc.signal.value.clone(), form }
}

fn more_weapons(
    weapons: &mut WeaponResolver,
    field: &Field<List<EnemyWeaponDoc>>,
    clips: &Table<SpriteClip>,
) -> Vec<EnemyWeapon> {
    field.items().iter().map(|doc| weapons.enemy_weapon(&doc.or_empty(), None, clips)).collect()
}

fn temperament(resolver: Resolver, doc: &AiDoc) -> Temperament {
    let preferred_range = doc.range.get();
    if preferred_range.near > preferred_range.far {
        resolver.at(&doc.range).error("`range` must give the nearer distance first");
    }
    Temperament {
        idle_frame_seconds: doc.idle_frame_seconds.get(),
        follow_range: doc.follow_range.get(),
        preferred_range,
        sidestep: doc.sidestep.get(),
        retreat_below: doc.retreat_below.get(),
        pain_cooldown_seconds: doc.pain_cooldown_seconds.get(),
        alert_seconds: doc.alert_seconds.get(),
        patrol_pace: doc.patrol_pace.get(),
        cry_range: doc.cry_range.get(),
        grudge_seconds: doc.grudge_seconds.get(),
        turn_speed: doc.turn_speed.value.map(f32::to_radians),
        perch_range: doc.perch_range.get(),
    }
}

pub fn drops(
    resolver: Resolver,
    list: &Field<List<DropDoc>>,
    pickups: &Table<PickupType>,
) -> Vec<DropChance> {
    let drop = |drop: &Field<DropDoc>| {
        let drop = drop.value.as_ref()?;
        let pickup = resolver.id(&drop.pickup, "pickup", pickups)?;
        Some(DropChance { pickup, chance: drop.chance.get() })
    };
    list.items().iter().filter_map(drop).collect()
}
