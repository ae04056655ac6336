//! The small things that effects are made of. Each is a function of its age, so they rewind.

use glam::{Vec2, vec2};

use super::Painter;
use super::crowd::GOLDEN_ANGLE;
use super::painter::{Billboard, Paint};
use crate::art::Shape;

const COUNT: u32 = 10;

/// Things flung outwards from a point, which fall again as they fade. Lengths are in tiles.
pub struct Burst {
    pub shape: Shape,
    pub colour: [u8; 3],
    pub size: f32,
    pub reach: f32,
    pub leap: f32,
}

impl Burst {
    /// `share` is how much of its life has passed.
    pub fn draw(&self, painter: &mut Painter, centre: Vec2, share: f32) {
        if share >= 1.0 {
            return;
        }
        let (left, sprite) = (1.0 - share, painter.atlas.shape(self.shape));
        for index in 0..COUNT {
            let vigour = 0.55 + 0.45 * index as f32 / COUNT as f32;
            let way = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * self.reach * vigour;
            let (ground, up) = painter.surface.locate(centre + way * (1.0 - left * left));
            let at = ground + up * (0.1 + self.leap * (1.55 - vigour) * 4.0 * share * left);
            let (size, paint) = (self.size * vigour, Paint::tint(self.colour, 2.5 * left));
            let mirror = if index % 2 == 0 { 1.0 } else { -1.0 };
            let particle = Billboard::centred(sprite, at, size, paint);
            painter.billboard(Billboard { size: vec2(size, size * mirror), ..particle });
        }
    }
}

/// Sparks that spiral up from a circle, each starting again once in every 1 of `phase`.
pub fn rising(painter: &mut Painter, centre: Vec2, radius: f32, colour: [u8; 3], phase: f32) {
    let sprite = painter.atlas.shape(Shape::Spark);
    for index in 0..COUNT {
        let height = (phase + index as f32 / COUNT as f32).fract();
        let round = Vec2::from_angle(index as f32 * GOLDEN_ANGLE + height * 2.0);
        let (ground, up) = painter.surface.locate(centre + round * radius);
        let paint = Paint::light(colour, (height * 6.0).min((1.0 - height) * 2.0));
        painter.billboard(Billboard::centred(sprite, ground + up * height * 2.6, 0.34, paint));
    }
}

/// A shaft of light that stands on the ground.
pub fn beam(painter: &mut Painter, centre: Vec2, size: Vec2, paint: Paint) {
    let (sprite, foot) = (painter.atlas.shape(Shape::Beam), painter.surface.point(centre));
    painter.billboard(Billboard { sprite, foot, anchor: vec2(0.5, 0.85), size, paint });
}
