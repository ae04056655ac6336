//! The roof of a great cave, for levels under the mountain. It is a height field that hangs down,
//! in metres from the eye, lit by glows on a floor that the level's own walls hide.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rayon::prelude::*;

use super::clouds::billows;
use super::scene::{FINE, Lens, expose};
use crate::Image;
use crate::color::{hex, smoothstep};
use crate::image::{OPAQUE, pixel};
use crate::noise::{hash, pick, plain, solid};

const NEAREST: f32 = 8.0;
const FARTHEST: f32 = 330.0;
const STEPS: u16 = 1600;
const GLOWS: i32 = 11;

#[derive(Clone, Copy)]
pub struct Cavern {
    pub seed: u32,
    pub rock: u32,
    /// The glows on the floor take turns with these.
    pub glows: [u32; 2],
    pub haze: u32,
    /// What glitters in the roof.
    pub veins: u32,
}

pub const CRYSTAL: Cavern = Cavern {
    seed: 300,
    rock: 0x7c8090,
    glows: [0x58b8ff, 0xa070ff],
    haze: 0x284068,
    veins: 0x70e0ff,
};
pub const FURNACE: Cavern = Cavern {
    seed: 320,
    rock: 0x80706c,
    glows: [0xff8434, 0xff5020],
    haze: 0x602414,
    veins: 0xff7020,
};

impl Cavern {
    pub fn draw(&self, lens: &Lens) -> Image {
        let part =
            |x: usize| self.column((lens.heading)(x as f32 / (lens.width * FINE) as f32), lens);
        let columns: Vec<_> = (0..lens.width * FINE).into_par_iter().map(part).collect();
        Image::from_fn(lens.width, lens.height, |x, y| {
            let samples = columns[x * FINE..][..FINE].iter().map(|column| column[y]);
            pixel(samples.sum::<Vec3>() / FINE as f32, OPAQUE)
        })
    }

    /// From the top down.
    fn column(&self, heading: Vec2, lens: &Lens) -> Vec<Vec3> {
        let rise_at = |row: usize| lens.rises[1] * (1.0 - (row as f32 + 0.5) / lens.height as f32);
        let mut colors = Vec::with_capacity(lens.height);
        let (mut last_depth, mut last_rise) = (NEAREST, f32::MAX);
        for step in 0..STEPS {
            let depth = NEAREST * (FARTHEST / NEAREST).powf(f32::from(step) / f32::from(STEPS));
            let rise = self.roof(heading * depth) / depth;
            while colors.len() < lens.height && rise_at(colors.len()) > rise {
                let wanted = rise_at(colors.len());
                let met = depth - (depth - last_depth) * (wanted - rise) / (last_rise - rise);
                colors.push(self.color(vec3(heading.x, wanted, heading.y) * met));
            }
            (last_depth, last_rise) = (depth, rise);
        }
        colors.resize(lens.height, hex(self.haze));
        colors
    }

    fn roof(&self, at: Vec2) -> f32 {
        let dome = 58.0 - 75.0 * (at.length() / FARTHEST).powi(2);
        let swell = plain(at / 60.0, self.seed) * 17.0 + plain(at / 17.0, self.seed + 1) * 5.0;
        let clear_overhead = smoothstep(35.0, 90.0, at.length());
        let spikes = self.stalactites(at, 38.0, 80.0) * clear_overhead
            + self.stalactites(at, 13.0, 19.0)
            + self.stalactites(at, 4.5, 6.0);
        dome + swell - spikes
    }

    /// How far the one in each square `plot` hangs down. Most are much shorter than `longest`.
    fn stalactites(&self, at: Vec2, plot: f32, longest: f32) -> f32 {
        let square = (at / plot).floor();
        let luck = |draw: i32| hash(square.as_ivec2().extend(draw), self.seed + plot as u32);
        let middle = (square + 0.35 + vec2(luck(0), luck(1)) * 0.3) * plot;
        let fluting = 1.0 + 0.22 * plain(at / plot * 11.0, self.seed + 2);
        let nearness = (1.0 - at.distance(middle) * fluting / (plot * 0.3)).max(0.0);
        nearness.powf(1.9) * longest * luck(2).powf(1.4) * 1.3
    }

    fn color(&self, at: Vec3) -> Vec3 {
        let blur = at.length() * 0.003;
        let fall = |way: Vec2| self.roof(at.xz() + way * blur) - self.roof(at.xz() - way * blur);
        let slope = vec3(fall(Vec2::X), -2.0 * blur, fall(Vec2::Y)).normalize();
        let knobs = |at: Vec3| billows(at * vec3(0.03, 0.016, 0.03)) + solid(at * 0.7, 301) * 0.05;
        let tilt = Vec3::from(Vec3::AXES.map(|axis| knobs(at) - knobs(at + axis * 0.3)));
        let normal = (slope + tilt * 9.0).normalize();

        let (mut light, mut lit_air) = (hex(self.haze) * 0.25, Vec3::ZERO);
        for (place, glow) in (0..GLOWS).map(|index| self.glow(index)) {
            let (way, distance) = (place - at).normalize_and_length();
            light += glow * normal.dot(way).max(0.0) * 1500.0 / (distance * distance + 200.0)
                * smoothstep(130.0, 40.0, distance);
            let nearest = at * (place.dot(at) / at.length_squared()).clamp(0.0, 1.0);
            lit_air += glow * 40.0 / (nearest.distance_squared(place) + 160.0)
                * smoothstep(70.0, 10.0, nearest.distance(place));
        }
        let speck = smoothstep(0.55, 0.75, solid(at * 1.3, self.seed + 3));
        let vein = speck * smoothstep(0.1, 0.5, solid(at * 0.03, self.seed + 4));
        let rock = hex(self.rock) * (0.45 + 0.7 * smoothstep(-0.3, 0.25, knobs(at)));
        let haze = smoothstep(60.0, FARTHEST, at.length());
        let seen = (rock * light + hex(self.veins) * vein).lerp(hex(self.haze), haze) + lit_air;
        // The game fades the top row into one colour.
        expose(seen.lerp(hex(self.haze) * 0.15, smoothstep(0.6, 0.95, at.y / at.xz().length())))
    }

    /// Where one is, and its colour.
    fn glow(&self, index: i32) -> (Vec3, Vec3) {
        let turn = (index as f32 + pick(index, self.seed)) / GLOWS as f32 * TAU;
        let place = Vec2::from_angle(turn) * (70.0 + 130.0 * pick(index, self.seed + 1));
        (vec3(place.x, 0.0, place.y), hex(self.glows[index as usize % 2]))
    }
}
