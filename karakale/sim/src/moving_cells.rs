//! The cells that movers carry, and how they stood a tick ago.

use std::ops::Range;

use karakale_content::{Grid, HEIGHT_UNIT, Heights, Level, LevelSizes, MoverCell};
use tilecast_core::{IVec2, Vec2};

use crate::{Mover, cell_of};

const NONE: u16 = u16::MAX;

struct MovingCell {
    plan: MoverCell,
    mover: u16,
    /// Its heights in the last tick and in this one.
    step: MoverCell,
}

struct MoverShape {
    /// In [`MovingCells::cells`].
    cells: Range<usize>,
    centre: Vec2,
    /// From the centre to the furthest corner.
    reach: f32,
    length: f32,
    /// The previous travel and the travel that its cells show.
    placed: [u16; 2],
}

/// An index that follows from the level and its movers' travel.
pub(crate) struct MovingCells {
    /// For each cell of the map, its place in `cells` or [`NONE`]. Empty in a level with no movers.
    slots: Grid<u16>,
    cells: Vec<MovingCell>,
    shapes: Vec<MoverShape>,
}

impl MovingCells {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            slots: Grid::with_capacity(if sizes.movers > 0 { sizes.cells } else { 0 }),
            cells: Vec::with_capacity(sizes.moving_cells),
            shapes: Vec::with_capacity(sizes.movers),
        }
    }

    /// Puts every mover at its first stop, as the level's map has it.
    pub fn build(&mut self, level: &Level) {
        let size = if level.movers.is_empty() { IVec2::ZERO } else { level.map.size() };
        self.slots.reset(size, NONE);
        self.cells.clear();
        self.shapes.clear();
        for (mover, plan) in (0..).zip(&level.movers) {
            let first = self.cells.len();
            for &cell in &plan.cells {
                self.slots[cell.cell] = self.cells.len() as u16;
                let step = MoverCell { stops: [cell.stops[0]; 2], ..cell };
                self.cells.push(MovingCell { plan: cell, mover, step });
            }
            let [low, high] = plan.bounds();
            self.shapes.push(MoverShape {
                cells: first..self.cells.len(),
                centre: plan.centre(),
                reach: (high - low + 1).as_vec2().length() / 2.0,
                length: Mover::length(plan).into(),
                placed: [0; 2],
            });
        }
    }

    /// Writes a mover's cells into `heights`.
    pub fn place(&mut self, index: usize, mover: &Mover, heights: &mut Grid<Heights>) {
        let shape = &mut self.shapes[index];
        let travels = [mover.previous_travel, mover.travel];
        if shape.placed == travels {
            return;
        }
        shape.placed = travels;
        for cell in &mut self.cells[shape.cells.clone()] {
            let at = |travel: u16| rounded(cell.plan.heights_at(f32::from(travel) / shape.length));
            cell.step.stops = travels.map(at);
            heights[cell.plan.cell] = cell.step.stops[1];
        }
    }

    #[inline]
    fn get(&self, cell: IVec2) -> Option<&MovingCell> {
        self.cells.get(usize::from(*self.slots.get(cell)?))
    }

    #[inline]
    pub fn mover_at(&self, cell: IVec2) -> Option<u16> {
        self.get(cell).map(|it| it.mover)
    }

    /// A moving cell, `alpha` of the way from the last tick to this one.
    #[inline]
    pub fn drawn(&self, cell: IVec2, alpha: f32) -> Option<Heights> {
        self.get(cell).map(|it| it.step.heights_at(alpha))
    }

    /// A cell's two stops, if it belongs to this mover.
    pub fn stops(&self, index: usize, cell: IVec2) -> Option<&[Heights; 2]> {
        self.get(cell).filter(|it| usize::from(it.mover) == index).map(|it| &it.plan.stops)
    }

    /// The movers under the corners of the square round a body.
    #[inline]
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = u16> {
        let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()];
        let corners = corners.into_iter().filter(|_| !self.cells.is_empty());
        corners.filter_map(move |corner| self.mover_at(cell_of(centre + corner * radius)))
    }

    /// The centre and radius of a circle that holds all of a mover.
    pub fn circle_round(&self, index: usize) -> (Vec2, f32) {
        (self.shapes[index].centre, self.shapes[index].reach)
    }
}

/// Like an author's heights, a mover's are whole units, so sums and differences stay exact.
fn rounded(heights: Heights) -> Heights {
    let round = |height: f32| libm::roundf(height / HEIGHT_UNIT) * HEIGHT_UNIT;
    Heights {
        ground: round(heights.ground),
        underside: round(heights.underside),
        top: round(heights.top),
        ..heights
    }
}
