//! Content that never changes, for the tests of any crate: the config, levels and hit masks of the
//! first release, as a replay carries them. So a new campaign, or new figures, fail no test that is
//! about something else.

use karakale_content::{Files, Pack};

pub fn frozen_files() -> Files {
    let (hash, pack) = include_bytes!("content.pack").split_first_chunk().unwrap();
    Pack::unpack(pack, u64::from_le_bytes(*hash)).unwrap()
}
