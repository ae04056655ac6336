//! Pictures in memory, and PNG files.

use std::io::Cursor;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec4, vec2};

const MAX_SIDE: u32 = 4096;

/// RGBA with premultiplied alpha, so that filtering leaves no fringe.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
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
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        ensure!(
            width.max(height) <= MAX_SIDE,
            "it is {width}x{height}, and the limit is {MAX_SIDE} pixels a side"
        );
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut bytes)?.color_type.samples();
        let pixels = bytes.chunks_exact(channels).map(|pixel| {
            let alpha = pixel[channels - 1];
            let scaled = |channel: usize| {
                let value = pixel[if channels == 4 { channel } else { 0 }];
                ((u32::from(value) * u32::from(alpha) + 127) / 255) as u8
            };
            [scaled(0), scaled(1), scaled(2), alpha]
        });
        Ok(Self { width, height, pixels: pixels.collect() })
    }

    /// For pictures whose pixels are each opaque or clear.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(file)
    }

    /// Scaled to fit a square, standing on the middle of its bottom edge.
    pub fn fitted(self, side: u32) -> Self {
        if (self.width, self.height) == (side, side) {
            return self;
        }
        let span = self.width.max(self.height);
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

    /// The next smaller mipmap.
    pub fn halved(&self) -> Self {
        // Two channels at a time, each with room to carry.
        const ALTERNATE: u32 = 0x00ff_00ff;
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            let (mut even, mut odd) = (0x0002_0002, 0x0002_0002);
            for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let pixel = u32::from_le_bytes(self.pixel(2 * x + dx, 2 * y + dy));
                even += pixel & ALTERNATE;
                odd += pixel >> 8 & ALTERNATE;
            }
            (even >> 2 & ALTERNATE | (odd >> 2 & ALTERNATE) << 8).to_le_bytes()
        })
    }
}
