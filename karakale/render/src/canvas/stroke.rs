//! Smooth lines with round ends. A dot is a line of no length.

use tilecast_core::{Vec2, vec2};

use super::Rgba;
use crate::kernels::{Band, Block, Bounds, LANES, Lanes, mix};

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

    /// The part of `bounds` that the line can touch in the band that starts at `top`.
    fn in_band(&self, bounds: Bounds, top: f32) -> Option<Bounds> {
        let (along, bottom) = (self.to - self.from, top + LANES as f32);
        if along.y.abs() < 1.0 {
            return Some(bounds);
        }
        let x_at = |y: f32| self.from.x + along.x * (y - self.from.y) / along.y;
        let (a, b) = (x_at(top - self.reach()), x_at(bottom + self.reach()));
        Bounds::covering(a.min(b) - self.reach(), top, a.max(b) + self.reach(), bottom)
            .clipped(bounds)
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, bounds: Bounds) {
        let Some(bounds) = self.in_band(bounds, band.top as f32) else { return };
        let along = self.to - self.from;
        let per_length = along / along.length_squared().max(1e-6);
        let kept = band.in_rows(bounds, V::splat(0xff));
        for x in bounds.left..bounds.right {
            let mut weights = Block::default();
            for (y, weight) in (band.top..).zip(&mut weights.0) {
                let offset = vec2(x as f32, y as f32) + 0.5 - self.from;
                let across = offset - along * offset.dot(per_length).clamp(0.0, 1.0);
                // `length` goes through libm, which would not vectorise.
                let distance = across.length_squared().sqrt();
                let coverage = (self.reach() - distance).clamp(0.0, 1.0) * self.color.opacity;
                // Adding 2^23 leaves the rounded value in the low bits; a cast would not vectorise.
                *weight = (coverage * 128.0 + 8_388_608.0).to_bits();
            }
            let column = &mut band.columns[x as usize];
            *column = mix(V::load(&column.0), V::splat(self.color.rgb), V::load(&weights.0) & kept)
                .block();
        }
    }
}
