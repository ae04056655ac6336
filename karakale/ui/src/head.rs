//! How the viewer's head follows their feet: it glides over steps, dips on landing and sinks into
//! liquids. None of this affects play.

use karakale_render::View;
use karakale_sim::{Player, TICK_SECONDS, World, cell_of};
use tilecast_core::lerp;

/// The share of a glide that is left after a tick, in each of its two stages.
const STEP_KEPT: f32 = 0.6;
const DIP_KEPT: f32 = 0.8;
/// The furthest that the eye trails the feet on stairs.
const MAX_TRAIL: f32 = 0.3;
/// How hard a landing pulls the eye down for each cell a second of the fall, and at most.
const DIP_PER_SPEED: f32 = 0.04;
const MAX_DIP: f32 = 0.4;
const WADING_DEPTH: f32 = 0.1;
/// The eye keeps this far from floors and ceilings.
const CLEARANCE: f32 = 0.1;

/// An offset that eases towards a goal in two stages, so that it starts and stops gently.
#[derive(Default)]
struct Glide {
    lead: f32,
    value: f32,
    previous: f32,
}

impl Glide {
    fn advance(&mut self, goal: f32, kept: f32) {
        self.lead = lerp(goal, self.lead, kept);
        self.value = lerp(self.lead, self.value, kept);
    }

    fn at(&self, alpha: f32) -> f32 {
        lerp(self.previous, self.value, alpha)
    }
}

#[derive(Default)]
pub(crate) struct Head {
    step: Glide,
    dip: Glide,
    /// The player's upward speed after the last tick, if they were in the air.
    rise: Option<f32>,
}

impl Head {
    /// Call after each tick.
    pub fn observe(&mut self, world: &World, player: &Player) {
        let (motion, terrain) = (&player.motion, world.scene().terrain());
        self.step.previous = self.step.value;
        self.dip.previous = self.dip.value;

        // A fall and a lift move the feet smoothly already. What they do not explain is a step.
        let flown = self.rise.unwrap_or(motion.rise) * TICK_SECONDS;
        let climbed = motion.height - motion.previous_height;
        let stepped = match self.rise {
            _ if terrain.can_change(cell_of(motion.position)) => 0.0,
            None if !motion.airborne => climbed,
            _ if motion.airborne => (climbed - flown).max(0.0),
            _ => climbed.max(0.0),
        };
        for stage in [&mut self.step.lead, &mut self.step.value] {
            *stage = (*stage - stepped).clamp(-MAX_TRAIL, MAX_TRAIL);
        }
        self.step.advance(0.0, STEP_KEPT);

        if let Some(rise) = self.rise.filter(|_| !motion.airborne) {
            self.dip.lead += (rise * DIP_PER_SPEED).clamp(-MAX_DIP, 0.0);
        }
        let wades = terrain.effect_on(world.level(), motion).is_some_and(|it| it.is_liquid);
        self.dip.advance(if wades { -WADING_DEPTH } else { 0.0 }, DIP_KEPT);
        self.rise = motion.airborne.then_some(motion.rise);
    }

    pub fn disturb(&self, view: &mut View, world: &World) {
        let gap = world.scene().terrain().gap_at(view.position.extend(view.eye_height));
        let offset = self.step.at(view.alpha) + self.dip.at(view.alpha) * view.comfort.bob;
        let eye = view.eye_height;
        let (lowest, highest) = (gap.floor + CLEARANCE, gap.ceiling - CLEARANCE);
        view.eye_height = (eye + offset).max(lowest.min(eye)).min(highest.max(eye));
    }
}
