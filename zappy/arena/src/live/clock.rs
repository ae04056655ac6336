//! How the server's time follows from the wall's.

use std::time::{Duration, Instant};

use zappy_protocol::recording::{Micros, SECOND};
use zappy_protocol::rules::DEFAULT_FREQUENCY;
use zappy_server::Units;

/// The longest that the clock holds at a stretch, and the furthest that it falls behind the wall.
const LONGEST_HOLD: Duration = Duration::from_secs(2);

// A process that falls asleep sends no signal, so it is looked at again after a while.
const SHORTEST_GLANCE: Duration = Duration::from_micros(300);
pub const LONGEST_GLANCE: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// To the next thing that is due.
    Jump,
    /// Not at all, while a program thinks.
    Hold,
    /// At the usual frequency, while a program waits for a timeout that cannot be cut short.
    Usual,
    /// At the game's frequency.
    Real,
}

/// Its times are the server's, in which a time unit lasts 1/f seconds.
pub struct Clock {
    time: Micros,
    frequency: u32,
    is_real: bool,
    pace: Pace,
    began: Instant,
    /// When `time` was last brought up to date.
    updated: Instant,
    /// When the clock last did anything other than hold.
    released: Instant,
    hurried: Micros,
}

impl Clock {
    pub fn start(frequency: u32, is_real: bool) -> Self {
        let (now, pace) = (Instant::now(), if is_real { Pace::Real } else { Pace::Hold });
        Self {
            time: 0,
            frequency,
            is_real,
            pace,
            began: now,
            updated: now,
            released: now,
            hurried: 0,
        }
    }

    pub fn time(&self) -> Micros {
        self.time
    }

    pub fn time_of(&self, units: Units) -> Micros {
        units.saturating_mul(SECOND).div_ceil(self.frequency.into())
    }

    /// What a program's own seconds are worth. No more than the usual frequency is assumed, so
    /// that a higher `-f` does not change the game.
    pub fn scale(&self, time: Duration) -> Micros {
        let usual = self.frequency.min(DEFAULT_FREQUENCY);
        let scaled = time.as_micros() * u128::from(usual) / u128::from(self.frequency);
        scaled.try_into().unwrap_or(Micros::MAX)
    }

    /// The time units that passed although a program was still thinking.
    pub fn hurried_units(&self) -> Units {
        self.hurried * u64::from(self.frequency) / SECOND
    }

    /// Moves on, no further than `next` in virtual time. Gives how long to wait for the programs.
    pub fn advance(&mut self, pace: Pace, next: Micros) -> Duration {
        self.advance_at(Instant::now(), pace, next)
    }

    fn advance_at(&mut self, now: Instant, pace: Pace, next: Micros) -> Duration {
        if self.is_real {
            self.time = (now - self.began).as_micros() as Micros;
            return Duration::from_micros(next.saturating_sub(self.time));
        }
        let (elapsed, before) = (now - self.updated, self.time);
        let is_overdue = now - self.released > LONGEST_HOLD;
        let wanted = match pace {
            Pace::Jump => next,
            Pace::Usual if self.pace == Pace::Usual => before + self.scale(elapsed),
            Pace::Hold if is_overdue => before + elapsed.as_micros() as Micros,
            _ => before,
        };
        let wall = self.scale((now - self.began).saturating_sub(LONGEST_HOLD));
        self.time = wanted.max(wall).min(next).max(before);
        if pace == Pace::Hold {
            self.hurried += self.time - before;
        } else {
            self.released = now;
        }
        self.pace = pace;
        self.updated = now;
        if self.time >= next {
            return Duration::ZERO;
        }
        // The longer a program has thought, the less a late look costs.
        ((now - self.released) / 2).clamp(SHORTEST_GLANCE, LONGEST_GLANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time units after each of these paces, which are given with their milliseconds.
    fn units<const N: usize>(frequency: u32, steps: [(u64, Pace); N]) -> [Units; N] {
        let mut clock = Clock::start(frequency, false);
        steps.map(|(milliseconds, pace)| {
            let next = clock.time + clock.time_of(1000);
            clock.advance_at(clock.began + Duration::from_millis(milliseconds), pace, next);
            clock.time * u64::from(frequency) / SECOND
        })
    }

    #[test]
    fn a_hold_is_bounded_and_the_clock_then_runs_in_real_time() {
        let steps = [(0, Pace::Jump), (2000, Pace::Hold), (2500, Pace::Hold), (2501, Pace::Jump)];
        assert_eq!(units(100, steps), [1000, 1000, 1050, 2050]);
    }

    #[test]
    fn many_short_holds_never_leave_it_far_behind_the_wall() {
        let steps = [(1900, Pace::Hold), (1900, Pace::Usual), (3800, Pace::Hold)];
        assert_eq!(units(100, steps), [0, 0, 180]);
    }

    #[test]
    fn a_timeout_costs_the_same_at_any_high_frequency() {
        let steps = [(0, Pace::Usual), (500, Pace::Usual)];
        assert_eq!([units(100, steps), units(10_000, steps)], [[0, 50]; 2]);
    }
}
