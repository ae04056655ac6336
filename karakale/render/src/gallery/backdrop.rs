//! A picture that fills the window, such as the title's.

use super::decoder::Decoder;
use super::image::average_of_four;
use crate::kernels::cover::Cover;
use crate::kernels::sprites::{Bitmap, Layout};
use crate::kernels::{Bounds, OPAQUE};

/// No smaller mip level is made of a picture this short.
const SHORTEST_HALVED: u32 = 256;

pub struct Backdrop {
    /// It has room for every level, but holds only those that a window has been small enough for.
    pub(crate) texels: Vec<u32>,
    /// Each has a spare last row; see [`Cover`].
    levels: Vec<Bitmap>,
}

fn end(level: Bitmap) -> u32 {
    level.first + level.width * level.height
}

impl Backdrop {
    /// # Errors
    /// Why the bytes are not a usable PNG file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = Decoder::new();
        let image = decoder.decode(bytes, OPAQUE)?.into_texels();
        let (width, height) = (image.width as u32, image.height as u32 + 1);
        let full = Bitmap { first: 0, width, height, layout: Layout::Whole };
        let halve = |&finer: &Bitmap| {
            let (width, height) = (finer.width.div_ceil(2), finer.height / 2 + 1);
            let halved = Bitmap { first: end(finer), width, height, ..finer };
            (finer.width.min(finer.height - 1) > SHORTEST_HALVED).then_some(halved)
        };
        let levels: Vec<_> = std::iter::successors(Some(full), halve).collect();

        let mut texels = Vec::with_capacity(end(levels[levels.len() - 1]) as usize);
        texels.resize(end(full) as usize, 0);
        image.store(&mut texels, image.height + 1);
        for column in texels.chunks_exact_mut(image.height + 1) {
            column[image.height] = column[image.height - 1];
        }
        Ok(Self { texels, levels })
    }

    /// From the finest level of which no texel is skipped.
    pub(crate) fn cover(&mut self, screen: Bounds) -> Cover {
        let mut cover = Cover::new(self.levels[0], screen);
        for index in 1..self.levels.len() {
            if cover.step() < 2.0 {
                break;
            }
            let level = self.levels[index];
            if self.texels.len() == level.first as usize {
                self.append(level, self.levels[index - 1]);
            }
            cover = Cover::new(level, screen);
        }
        cover
    }

    fn append(&mut self, level: Bitmap, finer: Bitmap) {
        for (x, y) in (0..level.width).flat_map(|x| (0..level.height).map(move |y| (x, y))) {
            let under = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(right, down)| {
                let x = (2 * x + right).min(finer.width - 1);
                let y = (2 * y + down).min(finer.height - 1);
                self.texels[(finer.first + x * finer.height + y) as usize]
            });
            self.texels.push(average_of_four(under));
        }
    }
}
