//! Reads from a table whose indices are checked sixteen at once.
#![allow(unsafe_code)]

use super::{Block, LANES, Lanes};

/// Indices that are all within a table.
///
/// Plain loads beat the gather instructions, if each index comes from memory and not out of its
/// vector. It is quicker still to store all the indices before the first is needed.
pub struct Gather<'a, const COUNT: usize> {
    table: &'a [u32],
    indices: [Block; COUNT],
}

impl<'a, const COUNT: usize> Gather<'a, COUNT> {
    /// An index past the table's end gives its last value.
    #[inline(always)]
    pub fn new<V: Lanes>(table: &'a [u32], indices: [V; COUNT]) -> Self {
        let last = last_start(table, 1);
        let mut within = [Block::default(); COUNT];
        for (within, indices) in within.iter_mut().zip(indices) {
            *within = indices.min_unsigned(last).block();
        }
        Self { table, indices: within }
    }

    #[inline(always)]
    pub fn read<V: Lanes>(&self, which: usize) -> V {
        let mut values = [0; LANES];
        for (value, index) in values.iter_mut().zip(&self.indices[which].0) {
            *value = if V::IS_SAFE {
                self.table[*index as usize]
            } else {
                // SAFETY: `index` is a reference, and `new` left none past the last value. The
                // read is volatile so that the compiler does take it from memory.
                unsafe { *self.table.get_unchecked((&raw const *index).read_volatile() as usize) }
            };
        }
        V::load(&values)
    }
}

/// Sixteen places in a table, from each of which sixteen values can be loaded.
pub struct Runs<'a> {
    table: &'a [u32],
    starts: Block,
}

impl<'a> Runs<'a> {
    /// A run that would pass the table's end starts earlier.
    #[inline(always)]
    pub fn new<V: Lanes>(table: &'a [u32], starts: V) -> Self {
        Self { table, starts: starts.min_unsigned(last_start::<V>(table, LANES)).block() }
    }

    /// Also asks for what follows the run, which the next bands will want.
    #[inline(always)]
    pub fn get<V: Lanes>(&self, which: usize) -> &[u32; LANES] {
        let start = self.starts.0[which] as usize;
        V::prefetch(self.table, start + LANES + LANES / 2);
        let run = if V::IS_SAFE {
            &self.table[start..start + LANES]
        } else {
            // SAFETY: `new` left no run that passes the table's end.
            unsafe { self.table.get_unchecked(start..start + LANES) }
        };
        run.first_chunk().expect("it is that long")
    }
}

/// The last index from which a table has `count` values.
#[inline(always)]
fn last_start<V: Lanes>(table: &[u32], count: usize) -> V {
    let last = table.len().checked_sub(count).expect("the table is too short");
    V::splat(last.min(u32::MAX as usize) as u32)
}
