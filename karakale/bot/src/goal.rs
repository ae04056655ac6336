//! Where a bot goes next. Each choice has a worth, and its utility is that worth divided by the
//! steps that it takes. With nothing worth the walk, a bot works towards the level's end.

use karakale_content::{Goal as Objective, Place, SIDES, Walkable};
use karakale_sim::{EYE_HEIGHT, MAX_PLAYERS, Player, World, cell_of};
use tilecast_core::{IVec2, Random, Vec3};

use crate::blacklist::Blacklist;
use crate::errands::{Errands, Tries};
use crate::mark::Mark;
use crate::memory::{Memory, Spot, Thing};
use crate::senses::{Clue, MEMORY_SECONDS, is_versus};
use crate::survey::Survey;
use crate::weapons::{has_found_a_gun, is_short_of_ammunition};
use crate::worth::{BADLY_HURT, item_worth};

/// Steps added to every distance, so that what is near does not outweigh all else.
const EXTRA_STEPS: f32 = 4.0;
/// The goal that it already has counts this much more, so that it does not dither.
const HYSTERESIS: f32 = 1.3;

// The least utility that is worth leaving its way for.
const WHILE_FIGHTING_PLAYERS: f32 = 0.9;
const WHILE_FIGHTING_ENEMIES: f32 = 0.5;
const WHILE_ESCORTING: f32 = 0.4;
const WHILE_COMPETING: f32 = 0.14;
const WHILE_EXPLORING: f32 = 0.07;

// What things are worth, beside the pickups in `worth`.
const FRESH_CLUE: f32 = 8.0;
const SECRET: f32 = 1.0;
/// A secret, to a bot that is badly hurt or short of ammunition.
const NEEDED_SECRET: f32 = 5.0;

/// In co-op, it keeps within about this many steps of a person.
const ESCORT_STEPS: u32 = 4;

/// What a bot plays for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motive {
    /// To win a match: it fetches only what is worth the time.
    Compete,
    /// To get through a campaign: it goes further for supplies, and opens secrets on its way.
    Explore,
    /// It only roams, and never fights.
    Wander,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// Get to the item, enemy, tripwire or plate in this cell.
    Visit(IVec2),
    /// Press the use key on the wall in this cell.
    Use(IVec2),
    /// The same, to turn a lever off again.
    Undo(IVec2),
    Shoot(Mark),
    /// Fight a foe, or look where one was last seen or heard.
    Hunt,
    Follow,
    /// Stand still, on a plate or near enough to the person whom it follows.
    Wait,
    Roam,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub purpose: Purpose,
    /// Where to stand.
    pub place: Vec3,
}

impl Goal {
    pub fn visit(place: Vec3) -> Self {
        Self { purpose: Purpose::Visit(cell_of(place.truncate())), place }
    }
}

/// All that a bot chooses by.
pub(crate) struct Situation<'a> {
    pub world: &'a World,
    pub me: &'a Player,
    pub motive: Motive,
    pub survey: &'a Survey,
    pub memory: &'a Memory,
    pub blacklist: &'a Blacklist,
    pub tries: &'a Tries,
    pub clue: Option<Clue>,
    pub is_fighting: bool,
    pub current: Option<Goal>,
    /// Whether a person, and not a bot, has each seat.
    pub people: [bool; MAX_PLAYERS],
}

