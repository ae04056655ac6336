//! Sets of the screen's columns, or of its strips.

use std::ops::Range;

use super::LANES;
use crate::MAX_FRAME_SIDE;

pub type ColumnSet = BitSet<{ MAX_FRAME_SIDE / 64 }>;
pub type StripSet = BitSet<{ MAX_FRAME_SIDE / LANES / 64 }>;

#[derive(Clone)]
pub struct BitSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(word, bits)| ones(*bits).map(move |bit| 64 * word + bit))
    }

    /// With the neighbours of each member.
    pub fn widened(&self) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            let (below, own, above) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            below >> 63 | own << 1 | own | own >> 1 | above << 63
        }))
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub fn insert_all(&mut self, range: Range<usize>) {
        for (word, bits) in words(range) {
            self.0[word] |= bits;
        }
    }
}

/// The words that a range touches, each with the range's bits in it. The range must not be empty.
#[inline(always)]
pub fn words(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (range.start / 64..range.end.div_ceil(64)).map(move |word| {
        let below = range.start.saturating_sub(64 * word);
        let above = (64 * word + 64).saturating_sub(range.end);
        (word, u64::MAX << below & u64::MAX >> above)
    })
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// From the lowest bit that is set to the highest.
#[inline(always)]
pub fn extent(bits: u16) -> Range<usize> {
    bits.trailing_zeros() as usize..LANES - bits.leading_zeros() as usize
}
