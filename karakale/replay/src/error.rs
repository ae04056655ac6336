//! Why a replay cannot be played.

use karakale_content::PackError;
use karakale_sim::TICKS_PER_SECOND;
use karakale_stored::{StateError, Unreadable};

use crate::{FORMAT_VERSION, MAX_FILE_BYTES, MAX_RECORD_BYTES, MAX_TICKS};

/// Each reads as the end of a sentence that begins with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not a karakale replay")]
    NotAReplay,
    #[error("it is in replay format {0}, and this program reads up to {FORMAT_VERSION}")]
    Version(u16),
    #[error("it is damaged: the chunk at byte {0} fails its checksum")]
    Checksum(usize),
    #[error("it is damaged: {0}")]
    Malformed(&'static str),
    #[error("it ends before any play was recorded")]
    Empty,
    #[error(
        "it is too large: the limits are {} MiB, {} MiB unpacked, and {} hours",
        MAX_FILE_BYTES >> 20,
        MAX_RECORD_BYTES >> 20,
        MAX_TICKS / TICKS_PER_SECOND / 3600
    )]
    TooLarge,
    #[error("its content cannot be unpacked: {0}")]
    Pack(#[from] PackError),
    /// With the first of its errors.
    #[error("its content cannot be played: {0}")]
    Content(String),
    #[error("its keyframe at tick {tick} cannot be used: {cause}")]
    Keyframe { tick: u32, cause: StateError },
    #[error("its snapshot at tick {0} does not fit its content")]
    Snapshot(u32),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}
