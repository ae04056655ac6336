//! Upright, scaled pictures: things in the world, the weapon in hand, icons and letters.

use std::ops::Range;

use super::descent::Descent;
use super::dye::Dye;
use super::shade::{mix, opacity};
use super::{Band, Bounds, Lanes, Shade};

/// Texels, column by column, in some larger store.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bitmap {
    pub first: u32,
    pub width: u32,
    pub height: u32,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    #[default]
    Whole,
    /// Columns are kept without their clear ends, after a table of [`Column`]s. That halves the
    /// memory that sprites take, and spares fetching what does not show.
    Packed,
    /// Packed, with a byte for each texel. Its palette starts at this place in the same store.
    Indexed { palette: u32 },
}

/// The rows of a bitmap's column that are stored, and where its row 0 would be.
#[derive(Clone, Copy)]
pub struct Column {
    /// In bytes, if the bitmap is indexed.
    first: u32,
    top: u32,
    bottom: u32,
}

impl Column {
    /// `start` counts texels from the bitmap's `first`, so that a bitmap can be moved.
    pub fn table_entry(start: usize, rows: Range<usize>) -> [u32; 2] {
        [(start as u32).wrapping_sub(rows.start as u32), (rows.start << 16 | rows.end) as u32]
    }

    /// Whether [`Bitmap::texels`] can give any that are not clear.
    #[inline(always)]
    pub(super) fn meets<V>(self, descent: &Descent<V>) -> bool {
        descent.top < self.bottom && descent.bottom >= self.top as i32
    }
}

impl Bitmap {
    /// The same, once it lies so many words further on in its store.
    pub fn moved_by(self, words: i32) -> Self {
        let layout = match self.layout {
            Layout::Indexed { palette } => {
                Layout::Indexed { palette: palette.strict_add_signed(words) }
            }
            layout => layout,
        };
        Self { first: self.first.strict_add_signed(words), layout, ..self }
    }

    /// Past the right edge it gives the last.
    #[inline(always)]
    pub(super) fn column(self, store: &[u32], u: u32) -> Column {
        let u = u.min(self.width - 1);
        let first = match self.layout {
            Layout::Whole => {
                return Column { first: self.first + u * self.height, top: 0, bottom: self.height };
            }
            Layout::Packed => self.first,
            Layout::Indexed { .. } => self.first * size_of::<u32>() as u32,
        };
        let entry = &store[(self.first + 2 * u) as usize..][..2];
        Column {
            first: first.wrapping_add(entry[0]),
            top: entry[1] >> 16,
            bottom: entry[1] & 0xffff,
        }
    }

    /// The place must be one that is stored.
    #[inline]
    pub fn texel(self, store: &[u32], u: u32, v: u32) -> u32 {
        let at = self.column(store, u).first.wrapping_add(v) as usize;
        let Layout::Indexed { palette } = self.layout else { return store[at] };
        store[palette as usize + usize::from(bytemuck::cast_slice::<_, u8>(store)[at])]
    }

    /// [`Self::texel`] for any place in the bitmap.
    #[inline(always)]
    pub(super) fn texel_or_clear(self, store: &[u32], u: u32, v: u32) -> u32 {
        let column = self.column(store, u);
        if (column.top..column.bottom).contains(&v) { self.texel(store, u, v) } else { 0 }
    }

    /// Reads down a column, whatever the layout.
    #[inline(always)]
    pub(super) fn down<V: Lanes>(self, store: &[u32], column: Column, descent: &Descent<V>) -> V {
        if let Layout::Indexed { palette } = self.layout {
            let palette = store[palette as usize..].first_chunk().expect("a palette is whole");
            descent.read_indexed(store, palette, column.first)
        } else {
            descent.read(store, column.first)
        }
    }

