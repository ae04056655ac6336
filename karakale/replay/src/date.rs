//! When a recording began, for its file's name.

use std::fmt::{self, Display};

const SECONDS_PER_DAY: u64 = 24 * 3600;
/// The end of the year 9999.
const LATEST: u64 = 253_402_300_799;

/// Seconds since 1970. Shown in UTC, as `2026-12-29-213455`, so that names sort by age.
#[derive(Clone, Copy, Debug)]
pub struct Date(pub u64);

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (days, time) = (self.0.min(LATEST) / SECONDS_PER_DAY, self.0 % SECONDS_PER_DAY);
        // Howard Hinnant's `civil_from_days`, in which years begin in March.
        let (era, day) = ((days + 719_468) / 146_097, (days + 719_468) % 146_097);
        let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
        let day = day - (365 * year + year / 4 - year / 100);
        let month = (5 * day + 2) / 153;
        let (day, month) = (day - (153 * month + 2) / 5 + 1, (month + 2) % 12 + 1);
        let year = era * 400 + year + u64::from(month <= 2);
        let (hour, minute, second) = (time / 3600, time / 60 % 60, time % 60);
        write!(f, "{year}-{month:02}-{day:02}-{hour:02}{minute:02}{second:02}")
    }
}
