//! The signs on the player's buttons.

use karakale_render::{Canvas, Rgba};
use tilecast_core::{Vec2, vec2};

/// Draws around `middle`, in units of `unit` pixels. Its colour must be opaque, as strokes overlap.
pub(super) struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub middle: Vec2,
    pub unit: f32,
    pub color: Rgba,
}

impl Pen<'_> {
    pub fn stroke(&mut self, from: [f32; 2], to: [f32; 2], width: f32) {
        let [from, to] = [from, to].map(|point| self.middle + Vec2::from(point) * self.unit);
        self.canvas.line(from, to, width * self.unit, self.color);
    }

    pub fn bar(&mut self, x: f32, reach: f32, width: f32) {
        self.stroke([x, -reach], [x, reach], width);
    }

    /// A solid triangle, from its upright side at `base` to its point at `tip`.
    pub fn arrow(&mut self, base: f32, tip: f32, reach: f32) {
        const RAYS: i8 = 5;
        self.bar(base, reach, 2.0);
        for ray in -RAYS..=RAYS {
            self.stroke([base, reach * f32::from(ray) / f32::from(RAYS)], [tip, 0.0], 2.0);
        }
    }

    pub fn chevron(&mut self, base: f32, tip: f32) {
        [-6.0, 6.0].into_iter().for_each(|wing| self.stroke([base, wing], [tip, 0.0], 2.4));
    }

    /// Four arrows, for a camera that goes anywhere.
    pub fn compass(&mut self) {
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let (tip, wing) = (way * 9.0, vec2(-way.y, way.x) * 3.0);
            for tail in [Vec2::ZERO, way * 6.0 + wing, way * 6.0 - wing] {
                self.stroke(tail.into(), tip.into(), 1.7);
            }
        }
    }
}