    /// As [`Self::down`], but clear above and below the column.
    #[inline(always)]
    pub(super) fn texels<V: Lanes>(self, store: &[u32], column: Column, descent: &Descent<V>) -> V {
        let texels = self.down(store, column, descent);
        descent.rows.if_within(V::splat(column.top << 16), V::splat(column.bottom << 16), texels)
    }
}

/// A bitmap at its place on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Blit {
    pub bitmap: Bitmap,
    pub bounds: Bounds,
    /// The texel at the first pixel of `bounds`, and the step from it, with 16 bits of fraction.
    u: u32,
    v: u32,
    step: u32,
    pub shade: Shade,
    pub dye: Option<Dye>,
    /// Up to 128.
    pub opacity: u32,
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
            step: step as u32,
            shade: Shade::PLAIN,
            dye: None,
            opacity: 128,
        })
    }

    /// The bitmap's column that the screen's column `x` shows.
    #[inline(always)]
    pub(super) fn u_at(&self, x: usize) -> u32 {
        self.u.wrapping_add(self.step.wrapping_mul(x as u32 - self.bounds.left as u32)) >> 16
    }

    #[inline(always)]
    pub(super) fn descent<V: Lanes>(&self, band: &Band) -> Descent<V> {
        let v = self.v.wrapping_add(self.step.wrapping_mul((band.top - self.bounds.top) as u32));
        Descent::new(v as i32, self.step)
    }

    /// The dyed texels down column `u`, unless they are all clear.
    #[inline(always)]
    pub(super) fn fetch<V: Lanes>(&self, store: &[u32], u: u32, descent: &Descent<V>) -> Option<V> {
        let source = self.bitmap.column(store, u);
        if !source.meets(descent) {
            return None;
        }
        let texels = self.bitmap.texels(store, source, descent);
        Some(match self.dye {
            Some(dye) => dye.apply(texels),
            None => texels,
        })
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, store: &[u32]) {
        let own = *self;
        V::apart(
            #[inline(always)]
            move || own.paint_columns::<V>(band, store),
        );
    }

    #[inline(always)]
    fn paint_columns<V: Lanes>(&self, band: &mut Band, store: &[u32]) {
        let (descent, shade) = (self.descent::<V>(band), self.shade.splat::<V>());
        let shown = band.in_rows(self.bounds, V::splat(self.opacity));
        let (mut columns, mut next_u) = (&mut band.columns[self.bounds.columns()], self.u);
        // A magnified texel column is fetched and lit once, for all the screen's that show it.
        while !columns.is_empty() {
            let (u, mut count) = (next_u >> 16, 0);
            while next_u >> 16 == u && count < columns.len() {
                (next_u, count) = (next_u.wrapping_add(self.step), count + 1);
            }
            let (showing, rest) = columns.split_at_mut(count);
            columns = rest;
            let Some(texels) = self.fetch(store, u, &descent) else { continue };
            let (pixels, weight) = (shade.apply(texels), opacity(texels).mul_low16(shown) >> 7);
            if weight.less_bits(V::splat(128)) == 0 {
                showing.fill(pixels.block());
            } else {
                for column in showing {
                    *column = mix(V::of(column), pixels, weight).block();
                }
            }
        }
    }

    /// For a bitmap of [`Layout::Whole`] at its own size, of which only the opacity counts. It is
    /// painted in a colour for each row.
    #[inline(always)]
    pub fn stencil<V: Lanes>(&self, band: &mut Band, store: &[u32], colors: V) {
        let (descent, shown) =
            (self.descent::<V>(band), band.in_rows(self.bounds, V::splat(self.opacity)));
        let height = self.bitmap.height;
        let shown = descent.rows.if_within(V::splat(0), V::splat(height << 16), shown);
        for (u, column) in
            (self.u >> 16..self.bitmap.width).zip(&mut band.columns[self.bounds.columns()])
        {
            let texels = descent.read(store, self.bitmap.first + u * height);
            *column = mix(V::of(column), colors, opacity(texels).mul_low16(shown) >> 7).block();
        }
    }
}
