//! Enemies' weapons, and the projectiles that they and players fire.

use super::resolver::Resolver;
use crate::Ballistics;
use crate::art::SpriteClip;
use crate::config::{EnemyWeapon, Light, ProjectileType};
use crate::document::{EnemyWeaponDoc, Field, LightDoc, ProjectileDoc};
use crate::table::{Id, Table};

pub fn light(field: &Field<LightDoc>) -> Option<Light> {
    field.value.as_ref().map(|doc| Light { color: doc.color.get(), radius: doc.radius.get() })
}

/// Resolves weapons, and gathers the projectiles that are written inside them.
pub struct WeaponResolver<'a> {
    pub resolver: Resolver<'a>,
    pub projectiles: Table<ProjectileType>,
}

impl WeaponResolver<'_> {
    /// `clips` are those of the enemy's sprite.
    pub fn enemy_weapon(
        &mut self,
        doc: &EnemyWeaponDoc,
        replaced: Option<&EnemyWeaponDoc>,
        clips: &Table<SpriteClip>,
    ) -> EnemyWeapon {
        let resolver = self.resolver;
        if doc.pellets.is_given() && !doc.projectile.is_given() {
            resolver.at(&doc.pellets).error("an enemy's `pellets` need a `projectile`");
        }
        if doc.rush.is_given() && doc.projectile.is_given() {
            resolver.at(&doc.rush).error("a weapon has a `rush` or a `projectile`, not both");
        }
        if doc.range.value.is_some_and(|range| doc.min_range.get() >= range) {
            resolver.at(&doc.min_range).error("`min_range` must be less than `range`");
        }
        for (key, field) in [("lead", &doc.lead), ("tracking", &doc.tracking)] {
            if field.get() > 0.0 && doc.aim_seconds.get() <= 0.0 {
                resolver.at(field).error(format!("`{key}` needs `aim_seconds`"));
            }
        }
        // Claws that replace a gun do not inherit its flash.
        let replaced_gun = replaced.filter(|_| doc.noise_range.get() > 0.0);
        let projectile = self.projectile(&doc.projectile, replaced.map(|it| &it.projectile));
        if let Some(id) = projectile {
            self.projectiles[id].friendly_fire = doc.friendly_fire.get();
        }
        EnemyWeapon {
            damage: doc.damage.get(),
            range: doc.range.get(),
            attack_seconds: doc.attack_seconds.get(),
            wait_seconds: doc.wait_seconds.get(),
            burst: doc.burst.get(),
            pellets: doc.pellets.get(),
            spread: doc.spread.get().to_radians(),
            clip: resolver.id(&doc.clip, "clip", clips).map(|id| clips.name(id).to_owned()),
            accuracy: doc.accuracy.get(),
            min_range: doc.min_range.get(),
            aim_seconds: doc.aim_seconds.get(),
            lead: doc.lead.get(),
            tracking: doc.tracking.get(),
            friendly_fire: doc.friendly_fire.get(),
            shove: doc.shove.get(),
            skims: doc.skims.get(),
            rush: super::roles::rush(&doc.rush),
            sound: resolver.sound(&doc.sound),
            wind_up_sound: resolver.sound(&doc.wind_up_sound),
            noise_range: doc.noise_range.get(),
            projectile,
            flash: light(&doc.flash).or_else(|| light(&replaced_gun?.flash)),
        }
    }

    pub fn projectile(
        &mut self,
        field: &Field<ProjectileDoc>,
        replaced: Option<&Field<ProjectileDoc>>,
    ) -> Option<Id<ProjectileType>> {
        let (resolver, doc) = (self.resolver, field.value.as_ref()?);
        let sprite = resolver.sprite(&doc.sprite, &doc.name.get(), &["flight", "burst"]);
        let look = resolver.look(sprite, doc.size.height.value);
        let projectile = ProjectileType {
            friendly_fire: 0.0,
            look,
            burst: resolver.burst_look(sprite, doc.burst_height.value),
            speed: doc.speed.get(),
            radius: doc.radius.get(),
            ballistics: doc.thrown.value.as_ref().map(|thrown| Ballistics {
                loft: thrown.loft.get(),
                bounce: thrown.bounce.value,
                fuse_seconds: thrown.fuse_seconds.get(),
                bounce_sound: resolver.sound(&thrown.bounce_sound),
            }),
            splash_radius: doc.splash_radius.get(),
            splash_damage: doc.splash_damage.get(),
            noise_range: doc.noise_range.get(),
            light: light(&doc.light).or_else(|| light(&replaced?.value.as_ref()?.light)),
            burst_sound: resolver.sound(&doc.burst_sound),
        };
        Some(self.projectiles.push(doc.name.get(), projectile))
    }
}
