//! The world between two frames. A client draws this and the server judges that client's shots by
//! it, so the two agree to the bit.

use karakale_content::{Content, Pose, Stance};
use tilecast_core::{Vec2, lerp};

use super::frame::{PITCH_STEP, STRIDE_STEPS, fine};
use super::{Bearing, EnemyFrame, Frame, Place, PlayerFrame, Span};
use crate::enemy::stance_of;
use crate::time::Timer;
use crate::{AiState, Enemy, PlayerId, TICK_SECONDS};

/// Idle enemies are this share of their clip out of step with each other.
const BREATH_STAGGER: f32 = 0.37;

/// Whatever cannot be blended is as in `from`. Both frames are of one round.
#[derive(Clone, Copy, Debug)]
pub struct Glimpse<'a> {
    pub from: &'a Frame,
    pub to: &'a Frame,
    /// From 0 to 1.
    pub share: f32,
}

/// The recent frames of the round that is being played.
pub trait Past {
    /// What somebody sees whose view is `lag` behind the present. The unit is the keeper's.
    fn glimpse(&self, lag: u16) -> Option<Glimpse<'_>>;
}

/// A client has one view, and all that it predicts happens there.
impl Past for Glimpse<'_> {
    fn glimpse(&self, _: u16) -> Option<Glimpse<'_>> {
        Some(*self)
    }
}

/// An enemy as it is drawn.
pub(crate) struct EnemySight {
    pub pose: Pose,
    pub state: AiState,
    pub timer: Timer,
    /// Through its walk, if it is walking.
    pub stride: Option<f32>,
    pub breath: f32,
}

impl EnemySight {
    pub fn stance(&self) -> (Stance, f32) {
        stance_of(self.state, self.timer, self.stride, self.breath)
    }
}

impl Glimpse<'_> {
    /// Ticks of the level's clock between the frames.
    pub(super) fn length(&self) -> f32 {
        self.to.head.ticks.saturating_sub(self.from.head.ticks) as f32
    }

    /// Ticks of the level's clock since `from`.
    pub(super) fn elapsed(&self) -> f32 {
        self.length() * self.share
    }

    pub(super) fn ticks(&self) -> u32 {
        self.from.head.ticks.wrapping_add(self.elapsed() as u32)
    }

    /// A player in both frames. A respawn is a jump and not a move.
    fn player_frames(&self, id: PlayerId) -> Option<[&PlayerFrame; 2]> {
        let from = self.from.head.players[id.index()].as_ref()?;
        let to = self.to.head.players[id.index()].as_ref();
        Some([from, to.filter(|to| to.vitals.life == from.vitals.life).unwrap_or(from)])
    }

    fn between(&self, from: Place, to: Place) -> Vec2 {
        from.point().lerp(to.point(), self.share)
    }

    /// With the pitch.
    pub(super) fn player(&self, id: PlayerId) -> Option<(Pose, i16)> {
        let [from, to] = self.player_frames(id)?.map(|player| player.bearing);
        let [yaw, next_yaw] = [from.yaw, to.yaw].map(|yaw| fine(yaw, Bearing::YAW_BITS));
        let position = self.between(from.place, to.place);
        let pitch = lerp(from.pitch.into(), to.pitch.into(), self.share) * f32::from(PITCH_STEP);
        Some((Pose { position, facing: yaw.lerp(next_yaw, self.share) }, pitch as i16))
    }

    /// Where a player stands, if they are alive.
    pub(super) fn living_player(&self, id: PlayerId) -> Option<Vec2> {
        let [from, to] = self.player_frames(id)?;
        from.vitals.died.is_none().then(|| self.between(from.bearing.place, to.bearing.place))
    }

    /// Where a player stands, if they are alive and in their life `life`.
    pub(super) fn player_position(&self, id: PlayerId, life: u8) -> Option<Vec2> {
        let [from, _] = self.player_frames(id)?;
        self.living_player(id).filter(|_| from.vitals.life == life)
    }

    pub(crate) fn enemy_position(&self, index: usize) -> Option<Vec2> {
        let (from, to) = (self.from.enemies.get(index)?, self.to.enemies.get(index)?);
        Some(self.between(from.place, to.place))
    }

    pub(crate) fn enemy(&self, index: usize, own: &Enemy, content: &Content) -> Option<EnemySight> {
        let (from, to) = (self.from.enemies.get(index)?, self.to.enemies.get(index)?);
        let [yaw, next_yaw] = [from.yaw, to.yaw].map(|yaw| fine(yaw, EnemyFrame::YAW_BITS));
        let stride = from.stride.map(|stride| {
            let gained = to.stride.unwrap_or(stride).wrapping_sub(stride) % STRIDE_STEPS;
            fraction((f32::from(stride) + f32::from(gained) * self.share) / f32::from(STRIDE_STEPS))
        });
        let breaths = self.ticks() as f32 * TICK_SECONDS / own.breath_seconds(content);
        Some(EnemySight {
            pose: Pose {
                position: self.enemy_position(index)?,
                facing: yaw.lerp(next_yaw, self.share),
            },
            state: from.state,
            timer: Span::timer(from.span, self.ticks()),
            stride,
            breath: fraction(breaths + index as f32 * BREATH_STAGGER),
        })
    }

    pub(super) fn door_travel(&self, index: usize) -> Option<u16> {
        let (from, to) = (self.from.doors.get(index)?, self.to.doors.get(index)?);
        Some((lerp(from.travel.into(), to.travel.into(), self.share) + 0.5) as u16)
    }
}

fn fraction(value: f32) -> f32 {
    value - libm::floorf(value)
}
