//! The queen stands on the nest and never climbs, so she can always watch, speak and lay.

use zappy_protocol::drone::Command;
use zappy_protocol::rules::MAX_LEVEL;
use zappy_protocol::{Resource, Stock};

use super::brood::Brood;
use super::keeper::{Keeper, herd};
use super::knowledge::Knowledge;
use super::ladder::{Rung, stones_for};
use super::message::{Beacon, Message, Order, Rank, Role, Stance};
use super::staff;
use crate::Act;
use crate::body::Time;
use crate::stock::StockExt;

const HEARTBEAT: Time = 100;
const FOOD_RESERVE: u32 = 6;
/// Climbers report a new level one by one, which for a moment looks as if some were missing.
const TIME_TO_SETTLE: Time = 80;
const CHECKS: [Command; 3] = [Command::Look, Command::Inventory, Command::ConnectNbr];

pub struct Queen {
    pub rank: Rank,
    pub brood: Brood,
    pub keeper: Keeper,
    /// When the climbers last had the numbers for a ritual, and for which.
    last_complete: Option<(Time, Rung)>,
    last_beacon: Option<(Time, Beacon)>,
    has_counted_eggs: bool,
}

impl Queen {
    pub fn crown(me: &mut Knowledge) -> Self {
        me.allegiance = None;
        me.nest.place.get_or_insert(me.body.at);
        me.roster.0.values_mut().for_each(|peer| peer.given = None);
        Self {
            rank: Rank { name: me.name, ..Rank::default() },
            brood: Brood::default(),
            keeper: Keeper::default(),
            last_complete: None,
            last_beacon: None,
            has_counted_eggs: false,
        }
    }

    pub fn plan(&mut self, me: &mut Knowledge, acts: &mut Vec<Act>) -> Vec<Command> {
        if !std::mem::replace(&mut self.has_counted_eggs, true) {
            return [me.nest.way_home(&me.body), vec![Command::ConnectNbr]].concat();
        }
        let rung = self.take_stock(me);
        if is_in_the_way(me, rung) {
            return self.stand_aside(me, rung);
        }
        let mut plan = Vec::new();
        if let Some(nest) = me.nest.place.filter(|_| !me.at_nest()) {
            if self.stance() == Some(Stance::Aside) {
                plan.extend(self.announce(me, Stance::Returning, rung, Vec::new()));
            }
            plan.extend(herd(me, nest));
        } else {
            plan = self.hold_court(me, rung, acts);
        }
        plan.extend(CHECKS);
        plan
    }

    /// Gives out roles, and returns the next ritual.
    fn take_stock(&mut self, me: &mut Knowledge) -> Rung {
        let now = me.body.now;
        staff::adopt(&mut me.roster);
        let mut rung = staff::rung(&me.roster);
        match self.last_complete {
            _ if rung.recruits == 0 => self.last_complete = Some((now, rung)),
            Some((then, complete)) if now - then < TIME_TO_SETTLE => rung = complete,
            _ => {}
        }
        rung.recruits = staff::assign(&mut me.roster, rung.recruits, now);

        let followers = me.roster.0.values().filter(|peer| peer.report.queen == Some(me.name));
        let top_level = followers.clone().map(|peer| peer.report.level).max().unwrap_or(0);
        self.rank.top_level = self.rank.top_level.max(top_level);
        self.rank.most_followers = self.rank.most_followers.max(followers.count());
        rung
    }

    fn stand_aside(&mut self, me: &mut Knowledge, rung: Rung) -> Vec<Command> {
        let orders = staff::orders(me, 0, false);
        let mut plan = Vec::new();
        if me.at_nest() {
            plan.extend(self.announce(me, Stance::Clearing, rung, orders));
            plan.push(Command::Forward);
            plan.extend(self.announce(me, Stance::Aside, rung, Vec::new()));
            plan.extend([Command::Right, Command::Right]);
        } else {
            plan.extend(self.announce(me, Stance::Aside, rung, orders));
        }
        plan.extend(CHECKS);
        plan
    }

