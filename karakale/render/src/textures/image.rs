//! Decoded pictures, and the ways they are cut and resized while loading.

use std::borrow::Cow;

use bytemuck::Pod;

use crate::kernels::sprites::{Bitmap, Column, Layout};
use crate::kernels::{GLOWS, OPAQUE};

/// Texels, or indices into a palette, row by row.
pub struct Image<'a, T: Pod = u32> {
    pub width: usize,
    pub height: usize,
    pub texels: Cow<'a, [T]>,
}

pub fn shows(texel: u32) -> bool {
    texel & OPAQUE != 0
}

impl<T: Pod> Image<'_, T> {
    fn row(&self, y: usize) -> &[T] {
        &self.texels[y * self.width..][..self.width]
    }

    pub fn map(&self, change: impl Fn(T) -> u32) -> Image<'static> {
        let texels = self.texels.iter().copied().map(change).collect();
        Image { width: self.width, height: self.height, texels }
    }

    pub fn into_owned(self) -> Image<'static, T> {
        Image { width: self.width, height: self.height, texels: self.texels.into_owned().into() }
    }

    pub fn with_last_row_twice(&self) -> Image<'static, T> {
        let texels = [&self.texels, self.row(self.height - 1)].concat().into();
        Image { width: self.width, height: self.height + 1, texels }
    }

    /// Writes the texels column by column, which is how every kernel reads them.
    pub fn store(&self, store: &mut [T]) {
        self.store_as(store, |texel| texel);
    }

    pub fn store_as<U>(&self, store: &mut [U], change: impl Fn(T) -> U) {
        // Rows of a wide picture compete for the same places in the cache, so only a few are read.
        const ROWS: usize = 8;
        let Self { width, height, .. } = *self;
        let store = &mut store[..width * height];
        let in_strips = height - height % ROWS;
        for top in (0..in_strips).step_by(ROWS) {
            let rows: [&[T]; ROWS] = std::array::from_fn(|y| self.row(top + y));
            for (x, column) in (0..width).zip(store.chunks_exact_mut(height)) {
                for (texel, row) in column[top..][..ROWS].iter_mut().zip(&rows) {
                    *texel = change(row[x]);
                }
            }
        }
        for y in in_strips..height {
            for (column, texel) in store.chunks_exact_mut(height).zip(self.row(y)) {
                column[y] = change(*texel);
            }
        }
    }

    /// [`Self::store`] at a size that is no smaller, without allocating.
    pub fn store_stretched(&self, store: &mut [T], [width, height]: [usize; 2]) {
        for (x, column) in (0..width).zip(store.chunks_exact_mut(height)) {
            for (y, texel) in column.iter_mut().enumerate() {
                *texel = self.row(y * self.height / height)[x * self.width / width];
            }
        }
    }

    /// Appends a table of columns and then each column without its clear ends.
    pub fn store_packed(
        &self,
        store: &mut Vec<u32>,
        layout: Layout,
        shows: impl Fn(T) -> bool,
    ) -> Bitmap {
        let mut columns = vec![T::zeroed(); self.texels.len()];
        self.store(&mut columns);
        let (first, per_word) = (store.len(), size_of::<u32>() / size_of::<T>());
        store.resize(first + 2 * self.width, 0);
        for (x, column) in columns.chunks_exact(self.height).enumerate() {
            let top = column.iter().position(|texel| shows(*texel)).unwrap_or(0);
            let bottom = column.iter().rposition(|texel| shows(*texel)).map_or(0, |last| last + 1);
            let (start, kept) = (store.len(), &column[top..bottom]);
            let entry = Column::table_entry((start - first) * per_word, top..bottom);
            store[first + 2 * x..][..2].copy_from_slice(&entry);
            store.resize(start + kept.len().div_ceil(per_word), 0);
            bytemuck::cast_slice_mut(&mut store[start..])[..kept.len()].copy_from_slice(kept);
        }
        Bitmap { first: first as u32, width: self.width as u32, height: self.height as u32, layout }
    }

    /// The part of a box that shows, and where in the box that part starts. It is never smaller
    /// than one texel.
    pub fn trimmed(
        &self,
        corner: [usize; 2],
        size: [usize; 2],
        shows: impl Fn(T) -> bool,
    ) -> (Image<'static, T>, [usize; 2]) {
        let line = |y: usize| &self.row(corner[1] + y)[corner[0]..][..size[0]];
        let shows = |texel: &T| shows(*texel);
        let (mut left, mut right, mut top, mut bottom) = (size[0] - 1, 0, size[1] - 1, 0);
        for y in 0..size[1] {
            if let Some(first) = line(y).iter().position(shows) {
                left = left.min(first);
                right = right.max(line(y).iter().rposition(shows).unwrap_or(first));
                (top, bottom) = (top.min(y), y);
            }
        }
        let (right, bottom) = (right.max(left), bottom.max(top));
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let mut texels = Vec::with_capacity(width * height);
        (top..=bottom).for_each(|y| texels.extend_from_slice(&line(y)[left..=right]));
        (Image { width, height, texels: texels.into() }, [left, top])
    }
}

