//! Things that are placed only on some difficulties, or in some kinds of game.

use crate::limits::MAX_DIFFICULTIES;
use crate::{Difficulty, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayMode {
    Single,
    Coop,
    /// A match between rivals.
    Versus,
}

impl PlayMode {
    pub const ALL: [Self; 3] = [Self::Single, Self::Coop, Self::Versus];
}

/// The games in which an enemy, a pickup or a prop is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presence {
    pub difficulties: [bool; MAX_DIFFICULTIES],
    pub modes: [bool; PlayMode::ALL.len()],
}

impl Presence {
    pub const ALWAYS: Self = Self { difficulties: [true; _], modes: [true; _] };

    pub fn includes(self, difficulty: Id<Difficulty>, mode: PlayMode) -> bool {
        self.difficulties[difficulty.index()] && self.modes[mode as usize]
    }
}
