//! The way that an enemy means to walk.

use arrayvec::ArrayVec;
use karakale_content::Place;
use tilecast_core::IVec2;

use crate::time::ticks;

/// What a step costs in a search.
pub(super) const STRAIGHT_COST: u32 = 10;
pub(super) const DIAGONAL_COST: u32 = 14;
/// The most cells of a route that an enemy keeps. It asks for the rest when it has walked those.
pub const MAX_ROUTE_CELLS: usize = 24;
/// A place this many cells away or fewer is tried with a short search first.
const SHORT_RANGE: u32 = 12;
/// How long an enemy that found no way waits before it looks again.
const RETRY_TICKS: u16 = ticks(1.5);

/// Searches wait in two queues, so that a fight nearby is never held up by a march across the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Short,
    Long,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The places to walk through, [packed](Place::pack) and in reverse: the next one is last.
    pub cells: ArrayVec<[u16; 2], MAX_ROUTE_CELLS>,
    /// Where it was planned to.
    pub goal: Place,
    /// Where the enemy has asked for a new route to.
    pub wanted: Option<(Place, Queue)>,
    /// Ticks left of the wait after a search that found no way.
    pub baffled: u16,
}

impl Route {
    /// The first [`MAX_ROUTE_CELLS`] of a way, which is given nearest first.
    pub(super) fn along(way: impl Iterator<Item = Place>, goal: Place) -> Self {
        let kept = way.take(MAX_ROUTE_CELLS).map(Place::pack);
        let mut route = Self { cells: kept.collect(), goal, ..Self::default() };
        route.cells.reverse();
        route
    }

    /// Like [`Self::along`], for a way that is given from its far end and is `length` cells long.
    pub(super) fn back_along(way: impl Iterator<Item = Place>, length: usize, goal: Place) -> Self {
        let mut route = Self::along(way.skip(length.saturating_sub(MAX_ROUTE_CELLS)), goal);
        route.cells.reverse();
        route
    }

    pub(super) fn unreachable(goal: Place) -> Self {
        Self { goal, baffled: RETRY_TICKS, ..Self::default() }
    }

    /// The cell that it leads to, and the one that has been asked for, if any.
    pub fn goals(&self) -> impl Iterator<Item = IVec2> {
        self.wanted.map(|(goal, _)| goal).into_iter().chain([self.goal]).map(|goal| goal.cell)
    }

    /// Joins a queue, unless it is in one for nearly the same goal.
    pub fn ask(&mut self, from: Place, goal: Place) {
        let is_near = octile_distance(from.cell, goal.cell) <= SHORT_RANGE * STRAIGHT_COST;
        let queue = if is_near { Queue::Short } else { Queue::Long };
        let waiting =
            self.wanted.filter(|(old, _)| octile_distance(old.cell, goal.cell) <= DIAGONAL_COST);
        self.wanted = Some(waiting.unwrap_or((goal, queue)));
    }

    /// The places to walk through, nearest first.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.cells.iter().rev().copied().map(Place::unpack)
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.places().map(|place| place.cell)
    }
}

/// The cost of the way between two cells across an empty floor.
#[inline]
pub(super) fn octile_distance(from: IVec2, to: IVec2) -> u32 {
    let apart = (from - to).abs().as_uvec2();
    apart.max_element() * STRAIGHT_COST + apart.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
}
