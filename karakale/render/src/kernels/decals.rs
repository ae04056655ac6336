//! Pictures that lie flat on a wall, and take its perspective and light column by column.

use super::shade::{mix, opacity};
use super::sprites::Bitmap;
use super::walls::Strips;
use super::{Band, Bounds, LANES, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub bitmap: Bitmap,
    /// Every column in it shows the decal.
    pub bounds: Bounds,
    /// The bitmap's left edge along the wall's face, and its top edge above the eye, in cells.
    pub left: f32,
    pub above_eye: f32,
    pub texels_per_cell: f32,
    pub horizon: f32,
    pub focal: f32,
    /// The share of the wall's light that it gets, in 16 bits.
    pub brightness: u32,
}

impl Decal {
    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, texels: &[u32], groups: &[Strips]) {
        let (rows, zero) = (band.rows::<V>(), V::splat(0));
        let (scale, below_horizon) =
            (self.texels_per_cell * 65536.0, band.top as f32 + 0.5 - self.horizon);
        for x in self.bounds.columns() {
            let (group, strip) = (&groups[x / LANES], &groups[x / LANES].strips[x % LANES]);
            let u = ((group.along[x % LANES] - self.left) * self.texels_per_cell) as u32;
            let step = group.depths[x % LANES] / self.focal * scale;
            let (v, step) = ((self.above_eye * scale + below_horizon * step) as i32, step as u32);
            let source = self.bitmap.column(texels, u);
            let texels = strip.cover(rows, self.bitmap.texels::<V>(texels, source, v, step), zero);
            let weight = opacity(texels);
            if zero.less_bits(weight) != 0 {
                let mut shade = strip.shade.splat::<V>();
                shade.red_blue =
                    shade.red_blue.mul_high16(V::splat(self.brightness).in_both_halves());
                shade.green = shade.green.mul_high16(V::splat(self.brightness));
                band.columns[x] =
                    mix(V::load(&band.columns[x].0), shade.apply(texels), weight).block();
            }
        }
    }
}
