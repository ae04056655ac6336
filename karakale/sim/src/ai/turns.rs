//! Only so many enemies shoot at one player at once, and the one that has waited longest is next.

use karakale_content::Content;
use tilecast_core::Pool;

use super::attack::is_melee;
use crate::{AiState, Enemy, MAX_PLAYERS, PlayerId};

#[derive(Default)]
pub(super) struct Turns {
    shooters: [u32; MAX_PLAYERS],
    longest_queued: [u16; MAX_PLAYERS],
}

impl Turns {
    pub fn count(enemies: &Pool<Enemy>, content: &Content) -> Self {
        let mut turns = Self::default();
        for enemy in enemies.values().filter(|enemy| enemy.is_alive()) {
            let Some(seat) = enemy.quarry.map(PlayerId::index) else { continue };
            let shoots = enemy.state == AiState::Attack && !is_melee(enemy.weapon(content));
            turns.shooters[seat] += u32::from(shoots);
            turns.longest_queued[seat] = turns.longest_queued[seat].max(enemy.queued);
        }
        turns
    }

    pub fn take(&mut self, player: PlayerId, queued: u16, allowed: u32) -> bool {
        let seat = player.index();
        let granted = self.shooters[seat] < allowed && queued >= self.longest_queued[seat];
        self.shooters[seat] += u32::from(granted);
        granted
    }
}
