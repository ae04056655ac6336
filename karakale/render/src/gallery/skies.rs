//! A level has one sky, so the others wait compressed. The format is QOI, which loses nothing and,
//! unlike PNG, is decoded without allocating.

use std::sync::Arc;

use karakale_content::{Id, Sky};

use super::image::Image;
use super::{SKY_HEIGHT, SKY_WIDTH};
use crate::kernels::sky::Panorama;

#[derive(Clone)]
pub struct Skies {
    compressed: Vec<Arc<Vec<u8>>>,
    /// Those of the sky at `shown`.
    texels: Vec<u32>,
    shown: usize,
}

impl Skies {
    pub fn new() -> Self {
        Self { compressed: Vec::new(), texels: vec![0; (SKY_WIDTH + 1) * SKY_HEIGHT], shown: 0 }
    }

    pub fn add(&mut self, image: Image) {
        image.resized(SKY_WIDTH, SKY_HEIGHT).store(&mut self.texels, SKY_HEIGHT);
        self.texels.copy_within(..SKY_HEIGHT, SKY_WIDTH * SKY_HEIGHT);
        let bytes: &[u8] = bytemuck::cast_slice(&self.texels);
        let mut compressed = qoi::encode_to_vec(bytes, SKY_HEIGHT as u32, SKY_WIDTH as u32 + 1)
            .expect("the texels are of that size");
        compressed.shrink_to_fit();
        self.shown = self.compressed.len();
        self.compressed.push(compressed.into());
    }

    pub fn show(&mut self, sky: Id<Sky>) {
        if std::mem::replace(&mut self.shown, sky.index()) != sky.index() {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.texels);
            qoi::decode_to_buf(bytes, self.compressed[self.shown].as_slice())
                .expect("it was compressed from these very bytes");
        }
    }

    pub fn shown(&self) -> Panorama<'_> {
        Panorama { texels: &self.texels, height: SKY_HEIGHT as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::OPAQUE;

    #[test]
    fn each_sky_comes_back_exactly() {
        let painters: [fn(usize, usize) -> u32; 2] = [
            |x, y| OPAQUE | (x / 9 + y / 3) as u32,
            |x, y| OPAQUE | ((x * y + x) as u32).wrapping_mul(0x9e37_79b9),
        ];
        let mut skies = Skies::new();
        for paint in painters {
            skies.add(Image::from_fn(SKY_WIDTH, SKY_HEIGHT, paint));
        }
        for index in [1, 0, 0, 1] {
            skies.show(Id::new(index));
            let expected = (0..=SKY_WIDTH)
                .flat_map(|x| (0..SKY_HEIGHT).map(move |y| painters[index](x % SKY_WIDTH, y)));
            assert!(skies.shown().texels.iter().copied().eq(expected), "sky {index}");
        }
    }
}
