//! The date, for saves, replays and seeds.

use std::time::Duration;

use tilecast_platform::SystemTime;

pub(crate) fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
