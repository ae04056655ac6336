//! Enemies' shields, healing and rushes.

use super::resolver::Resolver;
use crate::art::SpriteClip;
use crate::document::{Field, HealingDoc, RushDoc, ShieldDoc};
use crate::roles::{Healing, Rush, Shield};
use crate::table::Table;

pub fn shield(field: &Field<ShieldDoc>) -> Option<Shield> {
    let doc = field.value.as_ref()?;
    Some(Shield { arc: doc.arc.get().to_radians(), leak: doc.leak.get() })
}

/// `clips` are those of the enemy's sprite.
pub fn healing(
    resolver: Resolver,
    field: &Field<HealingDoc>,
    clips: &Table<SpriteClip>,
) -> Option<Healing> {
    let doc = field.value.as_ref()?;
    Some(Healing {
        range: doc.range.get(),
        seconds: doc.seconds.get(),
        wait_seconds: doc.wait_seconds.get(),
        share: doc.share.get(),
        raises: doc.raises.get(),
        clip: resolver.id(&doc.clip, "clip", clips).map(|id| clips.name(id).to_owned()),
    })
}

pub fn rush(field: &Field<RushDoc>) -> Option<Rush> {
    let doc = field.value.as_ref()?;
    Some(Rush {
        speed: doc.speed.get(),
        leap: doc.leap.get(),
        splash_radius: doc.splash_radius.get(),
        splash_damage: doc.splash_damage.get(),
        recover_seconds: doc.recover_seconds.get(),
        stun_seconds: doc.stun_seconds.get(),
    })
}
