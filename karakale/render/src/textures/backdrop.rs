//! A picture that fills the window, such as the title's.

use super::decoder::{Decoded, Decoder};
use super::image::{Image, average_of_four};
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

impl Backdrop {
    /// # Errors
    /// Why the bytes are not a usable PNG file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Decoder::new().decode(bytes, OPAQUE).map(Self::new)
    }

    /// All of one colour, given as `0xRRGGBB`.
    pub fn plain(color: u32) -> Self {
        Self::new(Decoded::Direct(Image::from_fn(16, 16, |_, _| color | OPAQUE)))
    }

    fn new(picture: Decoded) -> Self {
        let mut texels = Vec::new();
        let full = match picture {
            Decoded::Direct(image) => {
                image.with_last_row_twice().store_packed(&mut texels, Layout::Packed, |_| true)
            }
            Decoded::Indexed(indices, palette) => {
                texels.extend(*palette);
                let layout = Layout::Indexed { palette: 0 };
                indices.with_last_row_twice().store_packed(&mut texels, layout, |_| true)
            }
        };
        let mut end = texels.len() as u32;
        let halve = |&finer: &Bitmap| {
            let (width, height) = (finer.width.div_ceil(2), finer.height / 2 + 1);
            let halved = Bitmap { first: end, width, height, layout: Layout::Whole };
            end += width * height;
            (finer.width.min(finer.height - 1) > SHORTEST_HALVED).then_some(halved)
        };
        let levels: Vec<_> = std::iter::successors(Some(full), halve).collect();
        texels.reserve_exact(end as usize - texels.len());
        Self { texels, levels }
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
                finer.texel(&self.texels, x, y)
            });
            self.texels.push(average_of_four(under));
        }
    }
}
