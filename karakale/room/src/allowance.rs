//! How often somebody may do a thing.

use std::time::Duration;

/// A first few at any pace, and then one for each interval.
pub struct Allowance {
    burst: u32,
    interval: Duration,
    /// When it will be whole again.
    rested: Duration,
}

impl Allowance {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, rested: Duration::ZERO }
    }

    /// Returns `false` if there is nothing left to spend.
    pub fn spend(&mut self, now: Duration) -> bool {
        let rested = self.rested.max(now) + self.interval;
        let is_allowed = rested <= now + self.interval * self.burst;
        if is_allowed {
            self.rested = rested;
        }
        is_allowed
    }
}
