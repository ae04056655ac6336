//! Pictures in memory, and PNG files.

use anyhow::Result;
use glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use tilecast_picture::{Png, halve};

const MAX_SIDE: u32 = 4096;
static CLEAR_ROW: [u8; 4 * MAX_SIDE as usize] = [0; _];

/// RGBA with premultiplied alpha, so that filtering leaves no fringe.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// The part of a frame that is not clear.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutout {
    pub image: Image,
    /// Where it lies in the frame, and the frame's size.
    pub corner: UVec2,
    pub frame: UVec2,
}

/// Most of a sheet is clear, and this is far quicker than looking at each pixel.
fn is_clear(pixels: &[[u8; 4]]) -> bool {
    CLEAR_ROW.starts_with(pixels.as_flattened())
}

impl Image {
    pub fn clear(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![[0; 4]; (width * height) as usize] }
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// A square whose colour, from 0 to 1, is a function of the place, from -1 to 1 with y down.
    pub fn painted(side: u32, colour: impl Fn(Vec2) -> Vec4) -> Self {
        Self::from_fn(side, side, |x, y| {
            let place = (vec2(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
            colour(place).to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
        })
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn from_png(file: &[u8]) -> Result<Self> {
        let mut png = Png::open(file, MAX_SIDE)?;
        let [width, height] = png.size.map(|side| side as u32);
        let mut image = Self { width, height, pixels: png.read_rgba()? };
        for run in image.pixels.chunks_mut(32).filter(|run| !is_clear(run)) {
            for [red, green, blue, alpha] in run.iter_mut().filter(|pixel| pixel[3] < 255) {
                for channel in [red, green, blue] {
                    *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8;
                }
            }
        }
        Ok(image)
    }

    fn row(&self, start: UVec2, length: u32) -> &[[u8; 4]] {
        &self.pixels[(start.y * self.width + start.x) as usize..][..length as usize]
    }

    /// Copies `other`, clear pixels too, with its top left at `corner`.
    pub fn paste(&mut self, other: &Self, corner: UVec2) {
        for y in 0..other.height {
            let start = ((corner.y + y) * self.width + corner.x) as usize;
            let row = other.row(uvec2(0, y), other.width);
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// What shows in the frame of size `frame` whose top left is at `origin`.
    pub fn cutout(&self, origin: UVec2, frame: UVec2) -> Cutout {
        let (mut low, mut high) = (frame, UVec2::ZERO);
        for y in 0..frame.y {
            let (row, shows) = (self.row(origin + uvec2(0, y), frame.x), |p: &[u8; 4]| p[3] > 0);
            if !is_clear(row)
                && let (Some(first), Some(last)) =
                    (row.iter().position(shows), row.iter().rposition(shows))
            {
                (low, high) =
                    (low.min(uvec2(first as u32, y)), high.max(uvec2(last as u32, y) + 1));
            }
        }
        let (corner, size) = (low.min(high), high.saturating_sub(low));
        let rows: Vec<_> =
            (0..size.y).map(|y| self.row(origin + corner + uvec2(0, y), size.x)).collect();
        Cutout {
            image: Self { width: size.x, height: size.y, pixels: rows.concat() },
            corner,
            frame,
        }
    }

    /// For pictures whose pixels are each opaque or clear.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(file)
    }

    /// In a square of at most `side`, standing on the middle of its bottom edge.
    pub fn fitted(self, side: u32) -> Self {
        let span = self.width.max(self.height);
        let side = side.min(span);
        if (self.width, self.height) == (side, side) {
            return self;
        }
        let (left, top) = ((span - self.width) / 2, span - self.height);
        let sources =
            |at: u32| at * span / side..((at + 1) * span / side).max(at * span / side + 1);
        Self::from_fn(side, side, |x, y| {
            let mut sum = [0; 4];
            for (x, y) in sources(y).flat_map(|y| sources(x).map(move |x| (x, y))) {
                if (left..left + self.width).contains(&x) && y >= top {
                    let pixel = self.pixel(x - left, y - top);
                    sum = std::array::from_fn(|channel| sum[channel] + u32::from(pixel[channel]));
                }
            }
            sum.map(|total| (total / (sources(x).len() * sources(y).len()) as u32) as u8)
        })
    }

    /// Itself and its smaller mipmaps, `most` in all unless they get too small.
    pub fn mipmaps(self, most: usize) -> Vec<Self> {
        let smaller = |image: &Self| (image.size().min_element() > 1).then(|| image.halved());
        let mut mipmaps = vec![self];
        while mipmaps.len() < most
            && let Some(next) = mipmaps.last().and_then(smaller)
        {
            mipmaps.push(next);
        }
        mipmaps
    }

    fn halved(&self) -> Self {
        // Two channels at a time, each with room to carry.
        const ALTERNATE: u32 = 0x00ff_00ff;
        let average = |[a, b, c, d]: [[u8; 4]; 4]| {
            let word = u32::from_le_bytes;
            let (a, b, c, d) = (word(a), word(b), word(c), word(d));
            let mean = |shift: u32| {
                let part = |pixel: u32| pixel >> shift & ALTERNATE;
                (part(a) + part(b) + part(c) + part(d) + 0x0002_0002) >> 2 & ALTERNATE
            };
            (mean(0) | mean(8) << 8).to_le_bytes()
        };
        // A GPU's mipmap leaves out the last of an odd number of rows or columns.
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = halve(&self.pixels, self.width as usize, average);
        if self.width % 2 == 1 {
            pixels = pixels
                .chunks(width as usize + 1)
                .flat_map(|row| &row[..width as usize])
                .copied()
                .collect();
        }
        pixels.truncate((width * height) as usize);
        Self { width, height, pixels }
    }
}
