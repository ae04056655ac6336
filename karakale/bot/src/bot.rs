//! One bot: what it senses and wants, turned into a command.

use karakale_content::{BODY_HEIGHT, LevelSizes, Walker};
use karakale_sim::{
    EYE_HEIGHT, MAX_PLAYERS, Player, PlayerCommand, Setup, TICKS_PER_SECOND, Tile, UseTarget,
    WeaponPhase, World, cell_of, centre_of,
};
use tilecast_core::{Angle, Random, Vec3, lerp};

use crate::combat::Combat;
use crate::footwork::{Footwork, Ways};
use crate::goal::{Blacklist, Goal, Motive, Purpose, Situation};
use crate::memory::Memory;
use crate::route::{Leg, Route};
use crate::senses::{Foe, Perception, Senses, is_versus, way_out_of_fire};
use crate::skill::Talent;
use crate::steering::{Steering, look, mind_edges};
use crate::survey::Survey;
use crate::weapons::best_weapon;

/// It thinks again about where to go this often.
const PLAN_TICKS: u32 = 36;
/// It thinks again this soon when it has arrived, or a fight has begun or ended.
const EARLY_PLAN_TICKS: u32 = 6;
/// It has reached a goal when it is this near.
const ARRIVAL: f32 = 0.35;
/// It has searched a place, or roamed to one, when it is this near.
const SEARCH_ARRIVAL: f32 = 1.0;
/// It keeps its eyes on a clue for this long.
const ATTENTION_SECONDS: f32 = 1.2;
/// Between fights it holds the weapon that suits this distance.
const USUAL_RANGE: f32 = 5.0;
/// If it gets no further than [`STUCK_DISTANCE`] in this time, it gives up and roams for as long.
const STUCK_TICKS: u32 = 2 * TICKS_PER_SECOND;
const STUCK_DISTANCE: f32 = 1.0;
/// It waits this long for a lift before it counts as stuck.
const PATIENCE_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// It runs to a goal that is further away than this.
const RUNNING_RANGE: f32 = 3.0;
/// Once stuck, it tries no gaps between props for this long.
const WARY_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// The least and the most time that it lies dead before it asks to respawn.
const RESPAWN_SECONDS: (f32, f32) = (1.2, 2.6);

/// All that sets one bot apart from another.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub talent: &'static Talent,
    pub perception: Perception,
    pub motive: Motive,
}

/// What a bot forgets when it dies. Times are ticks of the level.
#[derive(Default)]
struct Life {
    senses: Senses,
    combat: Combat,
    footwork: Footwork,
    steering: Steering,
    route: Route,
    blacklist: Blacklist,
    goal: Option<Goal>,
    planned_at: u32,
    /// Whether it was in a fight when it last planned.
    was_fighting: bool,
    /// Where it was when it last made progress, and when that was.
    progress_place: Vec3,
    progress_at: u32,
    /// It waited for a floor to move in the last tick.
    is_waiting: bool,
    /// It was off its route in the last tick.
    is_lost: bool,
    stuck_at: Option<u32>,
    respawn_seconds: f32,
    /// It pressed the use key in the last tick, and must let go before it can press again.
    use_held: bool,
}

/// The game as it stood when a bot last played.
#[derive(Clone, Copy)]
struct LastPlayed {
    setup: Setup,
    tick: u32,
    life: u8,
}

pub(crate) struct Bot {
    profile: Profile,
    random: Random,
    memory: Memory,
    life: Life,
    last_played: Option<LastPlayed>,
}

impl Bot {
    pub fn new(sizes: LevelSizes, profile: Profile, seed: u64) -> Self {
        let (random, memory) = (Random::new(seed), Memory::new(sizes));
        Self { profile, random, memory, life: Life::default(), last_played: None }
    }

    /// Becomes a new bot, without allocating.
    pub fn restart(&mut self, profile: Profile, seed: u64) {
        self.profile = profile;
        self.random = Random::new(seed);
        self.last_played = None;
    }

    /// What to do in the next tick. `people` says which seats are not bots'.
    pub fn command(
        &mut self,
        world: &World,
        me: &Player,
        people: [bool; MAX_PLAYERS],
        survey: &mut Survey,
    ) -> PlayerCommand {
        self.notice_new_level_or_life(world, me);
        if let Some(seconds) = me.seconds_dead() {
            let fire = seconds > self.life.respawn_seconds;
            return PlayerCommand { fire, ..PlayerCommand::facing(me.motion.facing) };
        }
        let foe = self.foe(world, me);
        let now = world.scene().progress().ticks;
        self.life.give_up_if_stuck(me, foe.is_some(), now);
        let goal = match self.life.standing_goal(me, foe.is_some(), now) {
            Some(goal) => goal,
            None => self.plan(world, me, foe.is_some(), people, survey),
        };
        let leg = self.life.follow_route(world, me, now);
        let mut command = match foe {
            Some(foe) => self.fight(world, me, &foe, goal, leg),
            None => self.walk(world, me, goal, leg),
        };
        let wants_to_use = match (world.use_target(me.id), goal.purpose) {
            (Some(UseTarget::Door(_)), purpose) => purpose != Purpose::Wait,
            (Some(UseTarget::Exit), Purpose::Use(wall)) => world.level().exit == Some(wall),
            (Some(UseTarget::Secret(_)), Purpose::Use(_)) => true,
            _ => false,
        };
        command.interact = wants_to_use && !self.life.use_held;
        self.life.use_held = command.interact;
        command
    }

