//! Redraws a finished picture turned, for the roll of a fall.

use super::{Band, Lanes};

#[derive(Clone, Copy)]
pub struct Warp<'a> {
    /// Row by row.
    pixels: &'a [u32],
    width: u32,
    /// The source of the frame's first pixel, and the steps from it, with 16 bits of fraction.
    origin: [u32; 2],
    across: [u32; 2],
    down: [u32; 2],
}

impl<'a> Warp<'a> {
    /// Fills a frame of `size` with a picture of size `source`, turned by `roll` radians and
    /// enlarged until it covers the corners.
    pub fn new(pixels: &'a [u32], source: [usize; 2], size: [usize; 2], roll: f32) -> Self {
        let ([width, height], [source_width, source_height]) =
            (size.map(|side| side as f64), source.map(|side| side as f64));
        let (sin, cos) = libm::sincos(roll.into());
        let step = f64::min(
            source_width / (width * cos.abs() + height * sin.abs()),
            source_height / (width * sin.abs() + height * cos.abs()),
        );
        let (across, down) = ([cos * step, sin * step], [-sin * step, cos * step]);
        let from_middle =
            |axis: usize| (across[axis] * (1.0 - width) + down[axis] * (1.0 - height)) / 2.0;
        let origin = [source_width / 2.0 + from_middle(0), source_height / 2.0 + from_middle(1)];
        let fixed = |pair: [f64; 2]| pair.map(|value| (value * 65536.0) as i64 as u32);
        Self {
            pixels,
            width: source[0] as u32,
            origin: fixed(origin),
            across: fixed(across),
            down: fixed(down),
        }
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band) {
        let mut u = V::splat(self.origin[0]) + V::splat(self.down[0]) * band.rows();
        let mut v = V::splat(self.origin[1]) + V::splat(self.down[1]) * band.rows();
        for column in &mut *band.columns {
            *column = V::gather(self.pixels, (v >> 16) * V::splat(self.width) + (u >> 16)).block();
            (u, v) = (u + V::splat(self.across[0]), v + V::splat(self.across[1]));
        }
    }
}
