//! What a server's lines have shown about its ways.

/// Actions with no word of anyone's place, after which a server is suspected of sending none.
const SUSPICIOUS_ACTIONS: u32 = 8;

/// How the viewer knows where players are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Places {
    /// The server announces each move, as far as is known.
    Announced,
    /// It does not, but it answers when asked.
    Polled,
    /// Players act, and no line says where.
    Stale,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Habits {
    pub bare_ids: bool,
    pub matures_eggs: bool,
    /// The lines are a recording that holds the drones' conversations.
    pub is_traced: bool,
    /// A `ppo` has come unasked.
    pub announces_moves: bool,
    /// An answer showed a player somewhere else before any `ppo` had come unasked.
    pub moves_silently: bool,
    pub omits_place_from_pin: bool,
    /// Since a line last gave a player's place.
    pub unplaced_actions: u32,
    /// The `ppo` and `pin` requests that have had no answer yet.
    pub positions_asked: u32,
    pub inventories_asked: u32,
}

impl Habits {
    pub fn places(self) -> Places {
        if self.announces_moves || self.is_traced {
            Places::Announced
        } else if self.moves_silently {
            Places::Polled
        } else if self.unplaced_actions >= SUSPICIOUS_ACTIONS {
            Places::Stale
        } else {
            Places::Announced
        }
    }

    /// The school's 2.0.2 server dies of a valid `ppo` request, and is known by these two habits.
    pub fn ppo_may_crash_server(self) -> bool {
        self.bare_ids && self.matures_eggs
    }
}
