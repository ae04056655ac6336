//! A frame to draw into where there is no window.

use std::ops::{Deref, DerefMut};

use crate::kernels::{Block, LANES};

/// Pixels that start on a cache line, as a window's do.
pub struct Frame {
    blocks: Vec<Block>,
    pixels: usize,
}

impl Frame {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let pixels = width * height;
        Self { blocks: vec![Block::default(); pixels.div_ceil(LANES)], pixels }
    }
}

impl Deref for Frame {
    type Target = [u32];
    fn deref(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.blocks)[..self.pixels]
    }
}

impl DerefMut for Frame {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.pixels]
    }
}
