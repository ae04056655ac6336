//! Latency for the bench's players, since loopback has none.

use std::collections::VecDeque;
use std::time::Duration;

/// Holds each message back for a fixed time.
pub struct DelayLine {
    delay: Duration,
    /// Each with the time at which it is due, oldest first.
    waiting: VecDeque<(Duration, Vec<u8>)>,
}

impl DelayLine {
    pub fn new(delay: Duration) -> Self {
        Self { delay, waiting: VecDeque::new() }
    }

    pub fn push(&mut self, message: &[u8], now: Duration) {
        self.waiting.push_back((now + self.delay, message.to_vec()));
    }

    pub fn pop_due(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.waiting.pop_front_if(|(due, _)| *due <= now).map(|(_, message)| message)
    }
}
