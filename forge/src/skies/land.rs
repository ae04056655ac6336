//! The castle's crag and the ranges round it, as a height field. Lengths are in metres from the
//! castle's yard, with `x` east, `y` up and `z` north.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::clouds::billows;
use super::light::Surface;
use crate::color::{hex, smoothstep};
use crate::noise::{plain, solid};

const VALLEY: f32 = -125.0;
const NEAREST: f32 = 90.0;
const FARTHEST: f32 = 5200.0;
const STEPS: u16 = 1500;
/// The middle, radius and height of each flat-topped rock, and how steeply it falls away.
const CRAGS: &[(Vec2, f32, f32, f32)] = &[
    (vec2(-26.0, 0.0), 42.0, -4.0, 2.0),
    (vec2(26.0, 0.0), 44.0, -2.0, 1.7),
    (vec2(5.0, 14.0), 26.0, 20.0, 1.6),
    (vec2(-68.0, -112.0), 9.0, -12.0, 2.1),
    (vec2(-112.0, -128.0), 8.0, -16.0, 0.9),
    (vec2(52.0, -168.0), 3.0, -27.0, 0.9),
];

/// Sharp crests with gullies down their sides, from 0 to about 1.6.
fn ridges(mut at: Vec2, octaves: u32) -> f32 {
    let (mut sum, mut strength, mut crest) = (0.0, 1.0, 1.0f32);
    for octave in 0..octaves {
        let ridge = (1.0 - plain(at, 200 + octave).abs()).powi(2);
        sum += ridge * strength * crest;
        crest = (ridge * 1.2 + 0.15).min(1.0);
        strength *= 0.45;
        at = at.rotate(vec2(1.7, 1.15));
    }
    sum
}

pub fn altitude(at: Vec2, octaves: u32) -> f32 {
    let distance = at.length();
    if distance > 420.0 {
        // The land falls away behind the castle, so that its towers stand against the sky.
        let pass = 0.42 + 0.58 * smoothstep(0.15, 0.9, (at.x.atan2(at.y) - 0.1).abs());
        let rise = smoothstep(420.0, 3600.0, distance).powf(0.62);
        return VALLEY + ridges(at / 1500.0 + 7.3, octaves) * pass * rise * 590.0;
    }
    let gullies = ridges(at / 46.0, octaves.min(6)) - 1.0;
    let heights = CRAGS.iter().map(|&(middle, radius, top, steepness)| {
        let beyond = (at.distance(middle) - radius).max(0.0);
        let fall = (beyond - gullies * (2.0 + beyond * 0.5).min(15.0)).max(0.0) * steepness;
        top - fall / (1.0 + fall * 0.003)
    });
    let height = heights.fold(VALLEY, f32::max);
    // Hard beds of rock stand out as ledges.
    let beds = (height + at.x * 0.25) * 0.42 + gullies * 3.0;
    height + beds.sin() * 1.5 * smoothstep(VALLEY, VALLEY + 20.0, height)
}

/// How far along `heading` the land is for each of `rises`, which go up, until they clear it.
pub fn depths(eye: Vec3, heading: Vec2, rises: &[f32]) -> Vec<f32> {
    let mut depths = Vec::new();
    let (mut last_depth, mut last_rise) = (NEAREST, -1.0);
    for step in 0..STEPS {
        let depth = NEAREST * (FARTHEST / NEAREST).powf(f32::from(step) / f32::from(STEPS));
        let rise = (altitude(eye.xz() + heading * depth, 7) - eye.y) / depth;
        while let Some(&wanted) = rises.get(depths.len()).filter(|&&wanted| wanted < rise) {
            depths.push(
                last_depth + (depth - last_depth) * (wanted - last_rise) / (rise - last_rise),
            );
        }
        (last_depth, last_rise) = (depth, rise);
    }
    depths
}

/// `blur` is the width of a pixel there.
pub fn surface(at: Vec3, blur: f32) -> Surface {
    let height = altitude(at.xz(), 8);
    let fall = |way: Vec2| height - altitude(at.xz() + way * blur * 1.5, 8);
    let slope = vec3(fall(Vec2::X), blur * 1.5, fall(Vec2::Y)).normalize();
    if at.xz().length() > 420.0 {
        let drifts = solid(at / 45.0, 210) * 0.06;
        let snow = smoothstep(0.0, 0.1, (at.y - 330.0) * 0.0014 + slope.y - 0.66 + drifts);
        return Surface::new(hex(0x5c5a64).lerp(hex(0xe4e8f0), snow), slope);
    }
    // A height field has nothing to show on a cliff, so cracked blocks are pressed into it.
    let blocks = |at: Vec3| {
        let flakes =
            solid(at * vec3(0.6, 0.25, 0.6), 211).abs() * 0.1 + solid(at * 1.5, 212) * 0.025;
        billows(at * vec3(0.026, 0.008, 0.026)) + flakes
    };
    let here = blocks(at);
    let tilt = Vec3::from(Vec3::AXES.map(|axis| here - blocks(at + axis * 0.3)));
    let normal = (slope + tilt * 13.0).normalize();
    let snow = smoothstep(0.82, 0.95, normal.y) * 0.25;
    let rock = hex(0x747278) * (0.4 + 0.7 * smoothstep(-0.3, 0.25, here));
    Surface::new(rock.lerp(hex(0xc8d0dc), snow), normal)
}

/// 0 where higher ground stands between `at` and the light.
pub fn unshadowed(at: Vec3, light: Vec3) -> f32 {
    let first = (at.length() * 0.03).max(5.0);
    let clearances = [1.0, 2.0, 3.5, 6.0, 10.0, 16.0].map(|reach| {
        let point = at + light * first * reach;
        (point.y - altitude(point.xz(), 4)) / (first * reach)
    });
    smoothstep(-0.14, 0.02, clearances.into_iter().fold(1.0, f32::min))
}
