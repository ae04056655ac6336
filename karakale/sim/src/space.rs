//! Places on the map, and places that change from tick to tick.

use karakale_content::Pose;
use tilecast_core::{Angle, IVec2, Vec2, Vec3, vec2};

use crate::EYE_HEIGHT;

/// The cell that holds a point of the map.
pub fn cell_of(point: Vec2) -> IVec2 {
    point.as_ivec2()
}

/// A quarter turn clockwise, as the map is drawn.
pub fn right_of(direction: Vec2) -> Vec2 {
    vec2(direction.y, -direction.x)
}

/// Which of a figure's eight sides a viewer sees: 0 is its front and 2 its left.
pub fn figure_side(figure: Vec2, facing: Angle, viewer: Vec2) -> u32 {
    (Angle::of(viewer - figure) - facing).sector(8)
}

/// Where a character is, and where it was a tick ago.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vec2,
    pub previous_position: Vec2,
    /// Of the feet.
    pub height: f32,
    pub previous_height: f32,
    pub facing: Angle,
    pub previous_facing: Angle,
    /// Upward speed, in cells a second. It is 0 on the ground.
    pub rise: f32,
    pub airborne: bool,
}

impl Motion {
    pub fn at_rest(Pose { position, height, facing }: Pose) -> Self {
        Self {
            position,
            previous_position: position,
            height,
            previous_height: height,
            facing,
            previous_facing: facing,
            rise: 0.0,
            airborne: false,
        }
    }

    pub fn begin_tick(&mut self) {
        self.previous_position = self.position;
        self.previous_height = self.height;
        self.previous_facing = self.facing;
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.position, height: self.height, facing: self.facing }
    }

    pub fn feet(&self) -> Vec3 {
        self.position.extend(self.height)
    }

    /// Where it looks and shoots from.
    pub fn eye(&self) -> Vec3 {
        self.position.extend(self.height + EYE_HEIGHT)
    }

    pub fn eye_at(&self, alpha: f32) -> Vec3 {
        self.position_at(alpha).extend(self.height_at(alpha) + EYE_HEIGHT)
    }

    /// Adds to its upward speed. Only a lift takes it off the ground.
    pub(crate) fn lift(&mut self, speed: f32) {
        if speed > 0.0 || self.airborne {
            self.rise += speed;
            self.airborne = true;
        }
    }

    /// How far it moved in the last tick.
    pub fn step(&self) -> Vec2 {
        self.position - self.previous_position
    }

    /// Where it is `alpha` of the way from the last tick to this one.
    pub fn position_at(&self, alpha: f32) -> Vec2 {
        self.previous_position + self.step() * alpha
    }

    pub fn height_at(&self, alpha: f32) -> f32 {
        self.previous_height + (self.height - self.previous_height) * alpha
    }

    pub fn facing_at(&self, alpha: f32) -> Angle {
        self.previous_facing.lerp(self.facing, alpha)
    }
}
