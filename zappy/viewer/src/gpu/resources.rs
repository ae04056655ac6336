//! Textures and buffers, and keeping them in step with the game.

use wgpu::{BufferUsages, TextureFormat, TextureUsages};
use zappy_protocol::{Size, Stock};
use zappy_state::Tiles;

use super::Gpu;
use crate::art::{Image, resource_colour};

/// A picture is sent this many rows at a time, or the driver would hold two more copies of it.
const BAND_ROWS: usize = 256;

pub fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

/// A texture with one mipmap and one sample.
pub fn plain_texture(
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn sampled_texture(gpu: &Gpu, size: [u32; 2], mip_level_count: u32) -> wgpu::Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let descriptor = plain_texture(size, TextureFormat::Rgba8Unorm, usage);
    gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..descriptor })
}

/// Writes whole rows, from row `top` on.
fn write_rows(gpu: &Gpu, texture: &wgpu::Texture, mip_level: u32, top: u32, pixels: &[[u8; 4]]) {
    let (width, origin) = (texture.width() >> mip_level, wgpu::Origin3d { x: 0, y: top, z: 0 });
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        pixels.as_flattened(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() },
        extent([width, pixels.len() as u32 / width]),
    );
}

pub fn picture_texture(gpu: &Gpu, mipmaps: &[Image]) -> wgpu::TextureView {
    let texture = sampled_texture(gpu, [mipmaps[0].width, mipmaps[0].height], mipmaps.len() as u32);
    for (level, image) in (0..).zip(mipmaps) {
        let bands = image.pixels.chunks(image.width as usize * BAND_ROWS);
        for (top, band) in (0..).step_by(BAND_ROWS).zip(bands) {
            write_rows(gpu, &texture, level, top, band);
            gpu.queue.submit([]);
        }
    }
    texture.create_view(&Default::default())
}

/// One pixel for each tile.
pub struct TileTexture {
    pub size: Size,
    pub texture: wgpu::Texture,
    pixels: Vec<[u8; 4]>,
    shown: Tiles,
}

fn tile_pixel(stock: Stock) -> [u8; 4] {
    stock.present().last().map_or([0; 4], |(rarest, _)| {
        let [red, green, blue] = resource_colour(rarest);
        [red, green, blue, 255]
    })
}

impl TileTexture {
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let texture = sampled_texture(gpu, [size.width, size.height], 1);
        Self { size, texture, pixels: vec![[0; 4]; size.tiles() as usize], shown: Tiles::default() }
    }

    /// Sends the rows that have changed.
    pub fn update(&mut self, gpu: &Gpu, tiles: &Tiles) {
        // Rows nearer than this go in one write.
        const GAP: u32 = 16;
        let (width, mut rows) = (self.size.width as usize, Vec::new());
        for (place, stock) in
            tiles.changes_since(&self.shown).filter(|(at, _)| self.size.contains(*at))
        {
            let (pixel, new) =
                (&mut self.pixels[place.y as usize * width + place.x as usize], tile_pixel(stock));
            if std::mem::replace(pixel, new) != new && rows.last() != Some(&place.y) {
                rows.push(place.y);
            }
        }
        for run in rows.chunk_by(|above, below| below - above <= GAP) {
            let (top, bottom) = (run[0], run[run.len() - 1] + 1);
            write_rows(
                gpu,
                &self.texture,
                0,
                top,
                &self.pixels[top as usize * width..bottom as usize * width],
            );
        }
        self.shown = tiles.clone();
    }
}

/// A buffer that grows to fit what is written to it.
pub struct Stream(pub wgpu::Buffer);

impl Stream {
    pub fn new(gpu: &Gpu, usage: BufferUsages, size: u64) -> Self {
        let usage = usage | BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self(gpu.device.create_buffer(&descriptor))
    }

    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.0.size() {
            *self = Self::new(gpu, self.0.usage(), bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}
