//! How high up an event happened.

use tilecast_core::Vec3;

use crate::{EYE_HEIGHT, Event, EventKind, World};

/// An event is taken for that of a character whose centre is this near to it.
const NEAR: f32 = 0.3;

impl World {
    /// Where an event of the last tick happened: at its own height if it has one, or else at the
    /// height of the character there, or else just above the ground.
    pub fn place_of(&self, Event { position, kind }: Event) -> Vec3 {
        let own = match kind {
            EventKind::WallImpact { height, .. }
            | EventKind::FlatImpact { height, .. }
            | EventKind::GrateImpact { height, .. }
            | EventKind::PropImpact { height, .. }
            | EventKind::BodyHit { height, .. }
            | EventKind::ProjectileBounced { height, .. }
            | EventKind::ProjectileBurst { height, .. } => Some(height),
            EventKind::Swapped { height, .. } => Some(height + EYE_HEIGHT),
            EventKind::PlayerDied { player, .. } | EventKind::PickedUp { player, .. } => {
                self.player(player).map(|player| player.motion.eye().z)
            }
            EventKind::PropBroken { prop } | EventKind::PropReturned { prop } => {
                Some(self.scene.machinery().props[usize::from(prop)].motion.eye().z)
            }
            EventKind::MoverStarted { mover } | EventKind::MoverStopped { mover } => {
                let plan = &self.level().movers[usize::from(mover)];
                let heights = self.scene.terrain().heights(plan.cells[0].cell);
                Some(heights.floor(plan.layer, position.fract()) + EYE_HEIGHT)
            }
            EventKind::EnemyDied { enemy, .. } => {
                self.scene.enemies().get(enemy).map(|enemy| enemy.motion.eye().z)
            }
            _ => None,
        };
        let mut nearest = (NEAR, self.scene.terrain().gap_at(position.extend(0.0)).floor);
        self.scene.bodies.touching(position, 0.0, |body| {
            let distance = body.position.distance(position);
            if body.owner.is_some() && distance < nearest.0 {
                nearest = (distance, body.feet);
            }
        });
        position.extend(own.unwrap_or(nearest.1 + EYE_HEIGHT))
    }
}
