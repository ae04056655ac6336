//! From PNG files to texels.

use std::borrow::Cow;
use std::io::Cursor;

use karakale_content::limits::MAX_PICTURE_SIDE;
use png::{BitDepth, ColorType, Transformations};

use super::image::Image;
use crate::kernels::{GLOWS, Palette};

/// The most pixels in a picture file.
const MAX_PIXELS: u64 = 1 << 25;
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
        let broken = |error: png::DecodingError| format!("not a readable PNG file: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(file));
        let header = decoder.read_header_info().map_err(broken)?;
        let (width, height) = header.size();
        if width.max(height) > MAX_PICTURE_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS
        {
            return Err(format!(
                "{width}x{height} is over the limit of {MAX_PICTURE_SIDE} a side and {MAX_PIXELS} pixels"
            ));
        }
        let indexed =
            (header.color_type, header.bit_depth) == (ColorType::Indexed, BitDepth::Eight);
        if !indexed {
            decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
        }
        let mut reader = decoder.read_info().map_err(broken)?;

        let (width, height) = (width as usize, height as usize);
        let count = width * height;
        let words = if indexed { count.div_ceil(size_of::<u32>()) } else { count };
        self.0.resize(self.0.len().max(words), 0);
        let room = &mut self.0[..words];
        let frame = reader.next_frame(bytemuck::cast_slice_mut(room)).map_err(broken)?;
        match frame.color_type {
            ColorType::Indexed => {
                let texels = Cow::Borrowed(&bytemuck::cast_slice(room)[..count]);
                let palette = palette(reader.info())?.map(|texel| texel | marks);
                return Ok(Decoded::Indexed(Image { width, height, texels }, palette.into()));
            }
            ColorType::Grayscale => widen(room, marks, |[v]| [v, v, v, u8::MAX]),
            ColorType::GrayscaleAlpha => widen(room, marks, |[v, alpha]| [v, v, v, alpha]),
            ColorType::Rgb => widen(room, marks, |[r, g, b]| [r, g, b, u8::MAX]),
            ColorType::Rgba => widen(room, marks, |rgba| rgba),
        }
        Ok(Decoded::Direct(Image { width, height, texels: Cow::Borrowed(room) }))
    }
}

fn texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    let glow = if alpha == GLOW_ALPHA { GLOWS } else { 0 };
    u32::from_be_bytes([alpha >> 1, red, green, blue]) | glow
}

/// Indices past the file's own palette are black.
fn palette(info: &png::Info) -> Result<Palette, String> {
    let colors = info.palette.as_deref().ok_or("not a readable PNG file: it has no palette")?;
    let (colors, alphas) = (colors.as_chunks().0, info.trns.as_deref().unwrap_or_default());
    Ok(std::array::from_fn(|index| {
        let [red, green, blue] = colors.get(index).copied().unwrap_or_default();
        texel([red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)])
    }))
}

/// Turns the pixels at the start of `room` into texels, last first so that none is overwritten.
fn widen<const BYTES: usize>(room: &mut [u32], marks: u32, rgba: impl Fn([u8; BYTES]) -> [u8; 4]) {
    for at in (0..room.len()).rev() {
        let pixel = bytemuck::cast_slice::<_, u8>(room).as_chunks().0[at];
        room[at] = texel(rgba(pixel)) | marks;
    }
}

#[cfg(test)]
mod tests {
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
