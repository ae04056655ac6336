//! What enemies do: one state machine, tuned for each type by its temperament.

mod attack;
mod flight;
mod hunt;
mod retreat;
mod rush;
mod senses;
mod shot;
mod travel;
mod turns;

use arrayvec::ArrayVec;
use karakale_content::EnemyType;
use tilecast_core::{Angle, Handle, Pool};

use self::travel::Travel;
use self::turns::Turns;
use crate::blast::Blast;
use crate::blow::Blow;
use crate::tick::Tick;
use crate::{Actor, AiState, Aim, Enemy, EventKind, TICK_SECONDS};

/// An enemy looks about, and checks its way, once in this many ticks. They take turns.
const LOOK_TICKS: u32 = 8;
/// How long a guard faces one way.
const GUARD_SECONDS: f32 = 2.2;
/// A walk that takes longer than this is given up.
const PATROL_SECONDS: f32 = 30.0;
/// An enemy that is further than this from its round walks back to its post.
const STRAYED: f32 = 1.0;
/// The most deeds of one enemy in one tick. Further ones are not done.
const MAX_DEEDS: usize = 8;

/// What an enemy does to other enemies. It is done once its own turn is over, and it is no longer borrowed.
enum Deed {
    Hurt(Actor, Blow),
    Explode(Blast),
    SeekPatient,
    Heal,
}

/// One enemy, while it acts on the rest of the world.
struct Mind<'a, 'w> {
    tick: &'a mut Tick<'w>,
    handle: Handle<Enemy>,
    me: &'a mut Enemy,
    kind: &'w EnemyType,
    /// Whether it is this enemy's turn to look about: see [`LOOK_TICKS`].
    looks: bool,
    /// [`Enemy::queued`] before this tick. It loses its place unless it asks again.
    queued: u16,
    turns: &'a mut Turns,
    deeds: &'a mut ArrayVec<Deed, MAX_DEEDS>,
}

impl Tick<'_> {
    pub(crate) fn run_enemies(&mut self, enemies: &mut Pool<Enemy>) {
        let mut turns = Turns::count(enemies, self.content);
        let mut deeds = ArrayVec::new();
        for (slot, plan) in self.level.enemies.iter().enumerate() {
            let Some(handle) = enemies.handle_at(slot) else { continue };
            let Some(me) = enemies.get_mut(handle) else { continue };
            me.motion.begin_tick();
            self.drift_enemy(handle, me);
            if me.is_asleep(plan) {
                continue;
            }
            if me.is_alive() {
                let turn = self.progress.ticks.wrapping_add(handle.index() as u32);
                let (kind, looks) = (me.form(self.content), turn.is_multiple_of(LOOK_TICKS));
                let queued = std::mem::take(&mut me.queued);
                let (turns, deeds) = (&mut turns, &mut deeds);
                Mind { tick: self, handle, me, kind, looks, queued, turns, deeds }.think();
            } else {
                me.timer.advance();
            }
            while let Some(deed) = deeds.pop() {
                match deed {
                    Deed::Hurt(victim, blow) => self.hurt(victim, blow, enemies),
                    Deed::Explode(blast) => self.explode(&blast, None, enemies),
                    Deed::SeekPatient => self.begin_healing(handle, enemies),
                    Deed::Heal => self.heal(handle, enemies),
                }
            }
        }
    }
}

impl Mind<'_, '_> {
    fn think(&mut self) {
        let me = &mut *self.me;
        for countdown in [&mut me.alert, &mut me.cooldown, &mut me.numbness, &mut me.route.baffled]
        {
            *countdown = countdown.saturating_sub(1);
        }
        me.gait.rest = me.gait.rest.saturating_sub(1);
        me.healing_wait = me.healing_wait.saturating_sub(1);
        me.gait.walking = false;
        self.breathe();
        self.watch();
        let time_is_up = self.me.timer.advance();
        match self.me.state {
            AiState::Idle if time_is_up => self.end_wait(),
            AiState::Patrol => self.patrol(time_is_up),
            AiState::Hunt => {
                self.hunt(time_is_up);
                self.play_role();
            }
            AiState::Attack => self.attack(time_is_up),
            AiState::Rush => self.rush(time_is_up),
            AiState::Recover | AiState::Stagger if time_is_up => self.end_attack(),
            AiState::Heal if time_is_up => {
                self.later(Deed::Heal);
                self.me.enter(AiState::Hunt, 0.0);
            }
            AiState::Pain | AiState::Rage | AiState::Rise if time_is_up => self.recover(),
            AiState::Retreat => self.retreat(time_is_up),
            _ => {}
        }
        if self.kind.flies {
            self.hover();
        }
        self.me.gait.turn(&mut self.me.motion, self.kind.ai.turn_speed);
    }

