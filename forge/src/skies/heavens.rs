//! Air, stars and moon. A place in the sky is `x` radians east of north and `y` up, as the tangent
//! of its elevation.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::clouds;
use super::hours::Hour;
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{hash, solid_fractal};

/// `at` as seen from `origin`, the short way round.
pub fn offset(at: Vec2, origin: Vec2) -> Vec2 {
    vec2((at.x - origin.x + PI).rem_euclid(TAU) - PI, at.y - origin.y)
}

/// 1 towards the light and 0 opposite it.
pub fn facing_light(hour: &Hour, at: Vec2) -> f32 {
    (0.5 + 0.5 * (at.x - hour.light.x).cos()).powi(4)
}

/// The sky with nothing in it, which is also the colour of haze.
pub fn air(hour: &Hour, at: Vec2) -> Vec3 {
    gradient(hour.away, at.y).lerp(gradient(hour.toward, at.y), facing_light(hour, at))
}

/// `pixel` is the angle that one covers. `dither` scales clear sky, where a palette would band.
pub fn color(hour: &Hour, at: Vec2, pixel: f32, dither: f32) -> Vec3 {
    let from_moon = offset(at, hour.moon) / hour.moon_radius;
    let halo =
        hex(0xa0c4e8) * hour.moon_radius * 7.0 / (1.0 + from_moon.length_squared()).powf(1.4);
    let mut behind = (air(hour, at) + halo) * dither + star(hour, at, pixel);
    let disc = smoothstep(pixel, -pixel, (from_moon.length() - 1.0) * hour.moon_radius);
    if disc > 0.0 {
        behind = behind.lerp(moon(from_moon), disc);
    }
    let (cloud, clear) = clouds::color(hour, at);
    behind * clear + cloud
}

fn moon(at: Vec2) -> Vec3 {
    let ball = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    let seas = smoothstep(-0.08, 0.22, solid_fractal(ball * 2.2, 6, 5));
    let craters = clouds::billows(ball * 0.9) - clouds::billows(ball * 0.9 + 0.012);
    hex(0xf8f6e8).lerp(hex(0x98a8c0), seas * 0.8) * (0.72 + 0.2 * ball.z + craters * 0.8)
}

fn star(hour: &Hour, at: Vec2, pixel: f32) -> Vec3 {
    /// The sky is cut into squares this wide, some of which hold a star.
    const PLOT: f32 = 0.012;
    let plot = (at / PLOT).floor();
    let luck = |draw: i32| hash(plot.as_ivec2().extend(draw), 7);
    if luck(0) > 0.1 {
        return Vec3::ZERO;
    }
    let place = (plot + 0.25 + vec2(luck(1), luck(2)) * 0.5) * PLOT;
    let shown = smoothstep(hour.stars_from, hour.stars_from + 0.3, at.y)
        * smoothstep(0.85, 0.75, at.y)
        * smoothstep(1.4 * pixel, 0.0, at.distance(place));
    hex(0xb8ccff).lerp(hex(0xffe8c8), luck(3)) * shown * (0.06 + luck(4).powi(5))
}
