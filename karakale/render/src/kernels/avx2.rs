//! Lanes as two 256-bit registers.
//!
//! `Avx2` is private to this module and reaches a kernel only through [`Detected::run`], so
//! wherever one of its methods runs, the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{operators, turned};
use super::{Block, Kernel, LANES, Lanes};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected(());

impl Detected {
    pub fn here() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        Avx2::apart(
            #[inline(always)]
            || kernel.run::<Avx2>(),
        );
        // SAFETY: every x86-64 processor has it. It finishes what the kernel streamed.
        unsafe { _mm_sfence() }
    }
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Runs instructions that touch no memory, once with `$half` as 0 and once as 1.
macro_rules! halves {
    ($half:ident => $instructions:expr) => {
        [halves!($half = 0, $instructions), halves!($half = 1, $instructions)]
    };
    ($half:ident = $index:literal, $instructions:expr) => {{
        let $half: usize = $index;
        // SAFETY: the processor has them; see the top of the module.
        unsafe { $instructions }
    }};
}

macro_rules! binary {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(halves!(half => $instruction(self.0[half], other.0[half])))
        }
    };
}

macro_rules! shift {
    ($method:ident $instruction:ident) => {
        #[inline(always)]
        fn $method(self, count: u32) -> Self {
            Self(halves!(half => $instruction(self.0[half], _mm_cvtsi32_si128(count as i32))))
        }
    };
}

macro_rules! floats {
    ($($method:ident $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(halves!(half => cast($instruction(cast(self.0[half]), cast(other.0[half])))))
        }
    )*};
}

operators!(Avx2:
    Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256;
    Shl shl _mm256_sll_epi32, Shr shr _mm256_srl_epi32
);

impl Avx2 {
    binary!(greater _mm256_cmpgt_epi32);
    binary!(equal _mm256_cmpeq_epi32);
    binary!(zip_low _mm256_unpacklo_epi32);
    binary!(zip_high _mm256_unpackhi_epi32);

    #[inline(always)]
    fn sign_bits(self) -> u16 {
        let [low, high] = halves!(half => _mm256_movemask_ps(_mm256_castsi256_ps(self.0[half])));
        (low | high << 8) as u16
    }
}

/// The compiler breaks this instruction's intrinsic into a dozen when one operand is constant in
/// a loop.
#[target_feature(enable = "avx2")]
#[inline]
fn multiply_high(mut a: __m256i, b: __m256i) -> __m256i {
    // SAFETY: it touches only the registers named.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {a}, {a}, {b}",
            a = inout(ymm_reg) a,
            b = in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
    a
}

impl Lanes for Avx2 {
    binary!(shr_each _mm256_srlv_epi32);
    binary!(add16 _mm256_add_epi16);
    binary!(sub16 _mm256_sub_epi16);
    binary!(mul_low16 _mm256_mullo_epi16);
    binary!(mul_high16 multiply_high);
    binary!(saturating_add16 _mm256_adds_epu16);
    binary!(saturating_add8 _mm256_adds_epu8);
    binary!(dot16 _mm256_madd_epi16);
    binary!(min _mm256_min_epi32);
    binary!(min_unsigned _mm256_min_epu32);
    binary!(max _mm256_max_epi32);
    shift!(shr16 _mm256_srl_epi16);
    floats!(
        add_f32 _mm256_add_ps, sub_f32 _mm256_sub_ps, mul_f32 _mm256_mul_ps,
        div_f32 _mm256_div_ps, min_f32 _mm256_min_ps, max_f32 _mm256_max_ps
    );

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has the feature; see the top of the module.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn into_f32(self) -> Self {
        Self(halves!(half => cast(_mm256_cvtepi32_ps(self.0[half]))))
    }

    #[inline(always)]
    fn truncate_f32(self) -> Self {
        Self(halves!(half => _mm256_cvttps_epi32(cast(self.0[half]))))
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        let equal = self.equal(other);
        Self(halves!(half => _mm256_blendv_epi8(otherwise.0[half], then.0[half], equal.0[half])))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(halves!(_half => _mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        Self(cast(*values))
    }

    #[inline(always)]
    fn block(self) -> Block {
        Block(cast(self.0))
    }

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        let less = other.greater(self);
        Self(halves!(half => _mm256_blendv_epi8(otherwise.0[half], then.0[half], less.0[half])))
    }

    #[inline(always)]
    fn less_bits(self, other: Self) -> u16 {
        other.greater(self).sign_bits()
    }

    #[inline(always)]
    fn equal_bits(self, other: Self) -> u16 {
        self.equal(other).sign_bits()
    }

    #[inline(always)]
    fn four_rows(square: &[Block; LANES], quarter: usize) -> [Block; 4] {
        let of = |column: usize| bytemuck::cast_ref::<_, [__m128i; 4]>(&square[column])[quarter];
        // Loading four rows of two columns into each register leaves 4x4 squares to turn.
        let mut pairs = [Self::splat(0); 4];
        for (index, pair) in pairs.iter_mut().enumerate() {
            pair.0 = halves!(half => _mm256_set_m128i(
                of(half * 8 + index + 4),
                of(half * 8 + index),
            ));
        }
        turned!(pairs)
    }

    /// The first eight lanes can want only the first eight values.
    #[inline(always)]
    fn stretch(run: &[u32; LANES], offsets: Self) -> Self {
        let run = Self::load(run);
        let first = halves!(half = 0, _mm256_permutevar8x32_epi32(run.0[half], offsets.0[half]));
        Self([first, run.shuffle(offsets).0[1]])
    }

    #[inline(always)]
    fn stream(line: &mut [u32; LANES], pixels: Block) {
        match bytemuck::try_cast_mut::<_, Block>(line) {
            // SAFETY: the line is aligned, and `Detected::run` fences before it is used again.
            Ok(line) => unsafe {
                let (line, [left, right]) = ((&raw mut *line).cast::<__m256i>(), cast(pixels));
                _mm256_stream_si256(line, left);
                _mm256_stream_si256(line.add(1), right);
            },
            Err(_) => {
                Self::prefetch(line, 3 * LANES);
                *line = pixels.0;
            }
        }
    }

    #[inline(always)]
    fn prefetch_now(table: &[u32], index: usize) {
        // SAFETY: a prefetch cannot fault, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(table.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn prefetch(table: &[u32], index: usize) {
        // SAFETY: a prefetch cannot fault, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(table.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        let low = Self(halves!(half => _mm256_permutevar8x32_epi32(self.0[0], indices.0[half])));
        let high = Self(halves!(half => _mm256_permutevar8x32_epi32(self.0[1], indices.0[half])));
        let is_high = indices << 28;
        Self(halves!(half => cast(_mm256_blendv_ps(
            cast(low.0[half]),
            cast(high.0[half]),
            cast(is_high.0[half]),
        ))))
    }
}
