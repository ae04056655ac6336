//! The graphics device, and drawing a frame with it.

mod offscreen;
mod pipelines;
mod renderer;
mod resources;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
pub use offscreen::Offscreen;
pub use renderer::{Frame, Renderer};
pub use screen::Screen;
use wgpu::{Backend, DeviceType};

const WHAT_TO_INSTALL: &str = "zappy_gui needs Vulkan, OpenGL ES 3, Metal or DirectX 12, and \
    Mesa's software drivers will do. Install them with\n  \
    Debian, Ubuntu:  sudo apt install libegl1 libgl1-mesa-dri mesa-vulkan-drivers\n  \
    Fedora:          sudo dnf install mesa-libEGL mesa-dri-drivers mesa-vulkan-drivers\n  \
    Arch:            sudo pacman -S mesa vulkan-swrast";

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
}

/// `WGPU_BACKEND` and wgpu's other variables are obeyed.
fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..descriptor }.with_env())
}

impl Gpu {
    /// The best device that works, and can draw on `surface` if there is one.
    fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters
            .retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            // Mesa's software driver is faster through OpenGL than through Vulkan.
            let software = info.device_type == DeviceType::Cpu;
            (software, software != (info.backend == Backend::Gl))
        });
        let mut outcome = Err(no_driver("no adapter"));
        for adapter in adapters {
            let limits =
                wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
            let descriptor =
                wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
            match pollster::block_on(adapter.request_device(&descriptor)) {
                Ok((device, queue)) => return Ok(Self::watch(adapter, device, queue)),
                Err(error) => outcome = Err(no_driver(error)),
            }
        }
        outcome
    }

    fn watch(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let lost = Arc::new(AtomicBool::new(false));
        let (flag, witness) = (lost.clone(), lost.clone());
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        // Everything fails on a lost device. On a sound one, an error is a bug of ours.
        device.on_uncaptured_error(Arc::new(move |error| {
            assert!(witness.load(Ordering::Relaxed), "graphics error: {error}");
        }));
        Self { adapter, device, queue, lost }
    }

    /// As after a driver's reset or update, or when an external card is unplugged.
    pub fn is_lost(&self) -> bool {
        // The callback comes from a poll, whose own failure says no more than it does.
        let _ = self.device.poll(wgpu::PollType::Poll);
        self.lost.load(Ordering::Relaxed)
    }

    pub fn without_window() -> Result<Self> {
        Self::open(&instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// The most pixels on a side of a picture.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Returns when everything submitted has been drawn.
    pub fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

/// The cause comes first, so that the commands end their lines and can be copied.
fn no_driver(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("no usable graphics driver was found ({cause}).\n{WHAT_TO_INSTALL}")
}
