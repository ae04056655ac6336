//! Brushes for what has no surface: flashes, flames, billows and sparks. Sizes are in pixels.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A};

use crate::color::smoothstep;
use crate::model::{Area, Cel, Dot, rgb};
use crate::noise::{pick, solid, solid_fractal};

/// Colours by heat, from 0 to 1.
pub type Ramp = [(f32, u32); 6];

pub const FLAME: Ramp = ramp([0x701808, 0xd8400c, 0xff8418, 0xffbc48, 0xffeca0, 0xfffff4]);
pub const LIGHTNING: Ramp = ramp([0x182880, 0x2058e0, 0x3098ff, 0x68ccff, 0xc0f0ff, 0xffffff]);
pub const WITCHFIRE: Ramp = ramp([0x084028, 0x109048, 0x28d868, 0x78f898, 0xc8ffd0, 0xf8fff8]);
pub const GOLDFIRE: Ramp = ramp([0x604008, 0xb08410, 0xf0c428, 0xffe470, 0xfff8c0, 0xfffffc]);
pub const HEXFIRE: Ramp = ramp([0x300858, 0x6818b8, 0xa040f0, 0xd088ff, 0xf0d0ff, 0xfff8ff]);

const fn ramp([a, b, c, d, e, f]: [u32; 6]) -> Ramp {
    [(0.0, a), (0.16, b), (0.34, c), (0.54, d), (0.76, e), (1.0, f)]
}

pub fn heat_colour(ramp: Ramp, heat: f32) -> Vec3A {
    let next = ramp.partition_point(|stop| stop.0 < heat).clamp(1, ramp.len() - 1);
    let ((from, cool), (to, hot)) = (ramp[next - 1], ramp[next]);
    rgb(cool).lerp(rgb(hot), ((heat - from) / (to - from)).clamp(0.0, 1.0))
}

/// Fire of some heat. Only its coolest fringe lets the background through.
pub fn burning(ramp: Ramp, heat: f32) -> Dot {
    let colour = heat_colour(ramp, heat.max(0.0) + 0.1);
    Dot { colour, alpha: smoothstep(0.0, 0.14, heat), glows: true }
}

/// Paints the box that reaches `size` each way from `centre`. The brush is given places from -1 to 1.
pub fn paint(centre: Vec2, size: Vec2, brush: impl Fn(Vec2) -> Dot) -> Cel {
    let (low, high) = ((centre - size).floor().as_ivec2(), (centre + size).ceil().as_ivec2());
    let area = Area { left: low.x, right: high.x, bottom: low.y, top: high.y };
    Cel::paint(area, |x, y| brush((Vec2::new(x as f32, y as f32) + 0.5 - centre) / size))
}

/// A muzzle flash from behind: a few long spikes through a ragged ball with a white heart.
pub fn star(centre: Vec2, size: Vec2, ramp: Ramp, seed: u32) -> Cel {
    const SPIKES: i32 = 6;
    paint(centre, size, |at| {
        let (outwards, radius) = at.normalize_and_length();
        let turn = libm::atan2f(at.y, at.x) / TAU * SPIKES as f32 + pick(0, seed);
        let spike = 1.0 - (turn.rem_euclid(1.0) * 2.0 - 1.0).abs();
        let length = 0.45 + 0.55 * pick((turn.floor() as i32).rem_euclid(SPIKES), seed);
        let rays = solid_fractal((outwards * 9.0).extend(radius * 3.0), 3, seed);
        let curls = solid_fractal((at * 7.0).extend(0.5), 3, seed + 1);
        let reach = 0.56 + 0.44 * spike.powi(3) * length + 0.16 * rays + 0.14 * curls;
        let heat = (1.0 - radius / reach.min(1.0)).max(0.0);
        burning(ramp, heat * (0.9 + heat * 1.1 + rays * 0.6 + curls * 0.7))
    })
}

/// Thin powder smoke, at an `age` from 0 to 1.
pub fn smoke(centre: Vec2, radius: f32, age: f32, seed: u32) -> Cel {
    paint(centre, Vec2::splat(radius), |at| {
        let cloud = billow(at, age, seed);
        let colour = rgb(0x6c6864).lerp(rgb(0xb4aca0), cloud.light);
        Dot { colour, alpha: cloud.depth * 0.5 * (1.0 - age * 0.5), glows: false }
    })
}

/// Tongues of flame that rise from `base`. They repeat as `phase` goes from 0 to 1.
pub fn flames(base: Vec2, size: Vec2, ramp: Ramp, phase: f32) -> Cel {
    paint(base + Vec2::Y * size.y / 2.0, size / 2.0, |at| {
        let height = at.y * 0.5 + 0.5;
        let rising = |phase: f32| {
            solid_fractal(Vec2::new(at.x * 3.2, height * 3.4 - phase * 3.0).extend(0.5), 3, 4)
        };
        let swirl = rising(phase) * (1.0 - phase) + rising(phase - 1.0) * phase;
        let across = (at.x + swirl * height * 0.5).abs() / (0.95 - height * 0.5);
        let heat = (1.0 - across * across) * 0.95 - height * 0.95 + swirl * (0.25 + height);
        burning(ramp, heat * smoothstep(1.0, 0.85, height) * smoothstep(-0.1, 0.1, height))
    })
}

