//! What the `rooms` counter is owed. No I/O and no clock.

use std::time::{Duration, Instant};

use crate::lobby::Census;

/// A player who was allocated a room has this long to open it.
const GRACE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Ledger {
    /// Ended rooms that the counter has been told of.
    reported: u64,
    /// A change failed, and may or may not have been made.
    in_doubt: bool,
    /// The least by which the counter has been out, and since when.
    drift: Option<(i64, Instant)>,
    /// Since when a server that has been used has had no room and no allocation.
    idle_since: Option<Instant>,
    used: bool,
}

impl Ledger {
    /// The change for rooms that have ended. While in doubt, the counter must be read first.
    pub fn due(&self, rooms: Census) -> Option<i64> {
        let owed = self.owed(rooms);
        (owed > 0 && !self.in_doubt).then_some(-owed)
    }

    fn owed(&self, rooms: Census) -> i64 {
        (rooms.ended - self.reported) as i64
    }

    pub fn note_paid(&mut self, rooms: Census) {
        self.reported = rooms.ended;
    }

    pub fn note_failure(&mut self) {
        self.in_doubt = true;
    }

    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt
    }

    /// Takes a reading of the counter. Gives a correction if it has been out for too long: too
    /// high for an allocation that nobody came for, or too low for a room that was not allocated.
    pub fn audit(&mut self, count: i64, rooms: Census, now: Instant) -> Option<i64> {
        let surplus = count - rooms.open as i64;
        if std::mem::take(&mut self.in_doubt) {
            self.reported = rooms.ended - self.owed(rooms).min(surplus.max(0)) as u64;
        }
        let busy = count > 0 || rooms.open > 0;
        self.used |= busy;
        self.idle_since = (self.used && !busy).then(|| self.idle_since.unwrap_or(now));

        let out = surplus.saturating_sub(self.owed(rooms));
        self.drift = match self.drift {
            Some((least, since)) if least.signum() == out.signum() => {
                Some((out.signum() * least.saturating_abs().min(out.saturating_abs()), since))
            }
            _ => (out != 0).then_some((out, now)),
        };
        self.drift.take_if(|(_, since)| now - *since >= GRACE).map(|(least, _)| -least)
    }

    /// Agones never removes an allocated server, so one that has emptied must say so.
    pub fn has_emptied(&self, now: Instant) -> bool {
        self.idle_since.is_some_and(|since| now - since >= GRACE)
    }

    /// For a room that may be gone before the counter is next read.
    pub fn note_use(&mut self) {
        self.used = true;
    }

    pub fn note_ready(&mut self) {
        (self.used, self.idle_since) = (false, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rooms(open: u64, ended: u64) -> Census {
        Census { open, ended }
    }

    #[test]
    fn a_change_in_doubt_is_made_again_only_if_the_counter_shows_that_it_was_lost() {
        for (count, again) in [(3, Some(-2)), (1, None), (0, None)] {
            let mut ledger = Ledger::default();
            assert_eq!(ledger.due(rooms(1, 2)), Some(-2));
            ledger.note_failure();
            assert_eq!(ledger.due(rooms(1, 2)), None);
            ledger.audit(count, rooms(1, 2), Instant::now());
            assert_eq!(ledger.due(rooms(1, 2)), again);
        }
    }

    #[test]
    fn only_what_has_been_out_for_the_whole_grace_is_corrected() {
        let start = Instant::now();
        let corrections = |counts: [i64; 3]| {
            let mut ledger = Ledger::default();
            [0, 1, 2].map(|at| ledger.audit(counts[at], rooms(5, 0), start + GRACE / 2 * at as u32))
        };
        assert_eq!(corrections([8, 6, 9]), [None, None, Some(-1)]);
        assert_eq!(corrections([3, 3, 2]), [None, None, Some(2)]);
        assert_eq!(corrections([8, 5, 9]), [None; 3]);
        assert_eq!(corrections([8, 4, 9]), [None; 3]);
    }

    #[test]
    fn a_server_has_emptied_once_after_each_use() {
        let (mut ledger, start) = (Ledger::default(), Instant::now());
        let mut emptied = |count, minute: u32| {
            let now = start + GRACE * minute;
            ledger.audit(count, rooms(0, 0), now);
            let emptied = ledger.has_emptied(now);
            if emptied {
                ledger.note_ready();
            }
            emptied
        };
        let counts = [0, 0, 1, 0, 0, 0, 0];
        let seen: Vec<_> = (0..).zip(counts).map(|(at, count)| emptied(count, at)).collect();
        assert_eq!(seen, [false, false, false, false, true, false, false]);
    }
}
