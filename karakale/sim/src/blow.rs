//! Damage.

use karakale_content::{Attack, Falloff, Id, NearFar};
use tilecast_core::{Vec2, lerp};

use crate::{Actor, EventKind, Zone};

/// Exponential damage grows e-fold with each of these lengths nearer to the gun.
const FALLOFF_LENGTH: f32 = 1.5;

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
}

impl Blow {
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
