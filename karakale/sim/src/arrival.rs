//! Enemies that wait for a signal: asleep at their posts, or not yet in the level at all.

use karakale_content::{EnemyPlan, Id, Signal};
use tilecast_core::Pool;

use crate::tick::Tick;
use crate::{Actor, AiState, Enemy, EventKind, cell_of};

impl Enemy {
    /// Takes it out of the level. To every rule it is dead, and it leaves no corpse.
    pub(crate) fn withhold(&mut self) {
        self.state = AiState::Death;
        self.is_absent = true;
    }
}

impl Tick<'_> {
    /// Whether a signal will still bring an enemy in.
    pub(crate) fn is_yet_to_come(&self, enemy: &Enemy, plan: &EnemyPlan) -> bool {
        enemy.is_absent && plan.presence.includes(self.setup.difficulty, self.match_state.mode())
    }

    /// From now on, those who await the signal know where the players are.
    pub(crate) fn wake_sleepers(&mut self, signal: Id<Signal>, enemies: &mut Pool<Enemy>) {
        let all = enemies.iter_mut().zip(&self.level.enemies);
        for ((handle, enemy), plan) in all.filter(|(_, plan)| plan.awaits == Some(signal)) {
            if self.is_yet_to_come(enemy, plan) {
                let mut pose = plan.pose;
                let cell = cell_of(pose.position);
                let layer = self.level.map[cell].heights.layer_at(pose.height);
                // The floor may have moved since the level began.
                pose.height =
                    self.terrain().heights(cell).floor(layer, pose.position - cell.as_vec2());
                *enemy = Enemy::new(&EnemyPlan { pose, ..*plan }, enemy.full_health, self.random);
                let radius = self.content.config.enemies[enemy.kind].radius;
                self.bodies.place(Actor::Enemy(handle), enemy.motion.feet(), radius);
                self.events.push(pose.position, EventKind::EnemyArrived { enemy: handle });
            }
            enemy.relentless = true;
        }
    }
}
