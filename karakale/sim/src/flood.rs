//! Flood fill: how many steps each nearby cell is from one place.

use karakale_content::LevelSizes;
use tilecast_core::{IVec2, Vec2};

use crate::space::SIDES;
use crate::{Terrain, Tile, cell_of};

const UNREACHED: u32 = u32::MAX;
/// Sound gets past a door that is open this far.
const AJAR: f32 = 0.2;

/// A reusable flood fill. Filling allocates nothing, and costs only as much as it reaches.
pub struct Flood {
    size: IVec2,
    steps: Vec<u32>,
    reached: Vec<IVec2>,
}

impl Flood {
    /// With room for any level of up to these sizes.
    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            size: IVec2::ZERO,
            steps: vec![UNREACHED; sizes.cells],
            reached: Vec::with_capacity(sizes.cells),
        }
    }

    /// Spreads as sound does: round corners and through open doors, for up to `range` steps.
    pub fn spread_sound(&mut self, terrain: Terrain, source: Vec2, range: f32) {
        self.fill(terrain, cell_of(source), range as u32, |cell| match terrain.tile(cell) {
            Tile::Floor => true,
            Tile::Door(door) => terrain.doors[usize::from(door)].openness(1.0) >= AJAR,
            Tile::Wall(_) | Tile::Secret(_) => false,
        });
    }

    /// Spreads from `origin` across the sides of cells that are `open`, for up to `max_steps`.
    pub fn fill(
        &mut self,
        terrain: Terrain,
        origin: IVec2,
        max_steps: u32,
        mut open: impl FnMut(IVec2) -> bool,
    ) {
        for cell in self.reached.drain(..) {
            self.steps[(cell.x * self.size.y + cell.y) as usize] = UNREACHED;
        }
        self.size = terrain.size();
        let Some(first) = terrain.grid.index(origin) else { return };
        self.steps[first] = 0;
        self.reached.push(origin);
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            done += 1;
            let steps = self.steps[terrain.grid.index_inside(cell)];
            if steps >= max_steps {
                break;
            }
            for next in SIDES.iter().map(|side| cell + *side) {
                if let Some(index) = terrain.grid.index(next)
                    && self.steps[index] == UNREACHED
                    && open(next)
                {
                    self.steps[index] = steps + 1;
                    self.reached.push(next);
                }
            }
        }
    }

    /// How many steps a cell is from the origin, if the last fill reached it.
    pub fn steps(&self, cell: IVec2) -> Option<u32> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        let steps = inside.then(|| self.steps[(cell.x * self.size.y + cell.y) as usize]);
        steps.filter(|steps| *steps != UNREACHED)
    }

    /// The cells that the last fill reached, nearest first.
    pub fn reached(&self) -> &[IVec2] {
        &self.reached
    }

    /// The neighbour of a cell that is nearest to the origin, if one is nearer than the cell. The
    /// cell itself may be a wall beside the flood.
    pub fn towards_origin(&self, cell: IVec2) -> Option<IVec2> {
        let own = self.steps(cell).unwrap_or(UNREACHED);
        let neighbours = SIDES.into_iter().map(|side| cell + side);
        let nearest = neighbours.filter_map(|next| Some((self.steps(next)?, next)));
        nearest.filter(|(steps, _)| *steps < own).min_by_key(|(steps, _)| *steps).map(|(_, at)| at)
    }
}
