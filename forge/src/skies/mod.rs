//! Skies: clouds and a moon behind a ring of mountains, one of which bears the black castle.
//!
//! A place in the sky is `x` radians round and `y` up, as the tangent of its elevation. A level
//! view ends at about `y` = 0.55 and walls hide what is under 0.1, so the scenery lies between.

mod castle;
mod heavens;
mod mountains;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use crate::image::{OPAQUE, pixel};
use crate::recipe::KARAKALE;
use crate::{Asset, Image, Recipe};

const WIDTH: usize = 2048;
const HEIGHT: usize = 384;
/// The tangent of 60°.
const TOP: f32 = 1.732_050_8;
/// Outlines are sampled this many times finer than the picture, each way.
const FINE: usize = 2;

type Gradient = &'static [(f32, u32)];

/// The light at one time of day.
struct Hour {
    /// The clear sky by height, towards the light and away from it.
    toward: Gradient,
    away: Gradient,
    /// Where the sunken sun or the moon is.
    light: Vec2,
    light_color: u32,
    moon: Vec2,
    moon_radius: f32,
    /// How low the stars come.
    stars_from: f32,
    cloud_cover: f32,
    cloud_shade: u32,
    /// The light on whatever faces away from `light`.
    shadow: u32,
    seed: u32,
}

const DUSK: Hour = Hour {
    toward: &[
        (0.0, 0xffe2a0),
        (0.2, 0xffc070),
        (0.35, 0xe8845a),
        (0.54, 0x985a70),
        (0.8, 0x474270),
        (1.8, 0x1d2044),
    ],
    away: &[(0.0, 0x9a7488), (0.2, 0xa87488), (0.42, 0x62588a), (0.8, 0x33376a), (1.8, 0x1a1e42)],
    light: vec2(0.45, 0.1),
    light_color: 0xffa068,
    moon: vec2(3.5, 0.48),
    moon_radius: 0.04,
    stars_from: 0.6,
    cloud_cover: 0.02,
    cloud_shade: 0x45385a,
    shadow: 0x6c6a9c,
    seed: 3,
};

const NIGHT: Hour = Hour {
    toward: &[
        (0.0, 0x587496),
        (0.25, 0x3f5a82),
        (0.55, 0x24385e),
        (1.0, 0x131d3a),
        (1.8, 0x0a1024),
    ],
    away: &[(0.0, 0x3a4c6c), (0.25, 0x273858), (0.55, 0x172240), (1.0, 0x0e152e), (1.8, 0x090e20)],
    light: vec2(0.13, 0.43),
    light_color: 0x9ab2d8,
    moon: vec2(0.13, 0.43),
    moon_radius: 0.088,
    stars_from: 0.15,
    cloud_cover: -0.03,
    cloud_shade: 0x1e2a44,
    shadow: 0x4c5c86,
    seed: 11,
};

/// Smoke from the foundry, lit from below.
const EMBERS: Hour = Hour {
    toward: &[
        (0.0, 0xffa040),
        (0.22, 0xe05c24),
        (0.42, 0x8c2c20),
        (0.8, 0x3c1a1e),
        (1.8, 0x180e14),
    ],
    away: &[(0.0, 0x8c4430), (0.3, 0x64302c), (0.6, 0x381e24), (1.0, 0x22141c), (1.8, 0x160e14)],
    light: vec2(-0.1, 0.12),
    light_color: 0xf07040,
    moon: vec2(2.2, 0.5),
    moon_radius: 0.03,
    stars_from: 1.0,
    cloud_cover: 0.14,
    cloud_shade: 0x281a1e,
    shadow: 0x6c4c54,
    seed: 19,
};

pub fn recipes() -> Vec<Recipe> {
    let recipe = |(name, hour): (&'static str, Hour)| {
        Recipe::new(KARAKALE, format!("skies/{name}"), move || {
            vec![Asset::new(format!("skies/{name}.png"), paint(&hour).to_opaque_png())]
        })
    };
    [("dusk", DUSK), ("night", NIGHT), ("embers", EMBERS)].map(recipe).into()
}

/// The place of a sample, counted from the left and from the horizon. `x` is 0 in the middle of
/// the picture, which is north.
fn place(column: usize, row: usize) -> Vec2 {
    (vec2(column as f32, row as f32) + 0.5) * vec2(TAU / WIDTH as f32, TOP / HEIGHT as f32)
        / FINE as f32
        - vec2(PI, 0.0)
}

/// `at` as seen from `origin`, the short way round.
fn offset(at: Vec2, origin: Vec2) -> Vec2 {
    vec2((at.x - origin.x + PI).rem_euclid(TAU) - PI, at.y - origin.y)
}

fn paint(hour: &Hour) -> Image {
    let land = mountains::columns(hour);
    Image::from_fn(WIDTH, HEIGHT, |x, y| {
        let (left, bottom) = (x * FINE, (HEIGHT - 1 - y) * FINE);
        let (sky, cloud) = heavens::color(hour, place(left, bottom));
        let samples: [Option<Vec3>; FINE * FINE] = std::array::from_fn(|index| {
            let (column, row) = (left + index % FINE, bottom + index / FINE);
            castle::color(hour, place(column, row)).or(land[column].get(row).copied())
        });
        let color = samples.iter().map(|sample| sample.unwrap_or(sky)).sum::<Vec3>();
        let exact = pixel(color / samples.len() as f32, OPAQUE);
        // Only clear sky would show bands, so the rest gives up a bit for a smaller file.
        let detailed = cloud > 0.05 || samples[0].is_some();
        let [red, green, blue, _] = exact.map(|byte| byte & !u8::from(detailed));
        [red, green, blue, OPAQUE]
    })
}
