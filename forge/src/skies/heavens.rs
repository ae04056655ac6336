//! Air, stars, moon and clouds.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::{HEIGHT, Hour, TOP, WIDTH, offset};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{fractal, hash, solid_fractal};

/// 1 towards the light and 0 opposite it.
fn facing_light(hour: &Hour, at: Vec2) -> f32 {
    (0.5 + 0.5 * (at.x - hour.light.x).cos()).powi(2)
}

/// The sky with nothing in it, which is also the colour of haze.
pub fn air(hour: &Hour, at: Vec2) -> Vec3 {
    gradient(hour.away, at.y).lerp(gradient(hour.toward, at.y), facing_light(hour, at))
}

/// The colour of the sky at a place, and how much of that is cloud.
pub fn color(hour: &Hour, at: Vec2) -> (Vec3, f32) {
    let from_moon = offset(at, hour.moon) / hour.moon_radius;
    let halo = hex(0xa8c0e8) * hour.moon_radius * 4.5 / (1.0 + from_moon.length_squared() * 0.45);
    let clear = air(hour, at) + halo + star(hour, at);
    let disc = smoothstep(1.03, 0.96, from_moon.length());
    let behind = clear.lerp(moon(from_moon), disc);
    let (cloud, cover) = cloud(hour, at);
    // The moon is kept from being lost behind a cloud.
    let cover = cover * (0.35 + 0.65 * smoothstep(0.5, 3.0, from_moon.length()));
    (behind.lerp(cloud + halo * 0.6, cover), cover)
}

fn moon(at: Vec2) -> Vec3 {
    let ball = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    let seas = smoothstep(-0.1, 0.3, solid_fractal(ball * 2.2, 4, 5));
    let craters = solid_fractal(ball * 9.0, 2, 6) * 0.12;
    hex(0xf6f2e2).lerp(hex(0xaab4c4), seas * 0.8) * (0.8 + 0.2 * ball.z + craters)
}

fn star(hour: &Hour, at: Vec2) -> Vec3 {
    let pixel = (at / vec2(TAU, TOP) * vec2(WIDTH as f32, HEIGHT as f32)).floor().as_ivec2();
    let shown = smoothstep(hour.stars_from, hour.stars_from + 0.4, at.y);
    if hash(pixel.extend(0), 7) > 0.004 {
        return Vec3::ZERO;
    }
    let tint = hex(0xb8ccff).lerp(hex(0xffe8c8), hash(pixel.extend(1), 7));
    tint * shown * (0.03 + 0.7 * hash(pixel.extend(2), 7).powi(6))
}

/// The colour of the cloud at a place, and how much of the sky it hides.
fn cloud(hour: &Hour, at: Vec2) -> (Vec3, f32) {
    // The clouds lie in a sheet overhead, so they crowd together towards the horizon.
    let thickness = |at: Vec2| {
        let sheet = Vec2::from_angle(at.x) * (0.16 / (at.y + 0.1) + 0.06 - at.y * 0.04);
        let curl = fractal(sheet, IVec2::splat(16), 2, hour.seed + 1) * 0.012;
        fractal(sheet + curl, ivec2(11, 13), 5, hour.seed) + hour.cloud_cover
            - smoothstep(0.5, 1.3, at.y) * 1.1
    };
    let here = thickness(at);
    let to_light = offset(hour.light, at);
    let step = vec2(to_light.x.sin() * 0.5, to_light.y.clamp(-0.4, 0.4) * 2.0);
    let nearer = thickness(at + step * 0.016 * (0.6 + at.y));
    let lit = smoothstep(-0.04, 0.2, here - nearer) + smoothstep(0.2, 0.0, here) * 0.3;
    let reach = (0.35 + facing_light(hour, at)) / (1.0 + (to_light.y * 1.7).powi(2));
    let rosy = vec3(1.0, 0.8, 1.1).lerp(Vec3::ONE, facing_light(hour, at));
    let shade = hex(hour.cloud_shade) * (1.25 - here * 1.2);
    let color = shade + hex(hour.light_color) * rosy * lit * reach * 0.6;
    (color.lerp(air(hour, at), smoothstep(0.4, 0.0, at.y) * 0.7), smoothstep(0.0, 0.2, here) * 0.94)
}
