//! Flood fill: how many steps each nearby cell is from one place.

use karakale_content::{Grid, LevelSizes, SIDES};
use tilecast_core::{IVec2, Vec2};

use crate::{Terrain, Tile, cell_of};

const UNREACHED: u32 = u32::MAX;
/// Sound gets past a door that is open this far.
const AJAR: f32 = 0.2;

/// A reusable flood fill. Filling allocates nothing, and costs only as much as it reaches.
pub struct Flood {
    steps: Grid<u32>,
    reached: Vec<IVec2>,
}

impl Flood {
    /// With room for any level of up to these sizes.
    pub fn new(sizes: LevelSizes) -> Self {
        Self { steps: Grid::with_capacity(sizes.cells), reached: Vec::with_capacity(sizes.cells) }
    }

    /// Spreads as sound does: round corners and through open doors, for up to `range` steps.
    pub fn spread_sound(&mut self, terrain: Terrain, source: Vec2, range: f32) {
        self.fill(terrain, cell_of(source), range as u32, |_, to| match terrain.tile(to) {
            Tile::Floor => true,
            Tile::Door(door) => terrain.doors[usize::from(door)].openness(1.0) >= AJAR,
            Tile::Wall(_) | Tile::Secret(_) => false,
        });
    }

    /// Spreads from `origin` for up to `max_steps`, breadth first. It crosses the side between two
    /// cells if `can_step(from, to)`.
    pub fn fill(
        &mut self,
        terrain: Terrain,
        origin: IVec2,
        max_steps: u32,
        mut can_step: impl FnMut(IVec2, IVec2) -> bool,
    ) {
        for cell in self.reached.drain(..) {
            self.steps[cell] = UNREACHED;
        }
        if self.steps.size() != terrain.size() {
            self.steps.reset(terrain.size(), UNREACHED);
        }
        let Some(first) = self.steps.get_mut(origin) else { return };
        *first = 0;
        self.reached.push(origin);
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            done += 1;
            let steps = self.steps[cell];
            if steps >= max_steps {
                break;
            }
            for next in SIDES.iter().map(|side| cell + *side) {
                if let Some(steps_to_next) = self.steps.get_mut(next)
                    && *steps_to_next == UNREACHED
                    && can_step(cell, next)
                {
                    *steps_to_next = steps + 1;
                    self.reached.push(next);
                }
            }
        }
    }

    /// How many steps a cell is from the origin, if the last fill reached it.
    pub fn steps(&self, cell: IVec2) -> Option<u32> {
        self.steps.get(cell).copied().filter(|steps| *steps != UNREACHED)
    }

    /// The cells that the last fill reached, nearest first.
    pub fn reached(&self) -> &[IVec2] {
        &self.reached
    }

    /// The neighbour of a cell that is nearest to the origin, if one is nearer than the cell. The
    /// cell itself may be a wall beside the flood.
    pub fn towards_origin(&self, cell: IVec2) -> Option<IVec2> {
        let nearest = self.steps.neighbours(cell).min_by_key(|next| self.steps[*next])?;
        (self.steps[nearest] < self.steps(cell).unwrap_or(UNREACHED)).then_some(nearest)
    }

    /// The cells from `cell` back to the origin, with both ends.
    pub fn way_back(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        std::iter::successors(Some(cell), |cell| self.towards_origin(*cell))
    }
}
