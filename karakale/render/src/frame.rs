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

    /// Turns the pixels into bytes of red, green, blue and full opacity, where they lie.
    pub fn make_rgba(&mut self) -> &[u8] {
        for pixel in self.iter_mut() {
            *pixel = (*pixel << 8 | 0xff).to_be();
        }
        bytemuck::cast_slice(self)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_become_opaque_rgba() {
        let mut frame = Frame::new([2, 1]);
        frame.copy_from_slice(&[0x01_0203, 0x7f04_0506]);
        assert_eq!(frame.make_rgba(), [1, 2, 3, 255, 4, 5, 6, 255]);
    }
}
