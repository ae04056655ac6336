//! Chooses the moment of the room's clock at which the others are shown: as late as it must be for
//! the next snapshot to be nearly always there, and no later.

use std::collections::VecDeque;

use karakale_net::sequence::{MOMENTS_PER_SNAPSHOT, MOMENTS_PER_TICK};

const TICK: i64 = MOMENTS_PER_TICK as i64;
/// Arrivals that are remembered: about four seconds.
const WINDOW: usize = 128;
/// How many of those may be too late, so that one stall does not slow the four seconds after it.
const OUTLIERS: usize = 2;
/// The delay is measured from the quickest of this many arrivals.
const RECENT: usize = 16;
const MAX_DELAY: i64 = 12 * TICK;
const MARGIN: i64 = TICK / 2;
/// A view that is further than this from where it should be jumps there.
const JUMP: i64 = 30 * TICK;
/// In a tick, a view makes up about this fraction of its error, but runs at no less than three
/// quarters of its speed and no more than twice.
const EASING: i64 = 12;
const ADJUSTMENT: (i64, i64) = (-TICK / 4, TICK);

pub struct Playout {
    /// The client's own clock, in moments.
    local: i64,
    /// For each arrival, how far ahead of `local` the snapshots before it reached.
    leads: VecDeque<i64>,
    /// Where the view should be, from `local`.
    offset: i64,
    newest: Option<i64>,
    view: i64,
}

impl Playout {
    pub fn new() -> Self {
        Self { local: 0, leads: VecDeque::with_capacity(WINDOW), offset: 0, newest: None, view: 0 }
    }

    pub fn reset(&mut self) {
        self.leads.clear();
        self.newest = None;
    }

    pub fn view(&self) -> u64 {
        self.view.max(0) as u64
    }

    /// How far the snapshots reach beyond the view, in ticks.
    pub fn ticks_in_hand(&self) -> f32 {
        self.newest.map_or(0, |newest| newest - self.view) as f32 / TICK as f32
    }

    /// A snapshot has come that is newer than any before.
    pub fn arrive(&mut self, number: u32) {
        let moment = i64::from(number) * MOMENTS_PER_SNAPSHOT as i64;
        let before = self.newest.replace(moment);
        if self.leads.len() == WINDOW {
            self.leads.pop_front();
        }
        self.leads.push_back(before.unwrap_or(moment - MOMENTS_PER_SNAPSHOT as i64) - self.local);

        let mut worst = [i64::MAX; OUTLIERS + 1];
        for &lead in &self.leads {
            if lead < worst[OUTLIERS] {
                worst[OUTLIERS] = lead;
                worst.sort_unstable();
            }
        }
        let safe = worst[if self.leads.len() > RECENT { OUTLIERS } else { 0 }];
        let quickest =
            self.leads.iter().rev().take(RECENT).fold(safe, |best, lead| best.max(*lead));
        self.offset = safe.max(quickest - MAX_DELAY) - MARGIN;
        if before.is_none() {
            self.view = self.local + self.offset;
        }
    }

    /// Never past the newest snapshot: nothing is made up.
    pub fn advance(&mut self) {
        self.local += TICK;
        let Some(newest) = self.newest else { return };
        let error = self.local + self.offset - (self.view + TICK);
        let eased = (error / EASING + error.signum()).clamp(ADJUSTMENT.0, ADJUSTMENT.1);
        self.view = (self.view + TICK + if error.abs() > JUMP { error } else { eased }).min(newest);
    }
}
