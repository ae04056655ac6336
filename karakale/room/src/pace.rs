//! Holds snapshots back from a client that has not acknowledged the last ones.
//!
//! Such a client is sent whole snapshots and not differences. At the full rate those would overflow
//! its backlog, or choke the line that its acknowledgement is waiting on.

use std::collections::VecDeque;

/// With so many bytes unacknowledged, snapshots wait.
const WINDOW: usize = 16 << 10;
/// For each that waits, so many bytes are taken for lost: 2 KB a second.
const WRITE_OFF: usize = 66;
/// The most snapshots that are counted. Those too small to fill the window are harmless.
const CAPACITY: usize = 128;

pub struct Pace {
    /// The number and the bytes of each, oldest first.
    unacknowledged: VecDeque<(u32, usize)>,
}

impl Pace {
    pub fn new() -> Self {
        Self { unacknowledged: VecDeque::with_capacity(CAPACITY) }
    }

    /// Whether the snapshot that is due may go. `seen` is the newest that the client has.
    pub fn allows_snapshot(&mut self, seen: Option<u32>) -> bool {
        self.unacknowledged.retain(|&(number, bytes)| Some(number) > seen && bytes > 0);
        let is_full = self.unacknowledged.iter().map(|(_, bytes)| bytes).sum::<usize>() >= WINDOW;
        if is_full && let Some((_, bytes)) = self.unacknowledged.front_mut() {
            *bytes = bytes.saturating_sub(WRITE_OFF);
        }
        !is_full
    }

    pub fn note_sent(&mut self, number: u32, bytes: usize) {
        if self.unacknowledged.len() == CAPACITY {
            self.unacknowledged.pop_front();
        }
        self.unacknowledged.push_back((number, bytes));
    }
}
