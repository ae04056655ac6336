//! When a recording began, for its file's name.

use std::fmt::{self, Display};

use jiff::Timestamp;

/// Seconds since 1970. Shown in UTC, as `2026-12-29-213455`, so that names sort by age.
#[derive(Clone, Copy, Debug)]
pub struct Date(pub u64);

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time =
            i64::try_from(self.0).ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
        time.unwrap_or(Timestamp::MAX).strftime("%Y-%m-%d-%H%M%S").fmt(f)
    }
}
