//! What makes a prop break and explode.

use super::actors::drops;
use super::weapons::{WeaponResolver, light};
use crate::document::{BlastDoc, BreakableDoc};
use crate::{Breakable, Id, PickupType, ProjectileType, Table};

impl WeaponResolver<'_> {
    /// `None` for a prop with no health. `name` is the prop's.
    pub fn breakable(
        &mut self,
        doc: &BreakableDoc,
        name: &str,
        pickups: &Table<PickupType>,
    ) -> Option<Breakable> {
        let resolver = self.resolver;
        if !doc.health.is_given() && (doc.blast.is_given() || doc.drops.is_given()) {
            resolver.at(&doc.health).error("a prop with a `blast` or `drops` needs `health`");
        }
        let wreck = resolver.sprite(&doc.wreck, "", &["idle"]);
        Some(Breakable {
            health: doc.health.value?,
            blast: doc.blast.value.as_ref().map(|blast| self.blast(blast, name)),
            drops: drops(resolver, &doc.drops, pickups),
            debris: resolver.sprite(&doc.debris, "", &["idle"]),
            wreck: wreck.map(|sprite| resolver.look(Some(sprite), None)),
            sound: resolver.sound(&doc.break_sound),
        })
    }

    fn blast(&mut self, doc: &BlastDoc, name: &str) -> Id<ProjectileType> {
        let resolver = self.resolver;
        let sprite = resolver.sprite(&doc.sprite, &doc.sprite.get(), &["burst"]);
        let burst = resolver.burst_look(sprite, doc.height.value);
        let blast = ProjectileType {
            friendly_fire: 1.0,
            look: burst,
            burst,
            speed: 0.0,
            radius: 0.0,
            ballistics: None,
            splash_radius: doc.radius.get(),
            splash_damage: doc.damage.get(),
            noise_range: doc.noise_range.get(),
            light: light(&doc.light),
            burst_sound: resolver.sound(&doc.sound),
        };
        self.projectiles.push(name, blast)
    }
}
