//! Routes for enemies, planned in turn under a budget.

mod route;
mod search;
mod traffic;

use karakale_content::Walker;
use tilecast_core::{IVec2, Pool};

use self::route::{DIAGONAL_COST, octile_distance};
pub use self::route::{MAX_ROUTE_CELLS, Queue, Route};
pub(crate) use self::search::Pathfinder;
use self::search::SearchResult;
pub(crate) use self::traffic::Traffic;
use crate::terrain::ENEMY;
use crate::tick::Tick;
use crate::{Enemy, Terrain};

/// A flood goes on past the enemy that it is for until it is this large, to serve others too.
const SHARED_FLOOD_CELLS: u32 = 16_384;
/// How many cells are flooded in the time that one is searched.
const FLOOD_DISCOUNT: u32 = 4;
/// The cells that each queue may search in an average tick, besides one for every two enemies.
const BASE_BUDGET: i32 = 60;
/// Budget that is not used is saved for up to this many ticks.
const SAVED_TICKS: i32 = 4;

/// For each [`Queue`]: whose turn it is, and what is left to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Planning {
    /// The enemy that is next in turn.
    pub next_slot: [u16; 2],
    /// How many more cells may be searched. A search may leave a debt, which later ticks pay off.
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
            self.planning.budget[lane] = budget;
            self.planning.next_slot[lane] = slot as u16;
        }
    }

    /// Plans for the enemy in this slot, if it waits in this queue. Returns the cost in cells.
    #[inline]
    fn plan_route(&mut self, enemies: &mut Pool<Enemy>, slot: usize, queue: Queue) -> Option<u32> {
        let Enemy { route, motion, .. } = enemies.get_mut(enemies.handle_at(slot)?)?;
        let (goal, _) = route.wanted.filter(|(_, waits_in)| *waits_in == queue)?;
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let (pathfinder, start) =
            (&mut self.scratch.pathfinder, terrain.open_cell_at(motion.position));

        // The enemy's own old route must not count as traffic.
        self.traffic.remove(route);
        let (result, cost) = pathfinder.search(terrain, self.traffic, (start, goal), queue);
        self.traffic.add(route);
        match (result, queue) {
            (SearchResult::Found, _) => {
                let way = || pathfinder.way_back(goal);
                self.traffic.replace(route, Route::back_along(way(), way().count(), goal));
            }
            (SearchResult::NoWay, _) => self.traffic.replace(route, Route::unreachable(goal)),
            (SearchResult::GaveUp, Queue::Short) => route.wanted = Some((goal, Queue::Long)),
            (SearchResult::GaveUp, Queue::Long) => {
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
        for avoids_props in [true, false] {
            let walker = Walker { avoids_props, ..ENEMY };
            let mut arrived = false;
            // The flood runs against the way of travel, so it takes each step to work both ways.
            flood.fill(terrain, goal, u32::MAX, |from, to| {
                let is_wanted = !arrived || flooded < SHARED_FLOOD_CELLS;
                let is_open = is_wanted && walker.can_step(&terrain, from, to);
                arrived |= is_open && to == start;
                flooded += u32::from(is_open);
                is_open
            });
            if arrived {
                break;
            }
        }
        for Enemy { route, motion, .. } in enemies.values_mut() {
            if route.wanted.is_none_or(|(own, queue)| {
                queue == Queue::Short || octile_distance(own, goal) > 2 * DIAGONAL_COST
            }) {
                continue;
            }
            let from = terrain.open_cell_at(motion.position);
            if flood.steps(from).is_some_and(|steps| steps > 0) {
                self.traffic.replace(route, Route::along(flood.way_back(from).skip(1), goal));
            } else if from == start {
                self.traffic.replace(route, Route::unreachable(goal));
            }
        }
        flooded
    }
}
