//! Turning the view as a hand would, and getting round what is not on the map.

use karakale_sim::{Player, PlayerCommand, TICK_SECONDS, World, right_of};
use tilecast_core::{Angle, Random, Vec2, lerp};

/// After this many ticks of getting nowhere, it steps aside for [`DODGE_TICKS`].
const BLOCKED_TICKS: u32 = 6;
const DODGE_TICKS: u32 = 14;
/// It keeps its centre this far from a drop, which is about what it needs to stop from a run.
const EDGE_MARGIN: f32 = 0.3;

#[derive(Default)]
pub(crate) struct Steering {
    /// How many ticks in a row it has been held up.
    blocked_ticks: u32,
    /// Ticks left of stepping aside.
    dodge_ticks: u32,
    dodges_left: bool,
}

impl Steering {
    /// Returns `heading`, or for a moment a way to the side when something holds the player up.
    pub fn steer(&mut self, player: &Player, heading: Vec2, random: &mut Random) -> Vec2 {
        let meant = player.velocity * TICK_SECONDS;
        let is_blocked = player.motion.step().length_squared() < meant.length_squared() * 0.1;
        self.blocked_ticks = if is_blocked { self.blocked_ticks + 1 } else { 0 };
        if self.blocked_ticks > BLOCKED_TICKS {
            self.blocked_ticks = 0;
            self.dodge_ticks = DODGE_TICKS;
            self.dodges_left = random.chance(0.5);
        }
        self.dodge_ticks = self.dodge_ticks.saturating_sub(1);
        match (self.dodge_ticks, self.dodges_left) {
            (0, _) => heading,
            (_, true) => heading.perp(),
            (_, false) => right_of(heading),
        }
    }
}

/// Takes from a heading whatever would lead over a drop, into a hazard or onto a teleporter.
pub(crate) fn mind_edges(world: &World, me: &Player, heading: Vec2) -> Vec2 {
    let player = &world.content().config.player;
    let length = player.run_speed * TICK_SECONDS;
    let terrain = world.scene().terrain();
    terrain.stop_at_edges(me.motion.feet(), player.radius, heading * length, EDGE_MARGIN, None)
        / length
}

/// How quickly a bot turns its view.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// The fastest turn, in radians a second.
    pub most: f32,
    /// The share of the remaining angle that it turns in a tick.
    pub ease: f32,
}

/// A command that turns the view a tick's worth towards a bearing and a slope.
pub(crate) fn look(player: &Player, bearing: Angle, slope: f32, turn: Turn) -> PlayerCommand {
    let facing = player.motion.facing;
    let yaw = facing.approach(facing.lerp(bearing, turn.ease), turn.most * TICK_SECONDS);
    let slope = lerp(PlayerCommand::slope_from_pitch(player.pitch), slope, turn.ease);
    PlayerCommand { pitch: PlayerCommand::pitch_from_slope(slope), ..PlayerCommand::facing(yaw) }
}
