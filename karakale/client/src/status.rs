//! What a client tells the game.

use karakale_net::{News, PackError, Reason};
use tilecast_core::Angle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Waiting to be let in.
    Greeting,
    /// The server's content, in bytes.
    Downloading {
        got: usize,
        total: usize,
    },
    Playing,
    /// For good: another connection would end in the same way.
    Ended(Failure),
}

/// Each reads as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(Reason),
    #[error(
        "The server sent something that this game cannot use. It may be broken, or no karakale server."
    )]
    Broken,
    #[error("The server's content cannot be fetched: {0}.")]
    Pack(PackError),
    /// With the first of its errors.
    #[error("The server's content cannot be played. {0}")]
    Content(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each line of chat")]
pub enum Happening {
    LevelStarted,
    /// This player has begun a life, and should be turned this way.
    Spawned {
        facing: Angle,
    },
    News(News),
}
