//! Carved stone and hangings that any tall wall can carry.

use std::f32::consts::TAU;

use glam::{Vec2, ivec2, vec2};

use super::Texel;
use super::hall::{joint, tower_badge};
use super::masonry::Block;
use super::material::{GOLD, metal, patches, streaks};
use crate::color::{hex, smoothstep};
use crate::noise::{fractal, tiled};
use crate::outline::{band, chamfer, circle, diamond, part, repeat, round, stroke};

/// A smooth stone, the `id`th of its kind, at a point `inside` its edge.
pub fn cut_stone(at: Vec2, colors: &[u32], id: i32, inside: f32) -> Texel {
    Block { id, offset: Vec2::ZERO, inside: inside + 0.001 }.laid(at, colors, 0.006, 0.5)
}

/// A rounded band of stones across the wall, whose face is at `height`.
pub fn string_course(texel: &mut Texel, at: Vec2, colors: &[u32], span: [f32; 2], height: f32) {
    let [top, bottom] = span;
    let along = at.x + top * 7.0;
    let half = (bottom - top) / 2.0;
    texel.lay(band(at.y, top, bottom), |inside| {
        let id = part(along, 3.0) + (bottom * 300.0) as i32;
        cut_stone(at, colors, id, joint(along, 3.0))
            .raised(height + half * 0.6 * (round(inside, half) - 1.0))
    });
}

/// Wedges of stone, `width` deep, round an `opening` whose arch springs from `own` = 0.
pub fn voussoirs(texel: &mut Texel, at: Vec2, colors: &[u32], own: Vec2, opening: f32, width: f32) {
    let along = if own.y > 0.0 { own.y } else { own.y.atan2(own.x.abs()) * 0.358 };
    let course = (along * 8.0).floor() as i32;
    // The jambs are long and short by turns, to bond with the wall.
    let width = if own.y > 0.0 && course % 2 == 1 { width * 1.45 } else { width };
    texel.lay(band(opening, -0.004, width), |inside| {
        let id = (course + 8) * 2 + i32::from(own.x > 0.0 && course > -5);
        cut_stone(at, colors, id, inside.min(joint(along, 8.0)))
            .raised(0.022 * chamfer(opening, 0.025))
    });
}

/// Darkens a wall below an overhang at `top`, with shadow and with what the rain leaves.
pub fn under_overhang(texel: Texel, at: Vec2, top: f32) -> Texel {
    let run = smoothstep(1.0, top, at.y) * smoothstep(-0.15, 0.35, streaks(at, 201));
    texel.shaded((1.0 - 0.5 * smoothstep(top + 0.24, top, at.y)) * (1.0 - 0.4 * run))
}

/// Darkens the foot of a wall with damp, and turns it green by up to `moss`.
pub fn rising_damp(texel: Texel, at: Vec2, moss: f32) -> Texel {
    let damp = smoothstep(0.6, 1.05, at.y + patches(at, 6, 202) * 0.3);
    let tufts = smoothstep(-0.1, 0.3, fractal(at, ivec2(18, 18), 3, 203) + damp * 0.5 - 0.3);
    texel.tinted(hex(0x545e38), damp * tufts * moss).shaded(1.0 - 0.45 * damp)
}

/// The three textures of something that is as tall as its wall.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Base,
    Main,
    Cornice,
}

/// A banner of any length: its rod and badge in the cornice, and its tails in the base.
pub fn long_banner(mut texel: Texel, at: Vec2, piece: Piece) -> Texel {
    const ROD: f32 = 0.3;
    let x = at.x - 0.5;
    let gather = if piece == Piece::Cornice { smoothstep(0.8, ROD, at.y) } else { 0.0 };
    let sway = tiled(at, ivec2(3, 1), 204) * 0.022;
    let folds = ((x + sway) * TAU * 5.5).cos() * (0.7 - 0.45 * gather);
    let flat = vec2(x + folds * 0.003, at.y + folds * 0.006);
    let mut edge = flat.x.abs() - 0.29;
    match piece {
        Piece::Base => edge = edge.max((flat.y - 0.1 - flat.x.abs() * 0.8) * 0.78),
        Piece::Main => {}
        Piece::Cornice => {
            edge = edge.max(ROD - 0.02 - at.y);
            let own = vec2(x.abs(), at.y - ROD);
            let rod = stroke(own, &[(0.0, 0.0), (0.37, 0.0)], 0.013);
            texel.lay(rod.min(diamond(own - vec2(0.39, 0.0), 0.04)), |inside| {
                metal(at, GOLD).shaded(0.7).raised(0.06 + 0.014 * round(inside, 0.016))
            });
        }
    }
    let crest = (flat - vec2(0.0, 0.66)) / 1.55;
    let badge = if piece == Piece::Cornice { tower_badge(crest) } else { 1.0 };
    let chain = vec2(flat.x * 1.5, repeat(flat.y + 0.25, 2.0));
    let device = match piece {
        Piece::Main if band(at.y, 0.25, 0.75) < 0.0 => {
            (diamond(chain, 0.15).abs() - 0.012).min(circle(chain / vec2(1.5, 1.0), 0.028))
        }
        _ => badge - 0.009,
    };
    let teeth = band(flat.x.abs(), 0.215 + repeat(flat.y, 16.0).abs(), 0.26).max(edge + 0.02);
    texel.lay(edge, |_| {
        let dye = match band(edge, -0.042, -0.02).min(teeth).min(device) {
            _ if badge < 0.0 => 0x25222a,
            trim if trim < 0.0 => 0xa88c54,
            _ => 0x72222a,
        };
        let weave = fractal(at, ivec2(70, 70), 1, 62) * 0.08 + streaks(at, 63) * 0.5;
        Texel::new(hex(dye) * (1.0 + weave + folds * 0.42), 0.07 + folds * 0.02)
    });
    texel
}
