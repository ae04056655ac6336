//! From a replay back to play.

use karakale_netcode::{News, RoomState};
use karakale_sim::World;
use karakale_stored::released::Repairs;

use crate::cursor::Cursor;
use crate::{Kind, Replay, ReplayError, Step};

/// Plays a replay in a [`World`] of its content, which the caller owns and leaves alone.
///
/// Ticks are checked against the recording. Once one differs, play goes on from the commands, and
/// the next keyframe puts it right. Only keyframes allocate.
pub struct Playback {
    replay: Replay,
    cursor: Cursor,
}

impl Playback {
    /// Puts `world` at tick 0.
    ///
    /// # Errors
    /// If the first keyframe cannot be used.
    pub fn new(replay: Replay, world: &mut World) -> Result<Self, ReplayError> {
        let mut cursor = Cursor::new(&replay, replay.repairs());
        cursor.go_to(0, &replay, world)?;
        Ok(Self { replay, cursor })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.cursor.tick
    }

    pub fn has_ended(&self) -> bool {
        self.cursor.tick == self.replay.ticks()
    }

    /// Names and scores as they were recorded. `None` in single player.
    pub fn room(&self) -> Option<&RoomState> {
        (self.replay.summary().about.kind != Kind::Solo).then_some(&self.cursor.room)
    }

    /// Of the last tick.
    pub fn news(&self) -> &[News] {
        &self.cursor.news
    }

    /// The earliest of the ticks played so far that left another state than was recorded, counted
    /// from 1. The replay was then made under other rules.
    pub fn first_difference(&self) -> Option<u32> {
        self.cursor.first_difference
    }

    /// Plays one tick, whose events are then the world's.
    ///
    /// # Errors
    /// At a keyframe or snapshot that cannot be used. Only a seek can follow.
    pub fn step(&mut self, world: &mut World) -> Result<Step, ReplayError> {
        self.cursor.step(&self.replay, world)
    }

    /// Goes back or forward until `tick` ticks have been played, or all of them.
    ///
    /// # Errors
    /// As [`Self::step`].
    pub fn seek(&mut self, world: &mut World, tick: u32) -> Result<(), ReplayError> {
        let (tick, keyframes) = (tick.min(self.replay.ticks()), self.replay.keyframes());
        let nearest = keyframes.partition_point(|entry| entry.tick < tick).saturating_sub(1);
        let last_sound = self.cursor.repairs.as_ref().map_or(nearest, Repairs::last_keyframe);
        let start = nearest.min(last_sound);
        let is_on_the_way = (keyframes[start].tick + 1..=tick).contains(&self.cursor.tick);
        if self.cursor.is_adrift || !is_on_the_way {
            self.cursor.go_to(start, &self.replay, world)?;
        }
        while self.cursor.tick < tick {
            self.step(world)?;
        }
        Ok(())
    }
}
