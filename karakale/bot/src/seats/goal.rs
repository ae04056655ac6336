//! Where a bot goes next. Each choice has a worth, which falls with the steps that it takes.

use karakale_content::{Goal as Objective, PickupType};
use karakale_sim::{Flood, MAX_PLAYERS, Player, World, centre_of};
use tilecast_core::{IVec2, Random, Vec2};

use super::senses::{Clue, MEMORY_SECONDS};
use super::spots::{Attraction, Spot, Spots};
use crate::errand::{live_tripwires, magazines};

/// Added to every distance, so that what is near does not outweigh all else.
const SETTING_OUT: f32 = 4.0;
/// What it is already after counts this much more.
const RESOLVE: f32 = 1.3;
/// An appeal below this is not worth leaving its way for: in a fight, while it keeps someone
/// company, and otherwise.
const FIGHTING_APPEAL: f32 = 0.9;
const ESCORT_APPEAL: f32 = 0.4;
const LEAST_APPEAL: f32 = 0.14;

const FIRST_GUN: f32 = 12.0;
const FURTHER_GUN: f32 = 5.0;
const BLADE: f32 = 1.5;
/// Of healing from nothing to full health.
const FULL_HEALTH: f32 = 36.0;
const SPARE_AMMUNITION: f32 = 1.0;
const NEEDED_AMMUNITION: f32 = 6.0;
/// With fewer magazines than this for all its guns together, it needs more.
const LOW_MAGAZINES: f32 = 3.0;
const FRESH_CLUE: f32 = 8.0;
/// In co-op, it keeps within this many steps of a person.
const ESCORT_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// With the number of its spot.
    Visit(usize),
    Hunt,
    /// Press the use key on the wall in this cell.
    Use(IVec2),
    /// Step on this cell, to open a gate.
    Trip(IVec2),
    Follow,
    /// It is near enough to whom it follows.
    Wait,
    Roam,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub purpose: Purpose,
    pub place: Vec2,
}

/// All that a bot chooses by.
pub(super) struct Outlook<'a> {
    pub world: &'a World,
    pub me: &'a Player,
    pub flood: &'a Flood,
    pub spots: &'a Spots,
    pub clue: Option<Clue>,
    pub is_fighting: bool,
    pub current: Option<Goal>,
    /// The seats that are not bots'.
    pub people: [bool; MAX_PLAYERS],
}

