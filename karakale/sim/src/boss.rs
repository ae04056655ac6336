//! Bosses: enemies that fight in phases. The phase follows from the wounds, so it is no extra state.

use karakale_content::{Content, EnemyType, Phase};
use tilecast_core::Handle;

use crate::tick::Tick;
use crate::{AiState, Enemy, EventKind};

/// How long it roars, and cannot be hurt, as a phase begins.
const RAGE_SECONDS: f32 = 1.6;
/// Each player after the first makes a boss tougher by this share.
const TOUGHNESS_PER_PLAYER: f32 = 0.6;
const FULL_HEALTH_BAR: f32 = u8::MAX as f32;

/// The length of the health bar at which a phase begins.
fn threshold(phase: &Phase) -> u8 {
    (phase.below * FULL_HEALTH_BAR) as u8
}

impl Enemy {
    /// Its health in 255ths, rounded up. Phases go by this, so it is enough to tell them.
    pub fn health_bar(&self) -> u8 {
        libm::ceilf(self.health / self.full_health * FULL_HEALTH_BAR) as u8
    }

    pub fn set_health_bar(&mut self, health_bar: u8) {
        self.health = (f32::from(health_bar) - 0.5).max(0.0) / FULL_HEALTH_BAR * self.full_health;
    }

    /// `None` before the first of its type's phases.
    pub fn phase<'a>(&self, content: &'a Content) -> Option<&'a Phase> {
        let phases = content.config.enemies[self.kind].phases.iter();
        phases.take_while(|phase| self.health_bar() <= threshold(phase)).last()
    }

    /// Its type, as its phase has changed it.
    pub fn form<'a>(&self, content: &'a Content) -> &'a EnemyType {
        self.phase(content).map_or(&content.config.enemies[self.kind], |phase| &phase.form)
    }
}

impl Tick<'_> {
    /// Takes health from a boss, but never past the start of its next phase.
    pub(crate) fn wound_boss(&mut self, handle: Handle<Enemy>, boss: &mut Enemy, damage: f32) {
        let mut thresholds = self.content.config.enemies[boss.kind].phases.iter().map(threshold);
        let next = thresholds.find(|next| *next < boss.health_bar());
        let comrades = self.players.iter().flatten().skip(1).count() as f32;
        boss.health = (boss.health - damage / (1.0 + comrades * TOUGHNESS_PER_PLAYER)).max(0.0);
        if let Some(next) = next.filter(|next| boss.health_bar() <= *next) {
            boss.set_health_bar(next);
            self.interrupt(boss, AiState::Rage, RAGE_SECONDS);
            self.events.push(boss.motion.position, EventKind::EnemyAlert { enemy: handle });
        }
    }
}
