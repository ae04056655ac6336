//! Routes for enemies: A* under a budget, which steers each of them off the routes of the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use karakale_content::LevelSizes;
use serde::{Deserialize, Serialize};
use tilecast_core::{IVec2, Pool, ivec2};

use crate::space::SIDES;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{Enemy, Terrain, Tile};

/// The most cells of a route that an enemy keeps. It asks for the rest when it has walked those.
const MAX_ROUTE_CELLS: usize = 24;
/// The most cells that one search looks at. It then settles for the nearest that it has found.
const MAX_SEARCH_CELLS: u32 = 12_000;
/// A place this many cells away or fewer is tried with a short search first.
const SHORT_RANGE: u32 = 12;
const SHORT_SEARCH_CELLS: u32 = 160;
/// The cells that each queue may search in an average tick, besides one for every two enemies.
const BASE_BUDGET: i32 = 60;
/// Budget that is not used is saved for up to this many ticks.
const SAVED_TICKS: i32 = 4;
/// How long an enemy that found no way waits before it looks again.
const BAFFLED_TICKS: u16 = ticks(1.5);

const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;
/// Props may bar the way altogether, so almost any way round is better.
const CLUTTER_COST: u32 = 1500;
/// For each other route through a cell, up to [`MOST_TRAFFIC`] of them.
const TRAFFIC_COST: u32 = 5;
const MOST_TRAFFIC: u32 = 2;

/// Searches wait in two queues, so that a fight nearby is never held up by a march across the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Queue {
    Short,
    Long,
}

impl Queue {
    fn most_cells(self) -> u32 {
        if self == Self::Short { SHORT_SEARCH_CELLS } else { MAX_SEARCH_CELLS }
    }

    /// How many halves of the distance left a search counts. Overrating it finds a nearly shortest
    /// route in far fewer steps, and from afar nobody sees the difference.
    fn haste(self) -> u32 {
        if self == Self::Short { 3 } else { 5 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    /// The next is last.
    cells: ArrayVec<[u16; 2], MAX_ROUTE_CELLS>,
    /// Where it was planned to.
    pub goal: IVec2,
    /// Where the enemy has asked for a new route to.
    wanted: Option<(IVec2, Queue)>,
    /// Ticks left of the wait after a search that found no way.
    pub baffled: u16,
}

impl Route {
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

/// For each [`Queue`]: whose turn it is, and what is left to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planning {
    next_slot: [u16; 2],
    /// In cells. A search may leave a debt, which the following ticks pay off.
    budget: [i32; 2],
}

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

struct Search {
    /// The goal, or the nearest cell to it.
    end: IVec2,
    /// Whether there is certainly no way.
    failed: bool,
    cells_searched: u32,
}

impl Pathfinder {
    pub fn new(sizes: LevelSizes) -> Self {
        // A searched cell adds its eight neighbours at most.
        let most_open = 8 * sizes.cells.min(MAX_SEARCH_CELLS as usize) + 1;
        let nodes = vec![Node::default(); sizes.cells];
        Self { nodes, open: BinaryHeap::with_capacity(most_open), search: 0, haste: 0 }
    }

    fn search(
        &mut self,
        terrain: Terrain,
        traffic: &Traffic,
        (start, goal): (IVec2, IVec2),
        queue: Queue,
    ) -> Search {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.nodes.fill(Node::default());
            1
        });
        let grid = terrain.grid;
        self.open.clear();
        self.haste = queue.haste();
        self.offer(grid.index_inside(start), start, IVec2::ZERO, 0, goal);
        let mut search = Search { end: start, failed: false, cells_searched: 0 };
        while let Some(Reverse(key)) = self.open.pop() {
            let cell = ivec2((key >> 16) as u16 as i32, key as u16 as i32);
            let node = &mut self.nodes[grid.index_inside(cell)];
            if std::mem::replace(&mut node.closed, true) {
                continue;
            }
            let cost = node.cost;
            search.cells_searched += 1;
            if distance(cell, goal) < distance(search.end, goal) {
                search.end = cell;
            }
            if cell == goal || search.cells_searched == queue.most_cells() {
                return search;
            }
            let mut step_to = |step: IVec2, length: u32| {
                let index = grid.index_inside(cell + step);
                let crowd = u32::from(traffic.counts[index]).min(MOST_TRAFFIC) * TRAFFIC_COST;
                let clutter = u32::from(grid.cluttered[index]) * CLUTTER_COST;
                self.offer(index, cell + step, -step, cost + length + crowd + clutter, goal);
            };
            let beside = |turn: usize| grid.tile(cell + SIDES[turn]);
            let tiles = [beside(0), beside(1), beside(2), beside(3)];
            for (turn, side) in SIDES.into_iter().enumerate() {
                let is_open = match tiles[turn] {
                    Tile::Floor => true,
                    Tile::Door(door) => terrain.doors[usize::from(door)].lock.is_none(),
                    Tile::Wall(_) | Tile::Secret(_) => false,
                };
                if is_open {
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
        Search { failed: true, ..search }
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
    fn walk_back(&self, terrain: Terrain, end: IVec2) -> impl Iterator<Item = IVec2> {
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
fn distance(from: IVec2, to: IVec2) -> u32 {
    let apart = (from - to).abs().as_uvec2();
    apart.max_element() * STRAIGHT_COST + apart.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
}

impl Tick<'_> {
    /// Plans for the enemies that have asked, in turn, until the budgets are spent.
    pub(crate) fn plan_routes(&mut self, enemies: &mut Pool<Enemy>) {
        let slots = enemies.slots();
        let income = BASE_BUDGET + slots as i32 / 2;
        for queue in [Queue::Short, Queue::Long] {
            let lane = queue as usize;
            let mut budget = (self.planning.budget[lane] + income).min(income * SAVED_TICKS);
            let mut slot = usize::from(self.planning.next_slot[lane]);
            for _ in 0..slots {
                if budget <= 0 {
                    break;
                }
                if let Some(enemy) = enemies.handle_at(slot).and_then(|at| enemies.get_mut(at))
                    && let Some((goal, waits_in)) = enemy.route.wanted
                    && waits_in == queue
                {
                    let start = self.terrain().open_cell_at(enemy.motion.position);
                    budget -= self.plan_route(&mut enemy.route, start, goal, queue) as i32;
                }
                slot = if slot + 1 < slots { slot + 1 } else { 0 };
            }
            (self.planning.budget[lane], self.planning.next_slot[lane]) = (budget, slot as u16);
        }
    }

    /// Returns how many cells it searched.
    fn plan_route(&mut self, route: &mut Route, start: IVec2, goal: IVec2, queue: Queue) -> u32 {
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let pathfinder = &mut self.scratch.pathfinder;

        self.traffic.remove(route);
        let search = pathfinder.search(terrain, self.traffic, (start, goal), queue);
        if queue == Queue::Short && search.end != goal && !search.failed {
            route.wanted = Some((goal, Queue::Long));
        } else if search.failed || (search.end == start && start != goal) {
            *route = Route { goal, baffled: BAFFLED_TICKS, ..Route::default() };
        } else {
            *route = Route { goal, ..Route::default() };
            let beyond =
                pathfinder.walk_back(terrain, search.end).count().saturating_sub(MAX_ROUTE_CELLS);
            let kept = pathfinder.walk_back(terrain, search.end).skip(beyond);
            route.cells.extend(kept.map(|cell| [cell.x as u16, cell.y as u16]));
        }
        self.traffic.add(route);
        search.cells_searched
    }
}
