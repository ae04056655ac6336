//! How high a flying enemy goes. It finds its way across the map as the others do.

use karakale_content::{BODY_HEIGHT, Layer, Place, STEP_HEIGHT, Walker};
use tilecast_core::approach;

use super::Mind;
use crate::navigation::walker_of;
use crate::physics::{Collider, settle};
use crate::{AiState, TICK_SECONDS};

/// How fast it rises and sinks, in cells a second.
const CLIMB_SPEED: f32 = 2.0;

impl Mind<'_, '_> {
    pub(super) fn hover(&mut self) {
        let (mut motion, wanted) = (self.me.motion, self.wanted_height());
        if motion.height != wanted {
            let (actor, radius) = (self.actor(), self.kind.radius);
            motion.height = approach(motion.height, wanted, CLIMB_SPEED * TICK_SECONDS);
            settle(
                self.tick.terrain(),
                self.tick.bodies,
                Collider::character(actor, radius),
                &mut motion,
            );
            self.tick.bodies.place(actor, motion.feet(), radius);
            self.me.motion = motion;
        }
    }

    /// The level of what it makes for, as nearly as its way and the room round it allow.
    fn wanted_height(&self) -> f32 {
        let (motion, terrain) = (self.me.motion, self.tick.terrain());
        let mut wanted = match self.me.state {
            AiState::Idle | AiState::Patrol | AiState::Retreat => self.me.destination_height,
            _ => self.me.last_known_height,
        };
        let mut keep_within = |floor: f32, ceiling: f32| {
            wanted = wanted.min(ceiling - BODY_HEIGHT).max(floor);
        };
        if let Some(next) = self.me.route.places().next() {
            let heights = terrain.heights(next.cell);
            let floor =
                if next.layer == Layer::Top { heights.top } else { heights.highest_ground() };
            keep_within(floor, heights.ceiling(next.layer));
        }
        let room = terrain.room(motion.position, motion.height, self.kind.radius);
        keep_within(room.floor, room.ceiling);
        wanted
    }

    /// Whether it must rise or sink before it can fly into a place beside its own.
    pub(super) fn must_hover(&self, here: Place, next: Place) -> bool {
        let (motion, terrain) = (self.me.motion, self.tick.terrain());
        let walker = Walker { climb: STEP_HEIGHT, ..walker_of(self.kind) };
        let footing = walker.footing(&terrain, next.cell, motion.position, motion.height);
        (next.cell - here.cell).length_squared() == 1
            && (motion.height - self.wanted_height()).abs() > STEP_HEIGHT
            && footing.is_none_or(|it| it.layer != next.layer)
            && walker_of(self.kind).can_step(&terrain, here, next)
    }
}
