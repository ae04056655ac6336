//! Redraws a finished picture larger or turned: the render scale, and the roll of a fall.

use super::{Band, LANES, Lanes};

#[derive(Clone, Copy)]
pub struct Warp<'a> {
    pixels: &'a [u32],
    width: u32,
    /// The source of the frame's first pixel, and the steps from it, with 16 bits of fraction.
    origin: [u32; 2],
    across: [u32; 2],
    down: [u32; 2],
}

impl<'a> Warp<'a> {
    /// Fills a frame of `size` with `pixels`, turned by `roll` radians and enlarged until they
    /// cover its corners.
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
        let upright = self.across[1] == 0 && self.across[0] <= 1 << 16;
        for (index, tile) in band.tiles.iter_mut().enumerate() {
            for (row, block) in tile.iter_mut().enumerate() {
                let (x, y) = ((index * LANES) as u32, band.top as u32 + row as u32);
                let (first_u, first_v) = (self.source(0, x, y), self.source(1, x, y));
                let u = (V::splat(first_u) + V::splat(self.across[0]) * V::count()) >> 16;
                let pixels = if upright {
                    let first = (first_v >> 16) * self.width + (first_u >> 16);
                    V::fetch(self.pixels, first as usize, u - V::splat(first_u >> 16), true)
                } else {
                    let v = (V::splat(first_v) + V::splat(self.across[1]) * V::count()) >> 16;
                    V::gather(self.pixels, v * V::splat(self.width) + u)
                };
                *block = pixels.block();
            }
        }
    }

    #[inline(always)]
    fn source(&self, axis: usize, x: u32, y: u32) -> u32 {
        let along = self.across[axis].wrapping_mul(x);
        self.origin[axis].wrapping_add(along).wrapping_add(self.down[axis].wrapping_mul(y))
    }
}
