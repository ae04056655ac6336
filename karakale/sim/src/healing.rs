//! Enemies that heal the wounded and raise the dead.

use karakale_content::Healing;
use tilecast_core::{Angle, Handle, Pool};

use crate::tick::Tick;
use crate::time::ticks;
use crate::{Actor, AiState, DYING_SECONDS, Enemy, EventKind};

/// It does not trouble with one who has more than this share of their health.
const WOUNDED_SHARE: f32 = 0.7;

impl Tick<'_> {
    /// Starts a cast on the one that is worst off, if it sees any that it can help.
    pub(crate) fn begin_healing(&mut self, handle: Handle<Enemy>, enemies: &mut Pool<Enemy>) {
        let Some(healer) = enemies.get(handle).filter(|it| it.state == AiState::Hunt) else {
            return;
        };
        let Some(healing) = &healer.form(self.content).healing else { return };
        let eye = healer.motion.eye();
        let patients = enemies.iter().filter(|(other, patient)| {
            eye.distance_squared(patient.motion.eye()) <= healing.range * healing.range
                && self.can_heal(healing, *other, patient)
                && self.terrain().sees(eye, patient.motion.eye())
        });
        let share_left = |enemy: &Enemy| enemy.health / enemy.full_health;
        let worst = patients.min_by(|a, b| share_left(a.1).total_cmp(&share_left(b.1)));
        let Some((patient, place)) = worst.map(|(other, it)| (other, it.motion.position)) else {
            return;
        };
        let Some(healer) = enemies.get_mut(handle) else { return };
        healer.patient = Some(patient);
        self.interrupt(healer, AiState::Heal, healing.seconds);
        healer.gait.gaze = Angle::of(place - healer.motion.position);
        healer.healing_wait = ticks(healing.seconds + healing.wait_seconds);
        self.events.push(healer.motion.position, EventKind::EnemyHealing { enemy: handle });
    }

    /// Bosses and healers get no help, so that every fight can be ended. Nor is anyone raised whose
    /// death an objective or a signal has counted on.
    fn can_heal(&self, healing: &Healing, handle: Handle<Enemy>, patient: &Enemy) -> bool {
        let kind = &self.content.config.enemies[patient.kind];
        if kind.is_boss() || kind.healing.is_some() {
            return false;
        }
        if patient.is_alive() {
            return patient.health < patient.full_health * WOUNDED_SHARE;
        }
        let counts = patient.target || self.level.enemies[handle.index()].signal.is_some();
        let lies_still = patient.timer.is_done() && !patient.motion.airborne;
        healing.raises
            && lies_still
            && !(counts || patient.torn || patient.is_absent)
            && self.bodies.is_free(patient.motion.feet(), kind.radius)
    }

    /// Ends a cast.
    pub(crate) fn heal(&mut self, handle: Handle<Enemy>, enemies: &mut Pool<Enemy>) {
        let Some(healer) = enemies.get_mut(handle) else { return };
        let (form, threat, relentless) =
            (healer.form(self.content), healer.last_known_feet(), healer.relentless);
        let Some((handle, healing)) = healer.patient.take().zip(form.healing.as_ref()) else {
            return;
        };
        let Some(patient) = enemies.get_mut(handle).filter(|it| self.can_heal(healing, handle, it))
        else {
            return;
        };
        let full = patient.full_health;
        patient.health = (patient.health + full * healing.share).min(full);
        if !patient.is_alive() {
            patient.enter(AiState::Rise, DYING_SECONDS);
            patient.raised = true;
            patient.relentless |= relentless;
            let radius = self.content.config.enemies[patient.kind].radius;
            self.bodies.place(Actor::Enemy(handle), patient.motion.feet(), radius);
            self.progress.kills.count = self.progress.kills.count.saturating_sub(1);
            self.alarm(handle, patient, threat);
        }
        self.events.push(patient.motion.position, EventKind::EnemyHealed { enemy: handle });
    }
}
