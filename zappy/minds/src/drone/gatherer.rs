//! Gatherers search round the nest. They carry their stones until the altar lacks them, which
//! keeps most of the team's store from thieves.

use tilecast_core::{IVec2, ivec2};
use zappy_protocol::drone::Command;
use zappy_protocol::{Resource, Stock};

use super::knowledge::Knowledge;
use super::message::Role;
use crate::body::{MAX_RUN, Time};
use crate::stock::StockExt;

const HEARTBEAT: Time = 200;
/// How far from the nest the search goes at first. It widens while nothing is found.
const RANGE: u32 = 5;
const MAX_RANGE: u32 = 14;
const TIME_TO_WIDEN: Time = 50;
/// How long, and up to how many commands away, something seen is worth going back for.
const MEMORY: Time = 150;
const MAX_DETOUR: usize = 5;
/// With less food than this, it goes home to eat.
const STARVING: u32 = 2;
/// With less than this, it goes out of its way for food.
const HUNGRY: u32 = 5;
/// It gives the nest what it has above this.
const SATED: u32 = 8;
const STOREKEEPERS: usize = 2;

struct Sighting {
    place: IVec2,
    stock: Stock,
    time: Time,
}

#[derive(Default)]
pub struct Gatherer {
    sightings: Vec<Sighting>,
    waypoint: Option<IVec2>,
    found_at: Option<Time>,
    looked_at: Time,
}

impl Gatherer {
    pub fn note_view(&mut self, me: &Knowledge) {
        let (now, view) = (me.body.now, &me.body.view);
        self.looked_at = now;
        self.sightings.retain(|old| {
            now - old.time < MEMORY && view.iter().all(|(place, _)| *place != old.place)
        });
        // What lies under other drones is theirs. It may be this nest, seen right round the map.
        let unclaimed = view.iter().filter(|(place, seen)| {
            seen.players <= u32::from(*place == me.body.at) && Some(*place) != me.nest.place
        });
        self.sightings.extend(unclaimed.map(|&(place, seen)| Sighting {
            place,
            stock: seen.stock,
            time: now,
        }));
    }

    pub fn plan(&mut self, me: &mut Knowledge) -> Vec<Command> {
        if me.at_nest() && me.must_keep_off() {
            return vec![Command::Forward, Command::Look];
        }
        let mut plan = match me.nest.place {
            Some(nest) if me.must_keep_off() || !has_business_at_nest(me) => self.search(me, nest),
            _ if me.at_nest() => self.trade(me),
            _ => me.nest.way_home(&me.body),
        };
        if let Some(report) = me.report(Some(Role::Gatherer), HEARTBEAT) {
            plan.insert(0, report);
        }
        plan
    }

    fn trade(&self, me: &Knowledge) -> Vec<Command> {
        // Another gatherer may have just brought the same stones.
        let mut plan = Vec::new();
        if me.body.now - self.looked_at <= 1 {
            plan.extend(gifts(me).units().take(MAX_RUN).map(Command::Set));
            if plan.is_empty() {
                plan = me.meal(HUNGRY);
            }
        }
        if plan.is_empty() {
            plan = vec![Command::Look, Command::Inventory];
        }
        plan
    }

    fn search(&mut self, me: &mut Knowledge, nest: IVec2) -> Vec<Command> {
        let now = me.body.now;
        let mut appetite = shopping_list(me);
        appetite[Resource::Food] = if me.body.food() < HUNGRY { SATED } else { 0 };
        let nearest = (self.sightings.iter_mut())
            .filter(|sighting| !sighting.stock.common(appetite).is_empty())
            .map(|sighting| (me.body.route(sighting.place).count(), sighting))
            .filter(|(commands, _)| *commands <= MAX_DETOUR)
            .min_by_key(|(commands, _)| *commands);
        let mut plan = if let Some((_, sighting)) = nearest {
            let haul = sighting.stock.common(appetite);
            if !haul.stones().is_empty() {
                self.found_at = Some(now);
            }
            let mut plan = me.body.walk(sighting.place);
            let room = MAX_RUN + 1 - plan.len();
            plan.extend(haul.units().take(room).map(Command::Take));
            plan
        } else {
            let waypoint = self.next_waypoint(me, nest);
            // It looks after every step, but not after a mere turn.
            let route = me.body.walk(waypoint);
            let first_step = route.split_inclusive(|command| *command == Command::Forward).next();
            first_step.unwrap_or_default().to_vec()
        };
        plan.extend([Command::Look, Command::Inventory]);
        plan
    }

    fn next_waypoint(&mut self, me: &mut Knowledge, nest: IVec2) -> IVec2 {
        let fruitless = me.body.now - *self.found_at.get_or_insert(me.body.now);
        let needed = me.beacon().is_some_and(|beacon| !beacon.wanted.is_empty());
        let extra = if needed { (fruitless / TIME_TO_WIDEN) as u32 } else { 0 };
        let range = MAX_RANGE.min(RANGE + extra);
        let mut draw = || me.random.below(2 * range + 1) as i32 - range as i32;
        self.waypoint.take_if(|waypoint| *waypoint == me.body.at);
        *self.waypoint.get_or_insert_with(|| nest + ivec2(draw(), draw()))
    }
}

/// Stones for the next two rituals come before all others.
fn shopping_list(me: &Knowledge) -> Stock {
    let Some(beacon) = me.beacon() else { return Stock::default() };
    let carried = me.roster.0.values().fold(me.body.stock, |sum, it| sum.plus(it.report.stones));
    let urgent = beacon.altar.stones().minus(me.nest.ground).minus(carried);
    if urgent.is_empty() { beacon.wanted } else { urgent }
}

/// What this drone carries and the nest lacks.
fn gifts(me: &Knowledge) -> Stock {
    let mut spare = me.body.stock;
    spare[Resource::Food] = me.body.food().saturating_sub(SATED);
    me.beacon().map_or(Stock::default(), |beacon| beacon.altar.minus(me.nest.ground).common(spare))
}

/// Once all is found, those who carry the most wait on the nest to replace what is stolen. The rest
/// feed themselves in the field, until they meet trouble.
fn is_a_storekeeper(me: &Knowledge) -> bool {
    let load = |stock: Stock| stock.stones().0.iter().sum::<u32>();
    let mine = (load(me.body.stock), me.name);
    let richer = me.roster.0.iter().filter(|(name, it)| (load(it.report.stones), **name) > mine);
    mine.0 > 0 && (me.setbacks > 0 || richer.count() < STOREKEEPERS)
}

fn has_business_at_nest(me: &Knowledge) -> bool {
    let all_found = me.beacon().is_none_or(|beacon| beacon.wanted.is_empty());
    let stands_by = all_found && is_a_storekeeper(me);
    let can_eat_there = me.nest.ground[Resource::Food] > 0;
    !gifts(me).stones().is_empty()
        || if me.body.food() < STARVING { can_eat_there } else { stands_by }
}
