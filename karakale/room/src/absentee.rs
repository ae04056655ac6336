//! Those whose place is kept for them.

use std::time::Duration;

use arrayvec::ArrayVec;
use karakale_net::{MAX_SPECTATORS, Name, REJOIN_SECONDS, Token};
use karakale_rules::Absence;
use karakale_sim::MAX_PLAYERS;

/// Each keeps a seat or a spectator's place, so there cannot be more.
pub(crate) type Absentees = ArrayVec<Absentee, { MAX_PLAYERS + MAX_SPECTATORS }>;

/// Somebody who dropped.
pub(crate) struct Absentee {
    pub token: Token,
    pub name: Name,
    pub seniority: u64,
    pub is_spectator: bool,
    /// `None` for one who has never had a seat.
    pub absence: Option<Absence>,
    pub since: Duration,
}

impl Absentee {
    pub fn is_awaited(&self, now: Duration) -> bool {
        now.saturating_sub(self.since) < Duration::from_secs(REJOIN_SECONDS)
    }
}
