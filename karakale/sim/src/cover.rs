//! What stops shots in only a part of its cell: grates, and props that have a solid height.

use karakale_content::{GratePlan, Grid, Level, LevelSizes, cells_between};
use tilecast_core::{IVec2, Vec3};

use crate::bodies::{Bodies, Body};
use crate::{cell_of, centre_of};

/// From a cell's centre to its corners, rounded up.
const HALF_DIAGONAL: f32 = 0.71;

#[derive(Clone, Copy, Default, PartialEq)]
struct Contents {
    grate: Option<u16>,
    /// How many props reach into the cell.
    props: u16,
}

pub(crate) struct Cover {
    cells: Grid<Contents>,
    grates: Vec<GratePlan>,
    props: Bodies,
}

impl Cover {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            cells: Grid::with_capacity(sizes.cells),
            grates: Vec::with_capacity(sizes.grates),
            props: Bodies::with_capacity(LevelSizes { enemies: 0, ..sizes }),
        }
    }

    /// Takes a level's grates. [`Self::place_prop`] then adds its props.
    pub fn reset(&mut self, level: &Level) {
        self.cells.reset(level.map.size(), Contents::default());
        self.grates.clone_from(&level.grates);
        for (index, grate) in level.grates.iter().enumerate() {
            self.cells[grate.cell].grate = Some(index as u16);
        }
        self.props.reset(level.map.size(), LevelSizes { enemies: 0, ..level.sizes });
    }

    /// Adds, moves or removes a prop. One with no solid height is left out.
    pub fn place_prop(&mut self, index: u16, body: Option<Body>) {
        let body = body.filter(|body| body.head.is_finite());
        for (body, change) in [(self.props.prop(index), -1), (body, 1)] {
            let Some(Body { position, radius, .. }) = body else { continue };
            for cell in cells_between(cell_of(position - radius), cell_of(position + radius)) {
                if let Some(contents) = self.cells.get_mut(cell) {
                    contents.props = contents.props.wrapping_add_signed(change);
                }
            }
        }
        self.props.place_prop(index, body);
    }

    /// Whether there is any in a cell of the map.
    #[inline]
    pub fn is_in(&self, cell: IVec2) -> bool {
        self.cells[cell] != Contents::default()
    }

    #[inline]
    pub fn grate_in(&self, cell: IVec2) -> Option<(u16, &GratePlan)> {
        let index = self.cells.get(cell)?.grate?;
        Some((index, &self.grates[usize::from(index)]))
    }

    /// Calls `each` with the props that reach into a cell, and maybe with some that just fail to.
    pub fn props_near(&self, cell: IVec2, mut each: impl FnMut(u16, &Body)) {
        self.props.touching(centre_of(cell), HALF_DIAGONAL, |body| {
            body.prop.into_iter().for_each(|index| each(index, body));
        });
    }

    pub fn prop_holds(&self, index: u16, point: Vec3) -> bool {
        self.props.prop(index).is_some_and(|body| {
            body.position.distance(point.truncate()) <= body.radius
                && (body.feet..=body.head).contains(&point.z)
        })
    }
}
