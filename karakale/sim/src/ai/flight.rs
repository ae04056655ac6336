//! How high a flying enemy goes. It finds its way across the map as the others do.

use karakale_content::{BODY_HEIGHT, Layer, Place, Walker};

use super::Mind;
use crate::AiState;
use crate::navigation::walker_of;

/// How fast it rises and sinks, in cells a second.
const CLIMB_SPEED: f32 = 2.0;
/// Close to the height that it wants, its speed is this many times the distance left.
const SETTLING: f32 = 8.0;
/// It is at the height that it wants when it is this near.
const NEAR_ENOUGH: f32 = 1.0 / 64.0;

impl Mind<'_, '_> {
    /// Rises or sinks towards the level of what it makes for, as far as its way allows.
    pub(super) fn hover(&mut self) {
        let (motion, terrain) = (self.me.motion, self.tick.terrain());
        let mut wanted = match self.me.state {
            AiState::Idle | AiState::Patrol | AiState::Retreat => self.me.destination_height,
            _ => self.me.last_known_height,
        };
        let mut keep_within = |floor: f32, ceiling: f32| {
            wanted = wanted.min(ceiling - BODY_HEIGHT - 2.0 * NEAR_ENOUGH).max(floor);
        };
        if let Some(next) = self.me.route.places().next() {
            let heights = terrain.heights(next.cell);
            let floor =
                if next.layer == Layer::Top { heights.top } else { heights.highest_ground() };
            keep_within(floor, heights.ceiling(next.layer));
        }
        let room = terrain.room(motion.position, motion.height, self.kind.radius);
        keep_within(room.floor, room.ceiling);

        // A blast that has thrown it runs its course first.
        let distance = wanted - motion.height;
        if motion.rise.abs() <= CLIMB_SPEED && distance.abs() > NEAR_ENOUGH {
            self.me.motion.rise = (distance * SETTLING).clamp(-CLIMB_SPEED, CLIMB_SPEED);
            self.me.motion.airborne = true;
        }
    }

    /// Whether it must rise or sink before it can fly into a place beside its own.
    pub(super) fn must_hover(&self, here: Place, next: Place) -> bool {
        let (motion, terrain) = (self.me.motion, self.tick.terrain());
        let walker = Walker { climb: Walker::MOVING.climb, ..walker_of(self.kind) };
        let footing = walker.footing(&terrain, next.cell, motion.position, motion.height);
        (next.cell - here.cell).length_squared() == 1
            && footing.is_none_or(|it| it.layer != next.layer)
            && walker_of(self.kind).can_step(&terrain, here, next)
    }
}
