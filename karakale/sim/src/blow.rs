//! Damage.

use karakale_content::{Attack, Falloff, Id, NearFar};
use tilecast_core::{Vec2, lerp};

use crate::{Actor, EventKind, Motion, Zone};

/// Exponential damage grows e-fold with each of these lengths nearer to the gun.
const FALLOFF_LENGTH: f32 = 1.5;
/// Where a hazard's hit is shown, above the feet.
const HAZARD_HEIGHT: f32 = 0.15;

/// Damage on its way to someone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub by: Actor,
    /// `None` for an enemy's.
    pub attack: Option<Id<Attack>>,
    /// Where the victim feels it come from.
    pub from: Vec2,
    pub point: Vec2,
    pub height: f32,
    pub zone: Zone,
    pub damage: f32,
    /// Speed that it gives its victim, away from `from`, in cells a second.
    pub shove: f32,
    pub is_blast: bool,
}

impl Blow {
    /// From the level itself, such as lava. It counts as the victim's own doing.
    pub fn of_hazard(victim: Actor, body: &Motion, damage: f32) -> Self {
        let (point, height) = (body.position, body.height + HAZARD_HEIGHT);
        Self {
            by: victim,
            attack: None,
            from: point,
            point,
            height,
            zone: Zone::Legs,
            damage,
            shove: 0.0,
            is_blast: false,
        }
    }

    pub fn event(self, victim: Actor, killed: bool) -> EventKind {
        let Self { by, height, zone, damage, .. } = self;
        EventKind::BodyHit { by, victim, height, zone, damage, killed }
    }
}

pub(crate) fn damage_at(damage: NearFar, falloff: Falloff, range: f32, distance: f32) -> f32 {
    match falloff {
        Falloff::Linear => lerp(damage.near, damage.far, (distance / range).min(1.0)),
        Falloff::Exponential => {
            libm::expf((range - distance) / FALLOFF_LENGTH).max(damage.far).min(damage.near)
        }
    }
}
