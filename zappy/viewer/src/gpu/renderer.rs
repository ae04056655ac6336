//! One frame: the board, the backdrop and every quad in one draw call each, then the panels.

use std::collections::HashMap;
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, BufferUsages, LoadOp, StoreOp, TextureFormat, TextureUsages};
use zappy_protocol::Size;
use zappy_state::Tiles;

use super::Gpu;
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::resources::{Stream, TileTexture, picture_texture, plain_texture};
use crate::art::{Image, Pictures};
use crate::scene::{Scene, Surface};
use crate::settings::Quality;

/// Keeps the vertex buffer within what every device allows. The farthest billboards are left out.
const MAX_QUADS: usize = 1 << 20;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    matrix: [f32; 16],
    map_size: [f32; 2],
    viewport: [f32; 2],
    sphere_reach: f32,
    bend: f32,
    pixels_per_point: f32,
    padding: f32,
    ground_mean: [f32; 4],
}

/// Everything that goes into a picture.
pub struct Frame<'a> {
    pub scene: &'a Scene,
    pub tiles: &'a Tiles,
    pub quality: Quality,
    /// The part of the window that the panels leave, in points.
    pub viewport: egui::Rect,
    /// What the rest is cleared to, which is much cheaper in software than egui painting it.
    pub panel_colour: egui::Color32,
    pub panels: &'a [egui::ClippedPrimitive],
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

struct Attachments {
    size: [u32; 2],
    samples: u32,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Attachments {
    fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat, samples: u32) -> Self {
        let view = |format| {
            let plain = plain_texture(size, format, TextureUsages::RENDER_ATTACHMENT);
            let descriptor = wgpu::TextureDescriptor { sample_count: samples, ..plain };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            size,
            samples,
            depth: view(DEPTH_FORMAT),
            multisampled: (samples > 1).then(|| view(format)),
        }
    }
}

pub struct Renderer {
    gpu: Gpu,
    format: TextureFormat,
    pipelines: Pipelines,
    attachments: Attachments,
    atlas: wgpu::TextureView,
    ground: wgpu::TextureView,
    ground_mean: [f32; 4],
    backdrop: wgpu::TextureView,
    tiles: TileTexture,
    globals: Stream,
    /// `None` when something that it binds has been replaced.
    bindings: Option<wgpu::BindGroup>,
    board_of: Option<Surface>,
    board_vertices: Stream,
    board_indices: Stream,
    quad_vertices: Stream,
    quad_indices: Stream,
    indexed_quads: usize,
    egui: egui_wgpu::Renderer,
    /// The panels' textures, which egui gives only once, as the changes that made each.
    panel_textures: HashMap<egui::TextureId, Vec<egui::epaint::ImageDelta>>,
    scene_draw_calls: u32,
}