    fn hold_court(&mut self, me: &mut Knowledge, rung: Rung, acts: &mut Vec<Act>) -> Vec<Command> {
        let now = me.body.now;
        let helpers = staff::helpers_missing(&me.roster, me.nest.ground, now);
        // Generations are kept in step, so that she is not laying when newborns ask for orders.
        let can_lay = self.brood.expected(now) == 0 && !staff::is_swamped(me);
        // Food is not needed before the second ritual, and another process may be waiting for a slot.
        let has_leisure = rung.recruits == 0 && (helpers == 0 || rung.level == 1);
        let lays_a_spare = can_lay && has_leisure && self.brood.start_a_spare();
        let mut eggs = if can_lay && !lays_a_spare { rung.recruits + helpers } else { 0 };
        if eggs > 0 && self.brood.drain(now, acts) {
            eggs = 0;
        }
        let orders = staff::orders(me, eggs.saturating_sub(1), rung.recruits > 0);
        let layers = orders.iter().filter(|order| order.lay).count() + usize::from(eggs > 0);
        (0..layers).for_each(|_| self.brood.expect(now));

        let mut plan = Vec::new();
        if !me.roster.0.is_empty() || me.body.now >= HEARTBEAT {
            plan.extend(self.announce(me, Stance::AtNest, rung, orders));
        }
        if rung.recruits == 0 || !me.is_fed() {
            plan.extend(me.meal(FOOD_RESERVE).into_iter().take(2));
        }
        plan.extend(self.keeper.tend_stones(me, stones_for([rung.level])));
        if eggs > 0 || lays_a_spare {
            plan.push(Command::Fork);
        }
        plan
    }

    fn stance(&self) -> Option<Stance> {
        self.last_beacon.as_ref().map(|(_, beacon)| beacon.stance)
    }

    /// A beacon, unless it would tell nobody anything.
    fn announce(
        &mut self,
        me: &mut Knowledge,
        stance: Stance,
        rung: Rung,
        orders: Vec<Order>,
    ) -> Option<Command> {
        let (now, ground) = (me.body.now, me.nest.ground);
        // The next ritual's stones are laid out during this one.
        let mut altar = stones_for([rung.level, rung.level + 1]);
        altar[Resource::Food] = staff::pile(&me.roster);
        let beacon = Beacon {
            level: me.body.level,
            rank: self.rank,
            site: self.keeper.site,
            stance,
            ground: ground.common(altar),
            altar,
            wanted: stones_to_find(me, rung).minus(ground),
            orders,
        };
        let is_stale = self.last_beacon.as_ref().is_none_or(|(then, last)| {
            now - then >= HEARTBEAT || *last != beacon || !beacon.orders.is_empty()
        });
        if !is_stale && !me.roster.0.values().any(|peer| peer.report.lost) {
            return None;
        }
        self.last_beacon = Some((now, beacon.clone()));
        Some(Command::Broadcast(me.radio.seal(&Message::Beacon(beacon))))
    }
}

/// Whether a ritual of the queen's own level waits for nothing but her leaving.
fn is_in_the_way(me: &Knowledge, rung: Rung) -> bool {
    let mut circle = me.roster.given(Role::Climber).filter(|peer| peer.report.level == rung.level);
    (rung.level, rung.recruits) == (me.body.level, 0)
        && me.nest.ground.covers(stones_for([rung.level]))
        && circle.clone().any(|peer| me.body.now - peer.heard_at < staff::AWAKE)
        && circle.all(|peer| peer.here && peer.report.fed)
}

/// Stones for all the rituals to come and a spare set for the last, less what gatherers carry.
fn stones_to_find(me: &Knowledge, rung: Rung) -> Stock {
    let needed = stones_for((rung.level..MAX_LEVEL).chain([MAX_LEVEL - 1]));
    me.roster.given(Role::Gatherer).fold(needed, |left, peer| left.minus(peer.report.stones))
}
