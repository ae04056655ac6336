//! Wall strips: one upright line of texture for each column of the screen.

use super::{Band, Block, Lanes, Shade};

/// A wall is this tall, and as wide, in the units of [`Strips::v`] and [`Strips::along`].
pub const WALL_BITS: u32 = 24;

/// Sixteen columns of the screen.
#[derive(Clone, Debug, Default)]
pub struct Strips {
    pub top: Block,
    pub bottom: Block,
    /// The bits of a positive `f32`, which order like integers.
    pub depth: Block,
    /// From the left edge of the wall's face.
    pub along: Block,
    /// The top of the texture's column, at the mip level chosen.
    pub first_texel: Block,
    /// From the top of the wall, at the screen's row 0.
    pub v: Block,
    pub v_step: Block,
    /// `(v >> row_shift) & row_mask` is the way from `first_texel`.
    pub row_shift: Block,
    pub row_mask: Block,
    pub shade: Shade<Block>,
    /// The column of the sky, with 7 bits of fraction.
    pub sky_u: Block,
    /// The rows in which some column is wall, and in which all are.
    pub some_wall: (i32, i32),
    pub all_wall: (i32, i32),
}

impl Strips {
    #[inline(always)]
    pub(super) fn shade<V: Lanes>(&self) -> Shade<V> {
        let Shade { red_blue, green, fog } = &self.shade;
        Shade { red_blue: V::load(&red_blue.0), green: V::load(&green.0), fog: V::load(&fog.0) }
    }

    #[inline(always)]
    pub(super) fn v_at<V: Lanes>(&self, y: i32) -> V {
        V::load(&self.v.0) + V::load(&self.v_step.0) * V::splat(y as u32)
    }
}

/// Paints over the floor and ceiling.
#[inline(always)]
pub fn paint<V: Lanes>(band: &mut Band, strips: &[Strips], texels: &[u32]) {
    for (index, strips) in strips.iter().enumerate() {
        let rows = band.row(strips.some_wall.0)..band.row(strips.some_wall.1);
        if rows.is_empty() {
            continue;
        }
        let solid = band.row(strips.all_wall.0)..band.row(strips.all_wall.1);
        let (first_texel, shade) = (V::load(&strips.first_texel.0), strips.shade::<V>());
        let (row_shift, row_mask) = (V::load(&strips.row_shift.0), V::load(&strips.row_mask.0));
        let mut v: V = strips.v_at(band.top + rows.start as i32);
        let tile = &mut band.tiles[index];
        for row in rows {
            let texels = V::gather(texels, first_texel + (v.shr_each(row_shift) & row_mask));
            let mut pixels = shade.apply(texels);
            if !solid.contains(&row) {
                let (y, behind) = (V::splat(band.top as u32 + row as u32), V::load(&tile[row].0));
                pixels = y.if_less(V::load(&strips.bottom.0), pixels, behind);
                pixels = y.if_less(V::load(&strips.top.0), behind, pixels);
            }
            tile[row] = pixels.block();
            v = v + V::load(&strips.v_step.0);
        }
    }
}
