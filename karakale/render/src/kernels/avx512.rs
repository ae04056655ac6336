//! Lanes as one 512-bit register.
//!
//! `Avx512` is private to this module and reaches a kernel only through [`Detected::run`], so
//! wherever one of its methods runs, the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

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
        Avx512::apart(
            #[inline(always)]
            || kernel.run::<Avx512>(),
        );
        // SAFETY: every x86-64 processor has it. It finishes what the kernel streamed.
        unsafe { _mm_sfence() }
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

macro_rules! floats {
    ($($method:ident $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(cast(in_registers!($instruction(cast(self.0), cast(other.0)))))
        }
    )*};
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
    binary!(dot16 _mm512_madd_epi16);
    binary!(min _mm512_min_epi32);
    binary!(min_unsigned _mm512_min_epu32);
    binary!(max _mm512_max_epi32);
    shift!(shr16 _mm512_srl_epi16);
    floats!(
        add_f32 _mm512_add_ps, sub_f32 _mm512_sub_ps, mul_f32 _mm512_mul_ps,
        div_f32 _mm512_div_ps, min_f32 _mm512_min_ps, max_f32 _mm512_max_ps
    );

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has both features; see the top of the module.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn into_f32(self) -> Self {
        Self(cast(in_registers!(_mm512_cvtepi32_ps(self.0))))
    }

    #[inline(always)]
    fn truncate_f32(self) -> Self {
        Self(in_registers!(_mm512_cvttps_epi32(cast(self.0))))
    }

    #[inline(always)]
    fn select(bits: u16, then: Self, otherwise: Self) -> Self {
        Self(in_registers!(_mm512_mask_blend_epi32(bits, otherwise.0, then.0)))
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self::select(self.equal_bits(other), then, otherwise)
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(in_registers!(_mm512_set1_epi32(value as i32)))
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
        Self::select(self.less_bits(other), then, otherwise)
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
        let half =
            |column: usize| bytemuck::cast_ref::<_, [__m256i; 2]>(&square[column])[quarter / 2];
        // Bringing four rows of four columns into each register leaves 4x4 squares to turn.
        let mut parts = [Self::splat(0); 4];
        for (index, part) in parts.iter_mut().enumerate() {
            part.0 = in_registers!({
                let left =
                    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(half(index)), half(index + 4));
                let right = _mm512_inserti64x4::<1>(
                    _mm512_castsi256_si512(half(index + 8)),
                    half(index + 12),
                );
                match quarter % 2 {
                    0 => _mm512_shuffle_i32x4::<0b10_00_10_00>(left, right),
                    _ => _mm512_shuffle_i32x4::<0b11_01_11_01>(left, right),
                }
            });
        }
        turned!(parts)
    }

    #[inline(always)]
    fn stream(line: &mut [u32; LANES], pixels: Block) {
        match bytemuck::try_cast_mut::<_, Block>(line) {
            // SAFETY: the line is aligned, and `Detected::run` fences before it is used again.
            Ok(line) => unsafe { _mm512_stream_si512((&raw mut *line).cast(), cast(pixels)) },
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
        Self(in_registers!(_mm512_permutexvar_epi32(indices.0, self.0)))
    }
}
