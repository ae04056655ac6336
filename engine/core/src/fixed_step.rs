//! Turns uneven frame times into whole simulation ticks.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Counts the ticks that are due. It keeps time in integers, so it never drifts.
#[derive(Clone, Debug)]
pub struct FixedStep {
    ticks_per_second: u32,
    /// Billionths of a tick.
    owed: u128,
}

impl FixedStep {
    /// Time beyond this in one frame is dropped: after a stall the game resumes, and does not race.
    pub const LONGEST_FRAME: Duration = Duration::from_millis(250);

    pub fn new(ticks_per_second: u32) -> Self {
        Self { ticks_per_second, owed: 0 }
    }

    /// Lets `elapsed` pass and returns how many ticks to run.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let elapsed = elapsed.min(Self::LONGEST_FRAME);
        self.owed += elapsed.as_nanos() * u128::from(self.ticks_per_second);
        let due = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        due as u32
    }

    /// How far the present lies between the last two ticks, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        self.owed as f32 / NANOS_PER_SECOND as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_at_any_frame_rate() {
        for frame_micros in [500, 4_000, 20_000, 200_000] {
            let mut step = FixedStep::new(60);
            let frame = Duration::from_micros(frame_micros);
            let ticks: u32 = (0..60_000_000 / frame_micros).map(|_| step.advance(frame)).sum();
            assert_eq!(ticks, 3600);
        }
    }

    #[test]
    fn alpha_is_the_share_of_a_tick_left_over() {
        let mut step = FixedStep::new(50);
        assert_eq!(step.advance(Duration::from_millis(25)), 1);
        assert_eq!(step.alpha(), 0.25);
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        assert_eq!(FixedStep::new(60).advance(Duration::from_secs(3600)), 15);
    }
}
