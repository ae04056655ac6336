//! What a bot keeps from tick to tick within one life, and when it plans again or gives up.

use karakale_content::BODY_HEIGHT;
use karakale_sim::{EventKind, Player, TICKS_PER_SECOND, WeaponPhase, World};
use tilecast_core::Vec3;

use crate::blacklist::Blacklist;
use crate::combat::Combat;
use crate::errands::Tries;
use crate::footwork::Footwork;
use crate::goal::{Goal, Purpose};
use crate::mark::Mark;
use crate::route::{Leg, Route};
use crate::senses::Senses;
use crate::steering::Steering;

/// It thinks again about where to go this often.
const PLAN_TICKS: u32 = 36;
/// It thinks again this soon when it has arrived, a fight has begun or ended, or the level has changed.
const EARLY_PLAN_TICKS: u32 = 6;
/// It has reached a goal when it is this near.
pub(crate) const ARRIVAL: f32 = 0.35;
/// It has searched a place, or roamed to one, when it is this near.
const SEARCH_ARRIVAL: f32 = 1.0;
/// If it gets no further than [`STUCK_DISTANCE`] in this time, it gives up and roams for as long.
pub(crate) const STUCK_TICKS: u32 = 2 * TICKS_PER_SECOND;
const STUCK_DISTANCE: f32 = 1.0;
/// It waits for a lift, or shoots at a mark, for this long before it counts as stuck.
const PATIENCE_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// What a bot forgets when it dies. Times are ticks of the level.
#[derive(Default)]
pub(crate) struct Life {
    pub senses: Senses,
    pub combat: Combat,
    pub footwork: Footwork,
    pub steering: Steering,
    pub route: Route,
    pub blacklist: Blacklist,
    pub tries: Tries,
    pub goal: Option<Goal>,
    planned_at: u32,
    /// Whether it was in a fight when it last planned.
    was_fighting: bool,
    /// Where it was when it last made progress, and when that was.
    progress_place: Vec3,
    progress_at: u32,
    /// It waited for a floor to move, or shot at a mark, in the last tick.
    is_waiting: bool,
    /// Since it last planned, it has lost its route or the level has changed.
    is_outdated: bool,
    pub stuck_at: Option<u32>,
    pub respawn_seconds: f32,
    /// It pressed the use key in the last tick, and must let go before it can press again.
    pub use_held: bool,
}

impl Life {
    pub fn new(me: &Player, now: u32, respawn_seconds: f32) -> Self {
        Self {
            respawn_seconds,
            progress_place: me.motion.feet(),
            progress_at: now,
            ..Self::default()
        }
    }

    /// Takes up the goal of a new plan.
    pub fn adopt(&mut self, goal: Goal, is_fighting: bool, now: u32) {
        let is_errand = !matches!(
            goal.purpose,
            Purpose::Hunt | Purpose::Follow | Purpose::Wait | Purpose::Roam
        );
        if is_errand && self.goal.is_none_or(|old| old.purpose != goal.purpose) {
            self.tries.add(goal.purpose, now);
        }
        self.goal = Some(goal);
        self.planned_at = now;
        self.was_fighting = is_fighting;
        self.is_outdated = false;
    }

    /// Stands still for a moment after it has pulled a lever, so that it sees what that has done.
    pub fn pause(&mut self, me: &Player, now: u32) {
        self.adopt(
            Goal { purpose: Purpose::Wait, place: me.motion.feet() },
            self.was_fighting,
            now,
        );
        self.is_outdated = true;
    }

    /// Notes whatever in the last tick may have opened or shut a way.
    pub fn notice_changes(&mut self, world: &World) {
        self.is_outdated |= world.events().iter().any(|event| {
            matches!(event.kind, EventKind::Signalled { .. } | EventKind::PropBroken { .. })
        });
    }

    /// What it has set out to shoot, once it stands where it meant to.
    pub fn mark_in_sight(&self, me: &Player) -> Option<Mark> {
        match self.goal? {
            Goal { purpose: Purpose::Shoot(mark), place }
                if place.distance(me.motion.feet()) < ARRIVAL =>
            {
                Some(mark)
            }
            _ => None,
        }
    }

    /// The goal that it has, unless it is time to think again.
    pub fn standing_goal(&mut self, me: &Player, is_fighting: bool, now: u32) -> Option<Goal> {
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
            _ => false,
        };
        let has_news = has_arrived || self.is_outdated || is_fighting != self.was_fighting;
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
    pub fn follow_route(&mut self, world: &World, me: &Player, now: u32) -> Leg {
        let leg = self.route.follow(world.scene().terrain(), me, &world.content().config);
        let was_waiting = self.is_waiting;
        self.is_outdated |= leg.is_none();
        self.is_waiting = matches!(leg, Some(Leg::Wait { .. })) || self.mark_in_sight(me).is_some();
        if was_waiting && !self.is_waiting {
            self.progress_at = now;
        }
        leg.unwrap_or(Leg::Walk(me.motion.position))
    }

    pub fn give_up_if_stuck(&mut self, me: &Player, is_fighting: bool, now: u32) {
        let purpose = self.goal.map(|goal| goal.purpose);
        let has_moved = self.progress_place.distance(me.motion.feet()) > STUCK_DISTANCE;
        let is_shooting = is_fighting && me.arsenal.phase != WeaponPhase::Idle;
        if has_moved || is_shooting || purpose == Some(Purpose::Wait) {
            self.progress_place = me.motion.feet();
            self.progress_at = now;
        } else if now - self.progress_at
            > if self.is_waiting { PATIENCE_TICKS } else { STUCK_TICKS }
        {
            if let Some(
                purpose @ (Purpose::Visit(_)
                | Purpose::Use(_)
                | Purpose::Undo(_)
                | Purpose::Shoot(_)),
            ) = purpose
            {
                self.blacklist.add(purpose, now);
            }
            self.goal = None;
            self.stuck_at = Some(now);
            self.progress_at = now;
        }
    }
}
