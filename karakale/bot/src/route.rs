//! A way across the map.

use karakale_content::Walker;
use karakale_sim::{Flood, Player, Terrain, Tile, World, cell_of, centre_of};
use tilecast_core::{IVec2, Vec2};

/// It cuts across to points of its route that are up to this far ahead.
const LOOK_AHEAD: f32 = 5.0;
/// The room that it leaves beside it when it cuts a corner.
const CLEARANCE: f32 = 0.1;

/// Finds all that a player can walk to, with the keys that they have.
pub(crate) fn survey(flood: &mut Flood, world: &World, player: &Player, squeezes_past_props: bool) {
    let terrain = world.scene().terrain();
    let walker = Walker { avoids_props: !squeezes_past_props, ..Walker::with_keys(player.keys) };
    let can_step = |from, to| walker.can_step(&terrain, from, to);
    flood.fill(terrain, way_out(terrain, player.motion.position), u32::MAX, can_step);
}

/// The cell from which a walk begins. Beside a prop, that is never the one beyond it.
fn way_out(terrain: Terrain, position: Vec2) -> IVec2 {
    let (own, open) = (cell_of(position), terrain.open_cell_at(position));
    let is_beyond = (open - own).as_vec2().dot(position - centre_of(own)) < 0.0;
    let behind = own - (open - own);
    if is_beyond && terrain.tile(behind) == Tile::Floor { behind } else { open }
}

pub(crate) struct Route {
    /// The next is last.
    points: Vec<Vec2>,
    max_steps: u32,
}

impl Route {
    /// Of a longer way than `max_steps`, it holds the beginning.
    pub fn new(max_steps: usize) -> Self {
        // The cells at both ends, and the place itself.
        Self { points: Vec::with_capacity(max_steps + 2), max_steps: max_steps as u32 }
    }

    /// Plans the way to a place that a [`survey`] has reached.
    pub fn plan(&mut self, flood: &Flood, terrain: Terrain, place: Vec2) {
        let is_near = |cell: &IVec2| flood.steps(*cell).is_none_or(|steps| steps < self.max_steps);
        let end = terrain.open_cell_at(place);
        let way = flood.way_back(end);
        self.points.clear();
        self.points.extend(is_near(&end).then_some(place));
        self.points.extend(way.filter(is_near).map(centre_of));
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
