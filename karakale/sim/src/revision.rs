//! Keeps a player in place in a level that its author has just changed.

use karakale_content::Pose;
use tilecast_core::{Vec2, ivec2};

use crate::{Actor, PlayerId, Tile, WeaponPhase, World, cell_of, centre_of};

impl World {
    /// Puts a player where they were in `before`, or in the nearest free cell, with the keys that
    /// they had. One who was dead is left at the start.
    pub fn take_place_from(&mut self, before: &Self, id: PlayerId) {
        let Some(old) = before.player(id).filter(|player| player.is_alive()) else { return };
        let Some(player) = &mut self.players[id.index()] else { return };
        (player.keys, self.scene.state.progress.keys) = (old.keys, old.keys);
        (player.pitch, player.previous_pitch) = (old.pitch, old.pitch);
        // The game may be paused, so the weapon cannot wait to be raised.
        (player.arsenal.current, player.arsenal.phase) = (player.arsenal.wanted, WeaponPhase::Idle);

        self.scene.bodies.remove(Actor::Player(id));
        self.teleport(id, self.nearest_free(old.motion.pose()).unwrap_or(self.level().start));
    }

    fn nearest_free(&self, wanted: Pose) -> Option<Pose> {
        let (terrain, radius) = (self.scene.terrain(), self.content.config.player.radius);
        let free_at = |position: Vec2| {
            let pose = terrain.stand(Pose { position, ..wanted }, radius)?;
            let is_free = terrain.tile(cell_of(position)) == Tile::Floor
                && self.scene.bodies.is_free(position.extend(pose.height), radius);
            is_free.then_some(pose)
        };
        let size = terrain.size();
        let cells = (0..size.x).flat_map(|row| (0..size.y).map(move |column| ivec2(row, column)));
        let remoteness = |pose: &Pose| {
            pose.position
                .extend(pose.height)
                .distance_squared(wanted.position.extend(wanted.height))
        };
        let nearest = || {
            cells
                .map(centre_of)
                .filter_map(free_at)
                .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
        };
        free_at(wanted.position).or_else(nearest)
    }
}
