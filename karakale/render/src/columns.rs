//! One ray for each column of the screen, and the wall strip that it finds.

use std::f32::consts::TAU;
use std::ops::Range;

use karakale_content::Atmosphere;
use karakale_sim::{RayHit, Surface, Terrain};
use tilecast_core::IVec2;

use crate::camera::{Camera, NEAREST, shade_in_fog};
use crate::gallery::{Gallery, SKY_WIDTH, TEXTURE_BITS, level_start, mip_level};
use crate::kernels::walls::{Strips, WALL_BITS};
use crate::kernels::{LANES, first_pixel_from};
use crate::light::LightMap;
use crate::workers::{Shared, Workers};

pub(crate) const WALL_UNITS: f32 = (1 << WALL_BITS) as f32;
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
    atmosphere: &'a Atmosphere,
    sky_offsets: &'a [u32],
}

impl Columns {
    pub fn cast(
        &mut self,
        camera: &Camera,
        terrain: Terrain,
        light: &LightMap,
        atmosphere: &Atmosphere,
        workers: &dyn Workers,
    ) {
        self.fit(camera);
        let caster = Caster { camera, terrain, light, atmosphere, sky_offsets: &self.sky_offsets };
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
        left: i32,
        right: i32,
    ) -> impl Iterator<Item = Range<usize>> {
        self.runs.iter().filter(move |(shown, _)| *shown == face).filter_map(move |(_, run)| {
            let along = |column: usize| self.strips[column / LANES].along.0[column % LANES] as i32;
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
        f32::from_bits(self.strips[column / LANES].depth.0[column % LANES])
    }

    /// Whether any of these columns sees further than `depth`.
    pub fn sees_past(&self, columns: Range<usize>, depth: f32) -> bool {
        let blocks = &self.strips[columns.start / LANES..columns.end.div_ceil(LANES)];
        blocks.iter().any(|strips| strips.depth.0.iter().any(|wall| *wall > depth.to_bits()))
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
            self.set_strip(strips, lane, ray, &hit);
            strips.sky_u.0[lane] =
                sky_ahead.wrapping_add(self.sky_offsets[column]) % (SKY_WIDTH << 7) as u32;
        }
        let extent = |rows: [u32; LANES]| {
            rows.into_iter()
                .fold((i32::MAX, 0), |(low, high), row| (low.min(row as i32), high.max(row as i32)))
        };
        let (tops, bottoms) = (extent(strips.top.0), extent(strips.bottom.0));
        (strips.some_wall, strips.all_wall) = ((tops.0, bottoms.1), (tops.1, bottoms.0));
    }

    fn set_strip(&self, strips: &mut Strips, lane: usize, ray: tilecast_core::Vec2, hit: &RayHit) {
        let Camera { view, focal, horizon, .. } = *self.camera;
        let (depth, normal) = (hit.distance.max(NEAREST), hit.normal.as_vec2());
        let (height, walls_per_pixel) = (focal / depth, depth / focal);
        strips.top.0[lane] = first_pixel_from(horizon - (1.0 - view.eye_height) * height) as u32;
        strips.bottom.0[lane] = first_pixel_from(horizon + view.eye_height * height) as u32;
        strips.depth.0[lane] = depth.to_bits();

        let v_step = (walls_per_pixel * WALL_UNITS) as u32;
        let at_horizon = (((1.0 - view.eye_height) * WALL_UNITS) as u32).wrapping_add(v_step / 2);
        strips.v.0[lane] = at_horizon.wrapping_sub(v_step.wrapping_mul(horizon as i32 as u32));
        strips.v_step.0[lane] = v_step;

        // A wall seen at a slant is squeezed sideways only. Going by all of that would blur it.
        let squeeze = (0.6 / ray.dot(normal).abs()).clamp(1.0, 8.0);
        let level =
            mip_level(walls_per_pixel * squeeze * (1 << TEXTURE_BITS) as f32).min(TEXTURE_BITS);
        let (bits, along) = (TEXTURE_BITS - level, (hit.u * WALL_UNITS) as u32);
        strips.along.0[lane] = along;
        strips.first_texel.0[lane] =
            Gallery::first_texel(hit.texture) + level_start(level) + (along >> (WALL_BITS - bits));
        strips.row_shift.0[lane] = WALL_BITS - 2 * bits;
        strips.row_mask.0[lane] = ((1 << bits) - 1) << bits;

        // A door takes the light at the mouth of its recess, or lamps along the wall would miss it.
        let recess = if matches!(hit.surface, Surface::Door(_)) { 0.5 } else { 0.0 };
        let light = self
            .light
            .at(view.position + ray * hit.distance + normal * (recess + LightMap::HALF_SAMPLE));
        let side = if hit.normal.x == 0 { SIDE_SHADE } else { 1.0 };
        let shade = shade_in_fog(self.atmosphere, light.map(|channel| channel * side), depth);
        strips.shade.red_blue.0[lane] = shade.red_blue;
        strips.shade.green.0[lane] = shade.green;
        strips.shade.fog.0[lane] = shade.fog;
    }
}