    /// What a healer or a leaper looks for between attacks.
    fn play_role(&mut self) {
        if !self.looks || self.me.state != AiState::Hunt {
            return;
        }
        if self.kind.healing.is_some() && self.me.healing_wait == 0 {
            self.later(Deed::SeekPatient);
        }
        if self.kind.ai.perch_range > 0.0 && self.me.cooldown > 0 && self.me.sees_foe() {
            self.seek_perch();
        }
    }

    fn later(&mut self, deed: Deed) {
        if !self.deeds.is_full() {
            self.deeds.push(deed);
        }
    }

    fn report(&mut self, event: EventKind) {
        self.tick.events.push(self.me.motion.position, event);
    }

    fn breathe(&mut self) {
        let breath = self.me.breath + TICK_SECONDS / self.me.breath_seconds(self.tick.content);
        self.me.breath = if breath < 1.0 { breath } else { 0.0 };
    }

    fn actor(&self) -> Actor {
        Actor::Enemy(self.handle)
    }

    /// Changes to a state that has no use for the old route.
    fn change_to(&mut self, state: AiState, seconds: f32) {
        self.tick.interrupt(self.me, state, seconds);
    }

    /// Goes home, or on with its round, or turns to face another way.
    fn end_wait(&mut self) {
        let height = self.tick.level.enemies[self.handle.index()].pose.height;
        let (post, round) = (self.me.post, self.me.patrol_radius);
        let bearing = Angle(self.tick.random.next_u64() as u16);
        let spot = post + bearing.direction() * round * self.tick.random.between(0.4, 1.0);
        let has_fallen = height - self.me.motion.height > round + STRAYED;
        if self.me.motion.position.distance(post) > round + STRAYED || has_fallen {
            self.me.set_destination(post.extend(height));
            self.change_to(AiState::Patrol, PATROL_SECONDS);
        } else if round <= 0.0 {
            self.glance_aside();
            self.me.enter(AiState::Idle, GUARD_SECONDS);
        } else if self.tick.terrain().is_clear_walk(
            post.extend(height),
            spot.extend(height),
            self.kind.radius,
        ) {
            self.me.set_destination(spot.extend(height));
            self.change_to(AiState::Patrol, PATROL_SECONDS);
        } else {
            self.me.enter(AiState::Idle, 0.2);
        }
    }

    /// Turns a quarter, and not to a wall in its face if the other way is open.
    fn glance_aside(&mut self) {
        let (motion, quarter) = (self.me.motion, Angle::QUARTER_TURN);
        let turn = if self.tick.random.chance(0.5) { quarter } else { -quarter };
        let ahead = (motion.facing + turn).direction();
        let walled =
            self.tick.terrain().shoot(&Aim::new(motion.eye(), ahead, 0.0), 1.0).obstacle.is_some();
        self.me.gait.gaze = motion.facing + if walled { -turn } else { turn };
    }

    fn patrol(&mut self, time_is_up: bool) {
        let travel = self.travel(self.me.destination_feet(), self.kind.ai.patrol_pace);
        if time_is_up || travel != Travel::Going {
            let rest = self.tick.random.between(0.8, GUARD_SECONDS);
            self.change_to(AiState::Idle, rest);
        }
    }

    /// After a flinch it shoots back at once.
    fn recover(&mut self) {
        self.me.cooldown = 0;
        self.me.enter(AiState::Hunt, 0.0);
    }
}
