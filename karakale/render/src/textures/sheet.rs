//! Cuts a sprite's sheet into its pictures.

use std::ops::Range;

use karakale_content::SpriteClip;
use tilecast_core::vec2;

use super::Picture;
use super::decoder::Decoded;
use super::image::{Image, shows};
use crate::kernels::dye::Dye;
use crate::kernels::sprites::{Bitmap, Layout};

/// A clip's pictures, by side and frame. It has none until it is decoded.
#[derive(Clone, Default)]
pub struct Sheet {
    pub pictures: Vec<Picture>,
    /// Where their bitmaps and palette lie in the store.
    pub words: Range<usize>,
}

impl Sheet {
    /// Call when its words have been copied to `start`.
    pub fn move_to(&mut self, start: usize) {
        let distance = start as i32 - self.words.start as i32;
        for bitmap in self.pictures.iter_mut().flat_map(|picture| &mut picture.levels) {
            *bitmap = bitmap.moved_by(distance);
        }
        self.words = start..start + self.words.len();
    }
}

pub struct Cutter<'a> {
    pub store: &'a mut Vec<u32>,
    /// How many mip levels each picture gets.
    pub levels: usize,
    pub dyed: bool,
}

impl Cutter<'_> {
    /// By side and frame. A sheet with a palette keeps its indices, at full size.
    pub fn cut(&mut self, sheet: &Decoded, clip: &SpriteClip) -> Result<Vec<Picture>, String> {
        let (frames, sides) = (clip.timing.frames as usize, clip.sides as usize);
        let (width, height) = match sheet {
            Decoded::Direct(image) => (image.width, image.height),
            Decoded::Indexed(indices, _) => (indices.width, indices.height),
        };
        if !width.is_multiple_of(frames) || !height.is_multiple_of(sides) {
            return Err(format!(
                "{width}x{height} does not divide into the {frames} frames and {sides} sides of sprite.json"
            ));
        }
        let size = [width / frames, height / sides];
        let cells = (0..frames * sides).map(|at| [at % frames * size[0], at / frames * size[1]]);
        Ok(match sheet {
            Decoded::Direct(sheet) => {
                let picture = |cell| {
                    let (image, corner) = sheet.trimmed(cell, size, shows);
                    let full = self.store(&image);
                    self.picture(full, image, corner, size)
                };
                cells.map(picture).collect()
            }
            Decoded::Indexed(sheet, palette) => {
                let layout = Layout::Indexed { palette: self.store.len() as u32 };
                let stored = if self.dyed { palette.map(Dye::prepare) } else { **palette };
                self.store.extend(stored);
                let texel = |index: u8| palette[usize::from(index)];
                let shows = |index| shows(texel(index));
                let picture = |cell| {
                    let (indices, corner) = sheet.trimmed(cell, size, shows);
                    let full = indices.store_packed(self.store, layout, shows);
                    self.picture(full, indices.map(texel), corner, size)
                };
                cells.map(picture).collect()
            }
        })
    }

    /// `full` is `image` as it was stored.
    fn picture(
        &mut self,
        full: Bitmap,
        mut image: Image,
        corner: [usize; 2],
        frame: [usize; 2],
    ) -> Picture {
        let smaller = (1..self.levels).map(|_| {
            image = image.halved();
            self.store(&image)
        });
        let levels = std::iter::once(full).chain(smaller).collect();
        let [corner, frame] = [corner, frame].map(|[x, y]| vec2(x as f32, y as f32));
        Picture { levels, corner, frame }
    }

    fn store(&mut self, image: &Image) -> Bitmap {
        if self.dyed {
            image.map(Dye::prepare).store_packed(self.store, Layout::Packed, shows)
        } else {
            image.store_packed(self.store, Layout::Packed, shows)
        }
    }
}