/// One pixel of a heap of round billows.
pub struct Billow {
    /// From 0 outside to 1 in the thick of it.
    pub depth: f32,
    /// From 0 in the folds to 1 where it faces the light.
    pub light: f32,
}

/// A cloud within the unit circle that swells and comes apart as `age` goes from 0 to 1.
pub fn billow(at: Vec2, age: f32, seed: u32) -> Billow {
    let swell = 1.0 - (1.0 - age) * (1.0 - age) * 0.58;
    let churn = |seed| solid_fractal((at * 5.0 / swell).extend(age * 1.5), 3, seed);
    let at = at / swell + Vec2::new(churn(seed), churn(seed + 7)) * 0.13;
    let (mut top, mut light, mut depth) = (f32::MIN, 0.0, 0.0_f32);
    for puff in 0..22 {
        let out = (puff as f32 / 22.0).sqrt() * 0.62;
        let centre = Vec2::from_angle(puff as f32 * 2.4 + pick(puff, seed)) * out;
        let radius = 0.2 + 0.13 * pick(puff, seed + 1);
        let offset = (at - centre - Vec2::Y * age * 0.06) / radius;
        let bulge = (1.0 - offset.length_squared()).max(0.0).sqrt();
        depth += bulge * bulge * 0.55;
        if bulge > 0.0 && bulge * radius - out * 0.35 > top {
            top = bulge * radius - out * 0.35;
            light = (bulge * 0.75 + offset.dot(Vec2::new(-0.25, 0.35))).max(0.0);
        }
    }
    let holes = (churn(seed + 3) * 0.9 + 0.6) * age * age;
    Billow { depth: (depth.min(1.0) - holes).max(0.0), light }
}

/// A ball of fire that cools to smoke as `age` goes from 0 to 1.
pub fn explosion(centre: Vec2, radius: f32, age: f32) -> Cel {
    paint(centre, Vec2::splat(radius), |at| {
        let cloud = billow(at, age, 3);
        let flicker = solid_fractal((at * 8.0).extend(age * 3.0), 3, 6);
        let fuel = cloud.light * 0.3 + cloud.depth * 0.3 + flicker * 0.3;
        let heat = fuel + 0.8 - at.length() * (1.55 - age * 1.0) - age * 1.15;
        let smoke = rgb(0x1c1816).lerp(rgb(0x6c625a), cloud.light + flicker * 0.3);
        let colour = smoke.lerp(heat_colour(FLAME, heat), smoothstep(-0.14, 0.1, heat));
        let alpha = smoothstep(0.0, 0.15 + age * 0.6, cloud.depth);
        let spark = streaks(at, 18, 1.3 / radius, (age * 1.3 + 0.3).min(1.0), 8) * (1.0 - age);
        Dot { colour, alpha, glows: heat > 0.0 }.over(burning(FLAME, spark * 1.3))
    })
}

/// How near a pixel is to the heart of the nearest of `count` flying streaks, from 0 to 1.
pub fn streaks(at: Vec2, count: i32, width: f32, age: f32, seed: u32) -> f32 {
    let nearness = |streak: i32| {
        let heading = Vec2::from_angle((streak as f32 + pick(streak, seed)) / count as f32 * TAU);
        let speed = 0.35 + 0.5 * pick(streak, seed + 1);
        let place = |age: f32| heading * speed * age.max(0.0).sqrt() - Vec2::Y * age * age * 0.14;
        let (tail, head) = (place(age * 0.9 - 0.14), place(age));
        let along = ((at - tail).dot(head - tail) / head.distance_squared(tail)).clamp(0.0, 1.0);
        1.0 - at.distance(tail.lerp(head, along)) / (width * (0.4 + 0.6 * along))
    };
    (0..count).map(nearness).fold(0.0, f32::max)
}

/// Sparks that fly from `centre`, at an `age` from 0 to 1.
pub fn spray(centre: Vec2, radius: f32, age: f32, seed: u32) -> Cel {
    paint(centre, Vec2::splat(radius), |at| {
        burning(FLAME, streaks(at, 16, 1.7 / radius, age, seed) * (1.4 - age))
    })
}

/// Blood that bursts from `centre`, at an `age` from 0 to 1.
pub fn gore(centre: Vec2, radius: f32, age: f32) -> Cel {
    paint(centre, Vec2::splat(radius), |at| {
        let clots = solid_fractal((at * 9.0 + Vec2::Y * age * 3.0).extend(0.5), 2, 9);
        let splash = 1.25 - at.length() * 2.6 - age * 0.9 + clots * 1.5;
        let thick =
            streaks(at, 22, 1.9 / radius, age, 7).max(splash * smoothstep(0.9, 0.5, at.length()));
        let colour = rgb(0x500606).lerp(rgb(0xc01c14), (thick * 0.8 + clots).clamp(0.0, 1.0));
        Dot { colour, alpha: smoothstep(0.1, 0.4, thick), glows: false }
    })
}

/// Forked lightning that runs out from the middle, from 0 to 1.
pub fn forks(at: Vec2, seed: u32) -> f32 {
    let jitter = solid_fractal((at * 5.0).extend(0.5), 2, seed) * 0.3;
    let ray = solid((at.normalize_or_zero() * 1.7).extend(at.length() * 0.9), seed + 1) + jitter;
    (1.0 - ray.abs() * (3.0 + at.length() * 13.0)).max(0.0) * smoothstep(1.0, 0.6, at.length())
}
