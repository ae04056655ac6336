//! Signals: names that are on or off, which gates, movers, lamps and enemies follow.
//!
//! A level whose signals only spring ambushes keeps no state for them. There a signal lives on in
//! the gates that it has opened and the enemies that it has woken, and sending it twice does no harm.

use karakale_content::{Condition, Hold, Id, Relay, Signal};
use tilecast_core::{Handle, Pool, Vec2};

use crate::tick::Tick;
use crate::time::ticks;
use crate::{Enemy, EventKind, PlayerId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SignalState {
    pub is_on: bool,
    /// Ticks until it goes off by itself. At 0 it stays as it is.
    pub off_in: u16,
    /// Its relay has been set off, and cannot be again until its causes have ended.
    pub is_relaying: bool,
    /// Ticks until its relay sends it. At 0 no sending is due.
    pub due_in: u16,
    /// How many sendings its relay has left, if it counts them.
    pub repeats_left: u16,
}

impl Tick<'_> {
    /// Turns a signal on, or for [`Hold::Toggle`] perhaps off. The client of the player that it is
    /// sent `by` predicts what follows.
    pub(crate) fn send(
        &mut self,
        signal: Id<Signal>,
        hold: Hold,
        by: Option<PlayerId>,
        enemies: &mut Pool<Enemy>,
    ) {
        let Some(state) = self.machinery.signals.get_mut(signal.index()) else {
            return self.obey(signal, true, by, enemies);
        };
        let (was_on, is_for_good) = (state.is_on, state.is_on && state.off_in == 0);
        state.off_in = match hold {
            // A plate does not cut short what another sender has turned on for longer.
            Hold::Seconds(seconds) if !is_for_good => state.off_in.max(ticks(seconds)),
            _ => 0,
        };
        if !was_on || hold == Hold::Toggle {
            self.turn(signal, !was_on, by, enemies);
        }
    }

    fn turn(
        &mut self,
        signal: Id<Signal>,
        is_on: bool,
        by: Option<PlayerId>,
        enemies: &mut Pool<Enemy>,
    ) {
        self.machinery.signals[signal.index()].is_on = is_on;
        self.events.push(Vec2::ZERO, EventKind::Signalled { signal, is_on });
        self.obey(signal, is_on, by, enemies);
    }

    /// Tells those who follow a signal. Gates shut, and movers and lamps change, as they next look.
    fn obey(
        &mut self,
        signal: Id<Signal>,
        is_on: bool,
        by: Option<PlayerId>,
        enemies: &mut Pool<Enemy>,
    ) {
        for (index, plan) in (0..).zip(&self.level.doors) {
            if plan.gate.is_some_and(|gate| gate.opens_while() == Condition { signal, is_on }) {
                self.open_gate(index, by);
            }
        }
        for (mover, plan) in self.machinery.movers.iter_mut().zip(&self.level.movers) {
            if plan.drive.condition().is_some_and(|it| it.signal == signal) {
                mover.driver = mover.driver.or(by);
            }
        }
        if is_on && !self.is_rehearsal {
            self.wake_sleepers(signal, enemies);
        }
    }

    /// Counts down the signals that go off by themselves, and runs the relays.
    pub(crate) fn run_signals(&mut self, enemies: &mut Pool<Enemy>) {
        for (signal, plan) in self.level.signals.iter().take(self.machinery.signals.len()) {
            let state = &mut self.machinery.signals[signal.index()];
            let runs_out = state.is_on && state.off_in == 1;
            state.off_in = state.off_in.saturating_sub(1);
            if runs_out {
                self.turn(signal, false, None, enemies);
            }
            if let Some(relay) = &plan.relay {
                let is_caused = relay.causes.iter().all(|cause| self.machinery.holds(*cause));
                if self.machinery.signals[signal.index()].run_relay(relay, is_caused) {
                    let hold = relay.seconds.map_or(Hold::Forever, Hold::Seconds);
                    self.send(signal, hold, None, enemies);
                }
            }
        }
    }

    /// A blow to one sleeper springs its whole ambush, and the last of a group to fall sends its
    /// signal.
    pub(crate) fn signal_wound(&mut self, victim: Handle<Enemy>, enemies: &mut Pool<Enemy>) {
        let plans = &self.level.enemies;
        let (Some(enemy), Some(plan)) = (enemies.get(victim), plans.get(victim.index())) else {
            return;
        };
        let sprung = plan.awaits.filter(|_| !enemy.relentless);
        let avenged = plan.signal.filter(|signal| {
            let mut group = enemies.values().zip(plans).filter(|it| it.1.signal == Some(*signal));
            !group.any(|(other, plan)| other.is_alive() || self.is_yet_to_come(other, plan))
        });
        let announced = enemy.phase(self.content).and_then(|phase| phase.signal.as_ref());
        let announced = announced.and_then(|name| self.level.signals.find(name));
        for signal in [sprung, avenged, announced].into_iter().flatten() {
            self.send(signal, Hold::Forever, None, enemies);
        }
    }
}

impl SignalState {
    /// Counts a tick of its relay, and says whether the signal is to be sent now.
    fn run_relay(&mut self, relay: &Relay, is_caused: bool) -> bool {
        let times = relay.repeat.map_or(Some(1), |repeat| repeat.times);
        if is_caused && !self.is_relaying {
            self.is_relaying = true;
            self.due_in = ticks(relay.delay);
            self.repeats_left = times.unwrap_or(0);
        }
        // A run of a known length is seen through, however briefly it was caused.
        if self.is_relaying && !is_caused && self.repeats_left == 0 {
            self.is_relaying = false;
            self.due_in = 0;
            if relay.seconds.is_none() {
                self.off_in = ticks(relay.delay);
            }
        }
        let is_due = self.due_in == 1;
        self.due_in = self.due_in.saturating_sub(1);
        if is_due {
            self.repeats_left = self.repeats_left.saturating_sub(1);
            if let Some(repeat) = relay.repeat.filter(|_| times.is_none() || self.repeats_left > 0)
            {
                self.due_in = ticks(repeat.every);
            }
        }
        is_due
    }
}
