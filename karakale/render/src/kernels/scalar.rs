//! Lanes in safe Rust: the definition of every operation, and what runs on other processors.

use super::lanes::operators;
use super::{Block, LANES, Lanes};

#[derive(Clone, Copy)]
pub struct Scalar([u32; LANES]);

/// Applies `$how` to each pair of lanes, or of `$part`s of lanes.
macro_rules! binary {
    ($method:ident ($part:ty, $how:expr)) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            const PARTS: usize = LANES * 4 / size_of::<$part>();
            let mut parts: [$part; PARTS] = bytemuck::cast(self.0);
            let others: [$part; PARTS] = bytemuck::cast(other.0);
            for index in 0..PARTS {
                parts[index] = $how(parts[index], others[index]);
            }
            Self(bytemuck::cast(parts))
        }
    };
}

macro_rules! shift {
    ($method:ident $how:tt) => {
        #[inline(always)]
        fn $method(mut self, count: u32) -> Self {
            for lane in &mut self.0 {
                *lane $how count;
            }
            self
        }
    };
}

operators!(Scalar:
    Add add (u32, u32::wrapping_add), Sub sub (u32, u32::wrapping_sub),
    Mul mul (u32, u32::wrapping_mul),
    BitAnd bitand (u32, std::ops::BitAnd::bitand), BitOr bitor (u32, std::ops::BitOr::bitor);
    Shl shl <<=, Shr shr >>=
);

#[inline(always)]
fn high_half_of_product(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

#[inline(always)]
fn sum_of_products(a: i32, b: i32) -> i32 {
    (i32::from(a as i16) * i32::from(b as i16)).wrapping_add((a >> 16) * (b >> 16))
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Lanes for Scalar {
    const IS_SAFE: bool = true;

    binary!(shr_each(u32, u32::wrapping_shr));
    binary!(add16(u16, u16::wrapping_add));
    binary!(sub16(u16, u16::wrapping_sub));
    binary!(mul_low16(u16, u16::wrapping_mul));
    binary!(mul_high16(u16, high_half_of_product));
    binary!(saturating_add16(u16, u16::saturating_add));
    binary!(saturating_add8(u8, u8::saturating_add));
    binary!(dot16(i32, sum_of_products));
    binary!(min(i32, i32::min));
    binary!(min_unsigned(u32, u32::min));
    binary!(max(i32, i32::max));
    binary!(add_f32(f32, std::ops::Add::add));
    binary!(sub_f32(f32, std::ops::Sub::sub));
    binary!(mul_f32(f32, std::ops::Mul::mul));
    binary!(div_f32(f32, std::ops::Div::div));
    binary!(min_f32(f32, lesser));
    binary!(max_f32(f32, greater));

    #[inline(always)]
    fn into_f32(self) -> Self {
        Self(self.0.map(|lane| (lane as i32 as f32).to_bits()))
    }

    #[inline(always)]
    fn truncate_f32(self) -> Self {
        Self(self.0.map(|lane| f32::from_bits(lane) as i32 as u32))
    }

    #[inline(always)]
    fn if_equal(mut self, other: Self, then: Self, otherwise: Self) -> Self {
        for lane in 0..LANES {
            let equal = self.0[lane] == other.0[lane];
            self.0[lane] = if equal { then.0[lane] } else { otherwise.0[lane] };
        }
        self
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        Self(*values)
    }

    #[inline(always)]
    fn block(self) -> Block {
        Block(self.0)
    }

    #[inline(always)]
    fn shr16(self, count: u32) -> Self {
        (self >> count) & Self::splat((0xffff >> count) * 0x1_0001)
    }

    #[inline(always)]
    fn if_less(mut self, other: Self, then: Self, otherwise: Self) -> Self {
        for lane in 0..LANES {
            let less = (self.0[lane] as i32) < other.0[lane] as i32;
            self.0[lane] = if less { then.0[lane] } else { otherwise.0[lane] };
        }
        self
    }

    #[inline(always)]
    fn less_bits(self, other: Self) -> u16 {
        let less = |lane: usize| (self.0[lane] as i32) < other.0[lane] as i32;
        (0..LANES).fold(0, |bits, lane| bits | u16::from(less(lane)) << lane)
    }

    #[inline(always)]
    fn equal_bits(self, other: Self) -> u16 {
        (0..LANES).fold(0, |bits, lane| bits | u16::from(self.0[lane] == other.0[lane]) << lane)
    }

    #[inline(always)]
    fn four_rows(square: &[Block; LANES], quarter: usize) -> [Block; 4] {
        let mut rows = [Block::default(); 4];
        for (y, row) in (4 * quarter..).zip(&mut rows) {
            for (pixel, column) in row.0.iter_mut().zip(square) {
                *pixel = column.0[y];
            }
        }
        rows
    }

    #[inline(always)]
    fn prefetch(_: &[u32], _: usize) {}

    #[inline(always)]
    fn shuffle(self, mut indices: Self) -> Self {
        for lane in &mut indices.0 {
            *lane = self.0[*lane as usize % LANES];
        }
        indices
    }
}
