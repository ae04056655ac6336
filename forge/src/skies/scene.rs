//! Draws the castle in its mountains, one column at a time.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rayon::prelude::*;

use super::building::Building;
use super::hours::Hour;
use super::{castle, heavens, land};
use crate::Image;
use crate::image::{OPAQUE, pixel};

/// Solid things are sampled this many times finer than the picture, each way.
pub const FINE: usize = 2;
/// In metres. What is nearer to the eye is left out, since the level itself stands there.
const NEAR: f32 = 32.0;
const DITHER: [[f32; 2]; 2] = [[0.955, 1.015], [1.045, 0.985]];

/// A camera that keeps uprights upright.
pub struct Lens {
    pub width: usize,
    pub height: usize,
    /// The way that a column looks, by its share of the width.
    pub heading: fn(f32) -> Vec2,
    /// How far the bottom and top edges rise along one `heading`.
    pub rises: [f32; 2],
}

pub struct Scene {
    pub hour: Hour,
    pub eye: Vec3,
    pub buildings: Vec<Building>,
    pub fires: Vec<(Vec3, f32)>,
    pines: Vec<Building>,
}

/// The place in the sky that `ray` points at.
fn place(ray: Vec3) -> Vec2 {
    vec2(ray.x.atan2(ray.z), ray.y / ray.xz().length())
}

/// Bright light rolls off towards white instead of clipping.
pub fn expose(light: Vec3) -> Vec3 {
    let burnt = light + (light.max_element() - 1.0).max(0.0) * 0.06;
    burnt.map(|part| if part < 0.7 { part } else { 1.0 - 0.3 * ((0.7 - part) / 0.3).exp() })
}

impl Scene {
    pub fn new(hour: Hour, eye: Vec3) -> Self {
        // A turret goes with the tower that it hangs on, which is wider.
        let is_far = |it: &Building| it.middle.distance(eye.xz()) > NEAR + it.reach().max(7.0);
        Self {
            hour,
            eye,
            buildings: castle::buildings().into_iter().filter(is_far).collect(),
            fires: castle::fires()
                .into_iter()
                .filter(|it| it.0.distance(eye) > NEAR * 2.0)
                .collect(),
            pines: castle::pines().into_iter().filter(is_far).collect(),
        }
    }

    /// `grade` has the last word on each colour, given its place in the picture from 0 to 1.
    pub fn draw(&self, lens: &Lens, grade: fn(Vec3, Vec2) -> Vec3) -> Image {
        let columns: Vec<_> =
            (0..lens.width).into_par_iter().map(|x| self.column(lens, x)).collect();
        Image::from_fn(lens.width, lens.height, |x, y| {
            let at = vec2(x as f32 / lens.width as f32, y as f32 / lens.height as f32);
            pixel(grade(columns[x][lens.height - 1 - y], at), OPAQUE)
        })
    }

    /// From the bottom up.
    fn column(&self, lens: &Lens, x: usize) -> Vec<Vec3> {
        let pixel = (lens.rises[1] - lens.rises[0]) / lens.height as f32;
        let rise = |row: usize| lens.rises[0] + (row as f32 + 0.5) * pixel / FINE as f32;
        let rises: Vec<f32> = (0..lens.height * FINE).map(rise).collect();
        let heading =
            |part: usize| (lens.heading)((x * FINE + part) as f32 / (lens.width * FINE) as f32);
        let solids: [_; FINE] =
            std::array::from_fn(|part| self.solids(heading(part), &rises, pixel));
        let color = |y: usize| {
            let ray = vec3(heading(0).x, rises[y * FINE], heading(0).y).normalize();
            let mut sky = None;
            let samples = solids.iter().flat_map(|solids| &solids[y * FINE..][..FINE]);
            let samples = samples.map(|sample| {
                sample.unwrap_or_else(|| {
                    *sky.get_or_insert_with(|| {
                        expose(
                            heavens::color(&self.hour, place(ray), pixel, DITHER[x % 2][y % 2])
                                + self.flames(ray, 1e4),
                        )
                    })
                })
            });
            samples.sum::<Vec3>() / (FINE * FINE) as f32
        };
        (0..lens.height).map(color).collect()
    }

    /// The colour of what is met at each of `rises`, unless that is the sky.
    fn solids(&self, heading: Vec2, rises: &[f32], pixel: f32) -> Vec<Option<Vec3>> {
        let ground = land::depths(self.eye, heading, rises);
        let in_line = |it: &&Building| {
            let offset = it.middle - self.eye.xz();
            heading.dot(offset) > 0.0 && heading.normalize().perp_dot(offset).abs() < it.reach()
        };
        let in_line: Vec<_> = self.buildings.iter().chain(&self.pines).filter(in_line).collect();
        let air = heavens::air(&self.hour, vec2(heading.x.atan2(heading.y), 0.5));
        let solid = |(row, &rise): (usize, &f32)| {
            let (ray, length) = vec3(heading.x, rise, heading.y).normalize_and_length();
            let mut depth = ground.get(row).map_or(f32::INFINITY, |depth| depth * length);
            let mut met = None;
            for building in &in_line {
                if let Some(nearer) = building.trace(self.eye, ray, depth) {
                    (depth, met) = (nearer, Some(building));
                }
            }
            depth.is_finite().then(|| {
                let at = self.eye + ray * depth;
                let surface =
                    met.map_or_else(|| land::surface(at, depth * pixel), |it| it.surface(at));
                expose(
                    self.veil(self.shade(at, ray, surface), ray, depth, air)
                        + self.flames(ray, depth),
                )
            })
        };
        rises.iter().enumerate().map(solid).collect()
    }
}