impl Outlook<'_> {
    /// `None` if there is nothing better to do than roam.
    pub fn choose(&self) -> Option<Goal> {
        let is_coop = !self.world.terms().is_some_and(|terms| terms.versus);
        let escort = self.escort().filter(|_| is_coop);
        let least = match (self.is_fighting, escort) {
            (true, _) => FIGHTING_APPEAL,
            (false, Some(_)) => ESCORT_APPEAL,
            (false, None) => LEAST_APPEAL,
        };
        let items = self.promising().filter_map(|(goal, spot)| {
            Some((goal, self.worth(&self.world.content().config.pickups[spot.item()?])))
        });
        let hunt = self.clue.map(|clue| {
            (Goal { purpose: Purpose::Hunt, place: clue.position }, self.eagerness(clue))
        });
        let choices = items.chain(hunt.filter(|_| !self.is_fighting));
        let rated = choices.filter_map(|(goal, worth)| Some((goal, self.appeal(goal, worth)?)));
        let best = rated.filter(|(_, appeal)| *appeal > least).max_by(|a, b| a.1.total_cmp(&b.1));
        let fight = hunt.filter(|(goal, _)| self.is_fighting && self.steps(*goal).is_some());
        let chosen = best.or(fight).map(|(goal, _)| goal).or(escort);
        chosen.or_else(|| is_coop.then(|| self.way_on()).flatten())
    }

    /// On to where it was roaming, or else to the further half of what it can reach.
    pub fn roam(&self, random: &mut Random) -> Goal {
        let carries_on = |goal: &Goal| goal.purpose == Purpose::Roam && self.steps(*goal).is_some();
        self.current.filter(carries_on).unwrap_or_else(|| {
            let far = &self.flood.reached()[self.flood.reached().len() / 2..];
            let cell = far.get(random.below(far.len() as u32) as usize);
            let place = cell.map_or(self.me.motion.position, |cell| centre_of(*cell));
            Goal { purpose: Purpose::Roam, place }
        })
    }

    fn promising(&self) -> impl Iterator<Item = (Goal, &Spot)> {
        let spots = self.spots.promising(self.world.scene().progress().ticks);
        spots.map(|(index, spot)| {
            (Goal { purpose: Purpose::Visit(index), place: spot.position }, spot)
        })
    }

    fn steps(&self, goal: Goal) -> Option<u32> {
        self.flood.steps(self.world.scene().terrain().open_cell_at(goal.place))
    }

    fn appeal(&self, goal: Goal, worth: f32) -> Option<f32> {
        let is_current = self.current.is_some_and(|current| current.purpose == goal.purpose);
        let resolve = if is_current { RESOLVE } else { 1.0 };
        Some(worth * resolve / (self.steps(goal)? as f32 + SETTING_OUT))
    }

    fn nearest(&self, goals: impl Iterator<Item = Goal>) -> Option<Goal> {
        let rated = goals.filter_map(|goal| Some((goal, self.appeal(goal, 1.0)?)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(goal, _)| goal)
    }

    fn has_found_a_gun(&self) -> bool {
        let config = &self.world.content().config;
        let mut found = config.weapons.iter().filter(|(_, gun)| !gun.start && gun.magazine > 0);
        found.any(|(id, _)| self.me.arsenal.is_usable(id, config))
    }

    fn worth(&self, item: &PickupType) -> f32 {
        let (me, config) = (self.me, &self.world.content().config);
        if !me.has_use_for(item, config) {
            return 0.0;
        }
        // The worse it is hurt, the more each point matters.
        let wounds = 1.0 - me.health / config.player.health;
        let healing = (item.health / config.player.health).min(wounds) * wounds * FULL_HEALTH;
        let arms = match item.weapon.filter(|weapon| !me.arsenal.slot(*weapon).owned) {
            Some(weapon) if config.weapons[weapon].magazine == 0 => BLADE,
            Some(_) if self.has_found_a_gun() => FURTHER_GUN,
            Some(_) => FIRST_GUN,
            None if item.weapon.is_none() && item.ammo_boxes <= 0.0 => 0.0,
            None if magazines(self.world, me) < LOW_MAGAZINES => NEEDED_AMMUNITION,
            None => SPARE_AMMUNITION,
        };
        healing + arms
    }

    /// It is keener on a fresh trail, and when it is healthy and well armed.
    fn eagerness(&self, clue: Clue) -> f32 {
        let health = self.me.health / self.world.content().config.player.health;
        let arms = if self.has_found_a_gun() { 1.0 } else { 0.6 };
        FRESH_CLUE * health * arms * (1.0 - 0.5 * clue.seconds / MEMORY_SECONDS)
    }

    /// People lead. While one is seated, no bot goes on ahead or ends the level.
    fn escort(&self) -> Option<Goal> {
        let mut people =
            self.world.players().filter(|other| self.people[other.id.index()]).peekable();
        people.peek()?;
        let goals =
            people.map(|person| Goal { purpose: Purpose::Follow, place: person.motion.position });
        // Each keeps a distance of its own, so that they do not all stand in one place.
        let near_enough = ESCORT_STEPS - 1 + self.me.id.index() as u32 % 3;
        let follow = self.nearest(goals).filter(|goal| self.steps(*goal) > Some(near_enough));
        Some(follow.unwrap_or(Goal { purpose: Purpose::Wait, place: self.me.motion.position }))
    }

    /// What brings the end of a co-op level nearer.
    fn way_on(&self) -> Option<Goal> {
        let (level, scene) = (self.world.level(), self.world.scene());
        let (progress, kinds) = (scene.progress(), &self.world.content().config.pickups);
        let is_unmet = |objective| progress.lacks(objective, level);
        let must_kill_all = is_unmet(Objective::KillAll);
        let is_needed = |spot: &Spot| match spot.attraction {
            Attraction::Post { is_target } => {
                must_kill_all || (is_target && is_unmet(Objective::KillTargets))
            }
            Attraction::Item(kind) | Attraction::Drop(kind) => {
                kinds[kind].key.is_some_and(|key| !self.me.keys.has(key))
            }
        };
        let spots = |is_wanted: &dyn Fn(&Spot) -> bool| {
            self.nearest(self.promising().filter(|(_, spot)| is_wanted(spot)).map(|(goal, _)| goal))
        };
        let exit = level.exit.filter(|_| progress.objectives_met(level)).and_then(|wall| {
            let place = centre_of(self.flood.towards_origin(wall)?);
            Some(Goal { purpose: Purpose::Use(wall), place })
        });
        let secrets = level.secrets.iter().zip(scene.secrets()).filter(|(_, secret)| !secret.found);
        let secrets = secrets.map(|(plan, _)| Goal {
            purpose: Purpose::Use(plan.cell),
            place: centre_of(plan.cell - plan.direction),
        });
        let tripwires = live_tripwires(self.world)
            .map(|cell| Goal { purpose: Purpose::Trip(cell), place: centre_of(cell) });
        // The way on may be behind a gate or a secret wall, or its key in someone's pocket.
        exit.or_else(|| spots(&is_needed))
            .or_else(|| self.nearest(tripwires))
            .or_else(|| self.nearest(secrets))
            .or_else(|| spots(&|spot| spot.item().is_none()))
    }
}
