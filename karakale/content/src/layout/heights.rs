//! Gives every cell its ground and slab, and fills in the heights that its author left out.

use tilecast_core::IVec2;

use super::drawing::{Drawing, Shape};
use super::ground::Ceiling;
use super::{stairs, waves};
use crate::{Grid, Heights, cells_between};

/// Works on a map's heights and ceilings, one kind of cell after another.
struct Builder<'a, 'b> {
    grid: &'a Drawing<'b>,
    /// For each push-wall, the way that it slides.
    pushes: &'a Grid<Option<IVec2>>,
    ceilings: &'a mut Grid<Option<Ceiling>>,
    heights: Grid<Heights>,
}

/// Also changes the `ceilings` of walls, so that a cell has one only if it has a slab.
pub fn build(
    grid: &Drawing,
    pushes: &Grid<Option<IVec2>>,
    ceilings: &mut Grid<Option<Ceiling>>,
) -> Grid<Heights> {
    let mut heights = grid.map(|_, tile| Heights::open(tile.solid_height()));
    stairs::build(grid, &mut heights);
    let mut builder = Builder { grid, pushes, ceilings, heights };
    builder.cover_floors();
    builder.cover_low_walls();
    builder.raise_plain_walls();
    builder.open_push_walls();
    builder.close_gaps_between_slabs();
    builder.heights
}

impl Builder<'_, '_> {
    fn cover_floors(&mut self) {
        for (cell, tile) in self.grid.iter().filter(|(_, tile)| !tile.shape.is_wall()) {
            if let Some(ceiling) = self.ceilings[cell] {
                let underside = self.heights[cell].highest_ground() + 1.0;
                self.add_slab(cell, ceiling, underside);
            } else if tile.ground.ceiling.is_none() && tile.form.slab.top.is_some() {
                tile.place.warning("this cell has a `top`, and neither a `ceiling` nor a `wall`");
            }
        }
    }

    /// Reports a slab that is upside down or in the ground, and then makes it fit.
    fn add_slab(&mut self, cell: IVec2, ceiling: Ceiling, usual_underside: f32) {
        let heights = &mut self.heights[cell];
        let (ground, top) = (heights.highest_ground(), ceiling.form.top);
        let underside = ceiling.form.underside.unwrap_or(usual_underside);
        let place = self.grid.place(cell);
        if underside < ground {
            place.error(format!("the ceiling here is at {underside}, below the floor at {ground}"));
        } else if let Some(top) = top.filter(|top| *top < underside) {
            place.error(format!("the `top` here is at {top}, below the ceiling at {underside}"));
        }
        heights.underside = underside.max(ground);
        heights.top = top.unwrap_or(underside).max(heights.underside);
        heights.has_top = top.is_some();
        self.ceilings[cell] = Some(ceiling);
    }

    /// A wall with a top stands under the slab that it names, or that is over all the floor round
    /// it, if that slab is higher.
    fn cover_low_walls(&mut self) {
        let Self { grid, pushes, heights, .. } = &*self;
        let is_fixed_wall = |cell| grid[cell].shape.is_wall() && pushes[cell].is_none();
        let is_under = |cell, underside: f32| {
            let is_open_to_sky = grid[cell].ground.ceiling == Some(None);
            is_fixed_wall(cell) && !is_open_to_sky && underside > grid.solid_height(cell)
        };
        let mut slabs = grid.map(|cell, tile| {
            let own = self.ceilings[cell].filter(|_| tile.ground.ceiling.is_some());
            let slab = match own.and_then(|own| Some((own, own.form.underside?))) {
                Some(own) => own,
                None if tile.solid_height().is_finite() && is_fixed_wall(cell) => {
                    let mut floors = grid.neighbours(cell).filter(|by| !grid[*by].shape.is_wall());
                    let over = |by: IVec2| Some((self.ceilings[by]?, heights[by].underside));
                    let first = over(floors.next()?)?;
                    floors.try_fold(first, |lowest, by| {
                        over(by).map(|other| if other.1 < lowest.1 { other } else { lowest })
                    })?
                }
                None => return None,
            };
            is_under(cell, slab.1).then_some(slab)
        });
        let is_inner = |cell| grid.neighbours(cell).all(|by| grid[by].shape.is_wall());
        waves::fill(&mut slabs, |cell, (_, underside)| is_under(cell, underside) && is_inner(cell));

        for (cell, slab) in slabs.iter() {
            match *slab {
                Some((ceiling, underside)) => self.add_slab(cell, ceiling, underside),
                None if self.grid[cell].shape.is_wall() && self.pushes[cell].is_none() => {
                    self.ceilings[cell] = None;
                }
                None => {}
            }
        }
    }

