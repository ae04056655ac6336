//! Climbers stay on the nest and go from one ritual straight into the next.

use zappy_protocol::drone::Command;

use super::knowledge::Knowledge;
use super::ladder::{Rung, next_rung, stones_for};
use super::message::{Name, Role, Stance};
use super::roster::Peer;
use crate::body::Time;

const HEARTBEAT: Time = 100;
/// While climbers need the queen off the nest they say so this often. Their silence then tells her
/// that the ritual has begun.
pub const CALL: Time = 12;
/// The food to have before the ritual from each level. Every helping delays a ritual by 7 units and
/// all wait for the hungriest, so two large meals cost less than six small ones.
const RESERVE: [u32; 7] = [4, 4, 8, 4, 8, 4, 3];
const RESERVE_AFTER_A_SETBACK: u32 = 10;

pub fn plan(me: &mut Knowledge) -> Vec<Command> {
    let meal = me.meal(food_goal(me));
    if me.at_nest() && !meal.is_empty() {
        return meal;
    }
    let is_due = me.nest.ground.covers(stones_for([me.body.level])) && has_its_turn(me);
    let queen = me.beacon().filter(|beacon| beacon.level == me.body.level);
    let queen_is_in_the_way = queen.is_some_and(|beacon| beacon.stance != Stance::Aside);
    if me.nest.place.is_some() && !me.at_nest() {
        return me.nest.way_home(&me.body);
    }
    let heartbeat = if is_due && queen_is_in_the_way { CALL } else { HEARTBEAT };
    if let Some(report) = me.report(Some(Role::Climber), heartbeat) {
        vec![report]
    } else if !me.at_nest() {
        me.nest.way_home(&me.body)
    } else if is_due && !queen_is_in_the_way && leads_a_ready_circle(me) {
        vec![Command::Incantation]
    } else {
        me.wait()
    }
}

fn food_goal(me: &Knowledge) -> u32 {
    let planned = RESERVE.get(usize::from(me.body.level) - 1).filter(|_| me.setbacks == 0);
    planned.copied().unwrap_or(RESERVE_AFTER_A_SETBACK)
}

fn fellows(me: &Knowledge) -> impl Iterator<Item = (&Name, &Peer)> + Clone {
    me.roster.0.iter().filter(|(_, peer)| peer.report.role == Some(Role::Climber))
}

fn has_its_turn(me: &Knowledge) -> bool {
    let levels = fellows(me).map(|(_, peer)| peer.report.level).chain([me.body.level]);
    next_rung(levels) == Rung { level: me.body.level, recruits: 0 }
}

/// Whether everyone of this drone's level is ready, and it has the lowest name among them.
fn leads_a_ready_circle(me: &Knowledge) -> bool {
    let mut circle = fellows(me).filter(|(_, peer)| peer.report.level == me.body.level);
    me.is_fed() && circle.all(|(name, peer)| me.name < *name && peer.here && peer.report.fed)
}