    fn notice_new_level_or_life(&mut self, world: &World, me: &Player) {
        let (setup, tick) = (world.scene().setup(), world.scene().progress().ticks);
        let life = world.seat_state(me.id).life;
        let same_level = self.last_played.filter(|last| last.setup == setup && last.tick <= tick);
        if same_level.is_none() {
            self.memory.learn_level(world);
        }
        if same_level.is_none_or(|last| last.life != life) {
            self.life = Life {
                respawn_seconds: self.random.between(RESPAWN_SECONDS.0, RESPAWN_SECONDS.1),
                progress_place: me.motion.feet(),
                progress_at: tick,
                ..Life::default()
            };
        }
        self.last_played = Some(LastPlayed { setup, tick, life });
    }

    /// Whom to fight in this tick, if anyone.
    fn foe(&mut self, world: &World, me: &Player) -> Option<Foe> {
        let Profile { talent, perception, motive } = self.profile;
        if motive == Motive::Wander {
            return None;
        }
        let is_over = world.scene().progress().completed_at.is_some();
        self.life.senses.update(world, me, perception, talent).filter(|_| !is_over)
    }

    /// Chooses a goal, and finds the way there.
    fn plan(
        &mut self,
        world: &World,
        me: &Player,
        is_fighting: bool,
        people: [bool; MAX_PLAYERS],
        survey: &mut Survey,
    ) -> Goal {
        let (life, terrain) = (&mut self.life, world.scene().terrain());
        let now = world.scene().progress().ticks;
        self.memory.update(world, me, self.profile.perception);
        let was_stuck_within = |ticks: u32| life.stuck_at.is_some_and(|then| now - then < ticks);
        let config = &world.content().config;
        let mut choose = |avoids_props: bool, may_roam: bool| {
            let walker = Walker { avoids_props, ..Walker::player(config, me.keys) };
            survey.take(terrain, walker, me.motion.feet(), config.player.radius);
            let situation = Situation {
                world,
                me,
                motive: self.profile.motive,
                survey,
                memory: &self.memory,
                blacklist: &life.blacklist,
                clue: life.senses.clue,
                is_fighting,
                current: life.goal,
                people,
            };
            let chosen = if was_stuck_within(STUCK_TICKS) { None } else { situation.choose() };
            chosen.or_else(|| may_roam.then(|| situation.roam(&mut self.random)))
        };
        // A campaign's only way on may lead between props, so it tries that before it roams.
        let may_squeeze = !is_versus(world) && !was_stuck_within(WARY_TICKS);
        let chosen = choose(true, !may_squeeze)
            .or_else(|| choose(false, false))
            .or_else(|| choose(true, true));
        let goal = chosen.unwrap_or(Goal { purpose: Purpose::Wait, place: me.motion.feet() });
        life.route.plan(survey, terrain, goal.place);
        life.goal = Some(goal);
        life.planned_at = now;
        life.was_fighting = is_fighting;
        goal
    }

    fn fight(
        &mut self,
        world: &World,
        me: &Player,
        foe: &Foe,
        goal: Goal,
        leg: Leg,
    ) -> PlayerCommand {
        let Profile { talent, perception, .. } = self.profile;
        let (life, random) = (&mut self.life, &mut self.random);
        let mut command = life.combat.aim(world, me, foe, talent, random);
        let (here, radius) = (me.motion.position, world.content().config.player.radius);
        let (waypoint, is_hunting) = (leg.target(), goal.purpose == Purpose::Hunt);
        let keeps_to_route =
            !is_hunting || life.route.is_committed() || Footwork::must_close_in(world, me, foe);
        if keeps_to_route && leg.steer_exactly(&mut command) {
            return command;
        }
        let heading = if is_hunting {
            let foe_feet = foe.position.extend(foe.feet);
            let is_clear =
                world.scene().terrain().is_clear_walk(me.motion.feet(), foe_feet, radius);
            let ways = Ways {
                closer: (if is_clear { foe.position } else { waypoint } - here).normalize_or_zero(),
                dodge: if talent.is_cunning {
                    way_out_of_fire(world, me, perception)
                } else {
                    None
                },
            };
            life.footwork.strafe(world, me, foe, ways, talent, random)
        } else {
            // It fetches what it needs, and shoots as it goes.
            (waypoint - here).normalize_or_zero()
        };
        command.run = !is_hunting;
        command.set_heading(mind_edges(world, me, life.steering.steer(me, heading, random)));
        command
    }

