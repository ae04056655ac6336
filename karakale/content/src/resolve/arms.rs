//! Players' weapons, their second fires, the kick and the bomb.

use super::layers::Definition;
use super::pickups::rounds;
use super::weapons::{WeaponResolver, light};
use crate::document::{AttackDoc, Field, QuickAttackDoc, WeaponDoc};
use crate::{AmmunitionType, Attack, Id, QuickAttack, Table, WeaponType};

pub struct Arms {
    pub weapons: Table<WeaponType>,
    pub attacks: Table<Attack>,
    pub kick: Option<QuickAttack>,
    pub bomb: Option<QuickAttack>,
}

/// Gathers the attacks that are written inside weapons.
pub struct ArmsResolver<'a, 'b> {
    weapons: &'b mut WeaponResolver<'a>,
    ammunition: &'b Table<AmmunitionType>,
    attacks: Table<Attack>,
    /// By weapon. They wait, since the first fires must have the first numbers.
    second_fires: Vec<Option<Attack>>,
}

impl<'a, 'b> ArmsResolver<'a, 'b> {
    pub fn new(weapons: &'b mut WeaponResolver<'a>, ammunition: &'b Table<AmmunitionType>) -> Self {
        Self { weapons, ammunition, attacks: Table::default(), second_fires: Vec::new() }
    }

    /// Gives the weapons their second fires, and adds the kick and the bomb.
    pub fn finish(
        mut self,
        mut weapons: Table<WeaponType>,
        kick: &Field<QuickAttackDoc>,
        bomb: &Field<QuickAttackDoc>,
    ) -> Arms {
        for (weapon, second) in weapons.values_mut().zip(self.second_fires.drain(..)) {
            weapon.second = second.map(|attack| self.attacks.push(attack.label.clone(), attack));
        }
        let (kick, bomb) = (self.quick_attack(kick, "kick"), self.quick_attack(bomb, "bomb"));
        Arms { weapons, attacks: self.attacks, kick, bomb }
    }

    pub fn weapon(&mut self, weapon: &Definition<WeaponDoc>) -> WeaponType {
        let (resolver, doc) = (self.weapons.resolver, &weapon.doc);
        self.check_ammunition(doc);
        let sprite = resolver.sprite(
            weapon.inherited(|it| &it.sprite),
            &format!("hand_{}", weapon.name),
            &["idle", "fire", "reload"],
        );
        let (label, magazine) = (weapon.label(|it| &it.label), doc.magazine.get());
        let id = Id::new(self.attacks.len());
        let mut attack = |own: &AttackDoc, lender: Option<&AttackDoc>| {
            if magazine > 0 && own.rounds.get() > magazine {
                resolver
                    .at(&own.rounds)
                    .error("a shot takes more `rounds` than the `magazine` holds");
            }
            Attack {
                label: label.clone(),
                weapon: Some(id),
                rounds: own.rounds.get().min(magazine),
                is_melee: magazine == 0,
                ..self.attack(own, lender, weapon.name)
            }
        };
        let fire = attack(&doc.fire, weapon.replaced.map(|it| &it.fire));
        let second = doc.second.value.as_ref().map(|own| {
            let second = attack(&own.attack, None);
            Attack {
                label: own.label.get(),
                flash: second.flash.or(fire.flash),
                sound: if own.attack.sound.is_given() { second.sound } else { fire.sound },
                hit_sound: second.hit_sound.or(fire.hit_sound),
                ..second
            }
        });
        self.second_fires.push(second);
        let (own, shared) =
            (doc.reserve.or_empty(), rounds(resolver, &doc.ammunition, self.ammunition));
        let kind = shared.map(|(kind, _)| &self.ammunition[kind]);
        WeaponType {
            label,
            sprite: sprite.unwrap_or(Id::new(0)),
            start: doc.start.get(),
            magazine,
            ammunition: shared.map(|(kind, _)| kind),
            reserve_start: shared.map_or(own.start.get(), |(_, rounds)| rounds),
            reserve_max: kind.map_or(own.max.get(), |kind| kind.max),
            reserve_box: kind.map_or(own.in_box.get(), |kind| kind.in_box),
            fire: self.attacks.push(weapon.name, fire),
            second: None,
            // Only a melee weapon may leave it out, and that never reloads.
            reload_seconds: doc.reload_seconds.value.unwrap_or(1.0),
            raise_seconds: doc.raise_seconds.get(),
            lower_seconds: doc.lower_seconds.get(),
            reload_after_shot: doc.reload_after_shot.get(),
            raise_sound: resolver.sound(weapon.inherited(|it| &it.raise_sound)),
            reload_sound: resolver.sound(weapon.inherited(|it| &it.reload_sound)),
        }
    }

