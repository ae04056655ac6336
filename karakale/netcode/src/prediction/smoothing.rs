//! Puts a client's world as it should be drawn: the others where interpolation has them, and
//! whatever was predicted on its way to where it turned out to be.

use karakale_sim::state::StateMut;
use karakale_sim::{EventKind, PlayerId, TICKS_PER_SECOND, World, cell_of, centre_of};
use tilecast_core::Vec3;

use super::{Prediction, adopt, machinery};
use crate::Interpolation;

/// The share of a correction that is left after a tick: a tenth, after a quarter of a second.
const ERROR_KEPT: f32 = 0.86;
/// A smaller error cannot be seen.
const NO_ERROR: f32 = 1e-4;
/// A door, push-wall or mover that is drawn in the wrong place makes for the right one this many times as
/// fast as it slides.
const CATCH_UP: u16 = 2;
/// Ticks by which the drawn clock may differ from the server's before it is nudged, or set.
const CLOCK_SLACK: u32 = 4;
const CLOCK_JUMP: u32 = TICKS_PER_SECOND;

pub(super) fn chase(travel: u16, target: u16) -> u16 {
    target.clamp(travel.saturating_sub(CATCH_UP), travel + CATCH_UP)
}

impl Prediction {
    /// Ends a tick. The level's clock stands still unless time `passes`.
    pub fn show(&mut self, world: &mut World, seen: Interpolation, passes: bool) {
        let drawn_position = self.fade_error(world);
        world.edit(|state| {
            self.aim_doors(state, seen);
            for (drawn, real) in self.secrets.iter_mut().zip(&state.scene.secrets) {
                drawn.travel = chase(drawn.travel, real.travel);
                drawn.found = real.found || drawn.previous_travel > 0;
            }
            machinery::aim(&mut self.machinery, state, seen, self.me);
            self.aim_clock(state.scene.progress.ticks, passes);
            if let Some((player, drawn)) = self.player(state).zip(drawn_position) {
                player.motion.previous_position = self.position.truncate();
                player.motion.previous_height = self.position.z;
                self.position = drawn;
            }
            self.trade_states(state);

            for id in PlayerId::all().filter(|id| Some(*id) != self.me) {
                adopt::other_player(state, id, seen);
            }
            adopt::enemies(state, seen);
            adopt::projectiles(state, seen, self.me);
        });
    }

    fn aim_clock(&mut self, real_ticks: u32, passes: bool) {
        self.ticks = self.ticks.wrapping_add(passes.into());
        match self.ticks.abs_diff(real_ticks) {
            0..=CLOCK_SLACK => {}
            CLOCK_JUMP.. => self.ticks = real_ticks,
            _ if !passes => {}
            _ if self.ticks < real_ticks => self.ticks += 1,
            _ => self.ticks -= 1,
        }
    }

    /// Returns where to draw the player.
    fn fade_error(&mut self, world: &World) -> Option<Vec3> {
        let real = world.player(self.me?)?.motion.feet();
        self.error *= if self.error.length() > NO_ERROR { ERROR_KEPT } else { 0.0 };
        let (terrain, drawn) = (world.scene().terrain(), real + self.error);
        // Better a jump than a view from inside a wall, a floor or a slab.
        if !terrain.has_room(cell_of(drawn.truncate()), drawn) {
            self.error = Vec3::ZERO;
        }
        let radius = world.content().config.player.radius;
        Some(if self.error == Vec3::ZERO {
            real
        } else {
            terrain.keep_out(drawn, radius).extend(drawn.z)
        })
    }

    /// A door that this player opened is drawn as predicted, so that it answers at once. Any other
    /// is drawn in step with whoever walks through it.
    fn aim_doors(&mut self, world: &mut StateMut, seen: Interpolation) {
        let plans = &world.content.levels[world.scene.setup.level].doors;
        let pairs = self.doors.iter_mut().zip(&world.scene.doors);
        for (index, (drawn, real)) in pairs.enumerate() {
            let is_own = self.me.is_some() && real.opener == self.me;
            let (mut travel, mut opens) = match (seen.door(index), seen.to.doors.get(index)) {
                (Some(travel), Some(told)) if !is_own => (travel, told.shuts.is_some()),
                _ => (real.travel, real.is_open_or_opening()),
            };
            // Somebody else turned out to have opened it first.
            if drawn.is_open_or_opening() && real.is_open_or_opening() {
                (travel, opens) = (travel.max(drawn.travel), true);
            }
            if opens != drawn.is_open_or_opening() {
                let door = index as u16;
                let kind = match opens {
                    true => EventKind::DoorOpening { door },
                    false => EventKind::DoorClosing { door },
                };
                world.events.push(centre_of(plans[index].cell), kind);
            }
            drawn.travel = chase(drawn.travel, travel);
            (drawn.lock, drawn.hold) = (real.lock, opens.into());
        }
    }
}
