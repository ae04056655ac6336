//! Interpolation: the world between two snapshots, as a client draws it.

use karakale_content::{Content, Pose};
use karakale_sim::state::Timer;
use karakale_sim::{AiState, Enemy, PlayerId, TICK_SECONDS};
use tilecast_core::{Vec2, lerp};

use crate::snapshot::{PITCH_STEP, STRIDE_STEPS, fine, height_of};
use crate::{Bearing, EnemySnapshot, Place, PlayerSnapshot, Span, WorldSnapshot};

/// Idle enemies are this share of their clip out of step with each other.
const BREATH_STAGGER: f32 = 0.37;

/// Whatever cannot be blended is as in `from`. Both snapshots are of one round.
#[derive(Clone, Copy, Debug)]
pub struct Interpolation<'a> {
    pub from: &'a WorldSnapshot,
    pub to: &'a WorldSnapshot,
    /// From 0 to 1.
    pub share: f32,
}

/// An enemy as it is drawn.
pub(crate) struct SeenEnemy {
    pub pose: Pose,
    pub state: AiState,
    pub timer: Timer,
    /// Through its walk, if it is walking.
    pub stride: Option<f32>,
    pub breath: f32,
}

impl Interpolation<'_> {
    /// Ticks of the level's clock between the snapshots.
    pub(crate) fn length(&self) -> f32 {
        self.to.head.ticks.saturating_sub(self.from.head.ticks) as f32
    }

    /// Ticks of the level's clock since `from`.
    pub(crate) fn elapsed(&self) -> f32 {
        self.length() * self.share
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.from.head.ticks.wrapping_add(self.elapsed() as u32)
    }

    /// A player in both snapshots. A respawn or a teleport is a jump and not a move.
    pub(crate) fn player_snapshots(&self, id: PlayerId) -> Option<[&PlayerSnapshot; 2]> {
        let from = self.from.head.players[id.index()].as_ref()?;
        let to = self.to.head.players[id.index()].as_ref();
        let jumps = |it: &PlayerSnapshot| (it.life_state.life, it.bearing.altitude.teleports);
        Some([from, to.filter(|to| jumps(to) == jumps(from)).unwrap_or(from)])
    }

    pub(crate) fn between(&self, from: Place, to: Place) -> Vec2 {
        from.point().lerp(to.point(), self.share)
    }

    pub(crate) fn height_between(&self, from: u16, to: u16) -> f32 {
        lerp(height_of(from), height_of(to), self.share)
    }

    /// A player's pose and pitch.
    pub(crate) fn player_pose(&self, id: PlayerId) -> Option<(Pose, i32)> {
        let [from, to] = self.player_snapshots(id)?.map(|player| player.bearing);
        let [yaw, next_yaw] = [from.yaw, to.yaw].map(|yaw| fine(yaw, Bearing::YAW_BITS));
        let position = self.between(from.place, to.place);
        let pitch = lerp(from.pitch.into(), to.pitch.into(), self.share) * PITCH_STEP as f32;
        let height = self.height_between(from.altitude.height, to.altitude.height);
        Some((Pose { position, height, facing: yaw.lerp(next_yaw, self.share) }, pitch as i32))
    }

    pub(crate) fn enemy(&self, index: usize, own: &Enemy, content: &Content) -> Option<SeenEnemy> {
        let (from, to) = (self.from.enemies.get(index)?, self.to.enemies.get(index)?);
        let [yaw, next_yaw] = [from.yaw, to.yaw].map(|yaw| fine(yaw, EnemySnapshot::YAW_BITS));
        let stride = from.stride.map(|stride| {
            let gained = to.stride.unwrap_or(stride).wrapping_sub(stride) % STRIDE_STEPS;
            fraction((f32::from(stride) + f32::from(gained) * self.share) / f32::from(STRIDE_STEPS))
        });
        let breaths = self.ticks() as f32 * TICK_SECONDS / own.breath_seconds(content);
        Some(SeenEnemy {
            pose: Pose {
                position: self.between(from.place, to.place),
                height: self.height_between(from.height, to.height),
                facing: yaw.lerp(next_yaw, self.share),
            },
            state: from.state,
            timer: Span::timer(from.span, self.ticks()),
            stride,
            breath: fraction(breaths + index as f32 * BREATH_STAGGER),
        })
    }

    pub(crate) fn door(&self, index: usize) -> Option<u16> {
        let (from, to) = (self.from.doors.get(index)?, self.to.doors.get(index)?);
        Some((lerp(from.travel.into(), to.travel.into(), self.share) + 0.5) as u16)
    }
}

fn fraction(value: f32) -> f32 {
    value - libm::floorf(value)
}
