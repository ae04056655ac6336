//! A window's surface and the device that draws on it, either of which the system may take away.

use std::sync::Arc;

use anyhow::{Context, Result};
use tilecast_platform::winit::window::Window;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use super::{Gpu, instance, no_driver};

pub struct Screen {
    /// `None` once it is lost.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    is_stale: bool,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Screen {
    pub fn open(window: Arc<Window>) -> Result<Self> {
        let instance =
            instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone())));
        let surface = instance.create_surface(window.clone()).map_err(no_driver)?;
        let (gpu, configuration) = device_for(&instance, &surface)?;
        Ok(Self { surface: Some(surface), configuration, is_stale: true, gpu, instance, window })
    }

    pub fn format(&self) -> TextureFormat {
        self.configuration.format
    }

    /// Takes the best device that there now is, after the last one was lost.
    pub fn replace_device(&mut self) -> Result<()> {
        // A window has room for one swapchain, so the old one goes first.
        self.surface = None;
        let surface = self.instance.create_surface(self.window.clone())?;
        (self.gpu, self.configuration) = device_for(&self.instance, &surface)?;
        self.surface = Some(surface);
        self.is_stale = true;
        Ok(())
    }

    /// `None` while there is nothing to draw on, as when minimised.
    pub fn next_picture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = self.window.inner_size();
        let size = [size.width, size.height].map(|side| side.min(self.gpu.max_side()));
        if size.contains(&0) {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
            self.is_stale = true;
        }
        let surface = self.surface.as_ref()?;
        if self.is_stale || size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.is_stale = false;
            // This is an error on a surface that has just been lost.
            let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &self.configuration);
            if pollster::block_on(errors.pop()).is_some() || self.gpu.is_lost() {
                self.surface = None;
                return None;
            }
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(picture) => return Some(picture),
            CurrentSurfaceTexture::Suboptimal(picture) => {
                self.is_stale = true;
                return Some(picture);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.is_stale = true,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.surface = None,
        }
        None
    }
}

fn device_for(
    instance: &wgpu::Instance,
    surface: &wgpu::Surface,
) -> Result<(Gpu, wgpu::SurfaceConfiguration)> {
    let gpu = Gpu::open(instance, Some(surface))?;
    let configuration = surface.get_default_config(&gpu.adapter, 1, 1);
    let mut configuration =
        configuration.context("the graphics driver cannot draw in this window")?;
    let formats = surface.get_capabilities(&gpu.adapter).formats;
    let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
    configuration.format =
        plain.into_iter().find(|format| formats.contains(format)).unwrap_or(configuration.format);
    configuration.present_mode = wgpu::PresentMode::AutoVsync;
    Ok((gpu, configuration))
}
