//! A drone with no queen asks for orders. If none come, it picks a nest and becomes the queen.

use zappy_protocol::Resource;
use zappy_protocol::drone::Command;

use super::knowledge::Knowledge;
use crate::body::Time;

const HEARTBEAT: Time = 50;
/// How long it waits for orders when there are signs of a team.
const PATIENCE: Time = 150;
/// A queen takes a while to name everyone in a large team.
const PATIENCE_PER_PEER: Time = 4;
/// How long it searches for a nest on which the first ritual's stone already lies.
const SEARCH: Time = 90;

#[derive(Default)]
pub struct Newborn {
    /// It has heard a queen, or a recording of one.
    pub heard_a_beacon: bool,
}

impl Newborn {
    /// `None` once it has picked a nest.
    pub fn plan(&self, me: &mut Knowledge) -> Option<Vec<Command>> {
        if let Some(report) = me.report(None, HEARTBEAT) {
            return Some(vec![report, Command::Inventory]);
        }
        let Some(underfoot) = me.body.underfoot() else {
            return Some(vec![Command::Look]);
        };
        // Of many born at once, only the lowest name founds a nest without waiting.
        let defers = me.roster.0.keys().next().is_some_and(|lowest| *lowest < me.name);
        let patience = PATIENCE + PATIENCE_PER_PEER * me.roster.0.len() as Time;
        if (self.heard_a_beacon || underfoot.players > 1 || defers) && me.body.now < patience {
            return Some(me.wait());
        }
        let sites = me.body.view.iter().filter(|(place, seen)| {
            seen.stock[Resource::Linemate] > 0 && seen.players <= u32::from(*place == me.body.at)
        });
        let (place, seen) = match sites.min_by_key(|(place, _)| me.body.route(*place).count()) {
            _ if me.body.now >= SEARCH => (me.body.at, underfoot),
            Some(site) => *site,
            None => return Some(vec![Command::Forward, Command::Look]),
        };
        (me.nest.place, me.nest.ground) = (Some(place), seen.stock);
        None
    }
}
