//! The server's time as far as it can be told from outside, and the limits on our own.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::verdict::{Outcome, skip};

/// What a move takes at a frequency of 1.
const SLOWEST_MOVE: Duration = Duration::from_secs(7);

pub struct Clock {
    pub patience: Duration,
    /// The frequency that the server had, by its own word.
    pub original: Cell<Option<i64>>,
    frequency: Cell<Option<f64>>,
    /// When the frequency last changed, and the time units until then.
    changed: Cell<(Instant, f64)>,
    began: Cell<Instant>,
    deadline: Cell<Instant>,
    interrupted: Arc<AtomicBool>,
}

impl Clock {
    pub fn new(patience: Duration, limit: Duration, interrupted: Arc<AtomicBool>) -> Self {
        Self {
            patience,
            original: Cell::new(None),
            frequency: Cell::new(None),
            changed: Cell::new((Instant::now(), 0.0)),
            began: Cell::new(Instant::now()),
            deadline: Cell::new(Instant::now() + limit),
            interrupted,
        }
    }

    pub fn frequency(&self) -> Option<f64> {
        self.frequency.get()
    }

    /// Whether the frequency is our own estimate, since no viewer was told it.
    pub fn is_measured(&self) -> bool {
        self.original.get().is_none()
    }

    pub fn set_frequency(&self, frequency: f64) {
        self.changed.set((Instant::now(), self.now()));
        self.frequency.set(Some(frequency));
    }

    /// The server has started again, at its own frequency.
    pub fn restart(&self) {
        self.began.set(Instant::now());
        if let Some(original) = self.original.get() {
            self.set_frequency(original as f64);
        }
    }

    /// In time units.
    pub fn now(&self) -> f64 {
        let (when, units) = self.changed.get();
        units + self.units(when.elapsed())
    }

    pub fn units(&self, time: Duration) -> f64 {
        time.as_secs_f64() * self.frequency().unwrap_or(1.0)
    }

    pub fn duration(&self, units: u32) -> Duration {
        Duration::from_secs_f64(f64::from(units) / self.frequency().unwrap_or(1.0))
    }

    /// How long to wait for a line that is due in `units`. It leaves room for a server that has
    /// agreed to a new frequency and kept the old one, which is then told as a wrong cost.
    pub fn wait_for(&self, units: u32) -> Outcome<Duration> {
        self.afford(units)?;
        Ok(self.duration(units).max(self.original_duration(units).min(SLOWEST_MOVE))
            + self.patience)
    }

    fn original_duration(&self, units: u32) -> Duration {
        Duration::from_secs(units.into()) / self.original.get().unwrap_or(1) as u32
    }

    /// Whether, at its own frequency, the server would have spent about `units` with us or less.
    pub fn is_within_first(&self, units: u32) -> bool {
        self.began.get().elapsed() < self.original_duration(units + 1)
    }

    /// Stops the check if there is no time left for `units`.
    pub fn afford(&self, units: u32) -> Outcome<()> {
        let left = self.deadline.get().saturating_duration_since(Instant::now());
        if self.is_interrupted() {
            skip("interrupted")
        } else if left.is_zero() {
            skip("out of time; raise --time-limit, or choose checks with --only")
        } else if self.duration(units) > left {
            skip("too long for the time left; raise --time-limit, or start the server with -f 100")
        } else {
            Ok(())
        }
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Allows one more wait, to tidy up.
    pub fn grant_overtime(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
        self.deadline.set(Instant::now() + self.patience);
    }
}
