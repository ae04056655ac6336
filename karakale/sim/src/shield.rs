//! Shields, which stop what comes from in front of their bearers.

use karakale_content::{Content, Shield};
use tilecast_core::Vec2;

use crate::{AiState, Enemy};

impl Enemy {
    /// Its shield, if that is up and covers it against a blow from `point`.
    pub fn shield_against(&self, point: Vec2, content: &Content) -> Option<Shield> {
        let shield = self.form(content).shield?;
        let is_up = match self.state {
            AiState::Attack => self.timer.progress() < 0.5,
            AiState::Pain | AiState::Stagger | AiState::Recover => false,
            AiState::Death | AiState::Rise => false,
            _ => true,
        };
        let towards = (point - self.motion.position).try_normalize()?;
        let covers = towards.dot(self.motion.facing.direction()) >= libm::cosf(shield.arc / 2.0);
        (is_up && covers).then_some(shield)
    }
}
