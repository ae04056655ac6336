//! Upright, scaled pictures: things in the world, the weapon in hand, icons and letters.

use super::shade::{mix, opacity};
use super::walls::Strips;
use super::{Band, Bounds, LANES, Lanes, Shade};

/// Texels, row by row, in some larger store.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bitmap {
    pub first: u32,
    pub width: u32,
    pub height: u32,
}

/// A bitmap at its place on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Blit {
    pub bitmap: Bitmap,
    pub bounds: Bounds,
    /// The texel at the first pixel of `bounds`, and the steps from it, with 16 bits of fraction.
    u: u32,
    v: u32,
    u_step: u32,
    v_step: u32,
    pub shade: Shade,
    /// Up to 128.
    pub opacity: u32,
    /// Nearer walls hide it.
    pub depth: f32,
}

impl Blit {
    /// With its corner at `(left, top)` and each texel `scale` pixels across. `None` if no pixel
    /// of it is inside `clip`.
    pub fn new(bitmap: Bitmap, left: f32, top: f32, scale: f32, clip: Bounds) -> Option<Self> {
        let (width, height) = (bitmap.width as f32 * scale, bitmap.height as f32 * scale);
        let bounds = Bounds::covering(left, top, left + width, top + height).clipped(clip)?;
        let step = 65536.0 / scale;
        Some(Self {
            bitmap,
            bounds,
            u: ((bounds.left as f32 + 0.5 - left) * step) as u32,
            v: ((bounds.top as f32 + 0.5 - top) * step) as u32,
            u_step: step as u32,
            v_step: step as u32,
            shade: Shade::PLAIN,
            opacity: 128,
            depth: 0.0,
        })
    }

    /// `strips` is empty where there are no walls to hide behind.
    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, texels: &[u32], strips: &[Strips]) {
        let (tiles, rows) = band.touched(self.bounds);
        if tiles.is_empty() {
            return;
        }
        let Bitmap { first, width, height } = self.bitmap;
        let mut lines = [0; LANES];
        for row in rows.clone() {
            let down = (band.top + row as i32 - self.bounds.top) as u32;
            let v = self.v.wrapping_add(self.v_step.wrapping_mul(down)) >> 16;
            lines[row] = (first + v.min(height - 1) * width) as usize;
        }
        let (shade, zero) = (self.shade.splat::<V>(), V::splat(0));
        let close = self.u_step <= 1 << 16;
        for index in tiles {
            let start = (index * LANES) as i32 - self.bounds.left;
            let across = V::splat(start as u32) + V::count();
            let u = (V::splat(self.u) + V::splat(self.u_step) * across) >> 16;
            let span = V::splat((self.bounds.right - self.bounds.left) as u32);
            let inside = u.if_less(V::splat(width), V::splat(self.opacity), zero);
            let mut visible = across.if_within(zero, span, inside);
            if let Some(strips) = strips.get(index) {
                visible =
                    V::splat(self.depth.to_bits()).if_less(V::load(&strips.depth.0), visible, zero);
            }
            if zero.less_bits(visible) == 0 {
                continue;
            }
            let first_u = self.u.wrapping_add(self.u_step.wrapping_mul(start.max(0) as u32)) >> 16;
            let offsets = u - V::splat(first_u);
            let tile = &mut band.tiles[index];
            for row in rows.clone() {
                let texels = V::fetch(texels, lines[row] + first_u as usize, offsets, close);
                let weight = opacity(texels).mul_low16(visible) >> 7;
                if zero.less_bits(weight) != 0 {
                    let mut pixels = shade.apply(texels);
                    if weight.less_bits(V::splat(128)) != 0 {
                        pixels = mix(V::load(&tile[row].0), pixels, weight);
                    }
                    tile[row] = pixels.block();
                }
            }
        }
    }
}
