//! What sends a signal by being worked: levers, targets, plates and tripwires.

use karakale_content::{Hold, Layer, Level, SwitchKind};
use tilecast_core::{Pool, Vec3};

use crate::tick::Tick;
use crate::{Enemy, Motion, PlayerId, RayHit, cell_of};

/// How far above or below its middle a lever can be reached, and a target hit.
const LEVER_REACH: f32 = 0.75;
const TARGET_HALF_HEIGHT: f32 = 0.35;

/// The switch on the face that a ray has met, near `height`.
pub(crate) fn switch_at(level: &Level, kind: SwitchKind, hit: &RayHit, height: f32) -> Option<u16> {
    let reach = if kind == SwitchKind::Lever { LEVER_REACH } else { TARGET_HALF_HEIGHT };
    let found = level.switches.iter().position(|switch| {
        (switch.kind, switch.cell, switch.normal) == (kind, hit.cell, hit.normal)
            && (switch.height - height).abs() <= reach
    });
    found.map(|index| index as u16)
}

impl Tick<'_> {
    pub(crate) fn work_switch(&mut self, index: u16, enemies: &mut Pool<Enemy>) {
        let switch = self.level.switches[usize::from(index)];
        self.send(switch.signal, switch.hold, self.opener, enemies);
    }

    /// A player has stepped, or reached for something, at `place`.
    pub(crate) fn trip(&mut self, place: Vec3, enemies: &mut Pool<Enemy>) {
        let cell = cell_of(place.truncate());
        if let Some(signal) = self.level.tripwire_at(cell, self.layer_at(place)) {
            self.send(signal, Hold::Forever, None, enemies);
        }
    }

    /// Sends the signal of the plate that a body stands on, if there is one.
    pub(crate) fn press_plate(
        &mut self,
        body: Motion,
        by: Option<PlayerId>,
        enemies: &mut Pool<Enemy>,
    ) {
        if !self.level.plates.is_empty()
            && !body.airborne
            && let Some(plate) =
                self.level.plate_at(cell_of(body.position), self.layer_at(body.feet()))
        {
            self.send(plate.signal, Hold::Seconds(plate.seconds), by, enemies);
        }
    }

    /// Players too, since one whose commands are late has not left the plate.
    pub(crate) fn press_plates(&mut self, enemies: &mut Pool<Enemy>) {
        if self.level.plates.is_empty() {
            return;
        }
        for id in PlayerId::all() {
            if let Some(motion) = self.player(id).map(|player| player.motion) {
                self.press_plate(motion, None, enemies);
            }
        }
        for slot in 0..enemies.slots() {
            let enemy = enemies.handle_at(slot).and_then(|handle| enemies.get(handle));
            let walker = enemy.filter(|it| it.is_alive() && !it.form(self.content).flies);
            if let Some(motion) = walker.map(|enemy| enemy.motion) {
                self.press_plate(motion, None, enemies);
            }
        }
        for (index, plan) in self.level.dynamic_props.iter().enumerate() {
            let prop = self.machinery.props[index];
            if prop.is_standing() && self.content.config.props[plan.kind].is_loose {
                self.press_plate(prop.motion, None, enemies);
            }
        }
    }

    fn layer_at(&self, feet: Vec3) -> Layer {
        self.terrain().heights(cell_of(feet.truncate())).layer_at(feet.z)
    }
}