    fn check_ammunition(&self, doc: &WeaponDoc) {
        let (resolver, reserve) = (self.weapons.resolver, doc.reserve.or_empty());
        if reserve.start.value.zip(reserve.max.value).is_some_and(|(start, max)| start > max) {
            resolver.at(&reserve.start).error("a reserve cannot `start` above its `max`");
        }
        let is_gun = doc.magazine.get() > 0;
        match (doc.reserve.is_given(), doc.ammunition.is_given()) {
            (false, false) if is_gun => {
                resolver.at(&doc.magazine).error("a gun needs `reserve` or `ammunition`");
            }
            (true, true) => {
                resolver.at(&doc.ammunition).error("give `reserve` or `ammunition`, not both");
            }
            (false, true) if doc.magazine.value == Some(0) => {
                resolver.at(&doc.ammunition).error("`ammunition` needs a `magazine` above 0");
            }
            _ => {}
        }
    }

    /// `name` is its key in the config.
    fn quick_attack(&mut self, field: &Field<QuickAttackDoc>, name: &str) -> Option<QuickAttack> {
        let (resolver, doc) = (self.weapons.resolver, field.value.as_ref()?);
        let sprite = resolver.sprite(&doc.sprite, &format!("hand_{name}"), &["fire"]);
        let ammunition = resolver.id(&doc.ammunition, "type of ammunition", self.ammunition);
        let label = doc.label.value.clone().unwrap_or_else(|| name.to_owned());
        let attack = Attack { label, ..self.attack(&doc.attack, None, name) };
        let attack = self.attacks.push(name, attack);
        Some(QuickAttack { attack, sprite: sprite.unwrap_or(Id::new(0)), ammunition })
    }

    /// What `doc` leaves out of its looks and sounds comes from `replaced`.
    fn attack(&mut self, doc: &AttackDoc, replaced: Option<&AttackDoc>, name: &str) -> Attack {
        let resolver = self.weapons.resolver;
        let is_straight = doc.teleport.is_given() || doc.pierce.is_given() || doc.shove.is_given();
        if is_straight && doc.projectile.is_given() {
            let message = "a `projectile` cannot have `teleport`, `pierce` or `shove`";
            resolver.at(&doc.projectile).error(message);
        }
        if doc.teleport.is_given() && (doc.pellets.get() > 1 || doc.pierce.get() > 0) {
            resolver.at(&doc.teleport).error("`teleport` cannot have `pellets` or `pierce`");
        }
        let lender = replaced.unwrap_or(doc);
        Attack {
            label: String::new(),
            weapon: None,
            rounds: doc.rounds.get(),
            is_melee: !doc.projectile.is_given(),
            damage: doc.damage.get(),
            falloff: doc.falloff.get(),
            range: doc.range.get(),
            pellets: doc.pellets.get(),
            spread: doc.spread.get().to_radians(),
            slack: doc.slack.get(),
            pierce: doc.pierce.get(),
            shove: doc.shove.get(),
            recoil: doc.recoil.get(),
            teleport: doc.teleport.value,
            shot_seconds: doc.shot_seconds.get(),
            kick: doc.kick.get(),
            noise_range: doc.noise_range.get(),
            projectile: self.weapons.projectile(&doc.projectile, replaced.map(|it| &it.projectile)),
            flash: light(doc.flash.or(&lender.flash)),
            sound: resolver.sound_or(doc.sound.or(&lender.sound), name),
            hit_sound: resolver.sound(doc.hit_sound.or(&lender.hit_sound)),
        }
    }
}
