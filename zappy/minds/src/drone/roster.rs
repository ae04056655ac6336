//! The teammates that a drone has heard from lately.

use std::collections::BTreeMap;

use super::message::{Name, Report, Role};
use crate::body::Time;

/// A ritual keeps a drone silent for 300 units. After this long it is taken for dead.
pub const SILENCE: Time = 480;
/// Newborns speak more often, and one that does not may be a recording of a dead one.
const NEWBORN_SILENCE: Time = 120;

pub struct Peer {
    pub report: Report,
    pub heard_at: Time,
    /// It was on the nest when it spoke.
    pub here: bool,
    /// The role that this drone, as queen, has given it.
    pub given: Option<Role>,
    /// It is carrying out its last order until then.
    pub busy_until: Time,
}

#[derive(Default)]
pub struct Roster(pub BTreeMap<Name, Peer>);

impl Roster {
    /// Returns whether the drone is new.
    pub fn note(&mut self, name: Name, report: Report, here: bool, now: Time) -> bool {
        let (given, busy_until) =
            self.0.get(&name).map_or((None, 0), |peer| (peer.given, peer.busy_until));
        self.0.insert(name, Peer { report, heard_at: now, here, given, busy_until }).is_none()
    }

    pub fn forget_the_silent(&mut self, now: Time) {
        self.0.retain(|_, peer| {
            let patience = if peer.report.role.is_some() { SILENCE } else { NEWBORN_SILENCE };
            now - peer.heard_at < patience
        });
    }

    /// After a push, nobody is known to be on the nest until it says so again.
    pub fn scatter(&mut self) {
        self.0.values_mut().for_each(|peer| peer.here = false);
    }

    pub fn given(&self, role: Role) -> impl Iterator<Item = &Peer> + Clone {
        self.0.values().filter(move |peer| peer.given == Some(role))
    }
}
