//! A layer of cloud, marched through as a volume. Its base is at a height of 1.

use std::sync::LazyLock;

use glam::{IVec3, Vec2, Vec3, ivec3, vec3};
use tilecast_core::lerp;

use super::heavens::{air, facing_light, offset};
use super::hours::Hour;
use crate::color::{hex, smoothstep};
use crate::noise::hash;

const SIDE: i32 = 64;
const DEPTH: f32 = 0.6;
/// Lifts every line of sight a little, as the curve of the earth would.
const CURVE: f32 = 0.09;

/// A cube of billows that repeats. Looking them up is many times faster than working them out.
static BILLOWS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let billow = |index: i32| {
        let at = ivec3(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE).as_vec3();
        let octave = |count: i32| 0.52 - nearest_bubble(at / SIDE as f32 * count as f32, count);
        octave(4) + octave(8) * 0.45 + octave(16) * 0.22
    };
    (0..SIDE.pow(3)).map(billow).collect()
});

/// The distance to the nearest of points scattered one to a cell, which repeat after `count`.
fn nearest_bubble(at: Vec3, count: i32) -> f32 {
    let distances = (0..27).map(|index| {
        let cell = at.as_ivec3() + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        let scatter = [1, 2, 3].map(|seed| hash(cell & (count - 1), seed));
        at.distance_squared(cell.as_vec3() + Vec3::from(scatter))
    });
    distances.fold(f32::MAX, f32::min).sqrt()
}

/// About -0.5 to 0.5, with four billows to a unit.
pub fn billows(at: Vec3) -> f32 {
    // Far from zero, cutting off the fraction rounds down.
    let at = (at + 64.0) * SIDE as f32;
    let (cell, table) = (at.as_ivec3(), &*BILLOWS);
    let within = at - cell.as_vec3();
    let corner = |x, y, z| {
        let IVec3 { x, y, z } = (cell + ivec3(x, y, z)) & (SIDE - 1);
        table[((z * SIDE + y) * SIDE + x) as usize]
    };
    let edge = |y, z| lerp(corner(0, y, z), corner(1, y, z), within.x);
    let face = |z| lerp(edge(0, z), edge(1, z), within.y);
    lerp(face(0), face(1), within.z)
}

/// The banks of cloud, positive inside them.
fn bank(hour: &Hour, at: Vec3) -> f32 {
    let level = (at.y - 1.0) / DEPTH;
    let taper = smoothstep(0.25, -0.1, level) * 0.5 + smoothstep(0.25, 1.1, level) * 0.6;
    billows((at + hour.wind) * vec3(0.13, 0.2, 0.16)) + hour.cloud_cover - taper
}

fn curls(at: Vec3) -> f32 {
    billows(at * 0.57) * 0.34 + billows(at * 1.7) * 0.19 + billows(at * 4.7) * 0.09
}

/// The light of the clouds at a place in the sky, and how much of what is behind shows through.
pub fn color(hour: &Hour, at: Vec2) -> (Vec3, f32) {
    let direction = |at: Vec2| vec3(at.x.sin(), at.y.max(0.0) + CURVE, at.x.cos());
    let ray = direction(at) / direction(at).y;
    let to_light = (direction(hour.light) - Vec3::Y * 0.42).normalize();
    let from_moon = offset(at, hour.moon).length() / hour.moon_radius;
    // The sky clears round the moon, overhead, and behind the castle.
    let clearing = smoothstep(2.6, 0.7, from_moon) * 0.33
        + smoothstep(1.5, 1.0, from_moon) * 0.4
        + smoothstep(0.5, 0.95, at.y) * 0.7
        + smoothstep(0.3, 0.05, at.x.abs()) * 0.06;
    let nearness = 1.0 / (1.0 + offset(at, hour.light).length_squared() * 11.0);
    let facing = facing_light(hour, at);
    let rosy = vec3(1.0, 0.85, 1.25).lerp(Vec3::ONE, facing);
    let sun = hex(hour.light_color) * rosy * (0.26 + 0.1 * facing + 1.7 * nearness);
    let shade = hex(hour.cloud_shade);

    let (mut light, mut clear, mut height) = (Vec3::ZERO, 1.0, 1.0);
    while height < 1.0 + DEPTH && clear > 0.02 {
        let point = ray * height;
        let body = bank(hour, point) - clearing;
        let density = if body < -0.25 { body } else { body + curls(point) };
        // Strides are short near a cloud's edge, which keeps it sharp.
        let stride = (-density * 0.22).max(0.008);
        height += stride / ray.length();
        if density <= 0.0 {
            continue;
        }
        let near = point + to_light * 0.05;
        let shadow = (bank(hour, near) - clearing + curls(near)).max(0.0) * 24.0
            + (bank(hour, point + to_light * 0.3) - clearing + 0.12).max(0.0) * 9.0;
        let color = shade * (1.2 - body * 3.0).max(0.4) + sun * (-shadow).exp();
        let hidden = clear * (1.0 - (-density * stride * 620.0).exp());
        light += color * hidden;
        clear -= hidden;
    }
    let haze = smoothstep(0.3, 0.0, at.y) * 0.9;
    (light.lerp(air(hour, at) * (1.0 - clear), haze), clear)
}
