//! Lanes as one 512-bit register.
//!
//! `Avx512` is private to this module and reaches a kernel only through [`Detected::run`], so
//! wherever one of its methods runs, the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{operators, turned};
use super::{Block, Kernel, LANES, Lanes};

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected(());

impl Detected {
    pub fn here() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw"))
            .then_some(Self(()))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn enabled(kernel: impl Kernel) {
            kernel.run::<Avx512>();
        }
        // SAFETY: `self` exists only if both features were detected.
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Runs instructions that touch no memory.
macro_rules! in_registers {
    ($instructions:expr) => {
        // SAFETY: the processor has them; see the top of the module.
        unsafe { $instructions }
    };
}

macro_rules! binary {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(in_registers!($instruction(self.0, other.0)))
        }
    };
}

macro_rules! shift {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, count: u32) -> Self {
            Self(in_registers!($instruction(self.0, _mm_cvtsi32_si128(count as i32))))
        }
    };
}

operators!(Avx512:
    Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512;
    Shl shl _mm512_sll_epi32, Shr shr _mm512_srl_epi32
);

/// The compiler breaks this instruction's intrinsic into a dozen when one operand is constant in
/// a loop.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn multiply_high(mut a: __m512i, b: __m512i) -> __m512i {
    // SAFETY: it touches only the registers named.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {a}, {a}, {b}",
            a = inout(zmm_reg) a,
            b = in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
    a
}

impl Avx512 {
    binary!(zip_low _mm512_unpacklo_epi32);
    binary!(zip_high _mm512_unpackhi_epi32);
}

impl Lanes for Avx512 {
    binary!(shr_each _mm512_srlv_epi32);
    binary!(add16 _mm512_add_epi16);
    binary!(sub16 _mm512_sub_epi16);
    binary!(mul_low16 _mm512_mullo_epi16);
    binary!(mul_high16 multiply_high);
    binary!(saturating_add16 _mm512_adds_epu16);
    binary!(saturating_add8 _mm512_adds_epu8);
    shift!(shr16 _mm512_srl_epi16);

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(in_registers!(_mm512_set1_epi32(value as i32)))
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
        Self(in_registers!(_mm512_mask_blend_epi32(self.less_bits(other), otherwise.0, then.0)))
    }

    #[inline(always)]
    fn less_bits(self, other: Self) -> u16 {
        in_registers!(_mm512_cmplt_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    fn equal_bits(self, other: Self) -> u16 {
        in_registers!(_mm512_cmpeq_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    fn four_rows(square: &[Block; LANES], quarter: usize) -> [Block; 4] {
        let quarters: &[[__m128i; 4]; LANES] = bytemuck::cast_ref(square);
        // Loading four rows of four columns into each register leaves 4x4 squares to turn.
        let mut parts = [Self::splat(0); 4];
        for (index, part) in parts.iter_mut().enumerate() {
            part.0 = in_registers!({
                let part = _mm512_castsi128_si512(quarters[index][quarter]);
                let part = _mm512_inserti32x4::<1>(part, quarters[index + 4][quarter]);
                let part = _mm512_inserti32x4::<2>(part, quarters[index + 8][quarter]);
                _mm512_inserti32x4::<3>(part, quarters[index + 12][quarter])
            });
        }
        turned!(parts)
    }

    #[inline(always)]
    fn prefetch(table: &[u32], index: usize) {
        // SAFETY: a prefetch cannot fault, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(table.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        Self(in_registers!(_mm512_permutexvar_epi32(indices.0, self.0)))
    }
}
