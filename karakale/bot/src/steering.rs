//! Turning the view as a hand would, and getting round what is not on the map.

use karakale_sim::{Player, PlayerCommand, TICK_SECONDS, right_of};
use tilecast_core::{Angle, Random, Vec2, lerp};

/// After this many ticks of getting nowhere, it steps aside for [`DODGE_TICKS`].
const BLOCKED_TICKS: u32 = 6;
const DODGE_TICKS: u32 = 14;

#[derive(Default)]
pub(crate) struct Steering {
    blocked: u32,
    dodge: u32,
    dodges_left: bool,
}

impl Steering {
    pub fn is_clear(&self) -> bool {
        self.blocked == 0 && self.dodge == 0
    }

    /// Steps aside for a moment when something holds the player up.
    pub fn steer(&mut self, player: &Player, heading: Vec2, random: &mut Random) -> Vec2 {
        let meant = player.velocity * TICK_SECONDS;
        let is_blocked = player.motion.step().length_squared() < meant.length_squared() * 0.1;
        self.blocked = if is_blocked { self.blocked + 1 } else { 0 };
        if self.blocked > BLOCKED_TICKS {
            (self.blocked, self.dodge) = (0, DODGE_TICKS);
            self.dodges_left = random.chance(0.5);
        }
        self.dodge = self.dodge.saturating_sub(1);
        match (self.dodge, self.dodges_left) {
            (0, _) => heading,
            (_, true) => heading.perp(),
            (_, false) => right_of(heading),
        }
    }
}

/// A command that eases the view towards a bearing and a slope: by `ease` of what is left in
/// each tick, and at no more than `rate` radians a second.
pub(crate) fn look(
    player: &Player,
    bearing: Angle,
    slope: f32,
    (rate, ease): (f32, f32),
) -> PlayerCommand {
    let facing = player.motion.facing;
    let yaw = facing.approach(facing.lerp(bearing, ease), rate * TICK_SECONDS);
    let slope = lerp(PlayerCommand::slope_from_pitch(player.pitch), slope, ease);
    PlayerCommand { pitch: PlayerCommand::pitch_from_slope(slope), ..PlayerCommand::facing(yaw) }
}
