//! Lag compensation: a room judges each command by the world that its player was looking at.
//!
//! It rewinds to the same two snapshots that the client drew between, and interpolates with the same
//! code, so the two agree to the bit. The simulation takes the result as its [`Targets`].
//!
//! `room/src/server.rs` works out the lag of each command, holds it to
//! [`MAX_LAG`](crate::timing::MAX_LAG), and calls this. A replay of a room does the same.

use karakale_content::{Config, Content, Pose, Stance};
use karakale_sim::{AiState, Enemy, PlayerId, Targets};
use tilecast_core::Vec3;

use crate::timing::MOMENTS_PER_TICK;
use crate::{History, Interpolation, Round};

/// No view shows anything older: [`MAX_LAG`](crate::timing::MAX_LAG) and one snapshot, rounded up.
const MAX_VIEW_AGE_SECONDS: f32 = 0.45;
/// The furthest that blasts throw a player in that time, in cells.
const MAX_THROW: f32 = 1.25;

/// A room's history of the round that is being played, seen from one tick.
pub struct LagCompensation<'a> {
    history: &'a History,
    round: Round,
    now: u64,
}

impl<'a> LagCompensation<'a> {
    /// For the tick in which the room's clock shows `ticks`.
    pub fn new(history: &'a History, round: Round, ticks: u64) -> Self {
        Self { history, round, now: ticks * MOMENTS_PER_TICK }
    }

    /// What a player sees whose view is `lag` [moments](MOMENTS_PER_TICK) behind.
    pub fn rewind(&self, lag: u16) -> Option<Interpolation<'a>> {
        self.history.interpolate(self.now.saturating_sub(lag.into()), self.round)
    }
}

impl Targets for Interpolation<'_> {
    fn player(&self, id: PlayerId) -> Option<(Vec3, u8)> {
        let [from, to] = self.player_snapshots(id)?;
        let height = self.height_between(from.bearing.altitude.height, to.bearing.altitude.height);
        let position = self.between(from.bearing.place, to.bearing.place).extend(height);
        from.life_state.died.is_none().then_some((position, from.life_state.life))
    }

    fn enemy_position(&self, index: usize) -> Option<Vec3> {
        let (from, to) = (self.from.enemies.get(index)?, self.to.enemies.get(index)?);
        Some(self.between(from.place, to.place).extend(self.height_between(from.height, to.height)))
    }

    fn is_enemy_alive(&self, index: usize) -> bool {
        self.from.enemies.get(index).is_some_and(|enemy| enemy.state != AiState::Death)
    }

    fn enemy_figure(
        &self,
        index: usize,
        enemy: &Enemy,
        content: &Content,
    ) -> Option<(Pose, (Stance, f32))> {
        let seen = self.enemy(index, enemy, content)?;
        Some((seen.pose, seen.state.stance(seen.timer, seen.stride, seen.breath)))
    }

    fn door_travel(&self, index: usize) -> Option<u16> {
        self.door(index)
    }

    fn greatest_error(&self, config: &Config) -> f32 {
        let speeds = config.enemies.values().map(|enemy| enemy.speed);
        let haste = config.power_ups.values().map(|it| it.factors.speed).fold(1.0, f32::max);
        speeds.fold(config.player.speed.max(config.player.run_speed) * haste, f32::max)
            * MAX_VIEW_AGE_SECONDS
            + MAX_THROW
    }
}
