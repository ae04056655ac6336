//! A whole frame, the same in a window as off the screen.

use anyhow::{Result, ensure};
use tilecast_platform::input::Input;

use crate::art::{Atlas, Image, Pack};
use crate::controls::{self, Action};
use crate::feed::Feed;
use crate::gpu::{Frame, Gpu, Offscreen, Renderer};
use crate::settings::{Quality, Settings};
use crate::ui::{self, Panels};
use crate::viewer::Viewer;

pub struct Stage {
    pub viewer: Viewer,
    pub input: Input<Action>,
    pub egui: egui::Context,
    pub renderer: Renderer,
    pub panels: Panels,
}

fn atlas_for(gpu: &Gpu, pack: &Pack) -> Result<(Atlas, Vec<Image>)> {
    let (atlas, mipmaps) = Atlas::new(pack);
    ensure!(
        mipmaps[0].size().max_element() <= gpu.max_side(),
        "the pack has more frames than this graphics driver can hold"
    );
    Ok((atlas, mipmaps))
}

impl Stage {
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        feed: Feed,
        pack: Pack,
        settings: Settings,
    ) -> Result<Self> {
        let (atlas, mipmaps) = atlas_for(gpu, &pack)?;
        let default_quality = if gpu.is_software() { Quality::Plain } else { Quality::Fine };
        let egui = ui::context(pack.font.clone());
        let panels = Panels::new(&egui, &settings, &pack, gpu.name());
        let viewer = Viewer::new(feed, atlas, settings, default_quality);
        drop((pack.clips, pack.levels));
        let renderer = Renderer::new(gpu, format, viewer.quality(), &mipmaps, &pack.pictures);
        Ok(Self { viewer, input: controls::keyboard(), egui, renderer, panels })
    }

    /// Goes on drawing with another device. The game, the timeline and the panels stay as they are.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat, pack: &Pack) -> Result<()> {
        let (atlas, mipmaps) = atlas_for(gpu, pack)?;
        let renderer = Renderer::new(gpu, format, self.viewer.quality(), &mipmaps, &pack.pictures);
        let lost = std::mem::replace(&mut self.renderer, renderer);
        self.renderer.inherit(lost);
        self.viewer.atlas = atlas;
        Ok(())
    }

    /// Call this after each key, so that several within one slow frame all count, in their order.
    pub fn obey_presses(&mut self) {
        if !self.panels.obey_presses(&self.input) {
            self.viewer.obey_presses(&self.input);
        }
        self.input.end_frame();
    }

    /// Advances by `elapsed` seconds, and draws on `target`.
    pub fn frame(
        &mut self,
        elapsed: f32,
        events: egui::RawInput,
        target: &wgpu::Texture,
    ) -> egui::PlatformOutput {
        self.panels.count_frame(elapsed);
        self.viewer.update(elapsed, &self.input);
        let mut viewport = egui::Rect::ZERO;
        let output =
            self.egui.run_ui(events, |ui| viewport = self.panels.show(ui, &mut self.viewer));
        let frame = Frame {
            scene: &self.viewer.scene,
            tiles: self.viewer.game().tiles(),
            quality: self.viewer.quality(),
            viewport,
            panel_colour: ui::PANEL,
            panels: &self.egui.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        self.renderer.draw(frame, target);
        output.platform_output
    }
}

/// A stage with no window.
pub struct Studio {
    pub stage: Stage,
    pub gpu: Gpu,
    target: Offscreen,
    seconds: f64,
}

impl Studio {
    pub fn new(
        gpu: Gpu,
        size: [u32; 2],
        feed: Feed,
        pack: Pack,
        settings: Settings,
    ) -> Result<Self> {
        let target = Offscreen::new(&gpu, size)?;
        let stage = Stage::new(&gpu, Offscreen::FORMAT, feed, pack, settings)?;
        Ok(Self { stage, gpu, target, seconds: 0.0 })
    }

    /// Advances by `elapsed` seconds, and returns when the frame has been drawn.
    pub fn frame(&mut self, elapsed: f32, events: Vec<egui::Event>) -> Result<()> {
        self.seconds += f64::from(elapsed);
        let texture = &self.target.texture;
        let pixels = egui::vec2(texture.width() as f32, texture.height() as f32);
        // A large picture gets large panels, as a dense screen would.
        let density = (pixels / egui::vec2(1280.0, 720.0)).min_elem().max(1.0);
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / density)),
            max_texture_side: Some(self.gpu.max_side() as usize),
            time: Some(self.seconds),
            events,
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(density);
        self.stage.frame(elapsed, input, texture);
        self.gpu.wait()
    }

    /// Goes on with `gpu`, as a window does when its device is lost.
    pub fn move_to(&mut self, gpu: Gpu, pack: &Pack) -> Result<()> {
        self.target =
            Offscreen::new(&gpu, [self.target.texture.width(), self.target.texture.height()])?;
        self.stage.move_to(&gpu, Offscreen::FORMAT, pack)?;
        self.gpu = gpu;
        Ok(())
    }

    /// The picture once panels, camera and effects have come to rest.
    pub fn still(&mut self) -> Result<Image> {
        self.stage.panels.show_fps = false;
        for _ in 0..4 {
            self.frame(2.0, Vec::new())?;
        }
        self.target.read(&self.gpu)
    }
}
