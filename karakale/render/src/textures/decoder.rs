//! From PNG files to texels.

use std::borrow::Cow;

use karakale_content::limits::MAX_PICTURE_SIDE;
use tilecast_picture::{PictureError, Png};

use super::image::Image;
use crate::kernels::{GLOWS, Palette};

/// The alpha that marks a glowing pixel in a file.
const GLOW_ALPHA: u8 = 254;
/// In texels. Only what a picture covers is touched, and a block this large goes back to the system
/// when it is freed, where smaller ones would stay on the heap.
const ROOM: usize = 1 << 23;

pub enum Decoded<'a> {
    Direct(Image<'a>),
    Indexed(Image<'a, u8>, Box<Palette>),
}

impl<'a> Decoded<'a> {
    pub fn into_texels(self) -> Image<'a> {
        match self {
            Self::Direct(image) => image,
            Self::Indexed(indices, palette) => indices.map(|index| palette[usize::from(index)]),
        }
    }
}

/// Decodes one picture after another into the same memory.
pub struct Decoder(Vec<u32>);

impl Decoder {
    pub fn new() -> Self {
        Self(Vec::with_capacity(ROOM))
    }

    /// Every texel also gets the bits of `marks`.
    pub fn decode(&mut self, file: &[u8], marks: u32) -> Result<Decoded<'_>, String> {
        self.read(file, marks).map_err(|error| error.to_string())
    }

    fn read(&mut self, file: &[u8], marks: u32) -> Result<Decoded<'_>, PictureError> {
        let mut png = Png::open(file, MAX_PICTURE_SIDE)?;
        let ([width, height], marked) = (png.size, |rgba| texel(rgba) | marks);
        let (count, palette) =
            (width * height, png.palette.as_ref().map(|colors| colors.map(marked)));
        let words = if palette.is_some() { count.div_ceil(size_of::<u32>()) } else { count };
        self.0.resize(self.0.len().max(words), 0);
        let room = &mut self.0[..words];
        let Some(palette) = palette else {
            png.read_pixels(room, marked)?;
            return Ok(Decoded::Direct(Image { width, height, texels: Cow::Borrowed(room) }));
        };
        let indices = &mut bytemuck::cast_slice_mut(room)[..count];
        png.read_indices(indices)?;
        Ok(Decoded::Indexed(
            Image { width, height, texels: Cow::Borrowed(indices) },
            palette.into(),
        ))
    }
}

fn texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    let glow = if alpha == GLOW_ALPHA { GLOWS } else { 0 };
    u32::from_be_bytes([alpha >> 1, red, green, blue]) | glow
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    fn file(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    }

    #[test]
    fn every_kind_of_png_gives_the_same_texels() {
        let mut decoder = Decoder::new();
        for (color, depth, data) in [
            (ColorType::Grayscale, BitDepth::One, &[0x80][..]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[255, 255, 0, 0]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 0, 255]),
            (ColorType::Indexed, BitDepth::Four, &[0x10]),
            (ColorType::Indexed, BitDepth::Eight, &[1, 0]),
            (ColorType::Indexed, BitDepth::Eight, &[1, 200]),
            (ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0]),
            (ColorType::Rgb, BitDepth::Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0]),
            (ColorType::Rgba, BitDepth::Eight, &[255, 255, 255, 255, 0, 0, 0, 255]),
        ] {
            let image = decoder.decode(&file(2, color, depth, data), GLOWS).unwrap().into_texels();
            assert_eq!(*image.texels, [0xffff_ffff, 0xff00_0000], "{color:?} {depth:?}");
        }
    }

    #[test]
    fn an_oversized_picture_is_refused() {
        let wide = file(8200, ColorType::Grayscale, BitDepth::One, &[0; 1025]);
        let error = Decoder::new().decode(&wide, 0).err().unwrap();
        assert!(error.contains("8200x1 is over the limit"));
    }
}
