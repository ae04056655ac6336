//! Reads down the columns of a picture, for the sixteen rows of a band.

use super::{LANES, Lanes, Palette};

/// Which of a picture's rows each lane shows. Lanes above or below a column get any value from it.
///
/// Unless the picture is shrunk, sixteen pixels lie within sixteen texels: one load, where a gather
/// would take sixteen.
#[derive(Clone, Copy)]
pub struct Descent<V> {
    /// Signed, with 16 bits of fraction.
    pub rows: V,
    /// The first and the last whole row. The first is no less than 0.
    pub top: u32,
    pub bottom: i32,
    /// Each lane's whole row, from `top`.
    offsets: V,
    is_shrunk: bool,
}

impl<V: Lanes> Descent<V> {
    /// From row `v` by `step`, which both have 16 bits of fraction.
    #[inline(always)]
    pub fn new(v: i32, step: u32) -> Self {
        let (rows, top) = (V::signed(v) + V::splat(step) * V::count(), v.max(0) as u32 >> 16);
        Self {
            rows,
            top,
            bottom: ((i64::from(v) + i64::from(step) * (LANES as i64 - 1)) >> 16) as i32,
            offsets: (rows.max(V::splat(top << 16)) >> 16) - V::splat(top),
            is_shrunk: step > 1 << 16,
        }
    }

    /// The column whose row 0 is at `first` in `table`.
    #[inline(always)]
    pub fn read(&self, table: &[u32], first: u32) -> V {
        let start = first.wrapping_add(self.top);
        // The next bands go on down the same column.
        V::prefetch(table, start as usize + 2 * LANES);
        match table.get(start as usize..).and_then(<[u32]>::first_chunk) {
            Some(run) if !self.is_shrunk => V::stretch(run, self.offsets),
            _ => V::gather(table, V::splat(start) + self.offsets),
        }
    }

    /// The same where each byte of `table` is an index, and `first` counts bytes.
    #[inline(always)]
    pub fn read_indexed(&self, table: &[u32], palette: &Palette, first: u32) -> V {
        let (bytes, start) = (bytemuck::cast_slice::<_, u8>(table), first.wrapping_add(self.top));
        let last = self.bottom.saturating_sub_unsigned(self.top).max(0) as usize;
        V::prefetch(table, start as usize / size_of::<u32>() + LANES);
        match bytes.get(start as usize..).and_then(<[u8]>::first_chunk) {
            Some(run) if last < 2 * LANES => V::from_indices(palette, run, self.offsets, last),
            _ => {
                let mut run = [0; LANES];
                for (index, at) in run.iter_mut().zip((V::splat(start) + self.offsets).block().0) {
                    *index = bytes.get(at as usize).copied().unwrap_or(0);
                }
                V::from_palette(palette, &run)
            }
        }
    }
}
