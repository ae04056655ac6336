//! The goals that a bot has got stuck on, and leaves alone for a while.

use arrayvec::ArrayVec;
use karakale_sim::TICKS_PER_SECOND;

use crate::goal::Purpose;

/// How long it leaves alone a goal that it got stuck on. This doubles with each further failure.
const BLACKLIST_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The most goals on the blacklist. It then forgets the oldest.
const MAX_BLACKLISTED: usize = 16;

struct Failure {
    purpose: Purpose,
    /// The level's tick at which it failed, and how many ticks it then waits.
    at: u32,
    wait: u32,
}

#[derive(Default)]
pub(crate) struct Blacklist(ArrayVec<Failure, MAX_BLACKLISTED>);

impl Blacklist {
    pub fn add(&mut self, purpose: Purpose, now: u32) {
        let earlier = self.0.iter().position(|failure| failure.purpose == purpose);
        let wait =
            earlier.map_or(BLACKLIST_TICKS, |index| self.0.remove(index).wait.saturating_mul(2));
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(Failure { purpose, at: now, wait });
    }

    pub fn contains(&self, purpose: Purpose, now: u32) -> bool {
        self.0.iter().any(|failure| failure.purpose == purpose && now - failure.at < failure.wait)
    }
}
