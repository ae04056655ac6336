//! Decoded pictures, and the ways they are cut and resized while loading.

use std::io::Cursor;

use karakale_content::limits::MAX_PICTURE_SIDE;

use crate::kernels::sprites::{Bitmap, Column};
use crate::kernels::{GLOWS, OPAQUE};

/// The most pixels in a picture file.
const MAX_PIXELS: u64 = 1 << 25;
/// The alpha that marks a glowing pixel in a file.
const GLOW_ALPHA: u8 = 254;

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<u32>,
}

fn texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    let glow = if alpha == GLOW_ALPHA { GLOWS } else { 0 };
    u32::from_be_bytes([alpha >> 1, red, green, blue]) | glow
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let broken = |error: png::DecodingError| format!("not a readable PNG file: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MAX_PICTURE_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS
        {
            return Err(format!(
                "{width}x{height} is over the limit of {MAX_PICTURE_SIDE} a side and {MAX_PIXELS} pixels"
            ));
        }
        let mut texels = vec![0u32; width as usize * height as usize];
        let frame = reader.next_frame(bytemuck::cast_slice_mut(&mut texels)).map_err(broken)?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            let pairs = bytemuck::cast_slice::<_, [u8; 2]>(&texels).iter().take(texels.len());
            texels = pairs.map(|&[gray, alpha]| texel([gray, gray, gray, alpha])).collect();
        } else {
            texels.iter_mut().for_each(|value| *value = texel(value.to_ne_bytes()));
        }
        Ok(Self { width: width as usize, height: height as usize, texels })
    }

    /// A sheet of so many frames across and down, each a grey chequered post on a clear ground.
    pub fn stand_in([across, down]: [u32; 2]) -> Self {
        const SIDE: usize = 16;
        Self::from_fn(across as usize * SIDE, down as usize * SIDE, |x, y| {
            let grey = if (x / 2 + y / 2) % 2 == 0 { 0x90_8890 } else { 0x60_5860 };
            let on_post = (6..10).contains(&(x % SIDE)) && y % SIDE >= SIDE / 4;
            if on_post { OPAQUE | grey } else { grey }
        })
    }

    fn column(&self, x: usize) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.texels.chunks_exact(self.width).map(move |row| row[x])
    }

    /// Appends the texels column by column, which is how every kernel reads them.
    pub fn store(&self, store: &mut Vec<u32>) {
        (0..self.width).for_each(|x| store.extend(self.column(x)));
    }

    /// See [`Bitmap::packed`].
    pub fn store_packed(&self, store: &mut Vec<u32>) -> Bitmap {
        let first = store.len();
        store.resize(first + 2 * self.width, 0);
        for x in 0..self.width {
            let shows = |texel: u32| texel & OPAQUE != 0;
            let top = self.column(x).position(shows).unwrap_or(0);
            let bottom = self.column(x).rposition(shows).map_or(0, |last| last + 1);
            let entry = Column::table_entry(store.len(), top..bottom);
            store[first + 2 * x..][..2].copy_from_slice(&entry);
            store.extend(self.column(x).take(bottom).skip(top));
        }
        Bitmap {
            first: first as u32,
            width: self.width as u32,
            height: self.height as u32,
            packed: true,
        }
    }

    /// The part of a box that is not clear, and where in the box that part starts. It is never
    /// smaller than one texel.
    pub fn trimmed(&self, corner: [usize; 2], size: [usize; 2]) -> (Self, [usize; 2]) {
        let line = |y: usize| &self.texels[(corner[1] + y) * self.width + corner[0]..][..size[0]];
        let shows = |texel: &u32| texel & OPAQUE != 0;
        let (mut left, mut right, mut top, mut bottom) = (size[0] - 1, 0, size[1] - 1, 0);
        for y in 0..size[1] {
            if let Some(first) = line(y).iter().position(shows) {
                left = left.min(first);
                right = right.max(line(y).iter().rposition(shows).unwrap_or(first));
                (top, bottom) = (top.min(y), y);
            }
        }
        let (right, bottom) = (right.max(left), bottom.max(top));
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let mut texels = Vec::with_capacity(width * height);
        (top..=bottom).for_each(|y| texels.extend_from_slice(&line(y)[left..=right]));
        (Self { width, height, texels }, [left, top])
    }

    /// The next mip level. An odd side is padded with clear texels.
    pub fn halved(&self) -> Self {
        let at = |x: usize, y: usize| {
            if x < self.width && y < self.height { self.texels[y * self.width + x] } else { 0 }
        };
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let (x, y) = (x * 2, y * 2);
            average([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)])
        })
    }

    /// Opaque, and stretched or averaged to another size.
    pub fn into_surface(mut self, width: usize, height: usize) -> Self {
        self.texels.iter_mut().for_each(|texel| *texel |= OPAQUE);
        if (self.width, self.height) == (width, height) {
            return self;
        }
        let under = |at: usize, old: usize, new: usize| {
            at * old / new..((at + 1) * old / new).max(at * old / new + 1)
        };
        Self::from_fn(width, height, |x, y| {
            let line = |row| &self.texels[row * self.width..][under(x, self.width, width)];
            average(under(y, self.height, height).flat_map(line).copied())
        })
    }

    fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> u32) -> Self {
        let mut texels = Vec::with_capacity(width * height);
        (0..height).for_each(|y| texels.extend((0..width).map(|x| texel(x, y))));
        Self { width, height, texels }
    }
}

