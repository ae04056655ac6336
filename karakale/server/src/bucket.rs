use std::time::{Duration, Instant};

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    full_at: Instant,
    /// The time that one token takes to come back.
    refill: Duration,
    size: u32,
}

impl Bucket {
    pub fn new(size: u32, refill: Duration, now: Instant) -> Self {
        Self { full_at: now, refill, size }
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at <= now
    }

    pub fn is_empty(&self, now: Instant) -> bool {
        self.full_at.saturating_duration_since(now) + self.refill > self.refill * self.size
    }

    /// Whether there was a token to take.
    pub fn take(&mut self, now: Instant) -> bool {
        let available = !self.is_empty(now);
        if available {
            self.full_at = self.full_at.max(now) + self.refill;
        }
        available
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_refills_at_its_rate_and_no_further_than_its_size() {
        let start = Instant::now();
        let mut bucket = Bucket::new(5, Duration::from_secs(2), start);
        let taken = [0, 1, 4, 1000].map(|seconds| {
            (0..99).filter(|_| bucket.take(start + Duration::from_secs(seconds))).count()
        });
        assert_eq!(taken, [5, 0, 2, 5]);
    }
}
