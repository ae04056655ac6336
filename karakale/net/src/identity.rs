//! How a room knows a player who comes back.

use std::fmt;

/// How long a dropped player's score, name and host role are kept for their [`Token`].
pub const REJOIN_SECONDS: u64 = 60;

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