/// Weighted by opacity, so that the colour of clear texels makes no fringe.
fn average(texels: impl IntoIterator<Item = u32>) -> u32 {
    let (mut count, mut opacity, mut glow, mut channels) = (0, 0, 0, [0; 3]);
    for texel in texels {
        let weight = (texel & OPAQUE) >> 24;
        count += 1;
        opacity += weight;
        glow += weight * (texel >> 31);
        for (sum, channel) in channels.iter_mut().zip(texel.to_le_bytes()) {
            *sum += weight * u32::from(channel);
        }
    }
    if opacity == 0 {
        return 0;
    }
    let share = 1.0 / opacity as f32;
    let [blue, green, red] = channels.map(|sum| (sum as f32 * share + 0.5) as u8);
    let glow = if glow * 2 >= opacity { GLOWS } else { 0 };
    u32::from_be_bytes([(opacity / count) as u8, red, green, blue]) | glow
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
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    }

    #[test]
    fn every_kind_of_png_gives_the_same_texels() {
        for (color, depth, data) in [
            (ColorType::Grayscale, BitDepth::One, &[0x80][..]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[255, 255, 0, 0]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 0, 255]),
            (ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0]),
            (ColorType::Rgb, BitDepth::Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0]),
            (ColorType::Rgba, BitDepth::Eight, &[255, 255, 255, 255, 0, 0, 0, 255]),
        ] {
            let image = Image::decode(&file(2, color, depth, data)).unwrap();
            assert_eq!(image.texels, [0x7fff_ffff, 0x7f00_0000], "{color:?} {depth:?}");
        }
    }

    #[test]
    fn an_oversized_picture_is_refused() {
        let wide = file(8200, ColorType::Grayscale, BitDepth::One, &[0; 1025]);
        assert!(Image::decode(&wide).err().unwrap().contains("8200x1 is over the limit"));
    }

    #[test]
    fn clear_texels_lend_no_colour_to_a_mip_level() {
        let image =
            Image { width: 2, height: 2, texels: vec![0x7fff_0000, 0xff00, 0x7fff_0000, 0xff00] };
        assert_eq!(image.halved().texels, [0x3fff_0000]);
    }

    #[test]
    fn trimming_keeps_what_shows_and_says_where_it_was() {
        let image = Image::from_fn(6, 3, |x, y| if (x, y) == (4, 1) { OPAQUE } else { 0 });
        let (trimmed, corner) = image.trimmed([3, 0], [3, 3]);
        assert_eq!((trimmed.texels, corner), (vec![OPAQUE], [1, 1]));
        assert_eq!(image.trimmed([0, 0], [3, 3]).0.texels, [0]);
    }
}
