//! Paces the chunks of the content to a client that lacks it.

use std::ops::Range;

use karakale_net::CHUNK_BYTES;
use karakale_sim::TICKS_PER_SECOND;

/// The most chunks that are unacknowledged, and that are sent in one tick.
const WINDOW: u32 = 32;
const PER_TICK: u32 = 8;
/// With no headway for this many ticks, the first chunk that is missing is sent again. Sending the
/// whole window again would choke a line that is only slow.
const RESEND_TICKS: u32 = TICKS_PER_SECOND / 2;
/// With no headway for this many ticks, the transfer is given up.
const STALL_TICKS: u32 = 30 * TICKS_PER_SECOND;

pub struct Transfer {
    chunks: u32,
    /// The client has all chunks before this one. `None` until it asks.
    have: Option<u32>,
    next: u32,
    /// Ticks since the last headway.
    stalled: u32,
}

impl Transfer {
    pub fn new(pack_bytes: usize) -> Self {
        Self { chunks: pack_bytes.div_ceil(CHUNK_BYTES) as u32, have: None, next: 0, stalled: 0 }
    }

    /// The first may be above 0, from a client that goes on where an earlier connection ended.
    pub fn acknowledge(&mut self, have: u32) {
        let have = have.min(self.chunks);
        if Some(have) > self.have {
            (self.have, self.next, self.stalled) = (Some(have), self.next.max(have), 0);
        }
    }

    /// The chunks to send in this tick, which may run past the last. `None` once it has stalled.
    pub fn tick(&mut self) -> Option<Range<u32>> {
        self.stalled += 1;
        if self.stalled > STALL_TICKS {
            return None;
        }
        let Some(have) = self.have else { return Some(0..0) };
        if self.stalled.is_multiple_of(RESEND_TICKS) {
            return Some(have..have + 1);
        }
        let end = (self.next + PER_TICK).min(have + WINDOW);
        Some(std::mem::replace(&mut self.next, end)..end)
    }
}
