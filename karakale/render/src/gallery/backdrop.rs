//! A picture that fills the window, such as the title's.

use super::image::Image;
use crate::kernels::Bounds;
use crate::kernels::cover::Cover;
use crate::kernels::sprites::Bitmap;

/// No smaller mip level is made of a picture this short.
const SHORTEST_HALVED: usize = 256;

pub struct Backdrop {
    pub(crate) texels: Vec<u32>,
    levels: Vec<Bitmap>,
}

impl Backdrop {
    /// # Errors
    /// Why the bytes are not a usable PNG file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut backdrop = Self { texels: Vec::new(), levels: Vec::new() };
        let halve = |image: &Image| {
            (image.width.min(image.height) > SHORTEST_HALVED).then(|| image.halved())
        };
        for mut level in std::iter::successors(Some(Image::decode(bytes)?), halve) {
            level.texels.extend_from_within(level.texels.len() - level.width..);
            backdrop.levels.push(Bitmap {
                first: backdrop.texels.len() as u32,
                width: level.width as u32,
                height: level.height as u32 + 1,
                packed: false,
            });
            level.store(&mut backdrop.texels);
        }
        Ok(backdrop)
    }

    /// From the finest level of which no texel is skipped.
    pub(crate) fn cover(&self, screen: Bounds) -> Cover {
        let covers = self.levels.iter().map(|level| Cover::new(*level, screen));
        covers
            .reduce(|finer, coarser| if finer.step() < 2.0 { finer } else { coarser })
            .expect("there is always a first level")
    }
}
