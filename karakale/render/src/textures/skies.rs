//! A level has one sky, so the others wait as their files had them: most as a byte for each texel.

use std::sync::Arc;

use karakale_content::{Id, Sky};

use super::decoder::Decoded;
use super::{SKY_HEIGHT, SKY_WIDTH};
use crate::kernels::sky::Panorama;

/// A sky no larger than the kernels read. A smaller one, such as a stand-in, stays small.
pub struct Waiting(Decoded<'static>);

impl Waiting {
    pub fn new(decoded: Decoded) -> Self {
        Self(match decoded {
            Decoded::Indexed(indices, palette)
                if (indices.width, indices.height) == (SKY_WIDTH, SKY_HEIGHT) =>
            {
                Decoded::Indexed(indices.into_owned(), palette)
            }
            other => {
                let image = other.into_texels();
                let (width, height) = (image.width.min(SKY_WIDTH), image.height.min(SKY_HEIGHT));
                Decoded::Direct(image.resized(width, height).into_owned())
            }
        })
    }
}

#[derive(Clone)]
pub struct Skies {
    /// `None` for one that has not been decoded.
    all: Arc<[Option<Waiting>]>,
    /// Those of the sky at `shown`.
    texels: Vec<u32>,
    shown: Option<Id<Sky>>,
}

impl Skies {
    pub fn new(all: impl IntoIterator<Item = Option<Waiting>>) -> Self {
        let texels = vec![0; (SKY_WIDTH + 1) * SKY_HEIGHT];
        Self { all: all.into_iter().collect(), texels, shown: None }
    }

    pub fn show(&mut self, sky: Id<Sky>) {
        let Some(Waiting(decoded)) = &self.all[sky.index()] else { return };
        if self.shown.replace(sky) == Some(sky) {
            return;
        }
        match decoded {
            Decoded::Direct(image) => {
                image.store_stretched(&mut self.texels, [SKY_WIDTH, SKY_HEIGHT])
            }
            Decoded::Indexed(indices, palette) => {
                indices.store_as(&mut self.texels, |index| palette[usize::from(index)]);
            }
        }
        self.texels.copy_within(..SKY_HEIGHT, SKY_WIDTH * SKY_HEIGHT);
    }

    pub fn shown(&self) -> Panorama<'_> {
        Panorama { texels: &self.texels, height: SKY_HEIGHT as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::OPAQUE;
    use crate::textures::image::Image;

    #[test]
    fn a_small_sky_is_stretched_only_when_it_is_shown() {
        let small = || Image::from_fn(16, 16, |x, y| OPAQUE | (x * 16 + y) as u32);
        let waiting = Waiting::new(Decoded::Direct(small()));
        assert!(matches!(&waiting.0, Decoded::Direct(kept) if kept.texels.len() == 256));
        let mut skies = Skies::new([Some(waiting)]);
        skies.show(Id::new(0));
        let mut expected = vec![0; SKY_WIDTH * SKY_HEIGHT];
        small().resized(SKY_WIDTH, SKY_HEIGHT).store(&mut expected);
        assert!(skies.shown().texels.starts_with(&expected));
    }

    #[test]
    fn each_sky_comes_back_exactly() {
        let painters: [fn(usize, usize) -> u32; 2] = [
            |x, y| OPAQUE | u32::from((x / 9 + y / 3) as u8),
            |x, y| OPAQUE | ((x * y + x) as u32).wrapping_mul(0x9e37_79b9),
        ];
        let [few_colors, many] = painters.map(|paint| Image::from_fn(SKY_WIDTH, SKY_HEIGHT, paint));
        let texels = few_colors.texels.iter().map(|texel| *texel as u8).collect();
        let indices = Image { width: SKY_WIDTH, height: SKY_HEIGHT, texels };
        let palette = Box::new(std::array::from_fn(|index| OPAQUE | index as u32));
        let mut skies = Skies::new(
            [Decoded::Indexed(indices, palette), Decoded::Direct(many)].map(Waiting::new).map(Some),
        );
        for index in [1, 0, 0, 1] {
            skies.show(Id::new(index));
            let expected = (0..=SKY_WIDTH)
                .flat_map(|x| (0..SKY_HEIGHT).map(move |y| painters[index](x % SKY_WIDTH, y)));
            assert!(skies.shown().texels.iter().copied().eq(expected), "sky {index}");
        }
    }
}
