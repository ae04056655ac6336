//! The replay player's controls, and what the list of replays shows.

mod icons;
mod timeline;
mod transport;

use karakale_replay::Summary;

pub use self::transport::{ReplayButton, Showing, Transport, TransportOrder};

/// The game's own recordings are removed once there are this many newer ones.
pub const KEPT_RECORDINGS: usize = 40;

#[derive(Default)]
pub struct ReplayList {
    /// The newest first.
    pub files: Vec<ReplayFile>,
    pub page: usize,
    /// The one whose page is open.
    pub chosen: usize,
    /// In seconds since 1970, as of when the list was made.
    pub now: u64,
}

pub struct ReplayFile {
    /// In the store.
    pub name: String,
    /// Where the player would find it.
    pub path: String,
    pub bytes: u64,
    /// It is never removed to make room.
    pub is_kept: bool,
    /// Or why it cannot be played.
    pub summary: Result<Summary, String>,
}
