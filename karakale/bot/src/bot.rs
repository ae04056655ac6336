//! One bot: what it senses and wants, turned into a command.

use karakale_content::{LevelSizes, Walkable, Walker};
use karakale_sim::{
    EYE_HEIGHT, MAX_PLAYERS, Player, PlayerCommand, Setup, TICKS_PER_SECOND, Tile, UseTarget,
    World, cell_of, centre_of,
};
use tilecast_core::{Angle, Random, Vec3, lerp};

use crate::footwork::{Footwork, Ways};
use crate::goal::{Goal, Motive, Purpose, Situation};
use crate::life::{ARRIVAL, Life, STUCK_TICKS};
use crate::memory::Memory;
use crate::route::Leg;
use crate::senses::{Foe, Perception, is_versus, way_out_of_fire};
use crate::skill::Talent;
use crate::steering::{look, mind_edges};
use crate::survey::Survey;
use crate::weapons::best_weapon;

/// It keeps its eyes on a clue for this long.
const ATTENTION_SECONDS: f32 = 1.2;
/// Between fights it holds the weapon that suits this distance.
const USUAL_RANGE: f32 = 5.0;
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
        self.life.notice_changes(world);
        self.life.give_up_if_stuck(me, foe.is_some(), now);
        let goal = match self.life.standing_goal(me, foe.is_some(), now) {
            Some(goal) => goal,
            None => self.plan(world, me, foe.is_some(), people, survey),
        };
        let leg = self.life.follow_route(world, me, now);
        let mut command = match foe {
            Some(foe) => self.fight(world, me, &foe, goal, leg),
            None => match self.life.mark_in_sight(me) {
                Some(mark) => mark.aim(world, me, self.profile.talent.fighting_turn),
                None => self.walk(world, me, goal, leg),
            },
        };
        let (level, target) = (world.level(), world.use_target(me.id));
        let wall = match target {
            Some(UseTarget::Exit) => level.exit,
            Some(UseTarget::SecretExit(exit)) => Some(level.secret_exits[usize::from(exit)].cell),
            Some(UseTarget::Secret(secret)) => Some(level.secrets[usize::from(secret)].cell),
            Some(UseTarget::Lever(switch)) => Some(level.switches[usize::from(switch)].cell),
            _ => None,
        };
        let wants_to_use = match (target, goal.purpose) {
            (Some(UseTarget::Door(_)), purpose) => purpose != Purpose::Wait,
            (_, Purpose::Use(wanted) | Purpose::Undo(wanted)) => wall == Some(wanted),
            _ => false,
        };
        command.interact = wants_to_use && !self.life.use_held;
        self.life.use_held = command.interact;
        if command.interact && matches!(target, Some(UseTarget::Lever(_))) {
            self.life.pause(me, now);
        }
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
            let respawn_seconds = self.random.between(RESPAWN_SECONDS.0, RESPAWN_SECONDS.1);
            self.life = Life::new(me, tick, respawn_seconds);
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
            survey.take(world, walker, me.motion.feet(), config.player.radius);
            let situation = Situation {
                world,
                me,
                motive: self.profile.motive,
                survey,
                memory: &self.memory,
                blacklist: &life.blacklist,
                tries: &life.tries,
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
        life.adopt(goal, is_fighting, now);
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
            (None, Purpose::Use(wall) | Purpose::Undo(wall))
                if goal.place.distance(me.motion.feet()) < 1.0 =>
            {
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
            let is_far = self.life.route.places_left() as f32 + distance > RUNNING_RANGE;
            let hurries = is_far && self.profile.motive != Motive::Wander;
            command.run = hurries || terrain.is_harmful(terrain.place_at(me.motion.feet()));
        }
        if watched.is_none() && self.profile.motive != Motive::Wander {
            let (held, full) = (me.arsenal.current, config.weapons[me.arsenal.current].magazine);
            command.reload = me.arsenal.slot(held).magazine <= full / 2;
            command.weapon = best_weapon(world, me, USUAL_RANGE).map(|id| id.index() as u8);
        }
        command
    }
}
