//! Paces the chunks of the content to a client that lacks it.

use std::ops::Range;

use karakale_sim::TICKS_PER_SECOND;

/// The most chunks that are unacknowledged, and that are sent in one tick.
const WINDOW: u32 = 32;
const PER_TICK: u32 = 8;
/// With no headway for this many ticks, the window is sent again.
const PATIENCE: u32 = TICKS_PER_SECOND;
/// The longest that a transfer may take, in ticks.
const TIME_LIMIT: u32 = 120 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Transfer {
    /// The client has all chunks before this one. `None` until it asks.
    have: Option<u32>,
    next: u32,
    stalled: u32,
    ticks: u32,
}

impl Transfer {
    pub fn acknowledge(&mut self, have: u32) {
        if Some(have) > self.have {
            (self.have, self.next, self.stalled) = (Some(have), self.next.max(have), 0);
        }
    }

    /// The chunks to send in this tick, which may run past the last. `None` once time is up.
    pub fn tick(&mut self) -> Option<Range<u32>> {
        self.ticks += 1;
        if self.ticks > TIME_LIMIT {
            return None;
        }
        let Some(have) = self.have else { return Some(0..0) };
        self.stalled += 1;
        if self.stalled > PATIENCE {
            (self.next, self.stalled) = (have, 0);
        }
        let end = self.next.saturating_add(PER_TICK).min(have.saturating_add(WINDOW));
        Some(std::mem::replace(&mut self.next, end)..end)
    }
}
