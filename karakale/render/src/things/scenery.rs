//! Props and pickups.

use karakale_sim::{PropStatus, cell_of};
use tilecast_core::Angle;

use super::Things;
use crate::floors::floor_under;
use crate::props::{dynamic_props, standing_props};
use crate::queue::Anchor;
use crate::textures::Moment;

/// A pickup hovers between these heights, and glows between these multiples of a pixel, so that it
/// is not taken for scenery.
const HOVER: [f32; 2] = [0.03, 0.07];
const GLOW: [f32; 2] = [4.0, 13.0];
const GLOW_PIXEL: u32 = 0x04_0302;
const PULSE_SECONDS: f32 = 1.6;
const PICKUP_SHADOW: f32 = 0.5;
const PROP_SHADOW: f32 = 0.5;

/// Eases from 0 to 1 and back, once in each unit of `time`.
fn pulse(time: f32) -> f32 {
    let share = (2.0 * (time - (time as u32) as f32) - 1.0).abs();
    share * share * (3.0 - 2.0 * share)
}

impl Things<'_> {
    pub(super) fn place_props(&mut self) {
        let world = self.world;
        for prop in standing_props(world, self.alpha()) {
            let (kind, position) = (prop.kind, prop.position);
            if !self.may_show(kind.look, position) {
                continue;
            }
            let clips = &world.content().art.sprites[kind.look.sprite].clips;
            let is_out = !prop.is_lit && kind.light.is_some();
            let clip = if is_out && clips.find("off").is_some() { "off" } else { "idle" };
            let moment = Moment::Looped(if is_out { 0.0 } else { self.clock_at(position) });
            let anchor =
                if kind.hangs { Anchor::Hung(prop.hook(world)) } else { Anchor::Feet(prop.height) };
            self.place(kind.look, clip, moment, (position, Angle(0)), anchor);
            if kind.radius > 0.0 && !kind.hangs && kind.light.is_none() {
                self.place_shadow(position.extend(prop.height), 1.8 * kind.radius, PROP_SHADOW);
            }
        }
    }

    pub(super) fn place_wrecks(&mut self) {
        let (world, alpha) = (self.world, self.alpha());
        for (plan, prop) in dynamic_props(world).filter(|(_, it)| it.status == PropStatus::Broken) {
            let breakable = world.content().config.props[plan.kind].breakable.as_ref();
            if let Some(look) = breakable.and_then(|it| it.wreck) {
                let pose = (prop.motion.position_at(alpha), Angle(0));
                let (moment, feet) =
                    (Moment::Looped(self.clock_at(pose.0)), prop.motion.height_at(alpha));
                self.place(look, "idle", moment, pose, Anchor::Feet(feet));
            }
        }
    }

    pub(super) fn place_pickups(&mut self) {
        let (world, config) = (self.world, &self.world.content().config);
        for pickup in world.scene().pickups().values() {
            let (look, position) = (config.pickups[pickup.kind].look, pickup.position);
            let clock = self.clock_at(position);
            let Some(mut cutout) =
                self.seen(look, "idle", Moment::Looped(clock), (position, Angle(0)))
            else {
                continue;
            };
            let between = |[low, high]: [f32; 2]| low + (high - low) * pulse(clock / PULSE_SECONDS);
            cutout.shine = GLOW_PIXEL * between(GLOW) as u32;
            // On a lift it keeps to the floor as that is drawn.
            let mut floor = pickup.height;
            if world.scene().terrain().can_change(cell_of(position)) {
                floor = floor_under(world.scene().terrain(), position.extend(floor), self.alpha());
            }
            self.placer.sprite(cutout, position, Anchor::Feet(floor + between(HOVER)));
            let radius = (cutout.size.x * 0.45).min(0.3);
            self.place_shadow(position.extend(floor), radius, PICKUP_SHADOW);
        }
    }
}