    /// A wall with no top is drawn up to the ceilings beside it, and 1 above the floors beside it.
    fn raise_plain_walls(&mut self) {
        let heights = &self.heights;
        let is_plain = |cell: IVec2| heights[cell].ground.is_infinite();
        let needed_by = |by: &Heights| match by.has_top {
            true => by.top + 1.0,
            false if by.has_slab() => by.underside,
            false => by.highest_ground() + 1.0,
        };
        let mut drawn = self.grid.map(|cell, tile| {
            let around = cells_between(cell - 1, cell + 1).filter_map(|by| heights.get(by));
            let needs = around.filter(|by| by.ground.is_finite()).map(needed_by);
            is_plain(cell).then(|| tile.form.drawn_height.or_else(|| needs.reduce(f32::max)))?
        });
        waves::fill(&mut drawn, |cell, _| is_plain(cell));
        for (cell, drawn) in drawn.iter() {
            if self.heights[cell].ground.is_infinite() {
                self.heights[cell].ground = drawn.unwrap_or(1.0);
            }
        }
    }

    /// The lowest cell of a push-wall slides away, and the rest stays as a slab.
    fn open_push_walls(&mut self) {
        for (cell, push) in self.pushes.iter() {
            let (Some(push), tile) = (*push, &self.grid[cell]) else { continue };
            let Shape::Wall(texture) = tile.shape else { continue };
            let in_front = self.heights.get(cell - push).map_or(0.0, |it| it.ground);
            let floor = tile.form.floor_height.unwrap_or(in_front);
            let wall_top = self.heights[cell].ground;
            self.heights[cell] = Heights::open(floor);

            let is_tall = wall_top > floor + 1.0 || tile.form.wall_top.is_some();
            let texture = self.ceilings[cell].map(|it| it.texture).or(is_tall.then_some(texture));
            let Some(texture) = texture else { continue };
            let mut form = tile.form.slab;
            form.top = tile.form.wall_top;
            self.add_slab(cell, Ceiling { texture, form }, floor + 1.0);
            self.heights[cell].top = self.heights[cell].top.max(wall_top);
        }
    }

    /// A slab with no top is drawn up to the ceilings beside it, so that no sky shows between them.
    /// Over a door or a grate, it is also as tall as the lower wall beside it.
    fn close_gaps_between_slabs(&mut self) {
        for (cell, tile) in self.grid.iter() {
            let heights = &self.heights;
            if !heights[cell].has_slab() || heights[cell].has_top {
                continue;
            }
            let beside = || self.grid.neighbours(cell);
            let ceilings = beside().map(|by| heights[by].underside).filter(|it| it.is_finite());
            let is_opening = matches!(tile.shape, Shape::Door(_)) || tile.form.grate.is_some();
            let walls = beside().filter(|by| is_opening && self.grid[*by].shape.is_wall());
            let lintel = walls.map(|by| heights[by].ground).reduce(f32::min);
            let own = tile.form.drawn_height.or(lintel);
            self.heights[cell].top = ceilings.chain(own).fold(heights[cell].top, f32::max);
        }
    }
}
