//! A way across the map.

use arrayvec::ArrayVec;
use karakale_content::Walker;
use karakale_sim::{Flood, Player, Terrain, Tile, cell_of, centre_of};
use tilecast_core::{IVec2, Vec2};

/// It cuts across to points of its route that are up to this far ahead.
const LOOK_AHEAD: f32 = 5.0;
/// The room that it leaves beside it when it cuts a corner.
const CLEARANCE: f32 = 0.1;
/// The most cells of a way that it keeps, which is more than it can walk between two plans.
const MAX_STEPS: u32 = 24;

/// Floods all that a player can walk to, with the keys that they have.
pub(crate) fn flood_from(flood: &mut Flood, terrain: Terrain, player: &Player, avoids_props: bool) {
    let walker = Walker { avoids_props, ..Walker::with_keys(player.keys) };
    let can_step = |from, to| walker.can_step(&terrain, from, to);
    flood.fill(terrain, first_cell(terrain, player.motion.position), u32::MAX, can_step);
}

/// The cell from which a walk begins. Beside a prop, that is never the one beyond it.
fn first_cell(terrain: Terrain, position: Vec2) -> IVec2 {
    let (own, open) = (cell_of(position), terrain.open_cell_at(position));
    let is_beyond = (open - own).as_vec2().dot(position - centre_of(own)) < 0.0;
    let behind = own - (open - own);
    if is_beyond && terrain.tile(behind) == Tile::Floor { behind } else { open }
}

#[derive(Default)]
pub(crate) struct Route {
    /// The waypoints in reverse: the next one is last. They are cells' centres and the goal itself.
    points: ArrayVec<Vec2, { MAX_STEPS as usize + 2 }>,
}

impl Route {
    /// Plans the way to a place that [`flood_from`] has reached.
    pub fn plan(&mut self, flood: &Flood, terrain: Terrain, place: Vec2) {
        let is_near = |cell: &IVec2| flood.steps(*cell).is_none_or(|steps| steps < MAX_STEPS);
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