impl Situation<'_> {
    /// `None` if there is nothing better to do than roam.
    pub fn choose(&self) -> Option<Goal> {
        let is_coop = !is_versus(self.world);
        let escort = self.escort().filter(|_| is_coop);
        let hunt = self.clue.map(|clue| {
            (Goal { purpose: Purpose::Hunt, place: clue.position }, self.clue_worth(clue))
        });
        // A foe whom it cannot get to is shot at in passing, and changes no plan.
        let fight = hunt.map(|(goal, _)| goal).filter(|_| self.is_fighting);
        let fight = fight.filter(|goal| self.has_way_back(*goal));
        let least = match self.motive {
            Motive::Wander => return None,
            _ if fight.is_some() && is_coop => WHILE_FIGHTING_ENEMIES,
            _ if fight.is_some() => WHILE_FIGHTING_PLAYERS,
            _ if escort.is_some() => WHILE_ESCORTING,
            Motive::Compete => WHILE_COMPETING,
            Motive::Explore => WHILE_EXPLORING,
        };
        let items = self.spots().filter_map(|spot| match spot.thing {
            Thing::Item { kind, .. } => {
                let config = &self.world.content().config;
                let worth = item_worth(
                    config,
                    self.me,
                    &config.pickups[kind],
                    self.motive == Motive::Explore,
                );
                Some((Goal::visit(spot.position), worth))
            }
            Thing::Enemy { .. } => None,
        });
        let secrets =
            self.secrets().filter(|_| fight.is_none()).map(|goal| (goal, self.secret_worth()));
        let detours = items.chain(secrets).chain(hunt.filter(|_| !self.is_fighting));
        let detour = self.best(detours.filter(|(goal, _)| self.has_way_back(*goal)), least);
        detour.or(fight).or(escort).or_else(|| if is_coop { self.way_on() } else { None })
    }

    /// Goes on to where it was roaming, or else to the further half of what it can come back from.
    pub fn roam(&self, random: &mut Random) -> Goal {
        let carries_on = |goal: &Goal| goal.purpose == Purpose::Roam && self.steps(*goal).is_some();
        self.current.filter(carries_on).unwrap_or_else(|| {
            let terrain = self.world.scene().terrain();
            let mut places = self.survey.reached().filter(|&place| {
                self.survey.has_way_back(place)
                    && !terrain.is_harmful(place)
                    && terrain.link(place).is_none()
            });
            let count = places.clone().count();
            let far = places.nth(count / 2 + random.below(count.div_ceil(2) as u32) as usize);
            let place = far.map_or(self.me.motion.feet(), |place| terrain.middle_of(place));
            Goal { purpose: Purpose::Roam, place }
        })
    }

    fn now(&self) -> u32 {
        self.world.scene().progress().ticks
    }

    fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.memory.spots(self.now())
    }

    /// The secret walls that nobody has pushed.
    fn secrets(&self) -> impl Iterator<Item = Goal> {
        let secrets = self.world.level().secrets.iter().zip(self.world.scene().secrets());
        secrets.filter(|(_, secret)| !secret.found).map(|(plan, _)| Goal {
            purpose: Purpose::Use(plan.cell),
            place: self.middle_of(Place::ground(plan.cell - plan.direction)),
        })
    }

    fn steps(&self, goal: Goal) -> Option<u32> {
        self.survey.steps(self.survey.place_of(self.world.scene().terrain(), goal.place))
    }

    fn has_way_back(&self, goal: Goal) -> bool {
        self.survey.has_way_back(self.survey.place_of(self.world.scene().terrain(), goal.place))
    }

    fn middle_of(&self, place: Place) -> Vec3 {
        self.world.scene().terrain().middle_of(place)
    }

    /// Of goals and their worths, the one of greatest utility, if that is above `least`.
    fn best(&self, choices: impl Iterator<Item = (Goal, f32)>, least: f32) -> Option<Goal> {
        let rated = choices.filter_map(|(goal, worth)| {
            let is_current = self.current.is_some_and(|current| current.purpose == goal.purpose);
            let worth = if is_current { worth * HYSTERESIS } else { worth };
            let utility = worth / (self.steps(goal)? as f32 + EXTRA_STEPS);
            let is_wanted = utility > least && !self.blacklist.contains(goal.purpose, self.now());
            is_wanted.then_some((goal, utility))
        });
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(goal, _)| goal)
    }

    fn nearest(&self, goals: impl Iterator<Item = Goal>) -> Option<Goal> {
        self.best(goals.map(|goal| (goal, 1.0)), 0.0)
    }

    /// The share of full health that it has.
    fn health(&self) -> f32 {
        self.me.health / self.world.content().config.player.health
    }

    fn secret_worth(&self) -> f32 {
        let config = &self.world.content().config;
        if self.motive != Motive::Explore {
            0.0
        } else if self.health() < BADLY_HURT || is_short_of_ammunition(config, self.me) {
            NEEDED_SECRET
        } else {
            SECRET
        }
    }

    /// It is keener on a fresh trail, and when it is healthy and well armed.
    fn clue_worth(&self, clue: Clue) -> f32 {
        let arms = if has_found_a_gun(&self.world.content().config, self.me) { 1.0 } else { 0.6 };
        FRESH_CLUE * self.health() * arms * (1.0 - 0.5 * clue.seconds / MEMORY_SECONDS)
    }

    /// People lead. While one is seated, no bot goes on ahead or ends the level.
    fn escort(&self) -> Option<Goal> {
        let mut people =
            self.world.players().filter(|other| self.people[other.id.index()]).peekable();
        people.peek()?;
        let goals =
            people.map(|person| Goal { purpose: Purpose::Follow, place: person.motion.feet() });
        // Each keeps a distance of its own, so that they do not all stand in one place.
        let near_enough = ESCORT_STEPS - 1 + self.me.id.index() as u32 % 3;
        let follow = self.nearest(goals).filter(|goal| self.steps(*goal) > Some(near_enough));
        Some(follow.unwrap_or(Goal { purpose: Purpose::Wait, place: self.me.motion.feet() }))
    }

    /// What brings the end of the level nearer.
    fn way_on(&self) -> Option<Goal> {
        let (level, progress) = (self.world.level(), self.world.scene().progress());
        if progress.completed_at.is_some() {
            return None;
        }
        let must_kill_all = progress.lacks(Objective::KillAll, level);
        let must_kill_targets = progress.lacks(Objective::KillTargets, level);
        let is_needed = |spot: &&Spot| match spot.thing {
            Thing::Enemy { is_target } => must_kill_all || (is_target && must_kill_targets),
            Thing::Item { kind, .. } => {
                let key = self.world.content().config.pickups[kind].key;
                key.is_some_and(|key| !self.me.keys.has(key))
            }
        };
        let visit = |spot: &Spot| Goal::visit(spot.position);
        let needed = || self.spots().filter(is_needed);
        // The way on may be behind a gate or a secret wall, or its key in someone's pocket.
        let enemies = || self.spots().filter(|spot| !spot.is_item());
        let way_on = |is_allowed: &dyn Fn(&Goal) -> bool| {
            let snipe = |spot: &Spot| {
                let goal = self.errands().snipe(spot.position).filter(is_allowed)?;
                self.nearest([goal].into_iter())
            };
            self.nearest(needed().map(visit).filter(is_allowed))
                .or_else(|| self.next_errand(is_allowed))
                .or_else(|| self.nearest(self.secrets().filter(is_allowed)))
                .or_else(|| needed().filter(|spot| !spot.is_item()).find_map(snipe))
                .or_else(|| self.nearest(enemies().map(visit).filter(is_allowed)))
                .or_else(|| enemies().find_map(snipe))
        };
        let exit = |wall: IVec2| self.use_exit(wall).filter(|_| progress.objectives_met(level));
        let waiting = Goal { purpose: Purpose::Wait, place: self.me.motion.feet() };
        // It takes no drop that it cannot climb again while there is still something to do above.
        (self.errands().holds_a_plate().then_some(waiting))
            .or_else(|| level.exit.and_then(exit))
            .or_else(|| way_on(&|goal| self.has_way_back(*goal)))
            .or_else(|| way_on(&|_| true))
            .or_else(|| level.secret_exits.iter().find_map(|secret| exit(secret.cell)))
    }

    /// From the nearest place before it that is not so high as to look over it.
    fn use_exit(&self, wall: IVec2) -> Option<Goal> {
        let top = self.world.level().map[wall].heights.ground;
        let fronts = SIDES.into_iter().flat_map(|side| Place::both(wall + side));
        let fronts =
            fronts.filter_map(|front| Some((self.survey.steps(front)?, self.middle_of(front))));
        let (_, place) =
            fronts.filter(|(_, place)| place.z + EYE_HEIGHT < top).min_by_key(|it| it.0)?;
        Some(Goal { purpose: Purpose::Use(wall), place })
    }

    fn errands(&self) -> Errands<'_> {
        let Self { world, me, survey, tries, current, .. } = *self;
        Errands { world, me, survey, tries, current: current.map(|goal| goal.purpose) }
    }

    /// The errand that it is on, or else the nearest of those that it has tried least often.
    fn next_errand(&self, is_allowed: &dyn Fn(&Goal) -> bool) -> Option<Goal> {
        let open = self.errands().all().filter(is_allowed);
        let ranked = open
            .filter(|goal| !self.blacklist.contains(goal.purpose, self.now()))
            .filter_map(|goal| {
                let is_new = self.current.is_none_or(|current| current.purpose != goal.purpose);
                Some(((is_new, self.tries.count(goal.purpose), self.steps(goal)?), goal))
            });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, goal)| goal)
    }
}
