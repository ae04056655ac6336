//! What a player asks for in one tick.

use tilecast_core::{Angle, Vec2};

use crate::{PlayerId, right_of};

/// A player's whole intent for one tick. Keyboard, bot, replay and network all supply these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerCommand {
    /// ±127 is full speed.
    pub forward: i8,
    /// Positive to the right.
    pub strafe: i8,
    /// Where the player faces, for this tick's step and shot.
    pub yaw: Angle,
    /// Positive is up. See [`Self::slope`].
    pub pitch: i16,
    pub fire: bool,
    /// The use key. Holding it counts as one press.
    pub interact: bool,
    pub reload: bool,
    /// The slot to change to, from 0. One tick is enough; a weapon not owned is ignored.
    pub weapon: Option<u8>,
}

/// One of the commands of a tick, for [`World::tick_commands`](crate::World::tick_commands).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatCommand {
    pub seat: PlayerId,
    pub command: PlayerCommand,
    /// How far the player's view is behind, in the caller's own unit. `None` sees the present.
    pub lag: Option<u16>,
}

impl PlayerCommand {
    /// The steepest look, as rise per cell.
    pub const MAX_SLOPE: f32 = 0.6;
    const STEPS_PER_SLOPE: f32 = i16::MAX as f32 / Self::MAX_SLOPE;

    /// Stands still and looks level along `yaw`.
    pub fn facing(yaw: Angle) -> Self {
        Self { yaw, ..Self::default() }
    }

    /// The pitch nearest to a rise of `slope` per cell.
    pub fn pitch_from_slope(slope: f32) -> i16 {
        (libm::roundf(slope * Self::STEPS_PER_SLOPE) as i16).max(-i16::MAX)
    }

    pub fn slope_from_pitch(pitch: i16) -> f32 {
        f32::from(pitch) / Self::STEPS_PER_SLOPE
    }

    /// How far the aim rises in one cell.
    pub fn slope(self) -> f32 {
        Self::slope_from_pitch(self.pitch)
    }

    /// The way to walk on the map. It is at most 1 long, so diagonals are no faster.
    pub fn heading(self) -> Vec2 {
        let ahead = self.yaw.direction();
        let wish = ahead * f32::from(self.forward) + right_of(ahead) * f32::from(self.strafe);
        (wish / f32::from(i8::MAX)).clamp_length_max(1.0)
    }

    /// Sets `forward` and `strafe` so as to walk along `heading` while facing `yaw`.
    pub fn set_heading(&mut self, heading: Vec2) {
        let ahead = self.yaw.direction();
        let scaled = heading.clamp_length_max(1.0) * f32::from(i8::MAX);
        self.forward = libm::roundf(scaled.dot(ahead)) as i8;
        self.strafe = libm::roundf(scaled.dot(right_of(ahead))) as i8;
    }
}
