//! karakale's replays: a [`Recorder`] turns play into bytes, and a [`Playback`] turns a [`Replay`]
//! back into play. Neither knows of files or clocks. `docs/stored-formats.md` describes the format.

mod about;
mod container;
mod cursor;
mod date;
mod demo;
mod error;
mod mark;
mod playback;
mod recorder;
mod replay;
mod room;
mod verify;

pub use about::{About, Kind, Summary};
pub use cursor::Step;
pub use date::Date;
pub use error::ReplayError;
pub use mark::{Mark, MarkKind};
pub use playback::Playback;
pub use recorder::Recorder;
pub use replay::Replay;
pub use room::MatchContext;
pub use verify::{Verdict, verify};

use karakale_sim::TICKS_PER_SECOND;

/// It changes with the layout of chunks or records, and not with the rules or with new fields.
pub const FORMAT_VERSION: u16 = 2;
pub const EXTENSION: &str = "replay";

/// The most ticks from one keyframe to the next, and so the most that a seek simulates.
pub const KEYFRAME_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// The most ticks in a chunk, and so the most that are lost with a recorder that dies.
pub const CHUNK_TICKS: u32 = TICKS_PER_SECOND;

/// A file past any of these is refused. A recorder [is full](Recorder::is_full) at half.
pub const MAX_FILE_BYTES: usize = 64 << 20;
pub const MAX_RECORD_BYTES: usize = 128 << 20;
pub const MAX_TICKS: u32 = 12 * 3600 * TICKS_PER_SECOND;
