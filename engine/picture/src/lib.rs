//! Decodes PNG files of every kind, and makes mipmaps. Each game keeps its own form of pixel.

use std::io::Cursor;

use bytemuck::Pod;
use png::{BitDepth, ColorType, Transformations};

pub type Rgba = [u8; 4];

/// The most pixels in a file.
const MAX_PIXELS: u64 = 1 << 25;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("not a readable PNG file: {0}")]
    Broken(#[from] png::DecodingError),
    #[error("not a readable PNG file: it has no palette")]
    NoPalette,
    #[error("{width}x{height} is over the limit of {max_side} a side and {MAX_PIXELS} pixels")]
    TooLarge { width: u32, height: u32, max_side: u32 },
}

/// A file whose header has been read.
pub struct Png<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    /// Width and height.
    pub size: [usize; 2],
    /// For a file of one byte a pixel. Indices past the file's own colours are black.
    pub palette: Option<Box<[Rgba; 256]>>,
}

impl<'a> Png<'a> {
    pub fn open(file: &'a [u8], max_side: u32) -> Result<Self, PictureError> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        let header = decoder.read_header_info()?;
        let (width, height) = header.size();
        if width.max(height) > max_side || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(PictureError::TooLarge { width, height, max_side });
        }
        let is_indexed =
            (header.color_type, header.bit_depth) == (ColorType::Indexed, BitDepth::Eight);
        if !is_indexed {
            decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
        }
        let reader = decoder.read_info()?;
        let palette = is_indexed.then(|| palette(reader.info())).transpose()?;
        Ok(Self { reader, size: [width as usize, height as usize], palette })
    }

    /// Whether any pixel could be other than opaque.
    pub fn has_alpha(&self) -> bool {
        let info = self.reader.info();
        info.trns.is_some()
            || matches!(info.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha)
    }

    /// Fills `indices`, row by row, for a file that has a [palette](Self::palette).
    pub fn read_indices(&mut self, indices: &mut [u8]) -> Result<(), PictureError> {
        Ok(self.reader.next_frame(indices).map(drop)?)
    }

    /// Fills `pixels`, row by row, with what `convert` makes of each. A `T` has four bytes, so that
    /// the file is decoded into the same memory.
    pub fn read_pixels<T: Pod>(
        &mut self,
        pixels: &mut [T],
        convert: impl Fn(Rgba) -> T,
    ) -> Result<(), PictureError> {
        const { assert!(size_of::<T>() == size_of::<Rgba>()) };
        let frame = self.reader.next_frame(bytemuck::cast_slice_mut(pixels))?;
        match (&self.palette, frame.color_type) {
            (Some(palette), _) => {
                let palette = palette.map(convert);
                widen(pixels, |[index]| palette[usize::from(index)]);
            }
            (_, ColorType::Grayscale) => widen(pixels, |[v]| convert([v, v, v, u8::MAX])),
            (_, ColorType::GrayscaleAlpha) => widen(pixels, |[v, alpha]| convert([v, v, v, alpha])),
            (_, ColorType::Rgb) => widen(pixels, |[r, g, b]| convert([r, g, b, u8::MAX])),
            _ => widen(pixels, convert),
        }
        Ok(())
    }

    /// The pixels as they are, row by row.
    pub fn read_rgba(&mut self) -> Result<Vec<Rgba>, PictureError> {
        let mut pixels = vec![Rgba::default(); self.size[0] * self.size[1]];
        self.read_pixels(&mut pixels, |rgba| rgba).map(|()| pixels)
    }
}

fn palette(info: &png::Info) -> Result<Box<[Rgba; 256]>, PictureError> {
    let colors = info.palette.as_deref().ok_or(PictureError::NoPalette)?;
    let (colors, alphas) = (colors.as_chunks().0, info.trns.as_deref().unwrap_or_default());
    Ok(Box::new(std::array::from_fn(|index| {
        let [red, green, blue] = colors.get(index).copied().unwrap_or_default();
        [red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)]
    })))
}

/// Converts the narrower pixels at the start of `room`, last first so that none is overwritten.
fn widen<T: Pod, const BYTES: usize>(room: &mut [T], convert: impl Fn([u8; BYTES]) -> T) {
    for at in (0..room.len()).rev() {
        room[at] = convert(bytemuck::cast_slice::<_, u8>(room).as_chunks().0[at]);
    }
}

/// The next mipmap of a picture that is `width` wide: the `average` of each square of four. An odd
/// side is padded with clear pixels, which are `T`'s default.
pub fn halve<T: Copy + Default>(
    pixels: &[T],
    width: usize,
    average: impl Fn([T; 4]) -> T,
) -> Vec<T> {
    let half_width = width.div_ceil(2);
    let mut half = Vec::with_capacity(half_width * (pixels.len() / width).div_ceil(2));
    for rows in pixels.chunks(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let ((above, _), (below, _)) = (upper.as_chunks(), lower.as_chunks());
        half.extend(above.iter().zip(below).map(|(&[a, b], &[c, d])| average([a, b, c, d])));
        let at = |row: &[T], x: usize| row.get(x).copied().unwrap_or_default();
        let edge = |x| average([at(upper, x), at(upper, x + 1), at(lower, x), at(lower, x + 1)]);
        half.extend((below.len()..half_width).map(|x| edge(2 * x)));
    }
    half
}
