//! A dynamic prop in a snapshot. Movers and signals are whole numbers already, and go as they are.

use karakale_sim::{Prop, PropStatus};
use tilecast_core::Vec3;

use super::Place;
use super::world::{height_of, height_steps};

/// Steps of a speed in one cell a second.
const SPEED_STEPS: f32 = 256.0;

/// A prop at rest is exactly where this says, so walking into one is predicted to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropSnapshot {
    pub status: PropStatus,
    pub place: Place,
    pub height: u16,
    /// Along the rows, along the columns and upwards, if it is not at rest.
    pub velocity: Option<[i16; 3]>,
}

impl PropSnapshot {
    pub(crate) fn of(prop: &Prop) -> Self {
        let velocity = prop.velocity.extend(prop.motion.rise) * SPEED_STEPS;
        Self {
            status: prop.status,
            place: Place::of(prop.motion.position),
            height: height_steps(prop.motion.height),
            velocity: (!prop.is_at_rest()).then(|| velocity.to_array().map(|part| part as i16)),
        }
    }

    pub(crate) fn apply_to(self, prop: &mut Prop) {
        let velocity = Vec3::from(self.velocity.unwrap_or_default().map(f32::from)) / SPEED_STEPS;
        prop.status = self.status;
        prop.velocity = velocity.truncate();
        prop.motion.position = self.place.point();
        prop.motion.height = height_of(self.height);
        prop.motion.rise = velocity.z;
        prop.motion.airborne = velocity.z != 0.0;
    }
}
