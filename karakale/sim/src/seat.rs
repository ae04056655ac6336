//! The places that players take in a world.

pub const MAX_PLAYERS: usize = 8;

/// One of the world's [`MAX_PLAYERS`] seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerId(u8);

impl PlayerId {
    /// The seat of whoever joins an empty world.
    pub const FIRST: Self = Self(0);

    pub fn from_index(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PLAYERS as u8).map(Self)
    }

    /// Which of a tick's commands is this player's.
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_PLAYERS
    }
}
