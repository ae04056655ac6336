//! How a room tells its connections apart.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const MAX_SPECTATORS: usize = 8;
/// Connections to one room: players, spectators and those who are still arriving.
pub const MAX_PEERS: usize = 24;
/// How long a dropped player's score, name and host role are kept for their [`Token`].
pub const REJOIN_SECONDS: u64 = 60;

/// One of a room's connections. Once it has ended, a later one may get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PeerId(u8);

impl PeerId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PEERS as u8).map(Self)
    }

    pub fn from_index(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    /// Below [`MAX_PEERS`].
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_PEERS
    }
}

/// The secret by which a player who comes back is known.
#[derive(Clone, Copy, Eq)]
pub struct Token(pub [u8; 16]);

impl PartialEq for Token {
    /// One comparison of the whole, so that its timing says nothing of where a guess is wrong.
    fn eq(&self, other: &Self) -> bool {
        u128::from_le_bytes(self.0) == u128::from_le_bytes(other.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
