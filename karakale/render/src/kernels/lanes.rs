//! What a kernel may do to sixteen 32-bit values at once.

use std::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

use super::gather::Gather;
use super::{Block, LANES, Palette};

/// Arithmetic wraps. Methods ending in `16` or `8` treat each lane as two or four separate numbers.
/// Those ending in `f32` treat it as a float's bits, and are for [`super::Floats`].
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Whether they keep to safe Rust, and check every index.
    const IS_SAFE: bool = false;

    fn splat(value: u32) -> Self;
    fn load(values: &[u32; LANES]) -> Self;
    fn block(self) -> Block;

    /// Shifts each lane by its own count, which is below 32.
    fn shr_each(self, counts: Self) -> Self;
    fn add16(self, other: Self) -> Self;
    fn sub16(self, other: Self) -> Self;
    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    fn shr16(self, count: u32) -> Self;
    fn saturating_add16(self, other: Self) -> Self;
    fn saturating_add8(self, other: Self) -> Self;

    /// The sum of the products of the low halves and of the high halves, as signed numbers.
    fn dot16(self, other: Self) -> Self;

    fn add_f32(self, other: Self) -> Self;
    fn sub_f32(self, other: Self) -> Self;
    fn mul_f32(self, other: Self) -> Self;
    fn div_f32(self, other: Self) -> Self;
    /// `self` if it is less, and otherwise `other`.
    fn min_f32(self, other: Self) -> Self;
    /// `self` if it is greater, and otherwise `other`.
    fn max_f32(self, other: Self) -> Self;
    /// From a signed number.
    fn into_f32(self) -> Self;
    /// Towards zero. A float that no signed number can hold gives any value.
    fn truncate_f32(self) -> Self;

    fn min_unsigned(self, other: Self) -> Self;
    /// These compare as signed numbers.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self;
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// One bit for each lane that is less, as a signed number.
    fn less_bits(self, other: Self) -> u16;
    fn equal_bits(self, other: Self) -> u16;

    /// `self[index % 16]` in each lane.
    fn shuffle(self, indices: Self) -> Self;
    /// Row `4 * quarter` and the three below it, of sixteen columns.
    fn four_rows(square: &[Block; LANES], quarter: usize) -> [Block; 4];
    /// Hints that `table[index]` will be wanted soon. The index may be anything.
    fn prefetch(table: &[u32], index: usize);

    /// The same, for the nearest cache.
    #[inline(always)]
    fn prefetch_now(_table: &[u32], _index: usize) {}

    /// Runs `work` in a function of its own that has these lanes' instructions, which keeps a large
    /// kernel in parts. The closure must be marked `#[inline(always)]`.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn of(block: &Block) -> Self {
        Self::load(&block.0)
    }

    #[inline(always)]
    fn signed(value: i32) -> Self {
        Self::splat(value as u32)
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> u32 {
        self.block().0[lane % LANES]
    }

    /// `then` in each lane whose bit is set.
    #[inline(always)]
    fn select(bits: u16, then: Self, otherwise: Self) -> Self {
        const BITS: [u32; LANES] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];
        (Self::splat(bits.into()) & Self::load(&BITS)).if_equal(Self::splat(0), otherwise, then)
    }

    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    /// The least and the greatest of the chosen lanes, as signed numbers.
    #[inline(always)]
    fn extremes(self, bits: u16) -> (i32, i32) {
        let low = Self::select(bits, self, Self::signed(i32::MAX)).block().0;
        let high = Self::select(bits, self, Self::signed(i32::MIN)).block().0;
        let mut extremes = (i32::MAX, i32::MIN);
        for lane in 0..LANES {
            extremes = (extremes.0.min(low[lane] as i32), extremes.1.max(high[lane] as i32));
        }
        extremes
    }

    /// The upper or the lower rows of sixteen columns.
    #[inline(always)]
    fn eight_rows(square: &[Block; LANES], half: usize) -> [Block; 8] {
        bytemuck::cast([Self::four_rows(square, 2 * half), Self::four_rows(square, 2 * half + 1)])
    }

    /// 0 to 15.
    #[inline(always)]
    fn count() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// False only if no lane is. Where selecting by lane is cheap, it is not worth finding out.
    #[inline(always)]
    fn may_be_negative(self) -> bool {
        true
    }

    /// Copies each lane's low half, its only content, into its high half.
    #[inline(always)]
    fn in_both_halves(self) -> Self {
        self | (self << 16)
    }

    /// `value` where `low <= self < high`, and 0 elsewhere.
    #[inline(always)]
    fn if_within(self, low: Self, high: Self, value: Self) -> Self {
        let zero = Self::splat(0);
        self.if_less(low, zero, self.if_less(high, value, zero))
    }

    /// `table[index]` in each lane, or its last value past its end.
    #[inline(always)]
    fn gather(table: &[u32], indices: Self) -> Self {
        Gather::new(table, [indices]).read(0)
    }

    /// `run[offset]` in each lane. The first offset is 0, and each other is the same as the one
    /// before or one more.
    #[inline(always)]
    fn stretch(run: &[u32; LANES], offsets: Self) -> Self {
        Self::load(run).shuffle(offsets)
    }

    /// `palette[index]` in the first lanes, one for each index.
    #[inline(always)]
    fn from_palette(palette: &Palette, indices: &[u8]) -> Self {
        let mut texels = [0; LANES];
        for (texel, index) in texels.iter_mut().zip(indices) {
            *texel = palette[usize::from(*index)];
        }
        Self::load(&texels)
    }

    /// `palette[run[offset]]` in each lane. No offset is past `last`.
    #[inline(always)]
    fn from_indices(palette: &Palette, run: &[u8; 2 * LANES], offsets: Self, last: usize) -> Self {
        if last < LANES / 2 {
            return Self::from_palette(palette, &run[..LANES / 2]).shuffle(offsets);
        }
        let upper = Self::from_palette(palette, &run[..LANES]).shuffle(offsets);
        if last < LANES {
            return upper;
        }
        let lower = Self::from_palette(palette, &run[LANES..]).shuffle(offsets);
        offsets.if_less(Self::splat(LANES as u32), upper, lower)
    }

    /// Writes pixels that this kernel will not touch again, past the caches if it can.
    #[inline(always)]
    fn stream(line: &mut [u32; LANES], pixels: Block) {
        *line = pixels.0;
    }
}

