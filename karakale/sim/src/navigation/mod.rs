//! Routes for enemies, planned in turn under a budget.

mod ground;
mod landmarks;
mod route;
mod search;
mod traffic;

use karakale_content::{EnemyType, Keys, Layer, Passage, Place, Walkable, Walker};
use tilecast_core::Pool;

pub(crate) use self::landmarks::Landmarks;
use self::route::{DIAGONAL_COST, octile_distance};
pub use self::route::{MAX_ROUTE_CELLS, Queue, Route};
pub(crate) use self::search::Pathfinder;
use self::search::SearchResult;
pub(crate) use self::traffic::Traffic;
use crate::tick::Tick;
use crate::{Enemy, Flood, Terrain};

/// A flood goes on past the enemy that it is for until it is this large, to serve others too.
const SHARED_FLOOD_CELLS: u32 = 16_384;
/// How many cells are flooded in the time that one is searched.
const FLOOD_DISCOUNT: u32 = 4;
/// The cells that each queue may search in an average tick, besides one for every two enemies.
const BASE_BUDGET: i32 = 60;
/// Budget that is not used is saved for up to this many ticks.
const SAVED_TICKS: i32 = 4;

/// Enemies open doors, have no keys, do not jump, and keep out of harm.
pub(crate) fn walker_of(kind: &EnemyType) -> Walker {
    let walker = Walker { avoids_harm: true, ..Walker::with_keys(Keys::NONE) };
    if kind.flies { walker.flying() } else { walker }
}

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
        let Enemy { route, motion, kind, .. } = enemies.get_mut(enemies.handle_at(slot)?)?;
        let (goal, _) = route.wanted.filter(|(_, waits_in)| *waits_in == queue)?;
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let kind = &self.content.config.enemies[*kind];
        let (walker, start) = (walker_of(kind), terrain.open_place_at(motion.feet(), kind.radius));
        let pathfinder = &mut self.scratch.pathfinder;

        // The enemy's own old route must not count as traffic.
        self.traffic.remove(route);
        let (result, cost) = pathfinder.search(terrain, self.traffic, walker, (start, goal), queue);
        self.traffic.add(route);
        match (result, queue) {
            (SearchResult::Found, _) => {
                let way = || pathfinder.way_back(goal);
                self.traffic.replace(route, Route::back_along(way(), way().count(), goal));
            }
            (SearchResult::NoWay, _) => self.traffic.replace(route, Route::unreachable(goal)),
            (SearchResult::GaveUp, Queue::Short) => route.wanted = Some((goal, Queue::Long)),
            (SearchResult::GaveUp, Queue::Long) => {
                let flooded = self.flood_routes(enemies, walker, start, goal);
                return Some(cost + flooded / FLOOD_DISCOUNT);
            }
        }
        Some(cost)
    }

    /// Floods from `goal` as far as `start`, which finds a way through any maze, and gives a route
    /// to every such walker in the flood that waits for one to there. Returns the flood's size.
    fn flood_routes(
        &mut self,
        enemies: &mut Pool<Enemy>,
        walker: Walker,
        start: Place,
        goal: Place,
    ) -> u32 {
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let (flood, mut flooded) = (&mut self.scratch.flood, 0);
        for avoids_props in [true, false] {
            let walker = Walker { avoids_props, ..walker };
            let mut arrived = false;
            // It runs against the way of travel, since a drop can be taken only one way.
            flood.start(terrain.size(), goal);
            while let Some(to) = flood.next_within(u32::MAX) {
                for from in walker.places_round(to) {
                    if (!arrived || flooded < SHARED_FLOOD_CELLS)
                        && flood.is_unreached(from)
                        && leads_to(terrain, walker, from, to)
                        && walker.can_enter(&terrain, from)
                    {
                        flood.spread(to, from, 1);
                        arrived |= from == start;
                        flooded += 1;
                    }
                }
            }
            if arrived {
                break;
            }
        }
        for Enemy { route, motion, kind, .. } in enemies.values_mut() {
            let kind = &self.content.config.enemies[*kind];
            let is_served = route.wanted.is_some_and(|(own, queue)| {
                queue == Queue::Long
                    && own.layer == goal.layer
                    && octile_distance(own.cell, goal.cell) <= 2 * DIAGONAL_COST
            });
            if !is_served || walker_of(kind) != walker {
                continue;
            }
            let from = terrain.open_place_at(motion.feet(), kind.radius);
            if flood.steps(from).is_some_and(|steps| steps > 0) {
                let next = |place: &Place| towards_goal(flood, terrain, walker, *place);
                let way = std::iter::successors(next(&from), next);
                self.traffic.replace(route, Route::along(way, goal));
            } else if from == start {
                self.traffic.replace(route, Route::unreachable(goal));
            }
        }
        flooded
    }
}

/// Whether heights let a walker from one place into the next. A goal may lie in a wall, as the
/// noise of a blast does, and is then reached from any ground beside it.
#[inline(always)]
fn leads_to(terrain: Terrain, walker: Walker, from: Place, to: Place) -> bool {
    walker.can_cross(&terrain, from, to)
        || (from.layer == Layer::Ground && terrain.passage(to) == Passage::Wall)
}

/// The step from a place that leads soonest to the origin of a flood, if it is not there yet.
fn towards_goal(flood: &Flood, terrain: Terrain, walker: Walker, from: Place) -> Option<Place> {
    let steps = flood.steps(from)?;
    let is_nearer = |to: &Place| flood.steps(*to).is_some_and(|there| there < steps);
    walker.places_round(from).filter(is_nearer).find(|to| leads_to(terrain, walker, from, *to))
}