impl Renderer {
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        quality: Quality,
        atlas: &[Image],
        pictures: &Pictures,
    ) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let stream = |usage| Stream::new(gpu, usage, size_of::<Globals>() as u64);
        let ground = pictures.ground.clone().mipmaps(usize::MAX);
        let smallest = &ground[ground.len() - 1];
        Self {
            gpu: gpu.clone(),
            format,
            pipelines: Pipelines::new(gpu, format, quality),
            attachments: Attachments::new(gpu, [1, 1], format, 1),
            atlas: picture_texture(gpu, atlas),
            ground: picture_texture(gpu, &ground),
            ground_mean: smallest.pixel(0, 0).map(|channel| f32::from(channel) / 255.0),
            backdrop: picture_texture(gpu, std::slice::from_ref(&pictures.backdrop)),
            tiles: TileTexture::new(gpu, Size { width: 1, height: 1 }),
            globals: stream(BufferUsages::UNIFORM),
            bindings: None,
            board_of: None,
            board_vertices: stream(BufferUsages::VERTEX),
            board_indices: stream(BufferUsages::INDEX),
            quad_vertices: stream(BufferUsages::VERTEX),
            quad_indices: stream(BufferUsages::INDEX),
            indexed_quads: 0,
            egui: egui_wgpu::Renderer::new(&gpu.device, format, options),
            panel_textures: HashMap::new(),
            scene_draw_calls: 0,
        }
    }

    /// Takes over the panels' textures from a renderer whose device was lost.
    pub fn inherit(&mut self, lost: Self) {
        for (id, deltas) in &lost.panel_textures {
            for delta in deltas {
                self.egui.update_texture(&self.gpu.device, &self.gpu.queue, *id, delta);
            }
        }
        self.panel_textures = lost.panel_textures;
    }

    /// How many the last frame made, not counting the panels'.
    pub fn scene_draw_calls(&self) -> u32 {
        self.scene_draw_calls
    }

    /// If the device is lost meanwhile, nothing is drawn.
    pub fn draw(&mut self, frame: Frame, target: &wgpu::Texture) {
        for (id, deltas) in &frame.textures.set {
            let kept = self.panel_textures.entry(*id).or_default();
            for delta in deltas {
                if delta.is_whole() {
                    kept.clear();
                }
                kept.push(delta.clone());
            }
        }
        self.panel_textures.retain(|id, _| !frame.textures.free.contains(id));
        // egui's renderer panics when a lost device refuses it a buffer.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.submit(frame, target)))
            && !self.gpu.is_lost()
        {
            resume_unwind(panic);
        }
    }

    fn submit(&mut self, mut frame: Frame, target: &wgpu::Texture) {
        let (set, free) = (take(&mut frame.textures.set), take(&mut frame.textures.free));
        let size = [target.width(), target.height()];
        self.prepare(&frame, size);
        let (gpu, view) = (self.gpu.clone(), target.create_view(&Default::default()));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for (id, deltas) in set {
            deltas
                .iter()
                .for_each(|delta| self.egui.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point: frame.pixels_per_point,
        };
        let uploads =
            self.egui.update_buffers(&gpu.device, &gpu.queue, &mut encoder, frame.panels, &screen);
        self.scene_draw_calls = self.draw_scene(&frame, &mut encoder, &view);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[attachment(&view, None, LoadOp::Load)],
            ..Default::default()
        });
        self.egui.render(&mut pass.forget_lifetime(), frame.panels, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        free.iter().for_each(|id| self.egui.free_texture(id));
    }

    fn prepare(&mut self, frame: &Frame, size: [u32; 2]) {
        let gpu = &self.gpu;
        if self.pipelines.quality != frame.quality {
            (self.pipelines, self.bindings) =
                (Pipelines::new(gpu, self.format, frame.quality), None);
        }
        if (self.attachments.size, self.attachments.samples) != (size, self.pipelines.samples) {
            self.attachments = Attachments::new(gpu, size, self.format, self.pipelines.samples);
        }
        let mut globals = Globals { viewport: frame.viewport.size().into(), ..Globals::default() };
        if let Some((view, surface)) = frame.scene.layout {
            if self.tiles.size != surface.size {
                (self.tiles, self.bindings) = (TileTexture::new(gpu, surface.size), None);
            }
            self.tiles.update(gpu, frame.tiles);
            if self.board_of.replace(surface) != Some(surface) {
                self.board_vertices.write(gpu, &frame.scene.board.vertices);
                self.board_indices.write(gpu, &frame.scene.board.indices);
            }
            globals = Globals {
                matrix: view.matrix.to_cols_array(),
                map_size: surface.extent().into(),
                sphere_reach: frame.scene.sphere_reach,
                bend: surface.bend,
                pixels_per_point: frame.pixels_per_point,
                ground_mean: self.ground_mean,
                ..globals
            };
            let quads = frame.scene.quads();
            let quads = &quads[quads.len().saturating_sub(MAX_QUADS)..];
            self.quad_vertices.write(gpu, quads);
            if quads.len() > self.indexed_quads {
                self.indexed_quads = quads.len().next_power_of_two();
                let triangles = |quad| [0, 2, 1, 1, 2, 3].map(|corner| 4 * quad + corner);
                let indices: Vec<[u32; 6]> =
                    (0..self.indexed_quads as u32).map(triangles).collect();
                self.quad_indices.write(gpu, &indices);
            }
        }
        self.globals.write(gpu, &[globals]);
        if self.bindings.is_none() {
            self.bindings = Some(self.bind());
        }
    }

    fn bind(&self) -> wgpu::BindGroup {
        let tiles = self.tiles.texture.create_view(&Default::default());
        let resources = [
            self.globals.0.as_entire_binding(),
            BindingResource::TextureView(&self.atlas),
            BindingResource::Sampler(&self.pipelines.sampler),
            BindingResource::TextureView(&tiles),
            BindingResource::TextureView(&self.ground),
            BindingResource::Sampler(&self.pipelines.repeating_sampler),
            BindingResource::TextureView(&self.backdrop),
        ];
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipelines.layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// Returns the number of draw calls.
    fn draw_scene(
        &self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> u32 {
        let [r, g, b, a] = frame.panel_colour.to_array().map(|channel| f64::from(channel) / 255.0);
        let clear = LoadOp::Clear(wgpu::Color { r, g, b, a });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[match &self.attachments.multisampled {
                Some(samples) => attachment(samples, Some(target), clear),
                None => attachment(target, None, clear),
            }],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.attachments.depth,
                depth_ops: Some(wgpu::Operations {
                    load: LoadOp::Clear(1.0),
                    store: StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let window = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            self.attachments.size.map(|side| side as f32).into(),
        );
        let area = (frame.viewport * frame.pixels_per_point).intersect(window);
        if area.size().min_elem() < 1.0 {
            return 0;
        }
        pass.set_viewport(area.left(), area.top(), area.width(), area.height(), 0.0, 1.0);
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
        let (scene, pipelines) = (frame.scene, &self.pipelines);
        let mesh = |pass: &mut wgpu::RenderPass, pipeline, buffers: [&Stream; 2], count: usize| {
            let drawn = scene.layout.is_some() && count > 0;
            if drawn {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, buffers[0].0.slice(..));
                pass.set_index_buffer(buffers[1].0.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..count as u32, 0, 0..1);
            }
            u32::from(drawn)
        };
        let board = [&self.board_vertices, &self.board_indices];
        let board_calls = mesh(&mut pass, &pipelines.board, board, scene.board.indices.len());
        // After the board, so that nothing is painted only to be hidden.
        pass.set_pipeline(&pipelines.backdrop);
        pass.draw(0..3, 0..1);
        let (quads, count) = ([&self.quad_vertices, &self.quad_indices], scene.quads().len());
        board_calls + 1 + mesh(&mut pass, &pipelines.quads, quads, 6 * count.min(MAX_QUADS))
    }
}

fn attachment<'a>(
    view: &'a wgpu::TextureView,
    resolve_target: Option<&'a wgpu::TextureView>,
    load: LoadOp<wgpu::Color>,
) -> Option<wgpu::RenderPassColorAttachment<'a>> {
    let ops = wgpu::Operations { load, store: StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
}
