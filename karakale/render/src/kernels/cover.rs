//! A picture smoothly scaled to fill the whole frame.

use super::descent::Descent;
use super::shade::mix;
use super::sprites::Bitmap;
use super::{Band, Bounds, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Cover {
    /// Its last row is there only to be blended with.
    bitmap: Bitmap,
    /// The texel at the frame's first pixel, and the step from it, with 16 bits of fraction.
    origin: [u32; 2],
    step: u32,
}

impl Cover {
    /// What does not fit is cropped evenly from both ends.
    pub fn new(bitmap: Bitmap, screen: Bounds) -> Self {
        let picture = [bitmap.width, bitmap.height - 1].map(|side| side as f32);
        let frame = [screen.right, screen.bottom].map(|side| side as f32);
        let step = f32::min(picture[0] / frame[0], picture[1] / frame[1]);
        let origin = [0, 1].map(|axis| (picture[axis] - 1.0 - (frame[axis] - 1.0) * step) / 2.0);
        let fixed = |texels: f32| (texels * 65536.0) as u32;
        Self { bitmap, origin: origin.map(fixed), step: fixed(step) }
    }

    /// Texels for each pixel.
    pub fn step(&self) -> f32 {
        self.step as f32 / 65536.0
    }

    #[inline(always)]
    fn column<V: Lanes>(&self, texels: &[u32], u: u32, v: u32) -> V {
        let column = self.bitmap.column(texels, u);
        let share = ((V::splat(v) + V::splat(self.step) * V::count()) >> 9) & V::splat(127);
        let above = self.bitmap.down(texels, column, &Descent::new(v as i32, self.step));
        mix(
            above,
            self.bitmap.down(texels, column, &Descent::new((v + (1 << 16)) as i32, self.step)),
            share,
        )
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, texels: &[u32]) {
        let (mut u, v) = (self.origin[0], self.origin[1] + self.step * band.top as u32);
        let mut fetched = u >> 16;
        let mut left = self.column::<V>(texels, fetched, v);
        let mut right = self.column::<V>(texels, fetched + 1, v);
        for column in &mut *band.columns {
            while fetched < u >> 16 {
                fetched += 1;
                (left, right) = (right, self.column(texels, fetched + 1, v));
            }
            *column = mix(left, right, V::splat((u >> 9) & 127)).block();
            u += self.step;
        }
    }
}
