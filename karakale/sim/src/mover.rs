//! Movers: ground and slabs that travel between two stops. [`crate::lift`] says when a lift leaves.

use karakale_content::{Drive, MoverPlan};
use tilecast_core::Pool;

use crate::lift::REST_TICKS;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{Actor, Enemy, EventKind, Motion, PlayerId};

/// How long a mover that goes to and fro stays at each stop.
const PAUSE_TICKS: u16 = ticks(0.6);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    /// Ticks of travel, from 0 at its first stop to [`Self::length`] at its second.
    pub travel: u16,
    pub previous_travel: u16,
    /// It is at its second stop, or bound for it.
    pub is_outbound: bool,
    /// Ticks until it may set off again.
    pub wait: u16,
    /// For how many ticks a body has held it up.
    pub strain: u16,
    /// The player who set it going by a [`SeatCommand`](crate::SeatCommand). It advances with their
    /// commands and not with the ticks, so their client predicts it exactly however late those come.
    pub driver: Option<PlayerId>,
}

impl Mover {
    /// Ticks from one stop to the other.
    pub fn length(plan: &MoverPlan) -> u16 {
        ticks(plan.seconds)
    }

    /// Whether it has reached the stop that it is bound for.
    pub fn has_arrived(&self, plan: &MoverPlan) -> bool {
        self.travel == if self.is_outbound { Self::length(plan) } else { 0 }
    }

    /// Whether it moved in the last tick.
    pub fn is_moving(&self) -> bool {
        self.travel != self.previous_travel
    }

    /// Tells of its leaving or reaching a stop in the last tick. It is number `mover` in its level.
    pub fn event(&self, mover: u16, plan: &MoverPlan) -> Option<EventKind> {
        let is_at_stop = |travel| travel == 0 || travel == Self::length(plan);
        if self.is_moving() && is_at_stop(self.previous_travel) {
            Some(EventKind::MoverStarted { mover })
        } else {
            (self.is_moving() && is_at_stop(self.travel))
                .then_some(EventKind::MoverStopped { mover })
        }
    }

    pub fn fits(&self, plan: &MoverPlan) -> bool {
        self.travel.max(self.previous_travel) <= Self::length(plan)
    }
}

impl Tick<'_> {
    /// Advances the movers whose [driver](Mover::driver) `is_due`, and carries what stands on them.
    pub(crate) fn run_movers(
        &mut self,
        enemies: &mut Pool<Enemy>,
        is_due: impl Fn(Option<PlayerId>) -> bool,
    ) {
        let mut has_moved = false;
        for index in 0..self.machinery.movers.len() {
            if is_due(self.machinery.movers[index].driver) {
                has_moved |= self.run_mover(index, enemies);
            }
        }
        if has_moved {
            self.ride_floors(enemies);
        }
    }

    /// Returns whether it moved.
    fn run_mover(&mut self, index: usize, enemies: &mut Pool<Enemy>) -> bool {
        let plan = &self.level.movers[index];
        let mut mover = self.machinery.movers[index];
        mover.previous_travel = mover.travel;
        self.steer(index, &mut mover, enemies);
        if !mover.has_arrived(plan) {
            self.advance(index, &mut mover, enemies);
        } else if mover.driver.is_some_and(|id| !self.is_using(id, index)) {
            mover.driver = None;
        }
        self.machinery.movers[index] = mover;
        self.grid.place_mover(index, &mover);
        if let Some(event) = mover.event(index as u16, plan) {
            self.events.push(plan.centre(), event);
        }
        mover.is_moving()
    }

    /// Decides which stop it is bound for.
    fn steer(&self, index: usize, mover: &mut Mover, enemies: &Pool<Enemy>) {
        let plan = &self.level.movers[index];
        let is_powered = plan.drive.condition().is_none_or(|it| self.machinery.holds(it));
        let has_arrived = mover.has_arrived(plan);
        if has_arrived {
            mover.wait = mover.wait.saturating_sub(1);
        }
        let turns = match plan.drive {
            Drive::Lift(_) => has_arrived && self.lift_leaves(index, mover, is_powered, enemies),
            Drive::Follow(_) => mover.wait == 0 && mover.is_outbound != is_powered,
            Drive::Cycle(_) => has_arrived && mover.wait == 0 && (is_powered || mover.is_outbound),
            Drive::Blast(_) => false,
        };
        mover.is_outbound ^= turns;
    }

    /// Goes on by a tick, unless that leaves a body too little room.
    fn advance(&mut self, index: usize, mover: &mut Mover, enemies: &mut Pool<Enemy>) {
        let travel = if mover.is_outbound { mover.travel + 1 } else { mover.travel - 1 };
        if self.has_way(index, mover, travel, enemies) {
            mover.travel = travel;
            match self.level.movers[index].drive {
                Drive::Lift(_) => mover.wait = REST_TICKS,
                Drive::Cycle(_) => mover.wait = PAUSE_TICKS,
                Drive::Follow(_) | Drive::Blast(_) => {}
            }
        }
    }

    /// Calls `each` with every living body on a mover or within a cell of it, and with some others.
    pub(crate) fn bodies_near(
        &self,
        index: usize,
        enemies: &Pool<Enemy>,
        mut each: impl FnMut(Actor, &Motion, f32),
    ) {
        let (centre, reach) = self.grid.movers.circle_round(index);
        self.bodies.touching(centre, reach + 1.0, |body| {
            if let Some(actor) = body.owner
                && let Some(motion) = self.motion_of(actor, enemies)
            {
                each(actor, &motion, body.radius);
            }
        });
    }

    fn motion_of(&self, actor: Actor, enemies: &Pool<Enemy>) -> Option<Motion> {
        match actor {
            Actor::Player(id) => self.player(id).map(|player| player.motion),
            Actor::Enemy(handle) => enemies.get(handle).map(|enemy| enemy.motion),
        }
    }
}
