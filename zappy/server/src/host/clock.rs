//! From real time to time units.

use zappy_protocol::recording::{Micros, SECOND};

use crate::Units;

/// Counts in millionths of a unit, so that nothing is lost to rounding and the game cannot drift.
pub(super) struct Clock {
    time: Micros,
    micro_units: u64,
    frequency: u32,
    pub paused: bool,
}

impl Clock {
    pub fn new(frequency: u32, paused: bool) -> Self {
        Self { time: 0, micro_units: 0, frequency, paused }
    }

    pub fn set_time(&mut self, time: Micros) {
        let elapsed = time.saturating_sub(self.time);
        self.time += elapsed;
        if !self.paused {
            self.micro_units += elapsed * u64::from(self.frequency);
        }
    }

    pub fn units(&self) -> Units {
        self.micro_units / SECOND
    }

    pub fn skip(&mut self, units: Units) {
        self.micro_units += units * SECOND;
    }

    /// When `units` is reached at the present pace, if ever.
    pub fn time_of(&self, units: Units) -> Option<Micros> {
        let left = (units * SECOND).saturating_sub(self.micro_units);
        (left == 0 || !self.paused).then(|| self.time + left.div_ceil(self.frequency.into()))
    }

    pub fn frequency(&self) -> u32 {
        self.frequency
    }

    pub fn set_frequency(&mut self, frequency: u32) {
        self.frequency = frequency;
    }
}
