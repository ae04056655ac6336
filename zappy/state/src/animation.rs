//! What a creature can be seen to do.

use zappy_protocol::rules::{ACTION_UNITS, FORK_UNITS};

/// The creature's clips, highest priority first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    Spawn,
    Death,
    RitualEnd,
    Ritual,
    Broadcast,
    Eject,
    Eat,
    Drop,
    Fork,
    Walk,
    Idle,
    Sit,
    Egg,
}

impl Animation {
    pub const ALL: [Self; 13] = [
        Self::Spawn,
        Self::Death,
        Self::RitualEnd,
        Self::Ritual,
        Self::Broadcast,
        Self::Eject,
        Self::Eat,
        Self::Drop,
        Self::Fork,
        Self::Walk,
        Self::Idle,
        Self::Sit,
        Self::Egg,
    ];

    /// For a clip that plays once: its natural length in seconds, and the time units that it must
    /// fit in so as to end before the player's next action does.
    pub(crate) fn timing(self) -> Option<(f32, u32)> {
        Some(match self {
            Self::Spawn => (0.9, 2 * ACTION_UNITS),
            Self::Death => (1.4, 120),
            Self::RitualEnd => (1.3, 3 * ACTION_UNITS),
            Self::Broadcast => (1.0, ACTION_UNITS),
            Self::Eject => (0.6, ACTION_UNITS),
            Self::Eat => (0.8, ACTION_UNITS),
            Self::Drop => (0.7, ACTION_UNITS),
            Self::Fork => (1.8, FORK_UNITS),
            Self::Ritual | Self::Walk | Self::Idle | Self::Sit | Self::Egg => return None,
        })
    }
}
