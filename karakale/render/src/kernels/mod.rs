//! The loops that touch every pixel.
//!
//! Each is written once, over [`Lanes`]: sixteen pixels of one column, or sixteen rays. The scalar
//! lanes are safe Rust and define the result; the vector ones must give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod descent;
mod floats;
mod gather;
mod lanes;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;

pub mod bit_set;
pub mod boxes;
pub mod cover;
pub mod decals;
pub mod dye;
pub mod fills;
pub mod floor_marks;
pub mod layers;
pub mod output;
pub mod planes;
pub mod shade;
pub mod sky;
pub mod slabs;
pub mod spans;
pub mod sprites;
pub mod texture;
pub mod walls;
pub mod warp;

pub use floats::Floats;
pub use lanes::Lanes;
pub use shade::{Fog, GLOWS, OPAQUE, Shade, mix};

/// Rows in a [`Band`].
pub const LANES: usize = 16;

/// The texel that each index stands for.
pub type Palette = [u32; 256];

/// One value for each lane, in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u32; LANES]);

/// Sixteen columns of sixteen rows.
pub type Tile = [Block; LANES];

/// A box of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub fn of_size(width: usize, height: usize) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The pixels whose centres lie between these edges.
    pub fn covering(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        let [left, top, right, bottom] = [left, top, right, bottom].map(first_pixel_from);
        Self { left, top, right, bottom }
    }

    pub fn columns(self) -> std::ops::Range<usize> {
        self.left as usize..self.right as usize
    }

    #[inline(always)]
    pub fn rows(self) -> spans::Rows {
        spans::Rows { top: self.top, bottom: self.bottom }
    }

    /// The strips of [`LANES`] columns that it touches.
    pub fn strips(self) -> std::ops::Range<usize> {
        self.left as usize / LANES..(self.right as usize).div_ceil(LANES)
    }

    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn clipped(self, to: Self) -> Option<Self> {
        let (left, top) = (self.left.max(to.left), self.top.max(to.top));
        let (right, bottom) = (self.right.min(to.right), self.bottom.min(to.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }
}

/// The first pixel on screen whose centre is past `edge`.
pub fn first_pixel_from(edge: f32) -> i32 {
    ((edge + 0.5) as i32).max(0)
}

/// Sixteen rows of the frame, held column by column. It stays in cache while every layer is painted
/// on it, and it is a thread's unit of work.
pub struct Band<'a> {
    /// A multiple of sixteen.
    pub columns: &'a mut [Block],
    pub top: i32,
}

impl Band<'_> {
    #[inline(always)]
    pub fn meets(&self, top: i32, bottom: i32) -> bool {
        top < self.top + LANES as i32 && bottom > self.top
    }

    #[inline(always)]
    pub fn tile(&self, strip: usize) -> &Tile {
        &self.columns.as_chunks().0[strip]
    }

    #[inline(always)]
    pub fn tile_mut(&mut self, strip: usize) -> &mut Tile {
        &mut self.columns.as_chunks_mut().0[strip]
    }

    /// Each lane's row of the frame.
    #[inline(always)]
    pub fn rows<V: Lanes>(&self) -> V {
        V::splat(self.top as u32) + V::count()
    }

    /// `value` in the rows that `bounds` covers, and 0 in the others.
    #[inline(always)]
    pub fn in_rows<V: Lanes>(&self, bounds: Bounds, value: V) -> V {
        self.rows::<V>().if_within(
            V::splat(bounds.top as u32),
            V::splat(bounds.bottom as u32),
            value,
        )
    }
}

/// Work to compile once for each instruction set. `run` and all that it calls on lanes must be
/// `#[inline(always)]`, closures too, or the vector instructions become function calls.
pub trait Kernel {
    fn run<V: Lanes>(self);
}

/// The instructions that paint pixels. All give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Simd {
    /// What this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            Some(Self::Scalar),
            #[cfg(target_arch = "x86_64")]
            avx2::Detected::here().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Detected::here().map(Self::Avx512),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
        ];
        candidates.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
        }
    }

    pub(crate) fn run(self, kernel: impl Kernel) {
        match self {
            Self::Scalar => kernel.run::<scalar::Scalar>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(kernel),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => kernel.run::<simd128::Simd128>(),
        }
    }
}
