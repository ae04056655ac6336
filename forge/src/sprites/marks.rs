//! What lies flat on a wall or floor.

use glam::Vec2;

use super::fire::paint;
use super::materials::{HOLLOW, IRON};
use super::recipe;
use super::sprite::{Anchor, Clip, Sprite};
use crate::Recipe;
use crate::color::smoothstep;
use crate::model::*;
use crate::noise::{pick, solid_fractal};

pub fn recipes() -> Vec<Recipe> {
    let mark = |name, resolution: f32, draw: fn() -> Cel| {
        recipe(name, move |name| {
            let clips = vec![Clip::new("idle", 1, |_| draw())];
            Sprite::new(Anchor::Centre, resolution, clips).assets(name)
        })
    };
    vec![
        mark("bullet_hole", 400.0, bullet_hole),
        mark("scorch", 150.0, scorch),
        mark("note", 360.0, note),
        mark("crack", 256.0, crack),
        recipe("stain", |name| {
            Sprite::new(Anchor::Centre, 190.0, vec![Clip::new("idle", 4, blood)]).assets(name)
        }),
    ]
}

fn stain(colour: u32, alpha: f32) -> Dot {
    Dot { colour: rgb(colour), alpha, glows: false }
}

/// The distance from the middle, made uneven with direction.
fn ragged(at: Vec2, rays: f32, amount: f32) -> f32 {
    let (outwards, radius) = at.normalize_and_length();
    radius * (1.0 + amount * (0.6 + solid_fractal((outwards * rays).extend(radius * 2.0), 3, 9)))
}

fn bullet_hole() -> Cel {
    paint(Vec2::ZERO, Vec2::splat(14.0), |at| {
        let radius = ragged(at, 2.5, 0.5);
        // The crater's lower lip catches the light.
        let chipped = rgb(0x24201e).lerp(rgb(0xb8b0a2), smoothstep(0.35, -0.45, at.y));
        let crater =
            Dot { colour: chipped, alpha: smoothstep(0.8, 0.66, radius) * 0.85, glows: false };
        stain(0x060505, smoothstep(0.36, 0.24, at.length()))
            .over(crater)
            .over(stain(0x141210, smoothstep(1.1, 0.6, radius) * 0.5))
    })
}

fn scorch() -> Cel {
    paint(Vec2::ZERO, Vec2::splat(48.0), |at| {
        stain(0x0a0807, smoothstep(1.05, 0.25, ragged(at, 5.0, 0.55)) * 0.9)
    })
}

/// A pool with drops thrown round it.
fn blood(variant: usize) -> Cel {
    let seed = variant as u32 * 8;
    paint(Vec2::ZERO, Vec2::splat(58.0), |at| {
        let lumps = solid_fractal((at * 4.0).extend(0.5), 3, seed);
        let drop = |number: i32| {
            let [turn, far, size] = [1, 2, 3].map(|part| pick(number, seed + part));
            let own = Vec2::from_angle(turn * std::f32::consts::TAU).rotate(at)
                - Vec2::X * (0.3 + far * 0.58);
            (0.075 - far * 0.055) * (0.4 + size) - (own * Vec2::new(0.5, 1.0)).length()
        };
        let depth = (0..30).map(drop).fold(0.4 + lumps * 0.36 - at.length(), f32::max);
        let colour = rgb(0x781410).lerp(rgb(0x440808), smoothstep(0.0, 0.25, depth + lumps * 0.1));
        Dot { colour, alpha: smoothstep(-0.012, 0.016, depth) * 0.9, glows: false }
    })
}

/// A sheet of parchment with lines of writing, a seal and a nail.
fn note() -> Cel {
    let mut model = Model::default();
    let mut pen = model.on(Joint::ROOT.roll(-4));
    let sheet =
        block(62, 82, 5).round(1).rough(1.6, 12).cut(block(20, 20, 20).roll(38).at(35, -44, 0));
    let page = pen.add(Material::leather(0xdcc89c), sheet);
    for line in 0..8 {
        let mut left = -23.0;
        for word in 0..if line == 7 { 2 } else { 4 } {
            let length = 5.0 + 8.0 * pick(line * 4 + word, 1);
            let ink =
                block(length, 2, 20).rough(0.9, 1.3).at(left + length / 2.0, 24 - line * 7, 0);
            page.paint(Material::matte(0x3c2c20), ink);
            left += length + 3.0;
        }
    }
    pen.add(Material::glossy(0xa81c18), egg(7.5, 7.5, 3).rough(0.6, 3).at(13, -30, 3))
        .carve(Material::glossy(0x701010), ring(4, 0.9).pitch(90).at(13, -30, 5.8));
    pen.add(IRON, egg(3, 3, 2).at(0, 35, 4)).paint(HOLLOW, block(0.8, 4, 20).at(0, 35, 0));
    model.render(&Camera::orbit(0.0, 0.0, 1.0)).hardened()
}

fn crack() -> Cel {
    let branches: [&[[f32; 2]]; 5] = [
        &[[-0.2, 0.97], [-0.05, 0.55], [-0.16, 0.2], [0.08, -0.12], [0.0, -0.5], [0.2, -0.97]],
        &[[-0.16, 0.2], [-0.45, 0.05], [-0.58, -0.25], [-0.8, -0.36]],
        &[[0.08, -0.12], [0.36, 0.0], [0.5, 0.3], [0.76, 0.42]],
        &[[0.0, -0.5], [-0.28, -0.62], [-0.36, -0.85]],
        &[[-0.05, 0.55], [0.22, 0.66], [0.3, 0.84]],
    ];
    let gap = |at: Vec2| {
        let wander = |seed| solid_fractal((at * 9.0).extend(0.5), 3, seed) * 0.045;
        let at = at + Vec2::new(wander(1), wander(2));
        let from_segment = |ends: &[[f32; 2]]| {
            let (from, to) = (Vec2::from(ends[0]), Vec2::from(ends[1]));
            let along = (at - from).dot(to - from) / from.distance_squared(to);
            at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        let nearest = branches.iter().flat_map(|path| path.windows(2)).map(from_segment);
        smoothstep(0.02 - at.length() * 0.011, 0.002, nearest.fold(1.0, f32::min))
    };
    paint(Vec2::ZERO, Vec2::splat(127.0), |at| {
        stain(0x080707, gap(at) * 0.8)
            .over(stain(0xb0a898, gap(at + Vec2::new(-0.012, 0.01)) * 0.3))
    })
}
