//! The replay player's controls, and what the list of replays shows.

mod icons;
mod timeline;
mod transport;

use karakale_replay::Summary;

pub use self::transport::{Showing, Transport, TransportOrder};

/// The game's own recordings are removed once there are this many newer ones.
pub const KEPT_RECORDINGS: usize = 40;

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
