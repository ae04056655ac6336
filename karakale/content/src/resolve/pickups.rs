//! Pickups, and the ammunition and power-ups that they give.

use super::layers::Definition;
use super::resolver::Resolver;
use crate::document::{AmmunitionDoc, Field, PickupDoc, PowerUpDoc, RoundsDoc};
use crate::{AmmunitionType, Factors, Id, PickupType, PowerUp, Table, WeaponType};

pub fn ammunition(resolver: Resolver, kind: &Definition<AmmunitionDoc>) -> AmmunitionType {
    let doc = &kind.doc;
    if doc.max.value.is_some_and(|max| doc.start.get() > max) {
        resolver.at(&doc.start).error("ammunition cannot `start` above its `max`");
    }
    AmmunitionType {
        label: kind.label(|it| &it.label),
        start: doc.start.get(),
        max: doc.max.get(),
        in_box: doc.in_box.get(),
    }
}

pub fn rounds(
    resolver: Resolver,
    field: &Field<RoundsDoc>,
    kinds: &Table<AmmunitionType>,
) -> Option<(Id<AmmunitionType>, u16)> {
    let doc = field.value.as_ref()?;
    Some((resolver.id(&doc.kind, "type of ammunition", kinds)?, doc.rounds.get()))
}

pub fn power_up(power_up: &Definition<PowerUpDoc>) -> PowerUp {
    let doc = &power_up.doc;
    PowerUp {
        label: power_up.label(|it| &it.label),
        seconds: doc.seconds.get(),
        color: doc.color.get(),
        factors: Factors {
            damage_dealt: doc.damage_dealt.get(),
            damage_taken: doc.damage_taken.get(),
            speed: doc.speed.get(),
            fire_rate: doc.fire_rate.get(),
        },
    }
}

/// All that a pickup may name.
pub struct PickupResolver<'a> {
    pub resolver: Resolver<'a>,
    pub weapons: &'a Table<WeaponType>,
    pub ammunition: &'a Table<AmmunitionType>,
    pub power_ups: &'a Table<PowerUp>,
}

impl PickupResolver<'_> {
    pub fn pickup(&self, pickup: &Definition<PickupDoc>) -> PickupType {
        let (resolver, doc) = (self.resolver, &pickup.doc);
        let default_sounds = [
            (doc.weapon.is_given(), "pickup_weapon"),
            (doc.key.is_given(), "pickup_key"),
            (doc.power_up.is_given(), "pickup_power"),
            (doc.armour.is_given(), "pickup_armour"),
            (doc.ammo_boxes.is_given() || doc.ammunition.is_given(), "pickup_ammo"),
            (doc.health.is_given(), "pickup_health"),
        ];
        let default_sound = default_sounds.iter().find(|(gives, _)| *gives).map_or("", |it| it.1);
        let sprite = resolver.sprite(pickup.inherited(|it| &it.sprite), pickup.name, &["idle"]);
        PickupType {
            label: pickup.label(|it| &it.label),
            look: resolver.look(sprite, doc.size.height.value),
            health: doc.health.get(),
            health_max: doc.health_max.value,
            armour: doc.armour.get(),
            armour_max: doc.armour_max.get(),
            ammo_boxes: doc.ammo_boxes.get() * doc.box_share.get(),
            ammunition: rounds(resolver, &doc.ammunition, self.ammunition),
            key: doc.key.value,
            weapon: resolver.id(&doc.weapon, "weapon", self.weapons),
            power_up: resolver.id(&doc.power_up, "power-up", self.power_ups),
            sound: resolver.sound_or(pickup.inherited(|it| &it.sound), default_sound),
        }
    }
}
