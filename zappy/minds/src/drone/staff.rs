//! How the queen shares out the work.

use zappy_protocol::rules::{FORK_UNITS, NEWBORN_FOOD};
use zappy_protocol::{Resource, Stock};

use super::knowledge::Knowledge;
use super::ladder::{Rung, next_rung};
use super::message::{Name, Order, Role};
use super::roster::{Peer, Roster};
use crate::body::Time;

const GATHERERS: u32 = 6;
/// Drones born far away gather too, up to this many, since they are slow to bring their food.
const MAX_GATHERERS: u32 = 12;
/// The pile holds this much for each climber and for the queen.
const PILE_PER_MOUTH: u32 = 5;
/// Keeps a beacon short. Those left out are named in the next.
const MAX_ORDERS: usize = 16;
const TIME_TO_ANSWER: Time = 22;
/// A drone heard within this time is not in a ritual.
pub const AWAKE: Time = 2 * super::climber::CALL + 1;

pub fn rung(roster: &Roster) -> Rung {
    next_rung(roster.given(Role::Climber).map(|peer| peer.report.level))
}

pub fn pile(roster: &Roster) -> u32 {
    PILE_PER_MOUTH * (count(roster, Role::Climber) + 1)
}

fn count(roster: &Roster, role: Role) -> u32 {
    roster.given(role).count() as u32
}

/// Gives everyone a role, making at most `recruits` new climbers. Returns how many are still missing.
pub fn assign(roster: &mut Roster, mut recruits: u32, now: Time) -> u32 {
    let mut gatherers = count(roster, Role::Gatherer);
    for peer in roster.0.values_mut().filter(|peer| peer.given != Some(Role::Climber)) {
        if recruits > 0 && peer.here && peer.report.fed && now - peer.heard_at < AWAKE {
            peer.given = Some(Role::Climber);
            recruits -= 1;
        } else if peer.given.is_none() {
            let gathers = gatherers < if peer.here { GATHERERS } else { MAX_GATHERERS };
            let role = if gathers { Role::Gatherer } else { Role::Donor };
            peer.given = Some(peer.report.role.unwrap_or(role));
            gatherers += u32::from(peer.given == Some(Role::Gatherer));
        }
    }
    recruits
}

/// Climbers who rose under another queen stay climbers.
pub fn adopt(roster: &mut Roster) {
    for peer in roster.0.values_mut().filter(|peer| peer.report.role == Some(Role::Climber)) {
        peer.given = Some(Role::Climber);
    }
}

/// How many gatherers and donors should be born.
pub fn helpers_missing(roster: &Roster, ground: Stock, now: Time) -> u32 {
    // A donor goes without a word, about this long after its last.
    let giving = |peer: &&Peer| peer.here && now - peer.heard_at < Time::from(NEWBORN_FOOD * 7);
    let promised = roster.given(Role::Donor).filter(giving).count() as u32 * NEWBORN_FOOD;
    let food_missing = pile(roster).saturating_sub(ground[Resource::Food].saturating_add(promised));
    GATHERERS.saturating_sub(count(roster, Role::Gatherer)) + food_missing.div_ceil(NEWBORN_FOOD)
}

fn obeys(peer: &Peer, queen: Name) -> bool {
    (peer.report.queen, peer.report.role) == (Some(queen), peer.given)
}

/// More eggs would not help while more drones wait for orders than one beacon can name.
pub fn is_swamped(me: &Knowledge) -> bool {
    me.roster.0.values().filter(|peer| !obeys(peer, me.name)).count() > MAX_ORDERS
}

/// Names those who do not yet follow their orders, and has up to `eggs` drones lay one each.
/// Climbers lay only while they have to wait for more of their kind.
pub fn orders(me: &mut Knowledge, mut eggs: u32, recruiting: bool) -> Vec<Order> {
    let now = me.body.now;
    let mut peers: Vec<_> = me.roster.0.iter_mut().filter(|(_, it)| now >= it.busy_until).collect();
    // Climbers first, then whoever has waited longest.
    peers.sort_by_key(|(_, peer)| (peer.given != Some(Role::Climber), peer.busy_until));
    let orders = peers.into_iter().filter_map(|(&drone, peer)| {
        let (role, obeys) = (peer.given?, obeys(peer, me.name));
        let has_time = if role == Role::Climber { recruiting } else { !obeys };
        let lay = eggs > 0 && has_time && peer.here && now - peer.heard_at < AWAKE;
        if obeys && !lay {
            return None;
        }
        eggs -= u32::from(lay);
        peer.busy_until = now + if lay { FORK_UNITS.into() } else { TIME_TO_ANSWER };
        Some(Order { drone, role, lay })
    });
    orders.take(MAX_ORDERS).collect()
}
