//! Redraws a finished picture larger or turned: the render scale, and the roll of a fall.

use super::lanes::look_up;
use super::{Band, Block, LANES, Lanes};

#[derive(Clone, Copy)]
pub struct Warp<'a> {
    /// One after another, each `stride` columns long.
    bands: &'a [Block],
    stride: u32,
    /// The source of the frame's first pixel, and the steps from it, with 16 bits of fraction.
    origin: [u32; 2],
    across: [u32; 2],
    down: [u32; 2],
}

impl<'a> Warp<'a> {
    /// Fills a frame of `size` with `bands`, a picture of size `source`, turned by `roll` radians and enlarged until they
    /// cover its corners.
    pub fn new(bands: &'a [Block], source: [usize; 2], size: [usize; 2], roll: f32) -> Self {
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
            bands,
            stride: source[0].next_multiple_of(LANES) as u32,
            origin: fixed(origin),
            across: fixed(across),
            down: fixed(down),
        }
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band) {
        let mut u = V::splat(self.origin[0]) + V::splat(self.down[0]) * band.rows();
        let mut v = V::splat(self.origin[1]) + V::splat(self.down[1]) * band.rows();
        if self.across[1] == 0 && self.down[0] == 0 {
            return self.enlarge(band, v >> 16);
        }
        for column in &mut *band.columns {
            let block = (v >> 20) * V::splat(self.stride) + (u >> 16);
            *column = ((block << 4) | ((v >> 16) & V::splat(15))).block();
            (u, v) = (u + V::splat(self.across[0]), v + V::splat(self.across[1]));
        }
        look_up(bytemuck::cast_slice(self.bands), band.columns);
    }

    /// The band's `rows` of an upright source lie in at most two of the source's bands.
    #[inline(always)]
    fn enlarge<V: Lanes>(&self, band: &mut Band, rows: V) {
        let (upper, stride) = (rows.block().0[0] as usize / LANES, self.stride as usize);
        let (start_of_lower, last) = (V::splat(((upper + 1) * LANES) as u32), self.bands.len() - 1);
        let mut u = self.origin[0];
        for column in &mut *band.columns {
            let at = upper * stride + (u >> 16) as usize;
            let (above, below) = (
                V::load(&self.bands[at.min(last)].0),
                V::load(&self.bands[(at + stride).min(last)].0),
            );
            *column =
                rows.if_less(start_of_lower, above.shuffle(rows), below.shuffle(rows)).block();
            u = u.wrapping_add(self.across[0]);
        }
    }
}
