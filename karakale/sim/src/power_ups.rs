//! Effects on a player that last for a time.

use karakale_content::{Config, Factors, Id, MAX_POWER_UPS, PowerUp};

use crate::TICK_SECONDS;
use crate::time::ticks;

/// The power-ups that a player has. They run down with the player's commands, as weapons do, so
/// that a client predicts their end exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PowerUps {
    /// In the order of the config's power-ups.
    pub ticks_left: [u16; MAX_POWER_UPS],
}

impl PowerUps {
    /// Each one that is running, with the seconds that it has left.
    pub fn running(self, config: &Config) -> impl Iterator<Item = (Id<PowerUp>, f32)> {
        let all = config.power_ups.iter().zip(self.ticks_left);
        all.filter(|(_, left)| *left > 0)
            .map(|((id, _), left)| (id, f32::from(left) * TICK_SECONDS))
    }

    /// What they all come to together.
    pub fn factors(self, config: &Config) -> Factors {
        let each = self.running(config).map(|(id, _)| config.power_ups[id].factors);
        each.fold(Factors::NEUTRAL, Factors::and)
    }

    /// One that is running already starts afresh.
    pub(crate) fn start(&mut self, id: Id<PowerUp>, config: &Config) {
        self.ticks_left[id.index()] = ticks(config.power_ups[id].seconds);
    }

    /// Counts a tick, and says whether any of them ran out.
    pub(crate) fn advance(&mut self) -> bool {
        let any_ends = self.ticks_left.contains(&1);
        self.ticks_left = self.ticks_left.map(|left| left.saturating_sub(1));
        any_ends
    }
}
