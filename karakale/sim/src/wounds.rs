//! What a blow does to an enemy: it is blocked, hurt, knocked back, angered, killed or torn apart.

use karakale_content::EnemyType;
use tilecast_core::{Handle, Pool};

use crate::blow::Blow;
use crate::noise::Noise;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{Actor, AiState, DYING_SECONDS, Enemy, EventKind, Tile, Zone, cell_of};

const PAIN_SECONDS: f32 = 0.2;
const STAGGER_SECONDS: f32 = 1.0;
/// The mass that the speeds here, and a blow's shove, are given for.
const MAN_MASS: f32 = 80.0;
/// The speed that each point of damage gives, in cells a second.
const SHOT_PUSH: f32 = 0.055;
const BLAST_PUSH: f32 = 0.08;
/// A killing blow pushes this many times as hard, and takes the body off its feet.
const KILL_PUSH: f32 = 2.0;
const MAX_PUSH: f32 = 9.0;
/// The upward speed of a body that is thrown, as a share of its speed over the ground.
const LIFT_SHARE: f32 = 0.22;
/// A shove or a blast that gives it this speed makes it stagger.
const STAGGER_SPEED: f32 = 3.0;
/// The least share of a blast's damage that gets round a shield.
const BLAST_LEAK: f32 = 0.5;

