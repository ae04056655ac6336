//! The way that an enemy means to walk, and how many such ways cross each cell.

use arrayvec::ArrayVec;
use karakale_content::LevelSizes;
use tilecast_core::{IVec2, ivec2};

use super::Queue;
use super::search::{DIAGONAL_COST, STRAIGHT_COST, distance};
use crate::time::ticks;

/// The most cells of a route that an enemy keeps. It asks for the rest when it has walked those.
pub const MAX_ROUTE_CELLS: usize = 24;
/// A place this many cells away or fewer is tried with a short search first.
const SHORT_RANGE: u32 = 12;
/// How long an enemy that found no way waits before it looks again.
const BAFFLED_TICKS: u16 = ticks(1.5);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The next is last.
    pub cells: ArrayVec<[u16; 2], MAX_ROUTE_CELLS>,
    /// Where it was planned to.
    pub goal: IVec2,
    /// Where the enemy has asked for a new route to.
    pub wanted: Option<(IVec2, Queue)>,
    /// Ticks left of the wait after a search that found no way.
    pub baffled: u16,
}

impl Route {
    /// The first [`MAX_ROUTE_CELLS`] of a way, which is given nearest first.
    pub(super) fn along(way: impl Iterator<Item = IVec2>, goal: IVec2) -> Self {
        let kept = way.take(MAX_ROUTE_CELLS).map(|cell| [cell.x as u16, cell.y as u16]);
        let mut route = Self { cells: kept.collect(), goal, ..Self::default() };
        route.cells.reverse();
        route
    }

    /// The same, of a way that is given from its far end and is `length` cells long.
    pub(super) fn back_along(way: impl Iterator<Item = IVec2>, length: usize, goal: IVec2) -> Self {
        let mut route = Self::along(way.skip(length.saturating_sub(MAX_ROUTE_CELLS)), goal);
        route.cells.reverse();
        route
    }

    pub(super) fn baffled(goal: IVec2) -> Self {
        Self { goal, baffled: BAFFLED_TICKS, ..Self::default() }
    }

    /// Where it leads, and where it has asked to.
    pub fn goals(&self) -> impl Iterator<Item = IVec2> {
        self.wanted.map(|(goal, _)| goal).into_iter().chain([self.goal])
    }

    /// Joins a queue, unless it is in one for nearly the same goal.
    pub fn ask(&mut self, from: IVec2, goal: IVec2) {
        let is_near = distance(from, goal) <= SHORT_RANGE * STRAIGHT_COST;
        let queue = if is_near { Queue::Short } else { Queue::Long };
        let waiting = self.wanted.filter(|(old, _)| distance(*old, goal) <= DIAGONAL_COST);
        self.wanted = Some(waiting.unwrap_or((goal, queue)));
    }

    /// Nearest first.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().rev().map(|&[x, y]| ivec2(x.into(), y.into()))
    }
}

/// How many routes pass through each cell.
pub(crate) struct Traffic {
    columns: i32,
    counts: Vec<u16>,
}

impl Traffic {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self { columns: 0, counts: Vec::with_capacity(sizes.cells) }
    }

    pub fn reset(&mut self, size: IVec2) {
        self.columns = size.y;
        self.counts.clear();
        self.counts.resize(size.element_product() as usize, 0);
    }

    fn count(&mut self, cells: impl Iterator<Item = IVec2>, change: i16) {
        for cell in cells {
            let count = &mut self.counts[(cell.x * self.columns + cell.y) as usize];
            *count = count.wrapping_add_signed(change);
        }
    }

    /// At a place in the grid's list of cells.
    #[inline]
    pub(super) fn through(&self, index: usize) -> u32 {
        self.counts[index].into()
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
