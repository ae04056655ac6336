//! One bot: what it senses and wants, turned into a command.

use karakale_content::LevelSizes;
use karakale_sim::{
    Flood, MAX_PLAYERS, Player, PlayerCommand, Setup, TICKS_PER_SECOND, UseTarget, WeaponPhase,
    World, cell_of, centre_of,
};
use tilecast_core::{Angle, Random, Vec2, lerp};

use super::Skill;
use super::arms::best_weapon;
use super::duel::Duel;
use super::goal::{Goal, Outlook, Purpose};
use super::senses::{Foe, Senses};
use super::spots::Spots;

use crate::route::{Route, survey};
use crate::steering::{Steering, look};

/// It thinks again about where to go this often, and no oftener than [`HASTY_TICKS`].
const PLAN_TICKS: u32 = 36;
const HASTY_TICKS: u32 = 6;
/// More than it can walk between two plans.
const ROUTE_STEPS: usize = 24;
const WALKING_TURN: (f32, f32) = (5.0, 0.14);
const ARRIVAL: f32 = 0.35;
/// A foe that it only knows of is searched for no nearer than this.
const SEARCH_ARRIVAL: f32 = 1.0;
/// It keeps its eyes on a clue for this long.
const ATTENTION_SECONDS: f32 = 1.2;
/// Between fights it holds the weapon that suits this distance.
const USUAL_RANGE: f32 = 5.0;
/// If it gets no further than [`STUCK_DISTANCE`] in this time, it gives up and roams for as long.
const STUCK_TICKS: u32 = 2 * TICKS_PER_SECOND;
const STUCK_DISTANCE: f32 = 1.0;
/// Once stuck, it tries no gaps between props for this long.
const WARY_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// How long it lies dead before it asks to come back.
const MOURNING_SECONDS: (f32, f32) = (1.2, 2.6);

/// What a bot forgets when it dies. Times are ticks of the level.
#[derive(Default)]
struct Life {
    senses: Senses,
    duel: Duel,
    steering: Steering,
    goal: Option<Goal>,
    planned_at: u32,
    was_fighting: bool,
    /// Where and when it last got anywhere.
    headway: (Vec2, u32),
    stuck_at: Option<u32>,
    mourning_seconds: f32,
    use_held: bool,
}

pub(super) struct Bot {
    skill: Skill,
    random: Random,
    spots: Spots,
    route: Route,
    life: Life,
    /// The level that it has learned, with the last tick and life that it played there.
    last_played: Option<(Setup, u32, u8)>,
}

