//! Lights a relief: shading, cast shadows, occlusion, worn edges, rust runs and grime.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use rayon::prelude::*;
use tilecast_core::lerp;

use super::Texel;
use super::material::{patches, streaks};
use crate::Image;
use crate::color::{hex, smoothstep};
use crate::image::{GLOW, OPAQUE, pixel};

pub const SIZE: usize = 256;
/// The relief is sampled twice as finely as the picture, which smooths its edges.
const FINE: i32 = 2 * SIZE as i32;
const STEP: f32 = 1.0 / FINE as f32;
/// Glow is gathered into a grid this wide before it is spread.
const GLOW_GRID: i32 = 32;

const ABOVE_LEFT: Vec3 = vec3(-0.36, -0.66, 0.66);
/// Floors and ceilings are seen from every side, so they are lit nearly head on.
const OVERHEAD: Vec3 = vec3(-0.28, -0.4, 0.87);

#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    /// A wall one cell tall, with damp at its foot and soot at its top.
    Wall,
    /// A wall that repeats upwards.
    Storey,
    /// The base or cornice of such a wall, lit to match it.
    Trim,
    Floor,
    Ceiling,
}

impl Facing {
    pub fn repeats_upwards(self) -> bool {
        !matches!(self, Self::Wall | Self::Trim)
    }
}

struct Field {
    facing: Facing,
    texels: Vec<Texel>,
    /// A copy of the texels' heights, which shadows and occlusion read many times over.
    heights: Vec<f32>,
}

pub fn render(relief: impl Fn(Vec2) -> Texel + Sync, facing: Facing) -> Image {
    let points = (0..FINE * FINE).into_par_iter().map(|at| ivec2(at % FINE, at / FINE));
    let texels: Vec<Texel> = points.map(|at| relief(position(at))).collect();
    let mut field = Field { facing, heights: texels.iter().map(|t| t.height).collect(), texels };
    if !matches!(facing, Facing::Floor | Facing::Ceiling) {
        field.run_rust();
    }
    let lamps = field.lamps();
    Image::from_fn(SIZE, SIZE, |x, y| {
        let corner = ivec2(x as i32, y as i32) * 2;
        let points = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| corner + step);
        let spill = spill(&lamps, position(corner));
        let solid = || points.iter().filter(|&&at| !field.texels[field.index(at)].clear);
        let count = solid().count();
        if count < 2 {
            return [0; 4];
        }
        let color = solid().map(|&at| field.shade(at, spill)).sum::<Vec3>() / count as f32;
        let glowing = points.iter().filter(|&&at| field.texels[field.index(at)].glows).count();
        pixel(color, if glowing >= 2 { GLOW } else { OPAQUE })
    })
}

fn position(at: IVec2) -> Vec2 {
    (at.as_vec2() + 0.5) * STEP
}

/// The light that glowing parts shed on a point.
fn spill(lamps: &[(Vec2, Vec3)], at: Vec2) -> Vec3 {
    let falloff = |place: Vec2| 0.05 / (place.distance_squared(at) + 0.0016).powi(2);
    let shed: Vec3 = lamps.iter().map(|&(place, light)| light * falloff(place)).sum();
    let shed = shed * STEP * STEP;
    shed / (1.0 + shed.max_element() * 0.6)
}

impl Field {
    fn index(&self, at: IVec2) -> usize {
        let y = if self.facing.repeats_upwards() { at.y } else { at.y.clamp(0, FINE - 1) };
        (y.rem_euclid(FINE) * FINE + at.x.rem_euclid(FINE)) as usize
    }

    fn height(&self, at: IVec2) -> f32 {
        self.heights[self.index(at)]
    }

    fn run_rust(&mut self) {
        let rust = hex(0x7a4424);
        for x in 0..FINE {
            let mut running = 0.0f32;
            for y in 0..FINE {
                let texel = &mut self.texels[(y * FINE + x) as usize];
                let wet = 0.5 + streaks(position(ivec2(x, y)), 71);
                running = (running * (0.965 + 0.028 * wet.min(1.0))).max(texel.bleed);
                if texel.bleed == 0.0 && !texel.glows {
                    *texel = texel.tinted(rust, running * wet);
                }
            }
        }
    }

    /// The place and summed light of each patch of glowing texels.
    fn lamps(&self) -> Vec<(Vec2, Vec3)> {
        let mut grid = vec![(Vec2::ZERO, Vec3::ZERO, 0.0); (GLOW_GRID * GLOW_GRID) as usize];
        for (index, texel) in self.texels.iter().enumerate().filter(|(_, texel)| texel.glows) {
            let at = ivec2(index as i32 % FINE, index as i32 / FINE);
            let patch = at * GLOW_GRID / FINE;
            let sum = &mut grid[(patch.y * GLOW_GRID + patch.x) as usize];
            *sum = (sum.0 + position(at), sum.1 + texel.color, sum.2 + 1.0);
        }
        grid.iter().filter(|sum| sum.2 > 0.0).map(|sum| (sum.0 / sum.2, sum.1)).collect()
    }

