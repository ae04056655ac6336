//! Why a room ends a connection.

/// Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error(
        "The server speaks protocol {server} and this game speaks {client}. {} needs an update.",
        if server > client { "This game" } else { "The server" }
    )]
    Version { server: u16, client: u16 },
    #[error("The room is full.")]
    Full,
    #[error("The host removed you from the room.")]
    Kicked,
    /// Its token came in on another connection.
    #[error("You joined this room again from somewhere else.")]
    Replaced,
    #[error("The server could not read what this game sent.")]
    Malformed,
    #[error("Your connection could not keep up with the server.")]
    TooSlow,
}

impl Reason {
    /// One word, for logs and metrics.
    pub fn name(self) -> &'static str {
        match self {
            Self::Version { .. } => "version",
            Self::Full => "full",
            Self::Kicked => "kicked",
            Self::Replaced => "replaced",
            Self::Malformed => "malformed",
            Self::TooSlow => "slow",
        }
    }
}
