//! What shots and blows do where they land.

use karakale_content::HEIGHT_UNIT;
use tilecast_core::{Handle, Pool};

use crate::blow::Blow;
use crate::noise::Noise;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{
    Actor, AiState, Aim, DYING_SECONDS, Enemy, EventKind, Obstacle, PlayerId, ShotEnd, Tile,
    cell_of,
};

const PAIN_SECONDS: f32 = 0.2;
/// A player gets this share of a shove, and rises by so much for each cell that it throws them.
const SHOVE_ON_PLAYERS: f32 = 0.7;
const SHOVE_LIFT: f32 = 0.3;

impl Tick<'_> {
    pub(crate) fn report_impact(&mut self, by: Actor, aim: &Aim, end: ShotEnd) {
        let height = aim.height_at(end.distance);
        let kind = match end.obstacle {
            Some(Obstacle::Wall(hit)) => EventKind::WallImpact { by, height, hit },
            Some(flat @ (Obstacle::Floor | Obstacle::Ceiling)) => {
                // Floors are at whole units, which the sum above may just miss.
                let height = libm::roundf(height / HEIGHT_UNIT).abs() * HEIGHT_UNIT;
                EventKind::FlatImpact { by, height, on_floor: flat == Obstacle::Floor }
            }
            Some(Obstacle::Grate(_)) => EventKind::GrateImpact { by, height },
            Some(Obstacle::Prop(prop)) => EventKind::PropImpact { by, height, prop },
            Some(Obstacle::Sky) | None => return,
        };
        self.events.push(aim.point_at(end.distance), kind);
    }

    pub(crate) fn hurt(&mut self, victim: Actor, blow: Blow, enemies: &mut Pool<Enemy>) {
        match victim {
            Actor::Player(player) => self.hurt_player(player, blow),
            Actor::Enemy(handle) => {
                if let Some(enemy) = enemies.get_mut(handle).filter(|enemy| enemy.can_be_hurt()) {
                    self.hurt_enemy(handle, enemy, blow);
                    self.signal_wound(handle, enemies);
                }
            }
        }
    }

    pub(crate) fn hurt_player(&mut self, id: PlayerId, blow: Blow) {
        let in_play =
            self.progress.completed_at.is_none() && self.match_state.seats[id.index()].shield == 0;
        let seat = self.players[id.index()].as_mut();
        let Some(player) = seat.filter(|player| player.is_alive() && in_play) else { return };
        player.wound(blow.damage, &self.content.config);
        if blow.shove > 0.0 {
            let away = (blow.point - blow.from).normalize_or_zero();
            player.push(away.extend(SHOVE_LIFT) * blow.shove * SHOVE_ON_PLAYERS);
        }
        let (position, killed) = (player.motion.position, !player.is_alive());
        self.events.push(blow.point, blow.event(Actor::Player(id), killed));
        let hurt = EventKind::PlayerHurt { player: id, amount: blow.damage, from: blow.from };
        self.events.push(position, hurt);
        if killed {
            self.bodies.remove(Actor::Player(id));
            let Blow { by, attack, .. } = blow;
            self.events.push(position, EventKind::PlayerDied { player: id, by, attack });
        }
    }

    fn hurt_enemy(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, blow: Blow) {
        if self.content.config.enemies[enemy.kind].is_boss() {
            self.wound_boss(handle, enemy, blow.damage);
        } else {
            enemy.health = (enemy.health - blow.damage).max(0.0);
        }
        let (kind, position) = (enemy.form(self.content), enemy.motion.position);
        let killed = enemy.health <= 0.0;
        self.events.push(blow.point, blow.event(Actor::Enemy(handle), killed));
        let cry =
            Noise { position: enemy.motion.eye(), range: kind.ai.cry_range, by_player: false };
        if killed {
            self.make_noise(cry);
            return self.kill(handle, enemy, blow.by);
        }
        let attacker = match blow.by {
            Actor::Player(id) => self.player(id).map(|player| player.motion.feet()),
            Actor::Enemy(_) => None,
        };
        self.alarm(handle, enemy, attacker.unwrap_or(blow.from.extend(enemy.motion.height)));
        // One that is running away keeps running.
        if enemy.numbness == 0 && !matches!(enemy.state, AiState::Retreat | AiState::Rage) {
            enemy.numbness = ticks(kind.ai.pain_cooldown_seconds);
            enemy.enter(AiState::Pain, PAIN_SECONDS);
            self.make_noise(cry);
            self.events.push(position, EventKind::EnemyPain { enemy: handle });
        }
    }

    fn kill(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, by: Actor) {
        let (kind, position) = (&self.content.config.enemies[enemy.kind], enemy.motion.position);
        enemy.enter(AiState::Death, DYING_SECONDS);
        enemy.sees = None;
        self.traffic.abandon(&mut enemy.route);
        self.bodies.remove(Actor::Enemy(handle));
        if let Tile::Door(door) = self.grid.tile(cell_of(position))
            && enemy.motion.height < self.terrain().heights(cell_of(position)).opening_head()
        {
            self.doors[usize::from(door)].wedged = true;
        }
        self.events.push(position, EventKind::EnemyDied { enemy: handle, by });
        self.drop_loot(handle, kind, enemy.motion.feet());
        self.count_kill(position, enemy.target);
    }
}
