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

    /// A wall with a top stands under the slab that it names. Otherwise a group of such walls takes
    /// the higher slab beside it, unless it also touches open sky, as a rampart by a tower does.
    fn cover_low_walls(&mut self) {
        let Self { grid, pushes, heights, ceilings } = &*self;
        let is_wall = |cell: IVec2| grid[cell].shape.is_wall();
        let names_sky = |cell: IVec2| grid[cell].ground.ceiling == Some(None);
        let is_under = |cell: IVec2, (_, underside): (Ceiling, f32)| {
            let is_fixed = is_wall(cell) && pushes[cell].is_none();
            is_fixed && !names_sky(cell) && underside > grid.solid_height(cell)
        };
        let own = |cell: IVec2| {
            let ceiling = ceilings[cell].filter(|_| grid[cell].ground.ceiling.is_some())?;
            Some((ceiling, ceiling.form.underside?)).filter(|slab| is_under(cell, *slab))
        };
        let mut slabs = grid.map(|cell, _| {
            let floors = grid.neighbours(cell).filter(|by| !is_wall(*by));
            let beside = floors.filter_map(|by| Some((ceilings[by]?, heights[by].underside)));
            beside.filter(|slab| is_under(cell, *slab)).min_by(|a, b| a.1.total_cmp(&b.1))
        });
        waves::fill(&mut slabs, is_under);
        let is_sky = |by| if is_wall(by) { names_sky(by) } else { ceilings[by].is_none() };
        let mut in_the_open =
            slabs.map(|cell, slab| slab.filter(|_| grid.neighbours(cell).any(is_sky)));
        waves::fill(&mut in_the_open, |cell, _| slabs[cell].is_some());
        let slabs =
            slabs.map(|cell, slab| own(cell).or(slab.filter(|_| in_the_open[cell].is_none())));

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
    /// An exit is also level with the walls that it is set in.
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
            let is_exit = matches!(tile.shape, Shape::Exit(_));
            let beside = self.grid.neighbours(cell).filter(|_| is_exit);
            let level_with = beside.filter_map(|by| self.grid[by].form.drawn_height);
            let needs = around.filter(|by| by.ground.is_finite()).map(needed_by).chain(level_with);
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
