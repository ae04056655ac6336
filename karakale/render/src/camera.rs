//! Where the world is seen from, and how it projects onto the screen.

use karakale_content::Pose;
use karakale_sim::{EYE_HEIGHT, PlayerId, World, cell_of, right_of};
use tilecast_core::{Angle, Vec2, vec2};

use crate::kernels::{Bounds, Fog};

/// In degrees.
pub const DEFAULT_FIELD_OF_VIEW: f32 = 75.0;
/// Nothing is drawn as if it were nearer than this, which keeps sizes within integers.
pub(crate) const NEAREST: f32 = 0.02;
/// The eye keeps this far from its floor and its ceiling, in cells.
const EYE_CLEARANCE: f32 = 0.05;
/// A steeper look is drawn as this, which keeps rows within integers.
const STEEPEST: f32 = 8.0;

/// How much a player wants of what may dazzle or sicken, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    pub flashes: f32,
    pub shake: f32,
    pub bob: f32,
    /// Blood, stains and torn bodies are shown.
    pub gore: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { flashes: 1.0, shake: 1.0, bob: 1.0, gore: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub position: Vec2,
    pub yaw: Angle,
    /// How far the line of sight rises in one cell. The picture is sheared, so walls stay upright.
    pub slope: f32,
    /// Above height 0, not above the floor.
    pub eye_height: f32,
    /// Radians round the line of sight.
    pub roll: f32,
    /// Degrees across a 4:3 picture. A wider window shows more at the sides.
    pub field_of_view: f32,
    /// Whose eyes these are: their weapon is drawn, and their figure is not.
    pub player: Option<PlayerId>,
    /// How far the picture is from the last tick but one to the last.
    pub alpha: f32,
    pub comfort: Comfort,
}

impl View {
    pub fn standing(pose: Pose) -> Self {
        Self {
            position: pose.position,
            yaw: pose.facing,
            slope: 0.0,
            eye_height: pose.height + EYE_HEIGHT,
            roll: 0.0,
            field_of_view: DEFAULT_FIELD_OF_VIEW,
            player: None,
            alpha: 1.0,
            comfort: Comfort::default(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub view: View,
    pub forward: Vec2,
    pub right: Vec2,
    /// Pixels across something one cell wide and one cell away.
    pub focal: f32,
    pub size: Vec2,
    /// The first row below the horizon, a whole number. It may be off the screen.
    pub horizon: f32,
    pub fog: Fog,
}

/// The nearest height to the view's own that is not in the ground or in a slab.
fn clear_eye_height(world: &World, view: &View) -> f32 {
    let cell = cell_of(view.position);
    if !world.level().map.contains(cell) {
        return view.eye_height;
    }
    let heights = world.scene().terrain().drawn_heights(cell, view.alpha);
    let floor = heights.ground_at(view.position - cell.as_vec2()) + EYE_CLEARANCE;
    if view.eye_height > heights.underside.midpoint(heights.top) {
        view.eye_height.max(heights.top + EYE_CLEARANCE)
    } else {
        view.eye_height.max(floor).min(heights.underside - EYE_CLEARANCE)
    }
}

impl Camera {
    pub fn new(world: &World, mut view: View, [width, height]: [usize; 2]) -> Self {
        view.eye_height = clear_eye_height(world, &view);
        let size = vec2(width as f32, height as f32);
        let half_angle = view.field_of_view.clamp(30.0, 140.0).to_radians() / 2.0;
        let focal = size.x.min(size.y * 4.0 / 3.0) / 2.0 / libm::tanf(half_angle);
        let forward = view.yaw.direction();
        let horizon = (size.y / 2.0 + view.slope.clamp(-STEEPEST, STEEPEST) * focal).round();
        let atmosphere = &world.level().atmosphere;
        let fog = Fog::new(atmosphere.fog_color, atmosphere.fog_distance);
        Self { view, forward, right: right_of(forward), focal, size, horizon, fog }
    }

    pub fn screen(&self) -> Bounds {
        Bounds::of_size(self.size.x as usize, self.size.y as usize)
    }

    /// How far right the ray through the middle of a column goes for each cell forward.
    pub fn lean(&self, column: usize) -> f32 {
        (column as f32 + 0.5 - self.size.x / 2.0) / self.focal
    }

    /// Multiples of this are depths, not distances, so straight walls stay straight.
    pub fn ray(&self, column: usize) -> Vec2 {
        self.forward + self.right * self.lean(column)
    }

    pub fn depth(&self, position: Vec2) -> f32 {
        (position - self.view.position).dot(self.forward)
    }

    /// Where on the screen a point ahead of the camera is.
    pub fn project(&self, position: Vec2, height: f32) -> Vec2 {
        let offset =
            vec2((position - self.view.position).dot(self.right), self.view.eye_height - height);
        vec2(self.size.x / 2.0, self.horizon) + offset * (self.focal / self.depth(position))
    }
}
