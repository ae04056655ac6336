//! Lanes as four WebAssembly vectors. A browser that lacks them refuses the whole program, so there
//! is nothing to detect.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::lanes::operators;
use super::{Block, LANES, Lanes, Palette};

/// Times a byte, that byte four times.
const BYTES: u32 = 0x0101_0101;

#[derive(Clone, Copy)]
pub struct Simd128([v128; 4]);

/// Gives `$value` for each `$quarter` of the lanes.
macro_rules! quarters {
    ($quarter:ident => $value:expr) => {
        quarters!($quarter => $value; 0 1 2 3)
    };
    ($quarter:ident => $value:expr; $($index:literal)*) => {
        [$({
            let $quarter: usize = $index;
            $value
        }),*]
    };
}

macro_rules! binary {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(quarters!(quarter => $instruction(self.0[quarter], other.0[quarter])))
        }
    };
}

macro_rules! shift {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, count: u32) -> Self {
            Self(quarters!(quarter => $instruction(self.0[quarter], count)))
        }
    };
}

operators!(Simd128:
    Add add u32x4_add, Sub sub u32x4_sub, Mul mul u32x4_mul,
    BitAnd bitand v128_and, BitOr bitor v128_or;
    Shl shl u32x4_shl, Shr shr u32x4_shr
);

impl Simd128 {
    binary!(less i32x4_lt);
    binary!(equal i32x4_eq);

    /// Of lanes that are all ones or all zeros.
    #[inline(always)]
    fn bits(self) -> u16 {
        let [a, b, c, d] = self.0;
        i8x16_bitmask(i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d)))
    }
}

#[inline(always)]
fn shift_each(values: v128, counts: v128) -> v128 {
    let [values, counts]: [[u32; 4]; 2] = bytemuck::cast([values, counts]);
    bytemuck::cast(quarters!(lane => values[lane].wrapping_shr(counts[lane])))
}

#[inline(always)]
fn multiply_high(a: v128, b: v128) -> v128 {
    let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
    u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
}

/// Four columns of four, as rows.
#[inline(always)]
fn turned([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (low, high) = (u32x4_shuffle::<0, 4, 1, 5>, u32x4_shuffle::<2, 6, 3, 7>);
    let (first, second) = (u64x2_shuffle::<0, 2>, u64x2_shuffle::<1, 3>);
    let (upper, lower) = ([low(a, b), low(c, d)], [high(a, b), high(c, d)]);
    [
        first(upper[0], upper[1]),
        second(upper[0], upper[1]),
        first(lower[0], lower[1]),
        second(lower[0], lower[1]),
    ]
}

impl Lanes for Simd128 {
    binary!(shr_each shift_each);
    binary!(add16 u16x8_add);
    binary!(sub16 u16x8_sub);
    binary!(mul_low16 u16x8_mul);
    binary!(mul_high16 multiply_high);
    binary!(saturating_add16 u16x8_add_sat);
    binary!(saturating_add8 u8x16_add_sat);
    binary!(dot16 i32x4_dot_i16x8);
    binary!(min i32x4_min);
    binary!(min_unsigned u32x4_min);
    binary!(max i32x4_max);
    binary!(add_f32 f32x4_add);
    binary!(sub_f32 f32x4_sub);
    binary!(mul_f32 f32x4_mul);
    binary!(div_f32 f32x4_div);
    shift!(shr16 u16x8_shr);

    #[inline(always)]
    fn min_f32(self, other: Self) -> Self {
        Self(quarters!(at => f32x4_pmin(other.0[at], self.0[at])))
    }

    #[inline(always)]
    fn max_f32(self, other: Self) -> Self {
        Self(quarters!(at => f32x4_pmax(other.0[at], self.0[at])))
    }

    #[inline(always)]
    fn into_f32(self) -> Self {
        Self(quarters!(at => f32x4_convert_i32x4(self.0[at])))
    }

    #[inline(always)]
    fn truncate_f32(self) -> Self {
        Self(quarters!(at => i32x4_trunc_sat_f32x4(self.0[at])))
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        let equal = self.equal(other);
        Self(quarters!(at => v128_bitselect(then.0[at], otherwise.0[at], equal.0[at])))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([u32x4_splat(value); 4])
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        Self(bytemuck::cast(*values))
    }

    #[inline(always)]
    fn block(self) -> Block {
        Block(bytemuck::cast(self.0))
    }

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        let less = self.less(other);
        Self(quarters!(at => v128_bitselect(then.0[at], otherwise.0[at], less.0[at])))
    }

    #[inline(always)]
    fn may_be_negative(self) -> bool {
        let [a, b, c, d] = self.0;
        i32x4_bitmask(v128_or(v128_or(a, b), v128_or(c, d))) != 0
    }

    #[inline(always)]
    fn less_bits(self, other: Self) -> u16 {
        self.less(other).bits()
    }

    #[inline(always)]
    fn equal_bits(self, other: Self) -> u16 {
        self.equal(other).bits()
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        Self::gather(&self.block().0, indices & Self::splat(LANES as u32 - 1))
    }

    #[inline(always)]
    fn four_rows(square: &[Block; LANES], quarter: usize) -> [Block; 4] {
        let of = |column: usize| bytemuck::cast_ref::<_, [v128; 4]>(&square[column])[quarter];
        let parts = quarters!(part => turned(quarters!(at => of(4 * part + at))));
        quarters!(row => Self(quarters!(part => parts[part][row])).block())
    }

    #[inline(always)]
    fn prefetch(_: &[u32], _: usize) {}

    /// Four lanes want at most four values: one load and one swizzle.
    #[inline(always)]
    fn stretch(run: &[u32; LANES], offsets: Self) -> Self {
        Self(quarters!(quarter => {
            let first = (u32x4_extract_lane::<0>(offsets.0[quarter]) as usize).min(LANES - 4);
            let values = [run[first], run[first + 1], run[first + 2], run[first + 3]];
            // Times four, an offset is the number of its value's first byte.
            let offsets = u32x4_shl(u32x4_sub(offsets.0[quarter], u32x4_splat(first as u32)), 2);
            let bytes = u8x16_swizzle(offsets, u32x4(0, 4 * BYTES, 8 * BYTES, 12 * BYTES));
            let bytes = v128_or(v128_and(bytes, u8x16_splat(12)), u32x4_splat(0x0302_0100));
            u8x16_swizzle(bytemuck::cast(values), bytes)
        }))
    }

    /// Sixteen indices fit one vector, so they are put in order before they meet the palette.
    #[inline(always)]
    fn from_indices(palette: &Palette, run: &[u8; 2 * LANES], offsets: Self, _: usize) -> Self {
        let ([upper, lower], [a, b, c, d]) = (bytemuck::cast(*run), offsets.0);
        let rows = u8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        let lower = u8x16_swizzle(lower, u8x16_sub(rows, u8x16_splat(LANES as u8)));
        let indices: [u8; LANES] = bytemuck::cast(v128_or(u8x16_swizzle(upper, rows), lower));
        Self::from_palette(palette, &indices)
    }
}
