//! The jitter buffer. It chooses the moment of the room's clock at which the others are shown: as late
//! as it must be for the next snapshot to be nearly always there, and no later.

use std::collections::VecDeque;

use karakale_net::sequence::{MOMENTS_PER_SNAPSHOT, MOMENTS_PER_TICK};

const TICK: i64 = MOMENTS_PER_TICK as i64;
/// Arrivals that are remembered: about four seconds.
const WINDOW: usize = 128;
/// How many times in those the view may run dry, so that one stall does not slow what follows it.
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

struct Arrival {
    /// How far ahead of the client's clock the snapshots before it reached.
    lead: i64,
    /// It came in the same tick as the one before, and so ended no wait of its own.
    follows: bool,
}

pub struct JitterBuffer {
    /// The client's own clock, in moments.
    local: i64,
    arrivals: VecDeque<Arrival>,
    has_arrival_in_tick: bool,
    /// Where the view should be, from `local`.
    offset: i64,
    newest: Option<i64>,
    view: i64,
}

impl JitterBuffer {
    pub fn new() -> Self {
        Self {
            local: 0,
            arrivals: VecDeque::with_capacity(WINDOW),
            has_arrival_in_tick: false,
            offset: 0,
            newest: None,
            view: 0,
        }
    }

    pub fn reset(&mut self) {
        self.forget_arrivals();
        self.newest = None;
    }

    /// For when the client's clock has stood still, and their times mean nothing by it.
    pub fn forget_arrivals(&mut self) {
        self.arrivals.clear();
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
        let lead = before.unwrap_or(moment - MOMENTS_PER_SNAPSHOT as i64) - self.local;
        let follows = std::mem::replace(&mut self.has_arrival_in_tick, true);
        if self.arrivals.len() == WINDOW {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(Arrival { lead, follows });

        let recent = self.arrivals.iter().rev().take(RECENT);
        let quickest = recent.fold(lead, |best, arrival| best.max(arrival.lead));
        self.offset = self.safe_lead().clamp(quickest - MAX_DELAY, quickest) - MARGIN;
        if before.is_none() {
            self.view = self.local + self.offset;
        }
    }

    /// The least lead but for the outliers, of which a new connection is allowed none.
    fn safe_lead(&self) -> i64 {
        let mut worst = [i64::MAX; OUTLIERS + 1];
        for arrival in self.arrivals.iter().filter(|arrival| !arrival.follows) {
            if arrival.lead < worst[OUTLIERS] {
                worst[OUTLIERS] = arrival.lead;
                worst.sort_unstable();
            }
        }
        worst[if self.arrivals.len() > RECENT { OUTLIERS } else { 0 }]
    }

    /// Never past the newest snapshot: nothing is made up.
    pub fn advance(&mut self) {
        (self.local, self.has_arrival_in_tick) = (self.local + TICK, false);
        let Some(newest) = self.newest else { return };
        let error = self.local + self.offset - (self.view + TICK);
        let eased = (error / EASING + error.signum()).clamp(ADJUSTMENT.0, ADJUSTMENT.1);
        self.view = (self.view + TICK + if error.abs() > JUMP { error } else { eased }).min(newest);
    }
}
