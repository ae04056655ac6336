//! Ambushes. A signal has no state of its own: it lives on in the gates that it has opened and the
//! enemies that it has woken, so sending it twice does no harm.

use karakale_content::{Id, Signal};
use tilecast_core::{Handle, Pool, Vec2};

use crate::tick::Tick;
use crate::{Enemy, cell_of};

impl Tick<'_> {
    /// A player has stepped, or reached for something, at `place`.
    pub(crate) fn trip(&mut self, place: Vec2, enemies: &mut Pool<Enemy>) {
        if let Some(signal) =
            self.level.tripwire_at(cell_of(place), karakale_content::Layer::Ground)
        {
            self.send(signal, enemies);
        }
    }

    pub(crate) fn send(&mut self, signal: Id<Signal>, enemies: &mut Pool<Enemy>) {
        for (index, plan) in (0..).zip(&self.level.doors) {
            if plan.gate.is_some_and(|gate| gate.awaits == signal) {
                self.open_gate(index);
            }
        }
        for (enemy, plan) in enemies.values_mut().zip(&self.level.enemies) {
            enemy.relentless |= plan.awaits == Some(signal);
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
            let mut all = enemies.values().zip(plans);
            !all.any(|(other, plan)| other.is_alive() && plan.signal == Some(*signal))
        });
        let announced = enemy.phase(self.content).and_then(|phase| phase.signal.as_ref());
        let announced = announced.and_then(|name| self.level.signals.find(name));
        for signal in [sprung, avenged, announced].into_iter().flatten() {
            self.send(signal, enemies);
        }
    }
}
