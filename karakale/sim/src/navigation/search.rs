//! Weighted A*, which steers each enemy off the routes of the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use karakale_content::{Grid, LevelSizes, SIDES};
use tilecast_core::{IVec2, ivec2};

use super::route::{DIAGONAL_COST, Queue, STRAIGHT_COST, octile_distance};
use super::traffic::Traffic;
use crate::Terrain;
use crate::terrain::ENEMY;

/// A short search that expands this many cells gives way to a long one.
const SHORT_SEARCH_CELLS: u32 = 160;
/// A long search that expands this many cells gives way to a flood.
const MAX_SEARCH_CELLS: u32 = 1024;
/// Props may bar the way altogether, so almost any way round is better.
const PROP_COST: u32 = 1500;
/// Added for each other route through a cell, up to [`MOST_TRAFFIC`] of them.
const TRAFFIC_COST: u32 = 5;
const MOST_TRAFFIC: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that wrote this node. Nodes of earlier searches count as unvisited.
    generation: u32,
    cost: u32,
    /// The step that leads back towards the start.
    back: [i8; 2],
    closed: bool,
}

pub(crate) struct Pathfinder {
    nodes: Grid<Node>,
    /// The open list, with entries from [`open_key`].
    open: BinaryHeap<Reverse<u64>>,
    /// The number of the current search.
    generation: u32,
}

/// What stays the same throughout one search.
struct Query<'a> {
    goal: IVec2,
    traffic: &'a Traffic,
    has_prop: &'a Grid<bool>,
    /// The heuristic's weight, in halves. Overrating the distance left finds a nearly shortest
    /// route in far fewer steps, and from afar nobody sees the difference.
    weight_in_halves: u32,
}

/// Packs an estimate, a row and a column, so that ties fall the same way everywhere.
fn open_key(estimate: u32, cell: IVec2) -> Reverse<u64> {
    Reverse(u64::from(estimate) << 32 | (cell.x as u64) << 16 | cell.y as u64)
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
        // An expanded cell adds its eight neighbours at most.
        let open = BinaryHeap::with_capacity(8 * MAX_SEARCH_CELLS as usize + 1);
        Self { nodes: Grid::with_capacity(sizes.cells), open, generation: 0 }
    }

    /// Looks for a way from `start` to `goal`. Also returns how many cells it expanded.
    pub(super) fn search(
        &mut self,
        terrain: Terrain,
        traffic: &Traffic,
        (start, goal): (IVec2, IVec2),
        queue: Queue,
    ) -> (SearchResult, u32) {
        if self.nodes.size() != terrain.size() || self.generation == u32::MAX {
            self.nodes.reset(terrain.size(), Node::default());
            self.generation = 0;
        }
        self.generation += 1;
        let (most_cells, weight_in_halves) = match queue {
            Queue::Short => (SHORT_SEARCH_CELLS, 3),
            Queue::Long => (MAX_SEARCH_CELLS, 5),
        };
        let query = Query { goal, traffic, has_prop: &terrain.grid.has_prop, weight_in_halves };
        self.open.clear();
        self.nodes[start] = Node { generation: self.generation, ..Node::default() };
        self.open.push(open_key(0, start));
        let mut expanded = 0;
        while let Some(Reverse(key)) = self.open.pop() {
            let cell = ivec2((key >> 16) as u16 as i32, key as u16 as i32);
            let node = &mut self.nodes[cell];
            if node.closed {
                continue;
            }
            node.closed = true;
            expanded += 1;
            if cell == goal {
                return (SearchResult::Found, expanded);
            }
            if expanded == most_cells {
                return (SearchResult::GaveUp, expanded);
            }
            let cost = node.cost;
            for (turn, side) in SIDES.into_iter().enumerate() {
                if !ENEMY.can_step(&terrain, cell, cell + side) {
                    continue;
                }
                self.relax(&query, cell, side, cost + STRAIGHT_COST);
                let diagonal = side + SIDES[(turn + 1) % 4];
                if ENEMY.can_step(&terrain, cell, cell + diagonal) {
                    self.relax(&query, cell, diagonal, cost + DIAGONAL_COST);
                }
            }
        }
        (SearchResult::NoWay, expanded)
    }

    /// Records a step from `from`, if it makes the first or the cheapest way to where it leads.
    #[inline(always)]
    fn relax(&mut self, query: &Query, from: IVec2, step: IVec2, cost: u32) {
        let cell = from + step;
        let node = &mut self.nodes[cell];
        let is_visited = node.generation == self.generation;
        if is_visited && (node.closed || node.cost <= cost) {
            return;
        }
        let crowd = query.traffic.through(cell).min(MOST_TRAFFIC) * TRAFFIC_COST;
        let cost = cost + crowd + u32::from(query.has_prop[cell]) * PROP_COST;
        if !is_visited || cost < node.cost {
            let back = [-step.x as i8, -step.y as i8];
            *node = Node { generation: self.generation, cost, back, closed: false };
            let estimate = cost + octile_distance(cell, query.goal) * query.weight_in_halves / 2;
            self.open.push(open_key(estimate, cell));
        }
    }

    /// The cells of the last search's route, from `end` back to the one after the start.
    pub(super) fn way_back(&self, end: IVec2) -> impl Iterator<Item = IVec2> {
        let mut cell = end;
        std::iter::from_fn(move || {
            let [x, y] = self.nodes[cell].back;
            let here = cell;
            cell += ivec2(x.into(), y.into());
            (cell != here).then_some(here)
        })
    }
}
