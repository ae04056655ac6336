//! The sky, where there is no ceiling. It is magnified, so it is filtered, and two of its columns
//! serve several of the screen's.

use super::Lanes;
use super::shade::mix;

/// Column by column, with the first repeated at the end so that no read has to wrap.
#[derive(Clone, Copy)]
pub struct Panorama<'a> {
    pub texels: &'a [u32],
    pub height: u32,
}

/// Walks along the sky in one band.
pub struct SkyCursor<'a, V> {
    sky: Panorama<'a>,
    /// The band's first row in the sky, and the step from it, with 16 bits of fraction.
    v: u32,
    v_step: u32,
    column: Option<u32>,
    left: V,
    right: V,
}

impl<'a, V: Lanes> SkyCursor<'a, V> {
    #[inline(always)]
    pub fn new(sky: Panorama<'a>, v: u32, v_step: u32) -> Self {
        Self { sky, v, v_step, column: None, left: V::splat(0), right: V::splat(0) }
    }

    /// `u` has 7 bits of fraction.
    #[inline(always)]
    pub fn pixels(&mut self, u: u32) -> V {
        let column = u >> 7;
        if self.column != Some(column) {
            let follows = self.column == Some(column.wrapping_sub(1));
            self.left = if follows { self.right } else { self.filtered(column) };
            self.right = self.filtered(column + 1);
            self.column = Some(column);
        }
        mix(self.left, self.right, V::splat(u & 127))
    }

    #[inline(always)]
    fn filtered(&self, column: u32) -> V {
        let (Panorama { texels, height }, v) = (self.sky, self.v as i32);
        let upper = V::down_column(texels, column * height, v, self.v_step);
        let lower = V::down_column(texels, column * height + 1, v, self.v_step);
        let between = (V::splat(self.v) + V::splat(self.v_step) * V::count()) >> 9;
        mix(upper, lower, between & V::splat(127))
    }
}
