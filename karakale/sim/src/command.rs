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
    pub pitch: i32,
    /// Holding it counts as one press.
    pub jump: bool,
    pub run: bool,
    pub fire: bool,
    pub second_fire: bool,
    pub kick: bool,
    pub throw: bool,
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
    pub const MAX_SLOPE: f32 = 1.5;
    /// The pitch of that look.
    pub const MAX_PITCH: i32 = (Self::MAX_SLOPE * Self::STEPS_PER_SLOPE) as i32;
    /// Saves and replays hold pitches in these steps.
    const STEPS_PER_SLOPE: f32 = 32_767.0 / 0.6;

    /// Stands still and looks level along `yaw`.
    pub fn facing(yaw: Angle) -> Self {
        Self { yaw, ..Self::default() }
    }

    /// The pitch nearest to a rise of `slope` per cell.
    pub fn pitch_from_slope(slope: f32) -> i32 {
        (libm::roundf(slope * Self::STEPS_PER_SLOPE) as i32)
            .clamp(-Self::MAX_PITCH, Self::MAX_PITCH)
    }

    pub fn slope_from_pitch(pitch: i32) -> f32 {
        pitch as f32 / Self::STEPS_PER_SLOPE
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