impl Tick<'_> {
    /// The factor on the damage that one does to another. Enemies hurt only those of other types.
    pub(crate) fn harm(&self, by: Actor, victim: Actor, friendly_fire: f32) -> f32 {
        match (by, victim) {
            (Actor::Enemy(by), Actor::Enemy(victim)) => {
                let kind = |enemy: Handle<Enemy>| self.level.enemies[enemy.index()].kind;
                if kind(by) == kind(victim) { 0.0 } else { friendly_fire }
            }
            _ => f32::from(self.match_state.are_foes(by, victim)),
        }
    }

    pub(crate) fn hurt_enemy(
        &mut self,
        handle: Handle<Enemy>,
        blow: Blow,
        enemies: &mut Pool<Enemy>,
    ) {
        let Some(enemy) = enemies.get_mut(handle).filter(|enemy| !enemy.is_absent) else { return };
        let can_be_hurt = enemy.can_be_hurt();
        if can_be_hurt {
            self.wound(handle, enemy, blow);
        } else if !enemy.is_alive() && blow.is_blast {
            knock_back(enemy, &self.content.config.enemies[enemy.kind], &blow);
        }
        let torn_by = self.content.config.enemies[enemy.kind].torn_by;
        let tears = blow.is_blast && torn_by.is_some_and(|least| blow.damage >= least);
        if tears && !enemy.is_alive() && !enemy.torn {
            enemy.torn = true;
            self.events.push(enemy.motion.position, EventKind::EnemyTorn { enemy: handle });
        }
        if can_be_hurt {
            self.signal_wound(handle, enemies);
        }
    }

    fn wound(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, mut blow: Blow) {
        let (kind, position) = (&self.content.config.enemies[enemy.kind], enemy.motion.position);
        let shield = enemy.shield_against(blow.from, self.content);
        let shield = shield.filter(|_| blow.zone != Zone::Head);
        if let Some(shield) = shield {
            blow.damage *= if blow.is_blast { shield.leak.max(BLAST_LEAK) } else { shield.leak };
            self.events.push(position, EventKind::EnemyBlocked { enemy: handle });
        }
        if kind.is_boss() {
            self.wound_boss(handle, enemy, blow.damage);
        } else {
            enemy.health = (enemy.health - blow.damage).max(0.0);
        }
        let killed = enemy.health <= 0.0;
        if shield.is_none() || blow.damage > 0.0 {
            self.events.push(blow.point, blow.event(Actor::Enemy(handle), killed));
        }
        let speed = knock_back(enemy, kind, &blow);
        let ai = &enemy.form(self.content).ai;
        let cry = Noise { position: enemy.motion.eye(), range: ai.cry_range, by_player: false };
        if killed {
            self.make_noise(cry);
            return self.kill(handle, enemy, blow.by);
        }

        self.provoke(handle, enemy, &blow);
        let is_rocked = blow.shove > 0.0 || blow.is_blast;
        let staggers = is_rocked && !kind.is_boss() && (speed >= STAGGER_SPEED || shield.is_some());
        // One that is running keeps running, and a flinch does not cut a longer pause short.
        let is_busy = {
            use AiState::*;
            matches!(enemy.state, Retreat | Rage | Rush | Recover | Stagger | Rise)
        };
        if staggers {
            self.interrupt(enemy, AiState::Stagger, STAGGER_SECONDS);
        } else if enemy.numbness == 0 && !is_busy && shield.is_none() {
            enemy.numbness = ticks(ai.pain_cooldown_seconds);
            enemy.enter(AiState::Pain, PAIN_SECONDS);
        } else {
            return;
        }
        self.make_noise(cry);
        self.events.push(position, EventKind::EnemyPain { enemy: handle });
    }

    /// Turns it on whoever struck the blow.
    fn provoke(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, blow: &Blow) {
        let attacker = self.bodies.of(blow.by).filter(|_| blow.by != Actor::Enemy(handle));
        let unseen = blow.from.extend(enemy.motion.height);
        self.alarm(handle, enemy, attacker.map_or(unseen, |it| it.position.extend(it.feet)));
        let form = enemy.form(self.content);
        match blow.by {
            Actor::Player(_) => enemy.rival = None,
            Actor::Enemy(rival) => {
                let harm = self.harm(Actor::Enemy(handle), blow.by, form.weapon.friendly_fire);
                if attacker.is_some() && harm > 0.0 && form.ai.grudge_seconds > 0.0 {
                    enemy.rival = Some(rival);
                    enemy.grudge = ticks(form.ai.grudge_seconds);
                    enemy.sees = None;
                    enemy.quarry = None;
                }
            }
        }
    }

    /// Puts it in a state that has no use for its route.
    pub(crate) fn interrupt(&mut self, enemy: &mut Enemy, state: AiState, seconds: f32) {
        self.traffic.abandon(&mut enemy.route);
        enemy.gait.forget_way();
        enemy.enter(state, seconds);
    }

    fn kill(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, by: Actor) {
        let (kind, position) = (&self.content.config.enemies[enemy.kind], enemy.motion.position);
        enemy.enter(AiState::Death, DYING_SECONDS);
        enemy.sees = None;
        enemy.rival = None;
        self.traffic.abandon(&mut enemy.route);
        self.bodies.remove(Actor::Enemy(handle));
        if let Tile::Door(door) = self.grid.tile(cell_of(position))
            && enemy.motion.height < self.terrain().heights(cell_of(position)).opening_head()
        {
            self.doors[usize::from(door)].wedged = true;
        }
        self.events.push(position, EventKind::EnemyDied { enemy: handle, by });
        if !enemy.raised {
            self.drop_loot(handle, kind, enemy.motion.feet());
        }
        self.count_kill(position, enemy.target);
    }
}

/// Pushes it away from a blow, and returns the speed that the blow gave it.
fn knock_back(enemy: &mut Enemy, kind: &EnemyType, blow: &Blow) -> f32 {
    let per_damage = match kind.mass {
        None if kind.is_boss() => return 0.0,
        None => 0.0,
        Some(_) if blow.is_blast => BLAST_PUSH,
        Some(_) => SHOT_PUSH,
    };
    let is_killed = enemy.is_alive() && enemy.health <= 0.0;
    let push = blow.damage * per_damage * if is_killed { KILL_PUSH } else { 1.0 } + blow.shove;
    let speed = (push * MAN_MASS / kind.mass.unwrap_or(MAN_MASS)).min(MAX_PUSH);
    // A floor that hurts has no direction to push in.
    if let Some(away) = (enemy.motion.position - blow.from).try_normalize().filter(|_| speed > 0.0)
    {
        enemy.velocity = (enemy.velocity + away * speed).clamp_length_max(MAX_PUSH);
        if (is_killed || blow.is_blast || blow.shove > 0.0) && !enemy.motion.airborne {
            enemy.motion.lift(enemy.velocity.length() * LIFT_SHARE);
        }
    }
    speed
}
