//! Weighted A*, which steers each enemy off the routes of the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use karakale_content::{LevelSizes, Place, PlaceGrid, SIDES, Walkable, Walker};

use super::route::{DIAGONAL_COST, Queue, STRAIGHT_COST, octile_distance};
use super::traffic::Traffic;
use crate::Terrain;

/// A short search that expands this many cells gives way to a long one.
const SHORT_SEARCH_CELLS: u32 = 160;
/// A long search that expands this many cells gives way to a flood.
const MAX_SEARCH_CELLS: u32 = 1024;
/// Props may bar the way altogether, so almost any way round is better.
const PROP_COST: u32 = 1500;
/// A lift must be waited for, so stairs that are a little further are better.
const LIFT_COST: u32 = 60;
/// Added for each other route through a cell, up to [`MOST_TRAFFIC`] of them.
const TRAFFIC_COST: u32 = 5;
const MOST_TRAFFIC: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that wrote this node. Nodes of earlier searches count as unvisited.
    generation: u32,
    cost: u32,
    /// The place before this one, [packed](Place::pack). The start has itself.
    back: [u16; 2],
    closed: bool,
}

pub(crate) struct Pathfinder {
    nodes: PlaceGrid<Node>,
    /// The open list, with entries from [`open_key`].
    open: BinaryHeap<Reverse<u64>>,
    /// The number of the current search.
    generation: u32,
}

/// What stays the same throughout one search.
struct Query<'a> {
    goal: Place,
    traffic: &'a Traffic,
    terrain: Terrain<'a>,
    /// The heuristic's weight, in halves. Overrating the distance left finds a nearly shortest
    /// route in far fewer steps, and from afar nobody sees the difference.
    weight_in_halves: u32,
}

/// Packs an estimate and a place, so that ties fall the same way everywhere.
fn open_key(estimate: u32, place: Place) -> Reverse<u64> {
    let [high, low] = place.pack().map(u64::from);
    Reverse(u64::from(estimate) << 32 | high << 16 | low)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchResult {
    Found,
    NoWay,
    /// It expanded as many cells as its queue allows.
    GaveUp,
}

impl Pathfinder {
    pub fn new(sizes: LevelSizes) -> Self {
        // An expanded place adds two across each side and one across each corner, at most.
        let open = BinaryHeap::with_capacity(12 * MAX_SEARCH_CELLS as usize + 1);
        Self { nodes: PlaceGrid::with_capacity(sizes.cells), open, generation: 0 }
    }

    /// Looks for a way from `start` to `goal`. Also returns how many cells it expanded.
    pub(super) fn search(
        &mut self,
        terrain: Terrain,
        traffic: &Traffic,
        walker: Walker,
        (start, goal): (Place, Place),
        queue: Queue,
    ) -> (SearchResult, u32) {
        if self.nodes.size() != terrain.size() || self.generation == u32::MAX {
            self.nodes.reset(terrain.size(), Default::default());
            self.generation = 0;
        }
        self.generation += 1;
        let (most_cells, weight_in_halves) = match queue {
            Queue::Short => (SHORT_SEARCH_CELLS, 3),
            Queue::Long => (MAX_SEARCH_CELLS, 5),
        };
        let query = Query { goal, traffic, terrain, weight_in_halves };
        self.open.clear();
        self.nodes[start] =
            Node { generation: self.generation, back: start.pack(), ..Node::default() };
        self.open.push(open_key(0, start));
        let mut expanded = 0;
        while let Some(Reverse(key)) = self.open.pop() {
            let place = Place::unpack([(key >> 16) as u16, key as u16]);
            let node = &mut self.nodes[place];
            if node.closed {
                continue;
            }
            node.closed = true;
            expanded += 1;
            if place == goal {
                return (SearchResult::Found, expanded);
            }
            if expanded == most_cells {
                return (SearchResult::GaveUp, expanded);
            }
            let cost = node.cost;
            for (turn, side) in SIDES.into_iter().enumerate() {
                let mut is_open = false;
                walker.each_step(&terrain, place, side, |to| {
                    is_open = true;
                    self.relax(&query, place, to, cost + STRAIGHT_COST);
                });
                let corner = place.offset(side + SIDES[(turn + 1) % 4]);
                if is_open && walker.can_step(&terrain, place, corner) {
                    self.relax(&query, place, corner, cost + DIAGONAL_COST);
                }
            }
        }
        (SearchResult::NoWay, expanded)
    }

    /// Records a step, if it makes the first or the cheapest way to where it leads.
    #[inline(always)]
    fn relax(&mut self, query: &Query, from: Place, to: Place, cost: u32) {
        let node = &mut self.nodes[to];
        let is_visited = node.generation == self.generation;
        if is_visited && (node.closed || node.cost <= cost) {
            return;
        }
        let crowd = query.traffic.through(to.cell).min(MOST_TRAFFIC) * TRAFFIC_COST;
        let prop = u32::from(query.terrain.has_prop(to)) * PROP_COST;
        let lift = u32::from(query.terrain.stops(to.cell).is_some()) * LIFT_COST;
        let cost = cost + crowd + prop + lift;
        if !is_visited || cost < node.cost {
            *node = Node { generation: self.generation, cost, back: from.pack(), closed: false };
            let rest = octile_distance(to.cell, query.goal.cell) * query.weight_in_halves / 2;
            self.open.push(open_key(cost + rest, to));
        }
    }

    /// The places of the last search's route, from `end` back to the one after the start.
    pub(super) fn way_back(&self, end: Place) -> impl Iterator<Item = Place> {
        let mut place = end;
        std::iter::from_fn(move || {
            let here = place;
            place = Place::unpack(self.nodes[here].back);
            (place != here).then_some(here)
        })
    }
}
