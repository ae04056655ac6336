//! The scene's three pipelines, at one quality.

use wgpu::{CompareFunction, TextureFormat};

use super::Gpu;
use crate::scene::{BoardVertex, QuadVertex};
use crate::settings::Quality;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub struct Pipelines {
    pub quality: Quality,
    pub samples: u32,
    pub layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    pub repeating_sampler: wgpu::Sampler,
    pub backdrop: wgpu::RenderPipeline,
    pub board: wgpu::RenderPipeline,
    pub quads: wgpu::RenderPipeline,
}

struct Stage<'a> {
    vertex: &'a str,
    fragment: &'a str,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Opaque things write depth. The rest is only tested against them.
    opaque: bool,
    blend: Option<wgpu::BlendState>,
}

fn vertices<V>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let (array_stride, step_mode) = (size_of::<V>() as u64, wgpu::VertexStepMode::Vertex);
    Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
}

fn bind_group_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip([uniform, texture, sampler, texture, texture, sampler, texture])
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        let fine = quality == Quality::Fine;
        let multisamples = |format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        };
        let samples =
            if fine && multisamples(format) && multisamples(DEPTH_FORMAT) { 4 } else { 1 };
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let layout = bind_group_layout(gpu);
        let pipeline_layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let pipeline = |stage: Stage| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(stage.fragment),
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(stage.vertex),
                    compilation_options: Default::default(),
                    buffers: stage.buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(stage.fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        blend: stage.blend,
                        ..format.into()
                    })],
                }),
                primitive: wgpu::PrimitiveState {
                    cull_mode: stage.opaque.then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(stage.opaque),
                    depth_compare: Some(CompareFunction::LessEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        let sampler = |edges| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: edges,
                address_mode_v: edges,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if fine {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    wgpu::MipmapFilterMode::Nearest
                },
                ..Default::default()
            })
        };
        let board = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32];
        let quad =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4];
        Self {
            backdrop: pipeline(Stage {
                vertex: "backdrop_vertex",
                fragment: "backdrop_fragment",
                buffers: &[],
                opaque: false,
                blend: None,
            }),
            board: pipeline(Stage {
                vertex: "board_vertex",
                fragment: if fine { "board_fine" } else { "board_plain" },
                buffers: &[vertices::<BoardVertex>(&board)],
                opaque: true,
                blend: None,
            }),
            quads: pipeline(Stage {
                vertex: "quad_vertex",
                fragment: "quad_fragment",
                buffers: &[vertices::<QuadVertex>(&quad)],
                opaque: false,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            }),
            quality,
            samples,
            layout,
            sampler: sampler(wgpu::AddressMode::ClampToEdge),
            repeating_sampler: sampler(wgpu::AddressMode::Repeat),
        }
    }
}
