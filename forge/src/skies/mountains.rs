//! A ring of snowy ranges: a height field, seen from its middle one column at a time.

use glam::{IVec2, Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::{FINE, Hour, WIDTH, heavens, place};
use crate::color::{hex, smoothstep};
use crate::noise::{fractal, tiled};

const NEAREST: f32 = 2.2;
const FARTHEST: f32 = 11.0;
const STEPS: u16 = 400;

/// Sharp crests with gullies down their sides.
fn altitude(at: Vec2) -> f32 {
    let (mut sum, mut strength, mut crest) = (0.0, 1.0, 1.0f32);
    let mut point = at / 64.0;
    for octave in 0..6 {
        let ridge = (1.0 - tiled(point, IVec2::splat(16), 200 + octave).abs()).powi(2);
        sum += ridge * strength * crest;
        crest = (ridge * 1.3).min(1.0);
        strength *= 0.46;
        point = point.rotate(vec2(1.7, 1.15));
    }
    // The land falls away behind the castle, so that its towers stand against the sky.
    let aside = at.to_angle() - 0.2;
    let pass = 0.52 + 0.48 * smoothstep(0.3, 1.0, aside.abs());
    let distance = at.length();
    sum * pass * smoothstep(NEAREST - 0.8, 8.0, distance).powf(0.75) * 1.85
}

/// For each column of samples, the land's colours from the horizon up to the skyline.
pub fn columns(hour: &Hour) -> Vec<Vec<Vec3>> {
    (0..WIDTH * FINE).into_par_iter().map(|column| paint_column(hour, column)).collect()
}

fn paint_column(hour: &Hour, column: usize) -> Vec<Vec3> {
    let heading = Vec2::from_angle(place(column, 0).x);
    let mut colors = Vec::new();
    for step in 0..STEPS {
        let distance = NEAREST * (FARTHEST / NEAREST).powf(f32::from(step) / f32::from(STEPS));
        let height = altitude(heading * distance);
        while place(column, colors.len()).y < height / distance {
            let at = place(column, colors.len());
            let haze = 0.7 * smoothstep(NEAREST - 2.0, FARTHEST + 3.0, distance);
            let mist = smoothstep(0.2, 0.0, at.y) * smoothstep(NEAREST, 5.0, distance) * 0.5;
            let air = heavens::air(hour, vec2(at.x, 0.46 - mist * 0.4));
            colors.push(slope(hour, heading * distance, height).lerp(air, (haze + mist).min(0.9)));
        }
    }
    colors
}

fn slope(hour: &Hour, at: Vec2, height: f32) -> Vec3 {
    const REACH: f32 = 0.025;
    let fall = |step: Vec2| height - altitude(at + step * REACH);
    let normal = Vec3::new(fall(Vec2::X), fall(Vec2::Y), REACH).normalize();
    let drifts = fractal(at / 64.0, IVec2::splat(160), 3, 210);
    let snow = smoothstep(0.0, 0.16, (height - 1.3) * 0.4 + (normal.z - 0.62) + drifts * 0.3);
    let ground = hex(0x6a666c).lerp(hex(0xf0f2f8), snow * smoothstep(0.5, 1.0, height));
    let light = Vec2::from_angle(hour.light.x).extend(0.12 + hour.light.y).normalize();
    let direct = normal.dot(light).max(0.0) * smoothstep(0.2, 1.5, height);
    ground
        * (hex(hour.shadow) * (0.3 + 1.0 * normal.z * normal.z)
            + hex(hour.light_color) * direct * 0.8)
}