/// Transposes the 4x4 squares in four vectors, by a type's own `zip_low` and `zip_high`.
#[cfg(target_arch = "x86_64")]
macro_rules! turned {
    ($parts:ident) => {{
        let [a, b, c, d] = $parts;
        let (low, high) = ([a.zip_low(c), b.zip_low(d)], [a.zip_high(c), b.zip_high(d)]);
        [
            low[0].zip_low(low[1]).block(),
            low[0].zip_high(low[1]).block(),
            high[0].zip_low(high[1]).block(),
            high[0].zip_high(high[1]).block(),
        ]
    }};
}
#[cfg(target_arch = "x86_64")]
pub(super) use turned;

/// Implements the operators that [`Lanes`] needs from a type's own `binary!` and `shift!` macros.
macro_rules! operators {
    ($lanes:ty: $($op:ident $method:ident $how:tt),*; $($shift:ident $shift_method:ident $shift_how:tt),*) => {
        $(impl std::ops::$op for $lanes {
            type Output = Self;
            binary!($method $how);
        })*
        $(impl std::ops::$shift<u32> for $lanes {
            type Output = Self;
            shift!($shift_method $shift_how);
        })*
    };
}
pub(super) use operators;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::descent::Descent;
    use super::super::{Kernel, Simd};
    use super::*;

    struct EveryOperation<'a>([[u32; LANES]; 3], &'a mut Vec<Block>);

    impl Kernel for EveryOperation<'_> {
        fn run<V: Lanes>(self) {
            let [a, b, c] = self.0.map(|values| V::load(&values));
            let count = self.0[2][0] % 16;
            let (x, y) = (a.into_f32(), (b | V::splat(1)).into_f32());
            let results = [
                a + b,
                a - b,
                a * b,
                a & b,
                a | b,
                a << count,
                a >> count,
                a.shr_each(b >> 27),
                a.add16(b),
                a.sub16(b),
                a.mul_low16(b),
                a.mul_high16(b),
                a.shr16(count),
                a.saturating_add16(b),
                a.saturating_add8(b),
                a.if_less(b, c, a),
                V::splat(a.less_bits(b).into()),
                V::splat((a >> 31).equal_bits(b >> 31).into()),
                a.shuffle(b),
                V::stretch(&self.0[0], (V::count() * V::splat(count + 1)) >> 4),
                a.dot16(b),
                a.min(b),
                a.min_unsigned(b),
                V::gather(&self.0[2], a >> (count + 16)),
                a.max(b),
                (a >> 31).if_equal(b >> 31, c, a),
                V::select(self.0[1][0] as u16, a, b),
                x.add_f32(y),
                x.sub_f32(y),
                x.mul_f32(y),
                x.div_f32(y),
                x.min_f32(y),
                x.max_f32(y),
                x.div_f32(V::splat(1000.0_f32.to_bits())).truncate_f32(),
            ];
            let results = results.map(V::block);
            self.1.extend(results);
            let square = results.first_chunk::<LANES>().unwrap();
            self.1.extend(V::four_rows(square, count as usize % 4));
        }
    }

    /// Checks a column that starts at the table's fourth byte, in the lanes that lie within it.
    struct IndexedColumn<'a>(&'a [u32], i32, u32);

    impl Kernel for IndexedColumn<'_> {
        fn run<V: Lanes>(self) {
            let Self(table, v, step) = self;
            let palette = std::array::from_fn(|index| index as u32 + 1000);
            let texels = Descent::<V>::new(v, step).read_indexed(table, &palette, 3).block().0;
            let column = &bytemuck::cast_slice::<_, u8>(table)[3..];
            for (lane, texel) in (0..).zip(texels) {
                if let Some(&index) = column.get(((v + lane * step as i32) >> 16) as usize) {
                    assert_eq!(texel, u32::from(index) + 1000, "lane {lane}");
                }
            }
        }
    }

    proptest! {
        #[test]
        fn an_indexed_column_is_read_at_any_scale(
            table: [u32; 24],
            v in -20 << 16..100_i32 << 16,
            step in prop_oneof![0..3_u32 << 16, Just(1 << 16), Just(2 << 16)],
        ) {
            Simd::available().for_each(|simd| simd.run(IndexedColumn(&table, v, step)));
        }

        #[test]
        #[cfg_attr(not(target_arch = "x86_64"), ignore = "this processor has no vector kernels")]
        fn vector_lanes_equal_scalar_lanes(inputs: [[u32; LANES]; 3]) {
            let results = |simd: Simd| {
                let mut results = Vec::new();
                simd.run(EveryOperation(inputs, &mut results));
                results
            };
            prop_assert_ne!(Simd::fastest(), Simd::Scalar, "with no AVX2 there is nothing to compare");
            for simd in Simd::available().filter(|simd| *simd != Simd::Scalar) {
                prop_assert_eq!(results(simd), results(Simd::Scalar), "{}", simd.name());
            }
        }
    }
}