    fn shade(&self, at: IVec2, spill: Vec3) -> Vec3 {
        let texel = self.texels[self.index(at)];
        if texel.glows {
            return texel.color;
        }
        let slope = |step| (self.height(at - step) - self.height(at + step)) / (2.0 * STEP);
        let normal = vec3(slope(IVec2::X), slope(IVec2::Y), 1.0).normalize();
        // Ceilings are dimmest and walls brightest, so that the eye goes where the enemies are.
        let (key, exposure) = match self.facing {
            Facing::Wall => (ABOVE_LEFT, grime(position(at)) * 1.14),
            Facing::Storey | Facing::Trim => (ABOVE_LEFT, Vec3::splat(1.1)),
            Facing::Floor => (OVERHEAD, Vec3::splat(0.78)),
            Facing::Ceiling => (OVERHEAD, vec3(0.36, 0.38, 0.44)),
        };
        let open = self.openness(at);
        let lit = self.unshadowed(at, key);
        let direct = normal.dot(key).max(0.0) / key.z * lit;
        let light = vec3(0.8, 0.76, 0.7) * direct * (0.3 + 0.7 * open)
            + vec3(0.38, 0.41, 0.47) * open * (0.6 + 0.4 * normal.z)
            + spill * (0.4 + 0.6 * open);

        let around =
            [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|way| self.height(at + way * 3));
        let ridge = smoothstep(0.0002, 0.0022, texel.height - around.iter().sum::<f32>() / 4.0);
        let dirt = smoothstep(0.95, 0.45, open + 0.35 * patches(position(at), 13, 83));
        let worn =
            texel.tinted(hex(0x3c342c), dirt * 0.45).color * (1.0 + ridge * (0.4 + texel.gloss));
        let glint = normal.dot((key + Vec3::Z).normalize()).max(0.0).powi(36) * texel.gloss * lit;
        let sheen = lerp(1.0, reflection(normal), (texel.gloss * 1.6).min(1.0));
        (worn * light * sheen + (texel.color * 2.4 + 0.14) * glint) * exposure
    }

    /// How much of the sky a point sees, from 0 to 1.
    fn openness(&self, at: IVec2) -> f32 {
        const WAYS: u8 = 10;
        let here = self.height(at);
        let hidden = (0..WAYS).map(|way| {
            let direction = Vec2::from_angle(f32::from(way) / f32::from(WAYS) * TAU + 0.3);
            let rises = [2.0, 4.0, 8.0, 14.0, 22.0, 34.0].map(|reach: f32| {
                (self.height(at + (direction * reach).as_ivec2()) - here) / (reach * STEP)
            });
            let steepest = rises.into_iter().fold(0.0, f32::max);
            steepest / (1.0 + steepest * steepest).sqrt()
        });
        (1.0 - hidden.sum::<f32>() / f32::from(WAYS)).powf(1.7)
    }

    /// 0 in the shadow of something between the point and the light, with a soft edge.
    fn unshadowed(&self, at: IVec2, light: Vec3) -> f32 {
        let across = vec2(light.x, light.y);
        let (direction, climb) = (across.normalize(), light.z / across.length());
        let here = self.height(at);
        let clearances = (1..24).map(|step| {
            let reach = step as f32 * (1.5 + step as f32 * 0.04);
            climb - (self.height(at + (direction * reach).as_ivec2()) - here) / (reach * STEP)
        });
        smoothstep(-0.35, 0.45, clearances.fold(f32::MAX, f32::min))
    }
}

/// What a polished surface mirrors: a bright patch above, a dark room, and a dim floor.
fn reflection(normal: Vec3) -> f32 {
    let towards = -0.8 * normal.y - 0.6 * normal.x;
    0.42 + 1.25 * smoothstep(-0.3, 0.4, towards) * smoothstep(0.85, 0.45, towards)
        + 0.9 * smoothstep(-0.5, -0.8, towards)
}

/// Damp at the foot of a wall and soot at its top, since the game's light is even up a wall.
fn grime(at: Vec2) -> Vec3 {
    let foot = smoothstep(0.72, 1.04, at.y + 0.1 * patches(at, 6, 81));
    let top = smoothstep(0.24, -0.08, at.y + 0.14 * streaks(at, 82));
    Vec3::ONE.lerp(vec3(0.46, 0.45, 0.36), foot) * Vec3::ONE.lerp(vec3(0.48, 0.47, 0.5), top)
}
