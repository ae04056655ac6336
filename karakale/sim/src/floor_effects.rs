//! What liquids, hazards, teleporters and jump pads do to those who stand on them.

use karakale_content::{FloorEffect, Level, LinkKind, Throw};
use tilecast_core::Pool;

use crate::blow::Blow;
use crate::tick::{Consequence, Tick};
use crate::{Actor, Enemy, Motion, Move, PlayerId, TICK_SECONDS, Terrain};

/// A harmful floor hurts once in this many ticks, and whenever a player lands on it.
const HURT_TICKS: u32 = 20;
/// Feet that are higher than this above a floor stand on a ledge or a body, and not on it.
const CONTACT: f32 = 0.01;

impl Terrain<'_> {
    /// The effect of the floor that a body stands on.
    #[inline]
    pub fn effect_on<'l>(&self, level: &'l Level, body: &Motion) -> Option<&'l FloorEffect> {
        if body.airborne || level.floor_effects.is_empty() {
            return None;
        }
        let effect = level.floor_effects.at(self.place_at(body.feet()));
        effect.filter(|_| body.height - self.floor_under(body.feet()) <= CONTACT)
    }
}

impl Tick<'_> {
    /// For a player who has just moved from `before`. One who arrives on a link by teleporter has
    /// not stepped onto it, so two teleporters can lead to each other.
    pub(crate) fn enter_floor(&mut self, id: PlayerId, before: &Motion, enemies: &mut Pool<Enemy>) {
        let Some(&player) = self.player(id) else { return };
        let Some(effect) = self.terrain().effect_on(self.level, &player.motion) else { return };
        let last = self.terrain().effect_on(self.level, before);
        if effect.is_liquid && !last.is_some_and(|last| last.is_liquid) {
            player.announce(Move::Splashed, self.events);
        }
        if before.airborne {
            self.hurt_by_floor(Actor::Player(id), player.motion, enemies);
        }
        let Some(link) = effect.link.filter(|link| last.is_none_or(|it| it.link != Some(*link)))
        else {
            return;
        };
        let config = &self.content.config;
        match link.kind {
            LinkKind::Teleporter => {
                if let Some(pose) = self.terrain().stand(link.to, config.player.radius) {
                    self.teleport_player(id, pose);
                }
            }
            LinkKind::JumpPad { arc } => {
                let to = link.to.position.extend(link.to.height);
                let throw = Throw::between(player.motion.feet(), to, arc, config.gravity);
                let Some(player) = &mut self.players[id.index()] else { return };
                player.velocity = throw.velocity.truncate();
                player.motion.lift(throw.velocity.z);
                player.coasting = true;
                player.announce(Move::Launched, self.events);
            }
        }
    }

    /// Hurts whoever stands on a harmful floor, when that is due.
    pub(crate) fn run_hazards(&mut self, enemies: &mut Pool<Enemy>) {
        if self.level.floor_effects.is_empty() || !self.progress.ticks.is_multiple_of(HURT_TICKS) {
            return;
        }
        for id in PlayerId::all() {
            if let Some(motion) = self.player(id).map(|player| player.motion) {
                self.hurt_by_floor(Actor::Player(id), motion, enemies);
            }
        }
        for slot in 0..enemies.slots() {
            if let Some(handle) = enemies.handle_at(slot)
                && let Some(enemy) = enemies.get(handle).filter(|enemy| enemy.is_alive())
                && !self.content.config.enemies[enemy.kind].flies
            {
                self.hurt_by_floor(Actor::Enemy(handle), enemy.motion, enemies);
            }
        }
    }

    fn hurt_by_floor(&mut self, victim: Actor, motion: Motion, enemies: &mut Pool<Enemy>) {
        let effect = self.terrain().effect_on(self.level, &motion);
        if let Some(effect) = effect.filter(|effect| effect.damage > 0.0) {
            let damage = effect.damage * HURT_TICKS as f32 * TICK_SECONDS;
            self.cause(
                Consequence::Hurt(victim, Blow::of_hazard(victim, &motion, damage)),
                enemies,
            );
        }
    }
}
