//! How many enemies' routes pass through each cell. A search avoids busy cells.

use karakale_content::{Grid, LevelSizes};
use tilecast_core::IVec2;

use super::route::Route;

pub(crate) struct Traffic {
    counts: Grid<u16>,
}

impl Traffic {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self { counts: Grid::with_capacity(sizes.cells) }
    }

    pub fn reset(&mut self, size: IVec2) {
        self.counts.reset(size, 0);
    }

    fn count(&mut self, cells: impl Iterator<Item = IVec2>, change: i16) {
        for cell in cells {
            let count = &mut self.counts[cell];
            *count = count.wrapping_add_signed(change);
        }
    }

    #[inline]
    pub(super) fn through(&self, cell: IVec2) -> u32 {
        self.counts[cell].into()
    }

    /// Puts a new route in the place of an old one.
    pub(super) fn replace(&mut self, route: &mut Route, new: Route) {
        self.remove(route);
        *route = new;
        self.add(route);
    }

    pub fn add(&mut self, route: &Route) {
        self.count(route.cells(), 1);
    }

    pub fn remove(&mut self, route: &Route) {
        self.count(route.cells(), -1);
    }

    /// Takes the next cell off a route.
    pub fn advance(&mut self, route: &mut Route) {
        self.count(route.cells().take(1), -1);
        route.cells.pop();
    }

    /// Empties a route, and withdraws any request for a new one.
    pub fn abandon(&mut self, route: &mut Route) {
        self.remove(route);
        route.cells.clear();
        route.wanted = None;
    }
}
