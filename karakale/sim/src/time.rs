//! Ticks, which are the simulation's only clock.

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks, and at least one.
pub(crate) const fn ticks(seconds: f32) -> u16 {
    let rounded = (seconds * TICKS_PER_SECOND as f32 + 0.5) as u16;
    if rounded == 0 { 1 } else { rounded }
}

/// An action of known length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    pub elapsed: u16,
    pub length: u16,
}

impl Timer {
    pub fn new(seconds: f32) -> Self {
        Self { elapsed: 0, length: ticks(seconds) }
    }

    /// Counts a tick, and says whether the time is up.
    pub fn advance(&mut self) -> bool {
        self.elapsed = self.elapsed.saturating_add(1).min(self.length);
        self.is_done()
    }

    /// Leaves no more than `seconds` to run.
    pub fn shorten_to(&mut self, seconds: f32) {
        self.length = self.length.min(self.elapsed.saturating_add(ticks(seconds)));
    }

    pub fn ticks_left(self) -> u16 {
        self.length.saturating_sub(self.elapsed)
    }

    pub fn is_done(self) -> bool {
        self.elapsed >= self.length
    }

    /// From 0 to 1.
    pub fn progress(self) -> f32 {
        self.progress_at(0.0)
    }

    /// The progress `extra` ticks from now.
    pub fn progress_at(self, extra: f32) -> f32 {
        ((f32::from(self.elapsed) + extra) / f32::from(self.length.max(1))).min(1.0)
    }
}
