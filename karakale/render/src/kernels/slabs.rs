//! Plates with cut corners and a rim, of smooth metal or of masonry.

use super::descent::Descent;
use super::fills::{Ink, ramp};
use super::shade::mix;
use super::{Band, Bounds, LANES, Lanes};

/// The side of the masonry's tile. Each of its columns goes on for [`LANES`] more texels.
pub const GRAIN_SIDE: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub extent: Bounds,
    /// How many pixels are cut from each corner.
    pub cut: i32,
    pub rim_width: i32,
    /// At the top and at the bottom.
    pub face: [Ink; 2],
    pub rim: [Ink; 2],
    /// Texels of masonry for each pixel, with 16 bits of fraction. 0 for a smooth face.
    pub grain_step: u32,
}

impl Slab {
    /// How much of each row the slab covers, in 128ths, once it is `inset` smaller all round.
    #[inline(always)]
    fn coverage<V: Lanes>(&self, rows: V, from_side: i32, inset: i32) -> V {
        if from_side < inset {
            return V::splat(0);
        }
        // Moving a diagonal edge inwards shortens it by 2 - √2 of the way.
        let cut = self.cut - inset * 3 / 5 - (from_side - inset);
        let (top, bottom) = (self.extent.top + inset, self.extent.bottom - inset);
        let mut coverage = V::splat(0);
        // The pixels on a diagonal are in one of the two halves.
        for lost in [cut.max(0), (cut - 1).max(0)] {
            let (top, bottom) = (V::splat((top + lost) as u32), V::splat((bottom - lost) as u32));
            coverage = coverage + rows.if_within(top, bottom, V::splat(64));
        }
        coverage
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, bounds: Bounds, grain: &[u32]) {
        let (rows, extent, zero) = (band.rows::<V>(), self.extent, V::splat(0));
        let down = ramp(rows, extent.top, extent.bottom);
        let (face, rim) = (Ink::between(self.face, down), Ink::between(self.rim, down));
        let kept = band.in_rows(bounds, V::splat(0xff));
        let in_tile = |pixels: i32| {
            (pixels as u32).wrapping_mul(self.grain_step) % ((GRAIN_SIDE as u32) << 16)
        };
        let descent = Descent::<V>::new(in_tile(band.top - extent.top) as i32, self.grain_step);
        // Columns between the corners are all alike.
        let (mut worked_out, mut ink, mut on_face) = (-1, face, zero);
        for x in bounds.left..bounds.right {
            let from_side =
                (x - extent.left).min(extent.right - 1 - x).min(self.cut + self.rim_width);
            if from_side != worked_out {
                let inner = self.coverage(rows, from_side, self.rim_width);
                ink = rim.towards(face, inner);
                ink.weight = ((ink.weight * self.coverage(rows, from_side, 0)) >> 7) & kept;
                (worked_out, on_face) = (from_side, zero.if_less(inner, V::splat(!0), zero));
            }
            let mut color = ink.color;
            if self.grain_step > 0 {
                let first = (in_tile(x - extent.left) >> 16) * (GRAIN_SIDE + LANES) as u32;
                color = color.saturating_add8(descent.read(grain, first) & on_face);
            }
            let column = &mut band.columns[x as usize];
            *column = mix(V::load(&column.0), color, ink.weight).block();
        }
    }
}
