//! Upright faces: each column of the screen reads down one column of a texture.

use std::ops::Range;

use super::gather::Runs;
use super::shade::{Ramp, split};
use super::{Block, LANES, Lanes, Tile};
use crate::columns::FaceId;

/// One texture on one face, in the sixteen columns of a strip.
#[derive(Clone, Debug)]
pub struct Wall {
    /// The top of the texture's column, at the mip level chosen.
    pub column: Block,
    /// Its row at the screen's row 0, and the step from there, with 16 bits of fraction. The step
    /// is at most one texel.
    pub v: Block,
    pub v_step: Block,
    /// The mip level's last row.
    pub last_row: Block,
    pub fog: Block,
    /// Floats.
    pub depth: Block,
    /// Floats from 0 to 1, from the left edge of the face.
    pub along: Block,
    pub has_glow: bool,
    pub face: FaceId,
    pub light: WallLight,
}

/// A wall's light is kept for its first and last columns, at the upper edge of every band that it
/// meets and at the lower edge of the last. Colours have 128 as one, and are dimmed by fog.
#[derive(Clone, Copy, Debug)]
pub struct WallLight {
    /// Where each column's light for the screen's first band would be in its sector's list.
    pub starts: [usize; 2],
    pub first_column: u8,
    /// One column's share of the way from the first to the last, in 65,536ths.
    pub share: u16,
}

impl WallLight {
    /// From column `from`, in the band at `top`.
    #[inline(always)]
    pub fn ramp<V: Lanes>(&self, list: &[u32], top: i32, from: usize) -> Ramp<V> {
        let band = top as usize / LANES;
        let left = down_band::<V>(&list[self.starts[0].wrapping_add(band)..]);
        let right = down_band::<V>(&list[self.starts[1].wrapping_add(band)..]);
        let mut ramp = Ramp::new(left, right, self.share);
        if from != usize::from(self.first_column) {
            ramp.skip(from - usize::from(self.first_column));
        }
        ramp
    }
}

/// Blends the first two colours over the rows of a band.
#[inline(always)]
fn down_band<V: Lanes>(colors: &[u32]) -> (V, V) {
    let (lower, upper) = (split(V::splat(colors[1])), split(V::splat(colors[0])));
    let weight = ((V::count() << 4) + V::splat(8)).in_both_halves();
    (
        (upper.0 << 8).add16(lower.0.sub16(upper.0).mul_low16(weight)),
        (upper.1 << 8).add16(lower.1.sub16(upper.1).mul_low16(weight)),
    )
}

/// Where each of a wall's columns reads its texture in one band.
pub struct WallTexels<'a> {
    runs: Runs<'a>,
    /// The fraction of the first row and then the step, each in 4,096ths of a texel.
    walks: Block,
}

impl WallTexels<'_> {
    /// Sixteen pixels lie within sixteen texels: one load, where a gather would take sixteen.
    #[inline(always)]
    pub fn column<V: Lanes>(&self, x: usize) -> V {
        let rows = V::splat(self.walks.0[x]).dot16((V::count() << 16) | V::splat(1)) >> 12;
        V::stretch(self.runs.get::<V>(x), rows)
    }
}

impl Wall {
    #[inline(always)]
    pub fn texels<'a, V: Lanes>(&self, texels: &'a [u32], top: i32) -> WallTexels<'a> {
        let step = V::of(&self.v_step);
        let v = V::of(&self.v) + step * V::signed(top);
        WallTexels {
            runs: Runs::new(texels, V::of(&self.column) + ((v >> 16) & V::of(&self.last_row))),
            walks: (((v >> 4) & V::splat(0xfff)) | ((step >> 4) << 16)).block(),
        }
    }

    /// Fills `columns` of the tile at `top`, in the rows above and below the wall too.
    #[inline(always)]
    pub fn paint<V: Lanes>(
        &self,
        tile: &mut Tile,
        columns: Range<usize>,
        top: i32,
        texels: &[u32],
        light: &[u32],
    ) {
        let (texels, mut ramp) =
            (self.texels::<V>(texels, top), self.light.ramp::<V>(light, top, columns.start));
        if columns.len() == LANES && !self.has_glow {
            // Most tiles are of this kind. Two columns share their light.
            ramp.double_steps();
            for (pair, [even, odd]) in tile.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let shade = ramp.next(V::splat(self.fog.0[2 * pair]));
                *even = shade.apply_to_all(texels.column(2 * pair)).block();
                *odd = shade.apply_to_all(texels.column(2 * pair + 1)).block();
            }
        } else {
            for (x, column) in columns.clone().zip(&mut tile[columns]) {
                *column = ramp.next(V::splat(self.fog.0[x])).apply(texels.column(x)).block();
            }
        }
    }
}
