//! The pilot's way across the map.

use karakale_content::LevelSizes;
use karakale_sim::{Flood, Player, Terrain, Tile, World, cell_of, centre_of};
use tilecast_core::Vec2;

/// It cuts across to points of its route that are up to this far ahead.
const LOOK_AHEAD: f32 = 5.0;
/// The room that it leaves beside it when it cuts a corner.
const CLEARANCE: f32 = 0.1;

pub(crate) struct Route {
    pub flood: Flood,
    /// The next is last.
    points: Vec<Vec2>,
}

impl Route {
    pub fn new(sizes: LevelSizes) -> Self {
        Self { flood: Flood::new(sizes), points: Vec::with_capacity(sizes.cells + 2) }
    }

    /// Finds all that a player can walk to, with the keys that they have.
    pub fn survey(&mut self, world: &World, player: &Player, squeezes_past_props: bool) {
        let (scene, terrain) = (world.scene(), world.scene().terrain());
        let is_open = |cell| match terrain.tile(cell) {
            Tile::Floor => squeezes_past_props || !terrain.is_cluttered(cell),
            Tile::Door(door) => {
                scene.doors()[usize::from(door)].lock.is_none_or(|key| player.keys.has(key))
            }
            Tile::Wall(_) | Tile::Secret(_) => false,
        };
        self.flood.fill(terrain, terrain.open_cell_at(player.motion.position), u32::MAX, is_open);
    }

    /// Plans the way to a place that the last survey reached.
    pub fn plan(&mut self, terrain: Terrain, place: Vec2) {
        self.points.clear();
        self.points.push(place);
        let mut cell = terrain.open_cell_at(place);
        self.points.push(centre_of(cell));
        while let Some(nearer) = self.flood.towards_origin(cell) {
            cell = nearer;
            self.points.push(centre_of(cell));
        }
    }

    /// The point to make for now, or `from` if nothing is planned.
    pub fn next_point(&mut self, terrain: Terrain, from: Vec2, radius: f32) -> Vec2 {
        while let [.., after, next] = self.points[..] {
            let can_skip = after.distance(from) < LOOK_AHEAD
                && [radius, radius + CLEARANCE]
                    .iter()
                    .all(|width| terrain.is_clear_walk(from, after, *width));
            if cell_of(next) != cell_of(from) && !can_skip {
                break;
            }
            self.points.pop();
        }
        self.points.last().copied().unwrap_or(from)
    }
}
