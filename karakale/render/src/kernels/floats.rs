//! Sixteen floats at once. Only operations that IEEE 754 defines exactly are here, so every
//! processor gives the same bits.

use std::ops::{Add, Div, Mul, Sub};

use super::{Block, Lanes};

#[derive(Clone, Copy)]
pub struct Floats<V>(pub V);

impl<V: Lanes> Floats<V> {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(V::splat(value.to_bits()))
    }

    #[inline(always)]
    pub fn of(block: &Block) -> Self {
        Self(V::of(block))
    }

    #[inline(always)]
    pub fn from_signed(values: V) -> Self {
        Self(values.into_f32())
    }

    /// `first`, and then one more in each lane.
    #[inline(always)]
    pub fn counting_from(first: f32) -> Self {
        Self::from_signed(V::count()) + first
    }

    #[inline(always)]
    pub fn select(bits: u16, then: Self, otherwise: Self) -> Self {
        Self(V::select(bits, then.0, otherwise.0))
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> f32 {
        f32::from_bits(self.0.lane(lane))
    }

    /// Towards zero. Each must fit a signed number.
    #[inline(always)]
    pub fn truncate(self) -> V {
        self.0.truncate_f32()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0 & V::splat(u32::MAX >> 1))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min_f32(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max_f32(other.0))
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.max(Self::splat(low)).min(Self::splat(high))
    }

    /// One bit for each lane that is less. It is wrong where both are negative.
    #[inline(always)]
    pub fn less_bits(self, other: Self) -> u16 {
        self.0.less_bits(other.0)
    }

    /// The logarithm to base 2 of a positive number, rounded up.
    #[inline(always)]
    pub fn log2_ceil(self) -> V {
        ((self.0 + V::splat(0x7f_ffff)) >> 23) - V::splat(127)
    }
}

impl Block {
    /// One lane of stored [`Floats`].
    #[inline(always)]
    pub fn float(&self, lane: usize) -> f32 {
        f32::from_bits(self.0[lane])
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident $lanes_method:ident),*) => {$(
        impl<V: Lanes> $op for Floats<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$lanes_method(other.0))
            }
        }

        impl<V: Lanes> $op<f32> for Floats<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}

arithmetic!(Add add add_f32, Sub sub sub_f32, Mul mul mul_f32, Div div div_f32);
