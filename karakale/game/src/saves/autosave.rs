//! The timer by which a single-player game saves itself in calm moments, and whether it needs to.
//!
//! `game/transitions.rs` also autosaves at a level's start and end, and `game/storage.rs` on leaving.
//! All call [`SaveManager::write_autosave`](super::SaveManager::write_autosave).

use karakale_save::{Run, SaveIndex};
use karakale_sim::{Enemy, EventKind, TICKS_PER_SECOND, World};

use crate::clock::since_1970;

/// The least play between two autosaves.
const AUTOSAVE_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// An autosave waits until there has been no fighting for this long, so that it is no trap.
const CALM_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// When a save was made.
#[derive(Clone, Copy, Default)]
pub(super) struct Timestamp {
    /// See [`Summary::number`](karakale_save::Summary::number).
    pub number: u64,
    /// Since 1970.
    pub seconds: u64,
}

impl Timestamp {
    pub fn now(index: &SaveIndex) -> Self {
        let now = since_1970();
        Self { number: index.next_number(now.as_micros() as u64), seconds: now.as_secs() }
    }
}

#[derive(Default)]
pub(crate) struct Autosave {
    /// The world needs no autosave: it has had one, it was loaded, or the player has given it up.
    pub is_up_to_date: bool,
    ticks_unsaved: u32,
    ticks_calm: u32,
    /// When the world last changed. An autosave bears this time, so that closing a window that was
    /// left paused does not make its game the newest.
    played: Timestamp,
}

impl Autosave {
    /// Call whenever the world has changed.
    pub(super) fn note_play(&mut self, now: Timestamp) {
        self.played = now;
        self.is_up_to_date = false;
    }

    /// Counts the tick that `world` has just run, and returns whether it is time to save.
    pub(super) fn count_tick(&mut self, world: &World) -> bool {
        let is_fighting = world.scene().enemies().values().any(Enemy::is_engaged)
            || world.scene().projectiles().values().next().is_some()
            || world.events().iter().any(|it| matches!(it.kind, EventKind::PlayerHurt { .. }));
        self.ticks_calm = if is_fighting { 0 } else { self.ticks_calm.saturating_add(1) };
        self.ticks_unsaved = self.ticks_unsaved.saturating_add(1);
        self.ticks_unsaved >= AUTOSAVE_TICKS && self.ticks_calm >= CALM_TICKS
    }

    pub(super) fn restart_interval(&mut self) {
        self.ticks_unsaved = 0;
    }

    /// The time that an autosave would bear. `None` if there is nothing new to save.
    pub(super) fn unsaved_play(&mut self, run: Run, world: &World) -> Option<Timestamp> {
        // A game that was only looked at would clutter the list, and take "Continue".
        self.is_up_to_date |= run.seconds == 0 && world.scene().progress().ticks == 0;
        (!self.is_up_to_date).then_some(self.played)
    }
}
