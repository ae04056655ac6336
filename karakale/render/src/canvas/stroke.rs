//! Smooth lines with round ends. A dot is a line of no length.

use tilecast_core::{Vec2, vec2};

use super::Rgba;
use crate::kernels::fills::coat;
use crate::kernels::{Band, Block, Bounds, LANES, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
    pub color: Rgba,
}

impl Stroke {
    fn reach(&self) -> f32 {
        self.radius + 0.5
    }

    pub fn bounds(&self) -> Bounds {
        let (low, high) =
            (self.from.min(self.to) - self.reach(), self.from.max(self.to) + self.reach());
        Bounds::covering(low.x, low.y, high.x, high.y)
    }

    /// The part of `bounds` that the line can touch in the row whose middle is at `y`.
    fn in_row(&self, bounds: Bounds, y: f32) -> Option<Bounds> {
        let along = self.to - self.from;
        if along.y.abs() < 1.0 {
            return Some(bounds);
        }
        let x_at = |y: f32| self.from.x + along.x * (y - self.from.y) / along.y;
        let (a, b) = (x_at(y - self.reach()), x_at(y + self.reach()));
        Bounds::covering(a.min(b) - self.reach(), y - 0.5, a.max(b) + self.reach(), y + 0.5)
            .clipped(bounds)
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, bounds: Bounds) {
        let along = self.to - self.from;
        let per_length = along / along.length_squared().max(1e-6);
        for row in band.touched(bounds).1 {
            let y = (band.top + row as i32) as f32 + 0.5;
            let Some(span) = self.in_row(bounds, y) else { continue };
            for index in band.touched(span).0 {
                let mut weights = Block::default();
                for (lane, weight) in weights.0.iter_mut().enumerate() {
                    let offset = vec2((index * LANES + lane) as i32 as f32 + 0.5, y) - self.from;
                    let distance =
                        (offset - along * offset.dot(per_length).clamp(0.0, 1.0)).length();
                    let coverage = (self.reach() - distance).clamp(0.0, 1.0) * self.color.opacity;
                    // Adding 2^23 leaves the rounded value in the low bits; a cast would not vectorise.
                    *weight = (coverage * 128.0 + 8_388_608.0).to_bits() & 0xff;
                }
                coat(
                    &mut band.tiles[index][row..=row],
                    index,
                    span,
                    self.color.rgb,
                    V::load(&weights.0),
                );
            }
        }
    }
}
