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
        let position =
            self.nearest_free(old.motion.position).unwrap_or(self.level().start.position);
        self.teleport(id, Pose { position, ..old.motion.pose() });
    }

    fn nearest_free(&self, wanted: Vec2) -> Option<Vec2> {
        let (terrain, radius) = (self.scene.terrain(), self.content.config.player.radius);
        let is_free = |&place: &Vec2| {
            terrain.tile(cell_of(place)) == Tile::Floor && self.scene.bodies.is_free(place, radius)
        };
        let size = terrain.size();
        let cells = (0..size.x).flat_map(|row| (0..size.y).map(move |column| ivec2(row, column)));
        let places = std::iter::once(wanted).chain(cells.map(centre_of)).filter(is_free);
        places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
