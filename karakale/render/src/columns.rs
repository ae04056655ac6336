//! One ray for each column of the screen, and the wall strip that it finds.

use std::f32::consts::TAU;
use std::ops::Range;

use karakale_content::Atmosphere;
use karakale_sim::{RayHit, Surface, Terrain};
use tilecast_core::{IVec2, Vec2};

use crate::camera::{Camera, NEAREST, shade_in_fog};
use crate::kernels::walls::{Strip, Strips};
use crate::kernels::{LANES, first_pixel_from};
use crate::light::LightMap;
use crate::textures::{SKY_WIDTH, TEXTURE_BITS, Textures, level_start, mip_level};
use crate::workers::{Shared, Workers};

/// Faces along one axis are this much darker, so that corners show in even light.
const SIDE_SHADE: f32 = 0.86;
/// Blocks of columns that a thread takes at a time.
const BLOCKS_PER_TURN: usize = 8;

/// Names one face of one wall, door or push-wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceId(u32);

impl FaceId {
    pub fn new(surface: Surface, cell: IVec2, normal: IVec2) -> Self {
        let owner = match surface {
            Surface::Wall => (cell.x as u32) << 12 | cell.y as u32,
            Surface::Door(door) => 1 << 24 | u32::from(door),
            Surface::PushWall(secret) => 2 << 24 | u32::from(secret),
        };
        Self(owner << 3 | (normal.x * 2 + normal.y + 2) as u32)
    }
}

#[derive(Default)]
pub(crate) struct Columns {
    pub strips: Vec<Strips>,
    faces: Vec<[FaceId; LANES]>,
    /// Neighbouring columns that show the same face.
    runs: Vec<(FaceId, Range<usize>)>,
    /// How many columns of sky each ray is to the right of the view, and the lens that this is for.
    sky_offsets: Vec<u32>,
    lens: (f32, f32),
}

struct Caster<'a> {
    camera: &'a Camera,
    terrain: Terrain<'a>,
    light: &'a LightMap,
    textures: &'a Textures,
    atmosphere: &'a Atmosphere,
    sky_offsets: &'a [u32],
}

impl Columns {
    pub fn cast(
        &mut self,
        camera: &Camera,
        terrain: Terrain,
        light: &LightMap,
        textures: &Textures,
        atmosphere: &Atmosphere,
        workers: &dyn Workers,
    ) {
        self.fit(camera);
        let caster =
            Caster { camera, terrain, light, textures, atmosphere, sky_offsets: &self.sky_offsets };
        let turns =
            self.strips.chunks_mut(BLOCKS_PER_TURN).zip(self.faces.chunks_mut(BLOCKS_PER_TURN));
        let turns = Shared::new(turns.enumerate());
        workers.run(&|| {
            while let Some((turn, (strips, faces))) = turns.take() {
                for (index, (strips, faces)) in strips.iter_mut().zip(faces).enumerate() {
                    caster.cast_block((turn * BLOCKS_PER_TURN + index) * LANES, strips, faces);
                }
            }
        });
        self.runs.clear();
        let mut start = 0;
        for run in self.faces.as_flattened().chunk_by(|a, b| a == b) {
            self.runs.push((run[0], start..start + run.len()));
            start += run.len();
        }
    }

    fn fit(&mut self, camera: &Camera) {
        if std::mem::replace(&mut self.lens, (camera.size.x, camera.focal)) == self.lens {
            return;
        }
        let blocks = (camera.size.x as usize).div_ceil(LANES);
        self.strips.resize(blocks, Strips::default());
        self.faces.resize(blocks, Default::default());
        self.runs.clear();
        self.runs.reserve(blocks * LANES);
        self.sky_offsets.clear();
        self.sky_offsets.extend((0..blocks * LANES).map(|column| {
            (libm::atanf(camera.lean(column)) / TAU * (SKY_WIDTH << 7) as f32) as i32 as u32
        }));
    }

    /// The stretches of columns that show `face` between `left` and `right` along it.
    pub fn showing(
        &self,
        face: FaceId,
        left: f32,
        right: f32,
    ) -> impl Iterator<Item = Range<usize>> {
        self.runs.iter().filter(move |(shown, _)| *shown == face).filter_map(move |(_, run)| {
            let along = |column: usize| self.strips[column / LANES].along[column % LANES];
            let within = self.first_in(run, |column| along(column) >= left)
                ..self.first_in(run, |column| along(column) >= right);
            (!within.is_empty()).then_some(within)
        })
    }

