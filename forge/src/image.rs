//! A picture as it is stored: sRGB bytes with straight alpha.

use std::io::Cursor;

use anyhow::{Context, Result};
use glam::Vec3;
use rayon::prelude::*;

use crate::color::to_srgb;

pub type Pixel = [u8; 4];

pub const CLEAR: u8 = 0;
/// The alpha of an opaque pixel that karakale's darkness does not dim.
pub const GLOW: u8 = 254;
pub const OPAQUE: u8 = 255;

/// The pixel of a linear colour.
pub fn pixel(color: Vec3, alpha: u8) -> Pixel {
    let [red, green, blue] = to_srgb(color);
    [red, green, blue, alpha]
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row after row, from the top.
    pub pixels: Vec<Pixel>,
}

impl Image {
    /// A clear image.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    /// Calls `paint(x, y)` for each pixel, on every core.
    pub fn from_fn(
        width: usize,
        height: usize,
        paint: impl Fn(usize, usize) -> Pixel + Sync,
    ) -> Self {
        let pixels = (0..width * height).into_par_iter().map(|at| paint(at % width, at / width));
        Self { width, height, pixels: pixels.collect() }
    }

    pub fn get(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    pub fn set(&mut self, x: usize, y: usize, pixel: Pixel) {
        self.pixels[y * self.width + x] = pixel;
    }

    /// Copies `other`, clear pixels too, with its top left corner at `left`, `top`.
    pub fn paste(&mut self, other: &Image, left: usize, top: usize) {
        for (y, row) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(top + y) * self.width..][..self.width][left..left + other.width]
                .copy_from_slice(row);
        }
    }

    /// Reads an indexed or full-colour PNG.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let mut buffer = vec![0; reader.output_buffer_size().context("too large")?];
        let frame = reader.next_frame(&mut buffer)?;
        anyhow::ensure!(frame.color_type == png::ColorType::Rgba, "not a colour picture");
        let pixels = buffer.as_chunks().0.to_vec();
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// A full-colour PNG with no alpha, for wide gradients that a palette would band.
    pub fn to_opaque_png(&self) -> Vec<u8> {
        let rgb: Vec<u8> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        self.encode(&rgb, |encoder| {
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::High);
        })
    }

    pub(crate) fn encode(
        &self,
        data: &[u8],
        configure: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
    ) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        configure(&mut encoder);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data));
        written.expect("the data fits the image, and memory takes any write");
        bytes
    }
}
