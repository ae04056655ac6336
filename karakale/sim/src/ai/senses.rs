//! Sight and hearing.

use karakale_content::{EnemyType, Passage, Walkable};
use tilecast_core::{Handle, Pool, Vec3};

use super::Mind;
use crate::noise::Noise;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{AiState, EYE_HEIGHT, Enemy, EventKind, Player, Terrain};

/// How much further an enemy sees than it follows.
const SIGHT_MARGIN: f32 = 2.0;
/// The share of its sight that an enemy at ease has behind its back.
const REAR_SIGHT: f32 = 0.5;
/// How much further one sees that is looking for someone.
const ALERT_SIGHT: f32 = 1.5;
/// For this long after it loses sight of a player, an enemy still knows which way they went.
const TRAIL_TICKS: u16 = ticks(0.75);
/// From first noticing to being able to attack, so that the player has the first move.
const REACTION_SECONDS: (f32, f32) = (0.3, 0.7);

impl Tick<'_> {
    pub(crate) fn make_noise(&mut self, noise: Noise) {
        if noise.range > 0.0 && !self.scratch.noises.is_full() {
            self.scratch.noises.push(noise);
        }
    }

    pub(crate) fn spread_noises(&mut self, enemies: &mut Pool<Enemy>) {
        while let Some(noise) = self.scratch.noises.pop() {
            let plans = &self.level.enemies;
            let heeds = |handle: Handle<Enemy>, enemy: &Enemy| {
                let listens = !enemy.is_engaged() || (noise.by_player && !enemy.sees_foe());
                let sleeps = enemy.is_asleep(&plans[handle.index()]);
                listens && enemy.is_alive() && !enemy.relentless && !sleeps
            };
            // A way is never shorter than a straight line, so most noises need no flood.
            let reach = (noise.range + 2.0) * (noise.range + 2.0);
            let near = |enemy: &Enemy| {
                enemy.motion.position.distance_squared(noise.position.truncate()) < reach
            };
            if !enemies.iter().any(|(handle, enemy)| heeds(handle, enemy) && near(enemy)) {
                continue;
            }
            let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
            // A noise that comes out of a wall tells nothing of the floor that its maker is on.
            let is_in_wall = terrain.passage(terrain.place_at(noise.position)) == Passage::Wall;
            let floor = (!is_in_wall).then(|| terrain.floor_under(noise.position));
            self.scratch.flood.spread_sound(terrain, noise.position, noise.range);
            for (handle, enemy) in
                enemies.iter_mut().filter(|(handle, enemy)| heeds(*handle, enemy))
            {
                let place = self.terrain().place_at(enemy.motion.feet());
                if self.scratch.flood.steps(place).is_some() {
                    let floor = floor.unwrap_or(enemy.motion.height);
                    self.alarm(handle, enemy, noise.position.with_z(floor));
                }
            }
        }
    }

    /// Tells an enemy that there is someone with their feet at `place`.
    pub(crate) fn alarm(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, place: Vec3) {
        enemy.set_last_known(place);
        enemy.alert = ticks(enemy.form(self.content).ai.alert_seconds);
        if enemy.is_alive() && !enemy.is_engaged() {
            self.traffic.abandon(&mut enemy.route);
            enemy.gait.forget_way();
            enemy.enter(AiState::Hunt, 0.0);
            enemy.cooldown = ticks(self.random.between(REACTION_SECONDS.0, REACTION_SECONDS.1));
            self.events.push(enemy.motion.position, EventKind::EnemyAlert { enemy: handle });
        }
    }
}

impl Mind<'_, '_> {
    /// Looks for players when it is its turn to, and keeps track of the one that it is after.
    pub(super) fn watch(&mut self) {
        if self.me.rival.is_some() && self.watch_rival() {
            return;
        }
        if self.looks {
            self.look();
        }
        let quarry = self.me.quarry.and_then(|id| self.tick.player(id));
        let Some(position) = quarry.map(|player| player.motion.feet()) else {
            self.me.quarry = None;
            self.me.sees = None;
            return;
        };
        if self.me.sees.is_some() || self.me.relentless {
            self.tick.alarm(self.handle, self.me, position);
        } else if self.me.alert.saturating_add(TRAIL_TICKS) > ticks(self.kind.ai.alert_seconds) {
            self.me.set_last_known(position);
        } else {
            self.me.quarry = None;
        }
    }

    /// Keeps track of its rival, and says whether their fight goes on.
    fn watch_rival(&mut self) -> bool {
        self.me.grudge = self.me.grudge.saturating_sub(1);
        let (eye, terrain) = (self.me.motion.eye(), self.tick.terrain());
        let is_seen = |feet: &Vec3| !self.looks || terrain.sees(eye, *feet + Vec3::Z * EYE_HEIGHT);
        let feet = self.target().map(|rival| rival.feet);
        match feet.filter(|_| self.me.grudge > 0).filter(is_seen) {
            Some(feet) => self.tick.alarm(self.handle, self.me, feet),
            None => self.me.rival = None,
        }
        self.me.rival.is_some()
    }

    fn look(&mut self) {
        let me = &*self.me;
        let living = || self.tick.players.iter().flatten().filter(|player| player.is_alive());
        // It sticks to its quarry unless someone else is much nearer.
        let remoteness = |player: &Player| {
            let squared = player.motion.feet().distance_squared(me.motion.feet());
            if me.quarry == Some(player.id) { squared * 0.5 } else { squared }
        };
        let nearest = |a: &&Player, b: &&Player| remoteness(a).total_cmp(&remoteness(b));
        let in_sight = |player: &&Player| {
            // An attack, once begun, stays on the player whose turn it took.
            (me.state != AiState::Attack || me.quarry == Some(player.id))
                && can_see(me, self.kind, player.motion.eye(), self.tick.terrain())
        };
        let sees = living().filter(in_sight).min_by(nearest).map(|player| player.id);
        let senses = me.relentless && me.state != AiState::Attack;
        let sensed = || living().filter(|_| senses).min_by(nearest).map(|player| player.id);
        self.me.quarry = sees.or_else(sensed).or(me.quarry);
        self.me.sees = sees;
    }
}

fn can_see(enemy: &Enemy, kind: &EnemyType, place: Vec3, terrain: Terrain) -> bool {
    let offset = place - enemy.motion.eye();
    let within = |range: f32| offset.length_squared() <= range * range;
    let sight = kind.ai.follow_range + SIGHT_MARGIN;
    let in_range = if enemy.is_engaged() {
        within(kind.weapons().map(|weapon| weapon.range).fold(sight * ALERT_SIGHT, f32::max))
    } else {
        within(sight * REAR_SIGHT)
            || (within(sight) && offset.truncate().dot(enemy.motion.facing.direction()) >= 0.0)
    };
    in_range && terrain.sees(enemy.motion.eye(), place)
}