impl Bot {
    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            skill: Skill::default(),
            random: Random::default(),
            spots: Spots::new(sizes),
            route: Route::new(ROUTE_STEPS),
            life: Life::default(),
            last_played: None,
        }
    }

    /// Becomes a newcomer.
    pub fn begin(&mut self, skill: Skill, seed: u64) {
        (self.skill, self.random, self.last_played) = (skill, Random::new(seed), None);
    }

    pub fn command(
        &mut self,
        world: &World,
        me: &Player,
        people: [bool; MAX_PLAYERS],
        flood: &mut Flood,
    ) -> PlayerCommand {
        self.keep_up(world, me);
        if let Some(seconds) = me.seconds_dead() {
            let fire = seconds > self.life.mourning_seconds;
            return PlayerCommand { fire, ..PlayerCommand::facing(me.motion.facing) };
        }
        let is_over = world.scene().progress().completed_at.is_some();
        let foe = self.life.senses.update(world, me, self.skill.talent()).filter(|_| !is_over);
        let goal = self.goal(world, me, foe.is_some(), people, flood);
        let radius = world.content().config.player.radius;
        let point = self.route.next_point(world.scene().terrain(), me.motion.position, radius);
        let mut command = match foe {
            Some(foe) => self.fight(world, me, &foe, goal, point),
            None => self.walk(world, me, goal, point),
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

    /// Notices a new level or a new life.
    fn keep_up(&mut self, world: &World, me: &Player) {
        let (setup, now) = (world.scene().setup(), world.scene().progress().ticks);
        let life = world.seat_state(me.id).life;
        let same_level = self.last_played.filter(|(old, then, _)| *old == setup && *then <= now);
        if same_level.is_none() {
            self.spots.learn(world);
        }
        if same_level.is_none_or(|(.., old)| old != life) {
            let mourning_seconds = self.random.between(MOURNING_SECONDS.0, MOURNING_SECONDS.1);
            let headway = (me.motion.position, now);
            self.life = Life { mourning_seconds, headway, ..Life::default() };
        }
        self.last_played = Some((setup, now, life));
    }

    /// The goal that it has, unless it is time to think again.
    fn goal(
        &mut self,
        world: &World,
        me: &Player,
        is_fighting: bool,
        people: [bool; MAX_PLAYERS],
        flood: &mut Flood,
    ) -> Goal {
        let now = world.scene().progress().ticks;
        self.give_up_if_stuck(me, is_fighting, now);
        let life = &mut self.life;
        if let Some(goal) = life.goal {
            let (distance, age) = (goal.place.distance(me.motion.position), now - life.planned_at);
            let has_arrived = match goal.purpose {
                Purpose::Visit(_) | Purpose::Trip(_) => distance < ARRIVAL,
                Purpose::Hunt | Purpose::Roam => distance < SEARCH_ARRIVAL && !is_fighting,
                Purpose::Use(_) | Purpose::Follow | Purpose::Wait => false,
            };
            let has_news = has_arrived || is_fighting != life.was_fighting;
            if age < if has_news { HASTY_TICKS } else { PLAN_TICKS } {
                return goal;
            }
            if has_arrived {
                life.goal = None;
                life.senses
                    .clue
                    .take_if(|clue| clue.position.distance(goal.place) < SEARCH_ARRIVAL);
            }
        }

        self.spots.look_round(world, me);
        let stuck_within = |ticks: u32| life.stuck_at.is_some_and(|then| now - then < ticks);
        let (spots, clue, current) = (&self.spots, life.senses.clue, life.goal);
        let mut plan = |squeezes: bool, roams: bool| {
            survey(flood, world, me, squeezes);
            let outlook = Outlook { world, me, flood, spots, clue, is_fighting, current, people };
            let chosen = if stuck_within(STUCK_TICKS) { None } else { outlook.choose() };
            let goal = chosen.or_else(|| roams.then(|| outlook.roam(&mut self.random)))?;
            self.route.plan(flood, world.scene().terrain(), goal.place);
            Some(goal)
        };
        // A campaign's only way on may lead between props.
        let may_squeeze =
            !world.terms().is_some_and(|terms| terms.versus) && !stuck_within(WARY_TICKS);
        let goal =
            plan(false, !may_squeeze).or_else(|| plan(true, false)).or_else(|| plan(false, true));
        let goal = goal.unwrap_or(Goal { purpose: Purpose::Wait, place: me.motion.position });
        (life.goal, life.planned_at, life.was_fighting) = (Some(goal), now, is_fighting);
        goal
    }

    fn give_up_if_stuck(&mut self, me: &Player, is_fighting: bool, now: u32) {
        let life = &mut self.life;
        let purpose = life.goal.map(|goal| goal.purpose);
        let has_moved = life.headway.0.distance(me.motion.position) > STUCK_DISTANCE;
        let is_shooting = is_fighting && me.arsenal.phase != WeaponPhase::Idle;
        if has_moved || is_shooting || purpose == Some(Purpose::Wait) {
            life.headway = (me.motion.position, now);
        } else if now - life.headway.1 > STUCK_TICKS {
            if let Some(Purpose::Visit(spot)) = purpose {
                self.spots.shun(spot, now);
            }
            (life.goal, life.stuck_at, life.headway.1) = (None, Some(now), now);
        }
    }

    fn fight(
        &mut self,
        world: &World,
        me: &Player,
        foe: &Foe,
        goal: Goal,
        point: Vec2,
    ) -> PlayerCommand {
        let (life, talent, random) = (&mut self.life, self.skill.talent(), &mut self.random);
        let mut command = life.duel.aim(world, me, foe, talent, random);
        let (here, radius) = (me.motion.position, world.content().config.player.radius);
        let heading = if goal.purpose == Purpose::Hunt {
            let is_clear = world.scene().terrain().is_clear_walk(here, foe.position, radius);
            let closer = (if is_clear { foe.position } else { point } - here).normalize_or_zero();
            life.duel.footwork(world, me, (foe, closer), talent, random)
        } else {
            // It fetches what it needs, and shoots as it goes.
            (point - here).normalize_or_zero()
        };
        command.set_heading(life.steering.steer(me, heading, random));
        command
    }

    fn walk(&mut self, world: &World, me: &Player, goal: Goal, point: Vec2) -> PlayerCommand {
        let (config, terrain) = (&world.content().config, world.scene().terrain());
        let here = me.motion.position;
        let (heading, distance) = (point - here).normalize_and_length();
        let has_arrived =
            goal.purpose == Purpose::Wait || (point == goal.place && distance < ARRIVAL / 2.0);
        let is_at_door = terrain.is_solid(cell_of(point));
        let watched = self.life.senses.clue.filter(|clue| {
            clue.seconds < ATTENTION_SECONDS
                && (clue.is_urgent || (!is_at_door && terrain.has_sight(here, clue.position)))
        });
        let (view, turn) = match (watched, goal.purpose) {
            (Some(clue), _) => (clue.position - here, self.skill.talent().turn),
            (None, Purpose::Use(wall)) if goal.place.distance(here) < 1.0 => {
                (centre_of(wall) - here, WALKING_TURN)
            }
            (None, _) if has_arrived => (me.motion.facing.direction(), WALKING_TURN),
            (None, _) => (heading, WALKING_TURN),
        };
        let mut command = look(me, Angle::of(view), 0.0, turn);
        if !has_arrived {
            // It slows for a sharp turn, so that it sees where it is going.
            let pace = lerp(0.6, 1.0, heading.dot(command.yaw.direction()).max(0.0));
            let steering = &mut self.life.steering;
            let way =
                if is_at_door { heading } else { steering.steer(me, heading, &mut self.random) };
            command.set_heading(way * if watched.is_some() { 1.0 } else { pace });
        }
        if watched.is_none() {
            let (held, full) = (me.arsenal.current, config.weapons[me.arsenal.current].magazine);
            command.reload = me.arsenal.slot(held).magazine <= full / 2;
            command.weapon = best_weapon(config, me, USUAL_RANGE).map(|id| id.index() as u8);
        }
        command
    }
}
