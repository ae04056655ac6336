//! Counts what each address has open, and what it has tried lately.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use karakale_net::RateLimit;

use crate::dismissal::Dismissal;
use crate::lock::lock;
use crate::source::Source;

const MINUTE: Duration = Duration::from_secs(60);
/// Further addresses go uncounted until older ones are forgotten.
const MAX_REMEMBERED: usize = 1 << 16;

/// Limits how many of something are open at once, in all and for each source.
pub struct Quota {
    limit: u32,
    limit_per_source: u32,
    open: Arc<Mutex<Open>>,
}

#[derive(Default)]
struct Open {
    total: u32,
    by_source: HashMap<Source, u32>,
}

/// A share of a [`Quota`], which goes back when it is dropped.
pub struct Pass {
    source: Option<Source>,
    open: Arc<Mutex<Open>>,
}

impl Quota {
    pub fn new(limit: u32, limit_per_source: u32) -> Self {
        Self { limit, limit_per_source, open: Arc::default() }
    }

    /// With no source, as for a proxy, only the total counts.
    pub fn take(&self, source: Option<Source>) -> Result<Pass, Dismissal> {
        let mut open = lock(&self.open);
        if open.total >= self.limit {
            return Err(Dismissal::Busy);
        }
        if let Some(source) = source {
            let held = open.by_source.entry(source).or_default();
            if *held >= self.limit_per_source {
                return Err(Dismissal::Crowded);
            }
            *held += 1;
        }
        open.total += 1;
        Ok(Pass { source, open: Arc::clone(&self.open) })
    }

    pub fn in_use(&self) -> u32 {
        lock(&self.open).total
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut open = lock(&self.open);
        open.total -= 1;
        if let Some(source) = self.source
            && let Some(held) = open.by_source.get_mut(&source)
        {
            *held -= 1;
            if *held == 0 {
                open.by_source.remove(&source);
            }
        }
    }
}

/// Limits how often each source does something.
pub struct Throttle {
    per_minute: u32,
    limits: Mutex<HashMap<Source, RateLimit<Instant>>>,
}

impl Throttle {
    pub fn per_minute(per_minute: u32) -> Self {
        Self { per_minute, limits: Mutex::default() }
    }

    pub fn is_spent(&self, source: Source, now: Instant) -> bool {
        lock(&self.limits).get(&source).is_some_and(|limit| limit.is_empty(now))
    }

    /// Counts one more, and says whether it is within the limit.
    pub fn take(&self, source: Source, now: Instant) -> bool {
        let mut limits = lock(&self.limits);
        if limits.len() >= MAX_REMEMBERED && !limits.contains_key(&source) {
            return true;
        }
        let full = RateLimit::new(self.per_minute, MINUTE / self.per_minute.max(1));
        limits.entry(source).or_insert(full).take(now)
    }

    pub fn forget_the_quiet(&self, now: Instant) {
        lock(&self.limits).retain(|_, limit| !limit.is_full(now));
    }
}
