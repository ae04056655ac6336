//! A picture to draw on with no window.

use anyhow::{Result, ensure};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use super::resources::{Stream, plain_texture};
use crate::art::Image;

pub struct Offscreen {
    pub texture: wgpu::Texture,
}

impl Offscreen {
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        let limit = gpu.max_side();
        ensure!(
            size[0].max(size[1]) <= limit,
            "this graphics driver draws at most {limit} pixels a side"
        );
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(Self { texture: gpu.device.create_texture(&plain_texture(size, Self::FORMAT, usage)) })
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Image> {
        let (width, height) = (self.texture.width(), self.texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let Stream(buffer) = Stream::new(gpu, BufferUsages::MAP_READ, (stride * height).into());
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..)?;
        Ok(Image::from_fn(width, height, |x, y| {
            let at = (y * stride + x * 4) as usize;
            [bytes[at], bytes[at + 1], bytes[at + 2], 255]
        }))
    }
}
