//! How often somebody may do a thing.

use std::ops::Add;
use std::time::Duration;

/// A token bucket: a first few at any pace, and then one for each interval. `Time` is an
/// [`Instant`](std::time::Instant), or a [`Duration`] since some start.
#[derive(Clone, Copy, Debug)]
pub struct RateLimit<Time> {
    burst: u32,
    /// The time that one token takes to come back.
    interval: Duration,
    /// When all tokens will be back. `None` until one is taken.
    full_at: Option<Time>,
}

impl<Time: Copy + Ord + Add<Duration, Output = Time>> RateLimit<Time> {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, full_at: None }
    }

    pub fn is_full(&self, now: Time) -> bool {
        self.full_at <= Some(now)
    }

    pub fn is_empty(&self, now: Time) -> bool {
        self.full_after_taking(now) > now + self.interval * self.burst
    }

    /// Returns whether there was a token to take.
    pub fn take(&mut self, now: Time) -> bool {
        let is_allowed = !self.is_empty(now);
        if is_allowed {
            self.full_at = Some(self.full_after_taking(now));
        }
        is_allowed
    }

    fn full_after_taking(&self, now: Time) -> Time {
        self.full_at.map_or(now, |full_at| full_at.max(now)) + self.interval
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_refills_at_its_rate_and_no_further_than_its_burst() {
        let mut limit = RateLimit::new(5, Duration::from_secs(2));
        let taken = [0, 1, 4, 1000]
            .map(|seconds| (0..99).filter(|_| limit.take(Duration::from_secs(seconds))).count());
        assert_eq!(taken, [5, 0, 2, 5]);
    }
}
