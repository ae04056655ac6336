//! Routes for enemies, planned in turn under a budget.

mod route;
mod search;

use tilecast_core::{IVec2, Pool};

pub(crate) use self::route::Traffic;
pub use self::route::{MAX_ROUTE_CELLS, Route};
pub(crate) use self::search::Pathfinder;
use self::search::{DIAGONAL_COST, Finding, admits_enemies, distance};
use crate::tick::Tick;
use crate::{Enemy, Terrain};

const SHORT_SEARCH_CELLS: u32 = 160;
/// A long search that looks at this many cells gives way to a flood.
const MAX_SEARCH_CELLS: u32 = 1024;
/// A flood goes on past the enemy that it is for until it is this large, to serve others too.
const SHARED_FLOOD_CELLS: u32 = 16_384;
/// How many cells are flooded in the time that one is searched.
const FLOOD_DISCOUNT: u32 = 4;
/// The cells that each queue may search in an average tick, besides one for every two enemies.
const BASE_BUDGET: i32 = 60;
/// Budget that is not used is saved for up to this many ticks.
const SAVED_TICKS: i32 = 4;

/// Searches wait in two queues, so that a fight nearby is never held up by a march across the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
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

/// For each [`Queue`]: whose turn it is, and what is left to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Planning {
    pub next_slot: [u16; 2],
    /// In cells. A search may leave a debt, which the following ticks pay off.
    pub budget: [i32; 2],
}

impl Tick<'_> {
    /// Plans for the enemies that have asked, in turn, until the budgets are spent.
    pub(crate) fn plan_routes(&mut self, enemies: &mut Pool<Enemy>) {
        let slots = enemies.slots();
        let income = BASE_BUDGET + slots as i32 / 2;
        for queue in [Queue::Short, Queue::Long] {
            let lane = queue as usize;
            let saved = self.planning.budget[lane];
            let mut budget = saved.saturating_add(income).min(income * SAVED_TICKS);
            let mut slot = usize::from(self.planning.next_slot[lane]);
            for _ in 0..slots {
                if budget <= 0 {
                    break;
                }
                budget -= self.plan_route(enemies, slot, queue).unwrap_or(0) as i32;
                slot = if slot + 1 < slots { slot + 1 } else { 0 };
            }
            (self.planning.budget[lane], self.planning.next_slot[lane]) = (budget, slot as u16);
        }
    }

    /// Returns what it cost, if the enemy in this slot waits in this queue.
    #[inline]
    fn plan_route(&mut self, enemies: &mut Pool<Enemy>, slot: usize, queue: Queue) -> Option<u32> {
        let Enemy { route, motion, .. } = enemies.get_mut(enemies.handle_at(slot)?)?;
        let (goal, _) = route.wanted.filter(|(_, waits_in)| *waits_in == queue)?;
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let (pathfinder, start) =
            (&mut self.scratch.pathfinder, terrain.open_cell_at(motion.position));

        // Its own route is no crowd to it.
        self.traffic.remove(route);
        let (finding, cost) = pathfinder.search(terrain, self.traffic, (start, goal), queue);
        self.traffic.add(route);
        match (finding, queue) {
            (Finding::Way, _) => {
                let way = || pathfinder.walk_back(terrain, goal);
                self.traffic.replace(route, Route::back_along(way(), way().count(), goal));
            }
            (Finding::NoWay, _) => self.traffic.replace(route, Route::baffled(goal)),
            (Finding::GaveUp, Queue::Short) => route.wanted = Some((goal, Queue::Long)),
            (Finding::GaveUp, Queue::Long) => {
                return Some(cost + self.flood_routes(enemies, start, goal) / FLOOD_DISCOUNT);
            }
        }
        Some(cost)
    }

    /// Floods from `goal` as far as `start`, which finds a way through any maze, and gives a route
    /// to every enemy in the flood that waits for one to there. Returns how many cells it flooded.
    fn flood_routes(&mut self, enemies: &mut Pool<Enemy>, start: IVec2, goal: IVec2) -> u32 {
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let (flood, mut flooded) = (&mut self.scratch.flood, 0);
        for squeezes_past_props in [false, true] {
            let mut arrived = false;
            flood.fill(terrain, goal, u32::MAX, |cell| {
                let is_open = (!arrived || flooded < SHARED_FLOOD_CELLS)
                    && admits_enemies(terrain, terrain.tile(cell))
                    && (squeezes_past_props || !terrain.is_cluttered(cell));
                arrived |= is_open && cell == start;
                flooded += u32::from(is_open);
                is_open
            });
            if arrived {
                break;
            }
        }
        for Enemy { route, motion, .. } in enemies.values_mut() {
            if route.wanted.is_none_or(|(own, queue)| {
                queue == Queue::Short || distance(own, goal) > 2 * DIAGONAL_COST
            }) {
                continue;
            }
            let from = terrain.open_cell_at(motion.position);
            if flood.steps(from).is_some_and(|steps| steps > 0) {
                let way = std::iter::successors(Some(from), |cell| flood.towards_origin(*cell));
                self.traffic.replace(route, Route::along(way.skip(1), goal));
            } else if from == start {
                self.traffic.replace(route, Route::baffled(goal));
            }
        }
        flooded
    }
}
