//! Weighted A*, which steers each enemy off the routes of the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use karakale_content::LevelSizes;
use tilecast_core::{IVec2, ivec2};

use super::{Queue, Traffic};
use crate::space::SIDES;
use crate::{Terrain, Tile};

pub(super) const STRAIGHT_COST: u32 = 10;
pub(super) const DIAGONAL_COST: u32 = 14;
/// Props may bar the way altogether, so almost any way round is better.
const CLUTTER_COST: u32 = 1500;
/// For each other route through a cell, up to [`MOST_TRAFFIC`] of them.
const TRAFFIC_COST: u32 = 5;
const MOST_TRAFFIC: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The rest is left over from earlier unless this is the current search.
    search: u32,
    cost: u32,
    /// Towards the start.
    back: [i8; 2],
    closed: bool,
}

pub(crate) struct Pathfinder {
    nodes: Vec<Node>,
    /// Estimate, row and column, packed so that ties fall the same way everywhere.
    open: BinaryHeap<Reverse<u64>>,
    search: u32,
    /// Of the current search: see [`Queue::haste`].
    haste: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Way,
    NoWay,
    /// It looked at as many cells as its queue allows.
    GaveUp,
}

impl Pathfinder {
    pub fn new(sizes: LevelSizes) -> Self {
        // A searched cell adds its eight neighbours at most.
        let most_open = 8 * Queue::Long.most_cells() as usize + 1;
        let nodes = vec![Node::default(); sizes.cells];
        Self { nodes, open: BinaryHeap::with_capacity(most_open), search: 0, haste: 0 }
    }

    /// Also returns how many cells it looked at.
    pub(super) fn search(
        &mut self,
        terrain: Terrain,
        traffic: &Traffic,
        (start, goal): (IVec2, IVec2),
        queue: Queue,
    ) -> (Finding, u32) {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.nodes.fill(Node::default());
            1
        });
        let grid = terrain.grid;
        self.open.clear();
        self.haste = queue.haste();
        self.offer(grid.index_inside(start), start, IVec2::ZERO, 0, goal);
        let mut searched = 0;
        while let Some(Reverse(key)) = self.open.pop() {
            let cell = ivec2((key >> 16) as u16 as i32, key as u16 as i32);
            let node = &mut self.nodes[grid.index_inside(cell)];
            if std::mem::replace(&mut node.closed, true) {
                continue;
            }
            let cost = node.cost;
            searched += 1;
            if cell == goal || searched == queue.most_cells() {
                return (if cell == goal { Finding::Way } else { Finding::GaveUp }, searched);
            }
            let mut step_to = |step: IVec2, length: u32| {
                let index = grid.index_inside(cell + step);
                let crowd = traffic.through(index).min(MOST_TRAFFIC) * TRAFFIC_COST;
                let clutter = u32::from(grid.cluttered[index]) * CLUTTER_COST;
                self.offer(index, cell + step, -step, cost + length + crowd + clutter, goal);
            };
            let beside = |turn: usize| grid.tile(cell + SIDES[turn]);
            let tiles = [beside(0), beside(1), beside(2), beside(3)];
            for (turn, side) in SIDES.into_iter().enumerate() {
                if admits_enemies(terrain, tiles[turn]) {
                    step_to(side, STRAIGHT_COST);
                }
                // A diagonal needs all four of its cells, so that it cuts no corner.
                let diagonal = side + SIDES[(turn + 1) % 4];
                if tiles[turn] == Tile::Floor
                    && tiles[(turn + 1) % 4] == Tile::Floor
                    && grid.tile(cell + diagonal) == Tile::Floor
                {
                    step_to(diagonal, DIAGONAL_COST);
                }
            }
        }
        (Finding::NoWay, searched)
    }

    #[inline]
    fn offer(&mut self, index: usize, cell: IVec2, back: IVec2, cost: u32, goal: IVec2) {
        let node = &mut self.nodes[index];
        if node.search != self.search || (!node.closed && cost < node.cost) {
            let back = [back.x as i8, back.y as i8];
            *node = Node { search: self.search, cost, back, closed: false };
            let estimate = cost + distance(cell, goal) * self.haste / 2;
            let place = (cell.x as u64) << 16 | cell.y as u64;
            self.open.push(Reverse(u64::from(estimate) << 32 | place));
        }
    }

    /// The cells of the last search's route, from `end` back to the one after the start.
    pub(super) fn walk_back(&self, terrain: Terrain, end: IVec2) -> impl Iterator<Item = IVec2> {
        let mut cell = end;
        std::iter::from_fn(move || {
            let [x, y] = self.nodes[terrain.grid.index_inside(cell)].back;
            let here = cell;
            cell += ivec2(x.into(), y.into());
            (cell != here).then_some(here)
        })
    }
}

/// The cost of the way between two cells across an empty floor.
#[inline]
pub(super) fn distance(from: IVec2, to: IVec2) -> u32 {
    let apart = (from - to).abs().as_uvec2();
    apart.max_element() * STRAIGHT_COST + apart.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
}

#[inline]
pub(super) fn admits_enemies(terrain: Terrain, tile: Tile) -> bool {
    match tile {
        Tile::Floor => true,
        Tile::Door(door) => terrain.is_unlocked(door),
        Tile::Wall(_) | Tile::Secret(_) => false,
    }
}