impl Image<'_> {
    /// A sheet of so many frames across and down, each a grey chequered post on a clear ground.
    pub fn stand_in([across, down]: [u32; 2], marks: u32) -> Self {
        const SIDE: usize = 16;
        Self::from_fn(across as usize * SIDE, down as usize * SIDE, |x, y| {
            let grey = if (x / 2 + y / 2) % 2 == 0 { 0x90_8890 } else { 0x60_5860 };
            let on_post = (6..10).contains(&(x % SIDE)) && y % SIDE >= SIDE / 4;
            marks | if on_post { OPAQUE | grey } else { grey }
        })
    }

    /// One of `count` frames that lie side by side.
    pub fn frame(&self, index: usize, count: usize) -> Image<'_> {
        if count == 1 {
            return Image { texels: Cow::Borrowed(&self.texels), ..*self };
        }
        let left = index * self.width / count;
        Image::from_fn((self.width / count).max(1), self.height, |x, y| self.row(y)[left + x])
    }

    /// As `0xRRGGBB`, from a few hundred of its texels.
    pub fn mean_color(&self) -> u32 {
        average(self.texels.iter().copied().step_by(self.texels.len() / 331 + 1)) & 0xff_ffff
    }

    /// The next mip level. An odd side is padded with clear texels.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let texels = tilecast_picture::halve(&self.texels, self.width, average_of_four);
        Self { width, height, texels: texels.into() }
    }

    /// Stretched or averaged to another size.
    pub fn resized(self, width: usize, height: usize) -> Self {
        if (self.width, self.height) == (width, height) {
            return self;
        }
        let under = |at: usize, old: usize, new: usize| {
            at * old / new..((at + 1) * old / new).max(at * old / new + 1)
        };
        Self::from_fn(width, height, |x, y| {
            let line = |row| &self.row(row)[under(x, self.width, width)];
            average(under(y, self.height, height).flat_map(line).copied())
        })
    }

    pub fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> u32) -> Self {
        let mut texels = Vec::with_capacity(width * height);
        (0..height).for_each(|y| texels.extend((0..width).map(|x| texel(x, y))));
        Self { width, height, texels: texels.into() }
    }
}

/// [`average`], with a short cut for the usual case: texels that differ only in colour.
#[inline]
pub fn average_of_four(texels: [u32; 4]) -> u32 {
    let kind = texels[0] & (GLOWS | OPAQUE);
    if texels.iter().any(|texel| texel & (GLOWS | OPAQUE) != kind) {
        return average(texels);
    }
    let mean = |channels: u32| {
        let (sum, half) = (texels.iter().map(|texel| texel & channels).sum::<u32>(), 0x02_0202);
        ((sum + (half & channels)) / 4) & channels
    };
    if shows(kind) { kind | mean(0xff_00ff) | mean(0x00_ff00) } else { 0 }
}

/// Weighted by opacity, so that the colour of clear texels makes no fringe.
fn average(texels: impl IntoIterator<Item = u32>) -> u32 {
    let (mut count, mut opacity, mut glow, mut channels) = (0, 0, 0, [0; 3]);
    for texel in texels {
        let weight = (texel & OPAQUE) >> 24;
        count += 1;
        opacity += weight;
        glow += weight * (texel >> 31);
        for (sum, channel) in channels.iter_mut().zip(texel.to_le_bytes()) {
            *sum += weight * u32::from(channel);
        }
    }
    if opacity == 0 {
        return 0;
    }
    let share = 1.0 / opacity as f32;
    let [blue, green, red] = channels.map(|sum| (sum as f32 * share + 0.5) as u8);
    let glow = if glow * 2 >= opacity { GLOWS } else { 0 };
    u32::from_be_bytes([(opacity / count) as u8, red, green, blue]) | glow
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn clear_texels_lend_no_colour_to_a_mip_level() {
        let image = Image::from_fn(2, 2, |x, _| [0x7fff_0000, 0xff00][x]);
        assert_eq!(*image.halved().texels, [0x3fff_0000]);
    }

    #[test]
    fn trimming_keeps_what_shows_and_says_where_it_was() {
        let image = Image::from_fn(6, 3, |x, y| if (x, y) == (4, 1) { OPAQUE } else { 0 });
        let (trimmed, corner) = image.trimmed([3, 0], [3, 3], shows);
        assert_eq!((&*trimmed.texels, corner), (&[OPAQUE][..], [1, 1]));
        assert_eq!(*image.trimmed([0, 0], [3, 3], shows).0.texels, [0]);
    }

    proptest! {
        #[test]
        fn the_short_cut_gives_the_average_but_for_rounding(kind: u8, colors: [u32; 4]) {
            let texels = colors.map(|color| u32::from(kind) << 24 | color >> 8);
            let [quick, full] = [average_of_four(texels), average(texels)].map(u32::to_be_bytes);
            prop_assert_eq!(quick[0], full[0]);
            prop_assert!(quick.iter().zip(full).all(|(quick, full)| quick.abs_diff(full) <= 1));
        }
    }
}