    fn walk(&mut self, world: &World, me: &Player, goal: Goal, leg: Leg) -> PlayerCommand {
        let (config, terrain) = (&world.content().config, world.scene().terrain());
        let (here, talent) = (me.motion.position, self.profile.talent);
        let (waypoint, end) = (leg.target(), goal.place.truncate());
        let (heading, distance) = (waypoint - here).normalize_and_length();
        let has_arrived =
            goal.purpose == Purpose::Wait || (waypoint == end && distance < ARRIVAL / 2.0);
        let is_at_door = {
            let cell = cell_of(waypoint);
            matches!(terrain.tile(cell), Tile::Door(_)) && !terrain.has_room(cell, me.motion.feet())
        };
        let watched = self.life.senses.clue.filter(|clue| {
            clue.seconds < ATTENTION_SECONDS
                && (clue.is_urgent
                    || (!is_at_door
                        && terrain.sees(me.motion.eye(), clue.position + Vec3::Z * EYE_HEIGHT)))
        });
        let view = match (watched, goal.purpose) {
            (Some(clue), _) => clue.position.truncate() - here,
            (None, Purpose::Use(wall)) if goal.place.distance(me.motion.feet()) < 1.0 => {
                centre_of(wall) - here
            }
            (None, _) if has_arrived => me.motion.facing.direction(),
            (None, _) => heading,
        };
        let turn = if watched.is_some() { talent.fighting_turn } else { talent.walking_turn };
        let mut command = look(me, Angle::of(view), 0.0, turn);
        if !leg.steer_exactly(&mut command) && !has_arrived {
            // It slows for a sharp turn, so that it sees where it is going.
            let pace = lerp(0.6, 1.0, heading.dot(command.yaw.direction()).max(0.0));
            let steering = &mut self.life.steering;
            let way =
                if is_at_door { heading } else { steering.steer(me, heading, &mut self.random) };
            command.set_heading(
                mind_edges(world, me, way) * if watched.is_some() { 1.0 } else { pace },
            );
            command.run =
                self.profile.motive != Motive::Wander && end.distance(here) > RUNNING_RANGE;
        }
        if watched.is_none() && self.profile.motive != Motive::Wander {
            let (held, full) = (me.arsenal.current, config.weapons[me.arsenal.current].magazine);
            command.reload = me.arsenal.slot(held).magazine <= full / 2;
            command.weapon = best_weapon(world, me, USUAL_RANGE).map(|id| id.index() as u8);
        }
        command
    }
}

impl Life {
    /// The goal that it has, unless it is time to think again.
    fn standing_goal(&mut self, me: &Player, is_fighting: bool, now: u32) -> Option<Goal> {
        let goal = self.goal?;
        if self.route.is_committed() {
            return Some(goal);
        }
        let is_on_its_floor = (goal.place.z - me.motion.height).abs() < BODY_HEIGHT;
        let distance = if is_on_its_floor {
            goal.place.truncate().distance(me.motion.position)
        } else {
            f32::MAX
        };
        let has_arrived = match goal.purpose {
            Purpose::Visit(_) => distance < ARRIVAL,
            Purpose::Hunt | Purpose::Roam => distance < SEARCH_ARRIVAL && !is_fighting,
            Purpose::Use(_) | Purpose::Follow | Purpose::Wait => false,
        };
        let has_news = has_arrived || self.is_lost || is_fighting != self.was_fighting;
        if now - self.planned_at < if has_news { EARLY_PLAN_TICKS } else { PLAN_TICKS } {
            return Some(goal);
        }
        if has_arrived {
            self.goal = None;
            self.senses.clue.take_if(|clue| clue.position.distance(goal.place) < SEARCH_ARRIVAL);
        }
        None
    }

    /// One that has lost its route stands still until its next plan.
    fn follow_route(&mut self, world: &World, me: &Player, now: u32) -> Leg {
        let leg = self.route.follow(world.scene().terrain(), me, &world.content().config);
        let was_waiting = self.is_waiting;
        self.is_lost = leg.is_none();
        self.is_waiting = matches!(leg, Some(Leg::Wait { .. }));
        if was_waiting && !self.is_waiting {
            self.progress_at = now;
        }
        leg.unwrap_or(Leg::Walk(me.motion.position))
    }

    fn give_up_if_stuck(&mut self, me: &Player, is_fighting: bool, now: u32) {
        let purpose = self.goal.map(|goal| goal.purpose);
        let has_moved = self.progress_place.distance(me.motion.feet()) > STUCK_DISTANCE;
        let is_shooting = is_fighting && me.arsenal.phase != WeaponPhase::Idle;
        if has_moved || is_shooting || purpose == Some(Purpose::Wait) {
            self.progress_place = me.motion.feet();
            self.progress_at = now;
        } else if now - self.progress_at
            > if self.is_waiting { PATIENCE_TICKS } else { STUCK_TICKS }
        {
            if let Some(purpose @ (Purpose::Visit(_) | Purpose::Use(_))) = purpose {
                self.blacklist.add(purpose, now);
            }
            self.goal = None;
            self.stuck_at = Some(now);
            self.progress_at = now;
        }
    }
}