    /// The first column that is `past` some point of a face, by bisection.
    fn first_in(&self, run: &Range<usize>, past: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (run.start, run.end);
        while low < high {
            let middle = low.midpoint(high);
            if past(middle) { high = middle } else { low = middle + 1 }
        }
        low
    }

    pub fn depth(&self, column: usize) -> f32 {
        self.strips[column / LANES].depths[column % LANES]
    }

    /// Whether any of these columns sees further than `depth`.
    pub fn sees_past(&self, columns: Range<usize>, depth: f32) -> bool {
        let blocks = &self.strips[columns.start / LANES..columns.end.div_ceil(LANES)];
        blocks.iter().any(|strips| strips.depths.iter().any(|wall| *wall > depth))
    }
}

impl Caster<'_> {
    fn cast_block(&self, first_column: usize, strips: &mut Strips, faces: &mut [FaceId; LANES]) {
        let view = &self.camera.view;
        // The sky runs left to right, and angles the other way.
        let sky_ahead = u32::from((-view.yaw).0) * (SKY_WIDTH << 7 >> 16) as u32;
        for (lane, face) in faces.iter_mut().enumerate() {
            let column = first_column + lane;
            let ray = self.camera.ray(column);
            let hit = self.terrain.cast(view.position, ray, view.alpha);
            *face = FaceId::new(hit.surface, hit.cell, hit.normal);
            (strips.depths[lane], strips.along[lane]) = (hit.distance.max(NEAREST), hit.u);
            strips.strips[lane] = self.strip(ray, &hit);
            strips.sky_u[lane] =
                sky_ahead.wrapping_add(self.sky_offsets[column]) % (SKY_WIDTH << 7) as u32;
        }
        (strips.some_wall, strips.all_wall) = ((i32::MAX, 0), (0, i32::MAX));
        for &Strip { top, bottom, .. } in &strips.strips {
            strips.some_wall = (strips.some_wall.0.min(top), strips.some_wall.1.max(bottom));
            strips.all_wall = (strips.all_wall.0.max(top), strips.all_wall.1.min(bottom));
        }
    }

    fn strip(&self, ray: Vec2, hit: &RayHit) -> Strip {
        let Camera { view, focal, horizon, .. } = *self.camera;
        let (depth, normal) = (hit.distance.max(NEAREST), hit.normal.as_vec2());
        let (height, walls_per_pixel) = (focal / depth, depth / focal);
        let top_edge = horizon - (1.0 - view.eye_height) * height;
        let (top, bottom) = (first_pixel_from(top_edge), first_pixel_from(top_edge + height));

        // A wall seen at a slant is squeezed sideways only. Going by all of that would blur it.
        let squeeze = (0.4 / ray.dot(normal).abs()).clamp(1.0, 6.0);
        let level =
            mip_level(walls_per_pixel * squeeze * (1 << TEXTURE_BITS) as f32).min(TEXTURE_BITS);
        let side = 1 << (TEXTURE_BITS - level);
        // A hair short, so that rounding never takes the last pixel off the end of the column.
        let v_step = walls_per_pixel * ((side << 16) - side) as f32;
        let at_top = ((top as f32 + 0.5 - top_edge) * v_step) as u32;

        // A door takes the light at the mouth of its recess, or lamps along the wall would miss it.
        let recess = if matches!(hit.surface, Surface::Door(_)) { 0.5 } else { 0.0 };
        let light = self.light.at(
            view.position + ray * hit.distance + normal * (recess + LightMap::WALL_STAND_OFF),
            0.5,
        );
        let facing = if hit.normal.x == 0 { SIDE_SHADE } else { 1.0 };
        Strip {
            top,
            bottom,
            first_texel: self.textures.first_texel(hit.texture)
                + level_start(level)
                + (hit.u * side as f32) as u32 * side,
            v: at_top.wrapping_sub((v_step as u32).wrapping_mul(top as u32)),
            v_step: v_step as u32,
            shade: shade_in_fog(self.atmosphere, light.map(|channel| channel * facing), depth),
        }
    }
}
