//! How the queen looks after the nest: its place, its climbers and its stones.

use tilecast_core::IVec2;
use zappy_protocol::Stock;
use zappy_protocol::drone::Command;

use super::knowledge::Knowledge;
use crate::body::Time;
use crate::stock::StockExt;

/// Fewer companions than this are more likely to be passers-by than climbers.
const SMALLEST_FLOCK: u32 = 4;
/// This many pushes, none of them followed by a calm, mean that someone has camped on the nest.
const SIEGE: u32 = 8;
const CALM: Time = 80;
/// How many tiles away on each axis the next nest is, which is out of a camper's sight.
const FLIGHT: i32 = 3;
/// How long a ritual lacks stones before she suspects that the map has stopped giving them.
const DEARTH: Time = 300;
const MAX_STONES_MOVED: usize = 3;

#[derive(Default)]
pub struct Keeper {
    /// How many nests were given up.
    pub site: u32,
    pushes: u32,
    pushed_at: Time,
    lacking_since: Option<Time>,
}

impl Keeper {
    pub fn note_push(&mut self, me: &mut Knowledge) {
        let calm = me.body.now - std::mem::replace(&mut self.pushed_at, me.body.now);
        self.pushes = if calm < CALM { self.pushes + 1 } else { 1 };
        if self.pushes == SIEGE {
            let mut side = || if me.random.chance(0.5) { FLIGHT } else { -FLIGHT };
            me.nest.place = Some(me.body.at + IVec2::new(side(), side()));
            me.nest.ground = Stock::default();
            (self.site, self.pushes) = (self.site + 1, 0);
        }
    }

    /// A refill counts the stones on the nest, so on a small map a part of what a ritual needs can
    /// keep the rest from ever appearing. She pockets such a part until it can be made whole.
    pub fn tend_stones(&mut self, me: &Knowledge, needed: Stock) -> Vec<Command> {
        let (ground, pocket) = (me.nest.ground, me.body.stock);
        let lacking = needed.minus(ground);
        if lacking.is_empty() {
            self.lacking_since = None;
            return Vec::new();
        }
        let is_dearth = me.body.now - *self.lacking_since.get_or_insert(me.body.now) > DEARTH;
        let moves = lacking.present().flat_map(|(stone, amount)| {
            if pocket[stone] >= amount {
                vec![Command::Set(stone); amount as usize]
            } else {
                vec![Command::Take(stone); if is_dearth { ground[stone] as usize } else { 0 }]
            }
        });
        moves.take(MAX_STONES_MOVED).collect()
    }
}

/// One step back to the nest. A ritual holds if its climbers are on its tile when it ends, so if
/// they were pushed off with the queen, she pushes them back ahead of her.
pub fn herd(me: &Knowledge, nest: IVec2) -> Vec<Command> {
    let Some(underfoot) = me.body.underfoot() else { return Vec::new() };
    let mut plan: Vec<_> =
        me.body.route(nest).take_while(|step| *step != Command::Forward).collect();
    if underfoot.players > SMALLEST_FLOCK {
        plan.push(Command::Eject);
    }
    plan.push(Command::Forward);
    plan
}
