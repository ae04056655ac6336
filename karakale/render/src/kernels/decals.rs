//! Pictures that lie flat on a wall, and take its perspective and light column by column.

use super::shade::{mix, opacity};
use super::sprites::Bitmap;
use super::walls::{Strips, WALL_BITS};
use super::{Band, Bounds, LANES, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub bitmap: Bitmap,
    /// Every column in it shows the face that the decal is on.
    pub bounds: Bounds,
    /// The bitmap's corner and size on that face, in the units of [`Strips::along`].
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub texels_per_wall: u32,
    /// The share of the wall's light that it gets, in 16 bits.
    pub brightness: u32,
}

impl Decal {
    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, texels: &[u32], strips: &[Strips]) {
        let (tiles, rows) = band.touched(self.bounds);
        let zero = V::splat(0);
        for index in tiles {
            let strips = &strips[index];
            let x = V::splat((index * LANES) as u32) + V::count();
            let (left, right) =
                (V::splat(self.bounds.left as u32), V::splat(self.bounds.right as u32));
            let u = V::load(&strips.along.0) - V::splat(self.left as u32);
            let visible = x.if_within(left, right, V::splat(u32::MAX));
            let visible = u.if_within(zero, V::splat(self.width as u32), visible);
            let first_texel = V::splat(self.bitmap.first) + self.in_texels(u);
            let (tile, mut shade) = (&mut band.tiles[index], strips.shade::<V>());
            shade.red_blue = shade.red_blue.mul_high16(V::splat(self.brightness).in_both_halves());
            shade.green = shade.green.mul_high16(V::splat(self.brightness));
            for row in rows.clone() {
                let y = band.top + row as i32;
                let (top, bottom) = (V::load(&strips.top.0), V::load(&strips.bottom.0));
                let visible = V::splat(y as u32).if_within(top, bottom, visible);
                let v = strips.v_at::<V>(y) - V::splat(self.top as u32);
                let visible = v.if_within(zero, V::splat(self.height as u32), visible);
                if visible.less_bits(zero) != 0 {
                    let indices = first_texel + self.in_texels(v) * V::splat(self.bitmap.width);
                    let texels = V::gather(texels, indices & visible) & visible;
                    let behind = V::load(&tile[row].0);
                    tile[row] = mix(behind, shade.apply(texels), opacity(texels)).block();
                }
            }
        }
    }

    #[inline(always)]
    fn in_texels<V: Lanes>(&self, on_wall: V) -> V {
        ((on_wall >> (WALL_BITS - 16)) * V::splat(self.texels_per_wall)) >> 16
    }
}
