//! The walls of lived-in rooms.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, ivec2, vec2};

use super::Texel;
use super::masonry::{self, Block, DRESSED};
use super::material::{
    BLACK_IRON, DARK_OAK, GOLD, OAK, STEEL, metal, one_of, patches, rivet, strap, streaks, wobble,
    wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{fractal, pick, tiled};
use crate::outline::{
    arch, band, chamfer, circle, diamond, part, rectangle, repeat, ring, round, stroke,
};

/// Lines the `opening` of an arch centred on `own` = 0 with wedges of dressed stone.
pub fn arch_stones(texel: &mut Texel, at: Vec2, own: Vec2, opening: f32, width: f32) {
    let along = if own.y > 0.0 { own.y } else { own.y.atan2(own.x.abs()) * 0.2 };
    texel.lay(band(opening, -0.004, width), |inside| {
        let id = part(along, 11.0) * 2 + i32::from(own.x > 0.0 && along > -0.27);
        let block = Block { id, offset: Vec2::ZERO, inside: inside.min(joint(along, 11.0)) };
        block.laid(at, DRESSED, 0.01, 0.6).shaded(0.7).raised(0.02 * chamfer(opening, width * 0.5))
    });
}

/// The distance to the nearest border between `count` equal parts.
pub fn joint(at: f32, count: f32) -> f32 {
    0.5 / count - repeat(at, count).abs()
}

pub fn stone_window(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    set_window(&mut texel, at, at - vec2(0.5, 0.36));
    texel
}

/// A lit window whose arch springs from `own` = 0.
pub fn set_window(texel: &mut Texel, at: Vec2, own: Vec2) {
    let opening = arch(own, 0.15, 0.11, 0.4);
    if own.y < 0.31 {
        arch_stones(texel, at, own, opening, 0.068);
        texel.lay(opening, |inside| masonry::mortar(at).shaded(0.55).raised(-inside * 0.8));
        let lancet = arch(vec2(own.x.abs() - 0.068, own.y - 0.02), 0.055, 0.05, 0.28);
        let rose = circle((own + vec2(0.0, 0.125)).abs() - 0.014, 0.028);
        texel.lay(lancet.min(rose), |inside| leaded_glass(own, inside));
    }
    texel.lay(rectangle(own - vec2(0.0, 0.33), 0.245, 0.027), |inside| {
        let sill = Block { id: 7, offset: Vec2::ZERO, inside: inside + 0.003 };
        sill.laid(at, DRESSED, 0.012, 0.6).shaded(0.7).raised(0.03)
    });
}

pub fn leaded_glass(own: Vec2, inside: f32) -> Texel {
    let slant = vec2(own.x + own.y * 0.6, own.x - own.y * 0.6);
    if joint(slant.x, 19.0).min(joint(slant.y, 19.0)) < 0.0035 || inside < 0.004 {
        return Texel::new(hex(0x1e1612), -0.03);
    }
    let pane = pick(part(slant.x, 19.0) * 31 + part(slant.y, 19.0), 5);
    let heat = 0.85 - own.distance(vec2(0.0, 0.2)) * 1.7 + (pane - 0.5) * 0.35;
    Texel::glowing(gradient(&[(0.0, 0xd8641c), (0.4, 0xffb440), (0.9, 0xfff4c0)], heat), -0.032)
}

/// The garrison's badge: a battlemented tower, about 0.2 wide and 0.28 tall.
pub fn tower_badge(at: Vec2) -> f32 {
    let x = at.x.abs();
    let shaft = rectangle(at - vec2(0.0, 0.03), 0.052 + (at.y + 0.05).max(0.0) * 0.13, 0.11);
    let crown = rectangle(at + vec2(0.0, 0.098), 0.085, 0.042);
    let crenels = rectangle(vec2(x - 0.035, at.y + 0.14), 0.015, 0.034);
    let gate = arch(at - vec2(0.0, 0.095), 0.024, 0.01, 0.1);
    let slit = rectangle(at + vec2(0.0, 0.005), 0.009, 0.026);
    shaft.min(crown).max(-crenels.min(gate).min(slit))
}

pub fn banner(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    hang_banner(&mut texel, at);
    texel
}

pub fn hang_banner(texel: &mut Texel, at: Vec2) {
    let own = at - vec2(0.5, 0.1);
    let sway = tiled(at, ivec2(3, 2), 60) * 0.02;
    let folds = ((own.x + sway) * TAU * 6.5 / (0.8 + own.y * 0.5)).cos() * (0.25 + own.y);
    let flat = own + vec2(folds * 0.003, folds * 0.006);
    let hem = (flat.y - 0.76 + flat.x.abs() * 0.62) * 0.85;
    let fray = fractal(at, ivec2(60, 6), 2, 61) * 0.012;
    let rod = stroke(own, &[(-0.3, 0.0), (0.3, 0.0)], 0.011);
    texel.lay(rod.min(circle(vec2(own.x.abs() - 0.31, own.y), 0.022)), |inside| {
        metal(at, GOLD).shaded(0.7).raised(0.03 + 0.014 * round(inside, 0.016))
    });
    let loops = if own.y < 0.025 { repeat(at.x + 0.05, 10.0).abs() - 0.032 } else { -1.0 };
    let sides = flat.x.abs() - 0.232;
    texel.lay(sides.max(hem + fray).max(-0.016 - own.y).max(loops), |_| {
        let badge = tower_badge((flat - vec2(0.0, 0.3)) / 1.15);
        let border = band(sides.max(hem).max(0.03 - own.y), -0.036, -0.018);
        let star = diamond(flat - vec2(0.0, 0.575), 0.036);
        let dye = match border.min(badge - 0.01).min(star) {
            _ if badge < 0.0 => 0x25222a,
            trim if trim < 0.0 => 0xc4a058,
            _ => 0x82262c,
        };
        let weave = fractal(at, ivec2(70, 70), 1, 62) * 0.08 + patches(at, 5, 63) * 0.4;
        Texel::new(hex(dye) * (1.0 + weave + folds * 0.24), 0.046 + folds * 0.014)
            .tinted(hex(0x2c2420), smoothstep(0.5, 1.1, at.y + streaks(at, 68) * 0.7) * 0.7)
    });
}

/// Upright boards, `count` to the square.
pub fn boards(at: Vec2, count: f32, color: u32) -> Texel {
    let id = part(at.x, count);
    let inside = joint(at.x, count) - 0.002 - tiled(at, ivec2(8, 5), 64).abs() * 0.002;
    let mut texel = Texel::new(hex(0x2c2018), -0.004);
    texel.lay(-inside, |inside| {
        wood(at, one_of(&[color], id + 40), id as u32)
            .raised((0.005 + pick(id, 1) * 0.003) * round(inside, 0.008))
    });
    texel
}

/// Squares off `wood` into a beam whose face is at `height`.
pub fn beam(wood: Texel, at: Vec2, inside: f32, height: f32) -> Texel {
    let axe_marks = 0.011 + patches(at, 12, 65) * 0.012;
    wood.raised(height + 0.008 * (chamfer(inside, axe_marks) - 1.0))
}

pub fn timber(at: Vec2) -> Texel {
    let mut texel = boards(at, 8.0, 0x98795a).shaded(1.0 + streaks(at, 69) * 0.6);
    let (hewn, dark) = (wobble(at, 4, 0.004, 66), hex(DARK_OAK) * 1.15);
    let side = hewn.x.min(1.0 - hewn.x);
    texel.lay((side + hewn.y - 0.39).abs() * 0.707 - 0.034, |inside| {
        let grain = vec2(side + at.y, side - at.y) * 0.707;
        beam(wood(grain, dark, 11), at, inside, 0.024)
    });
    for (top, bottom) in [(-0.1, 0.11), (0.6, 0.67), (0.91, 1.1)] {
        texel.lay(band(hewn.y, top, bottom), |inside| {
            beam(wood_across(at, dark, 12), at, inside, 0.03)
        });
    }
    texel.lay(side - 0.068, |inside| beam(wood(at, dark, 13), at, inside, 0.038));
    for y in [0.065, 0.635] {
        let own = vec2(at.x.min(1.0 - at.x), at.y - y);
        texel.lay(rectangle(own, 0.125, 0.021) - 0.004, |inside| strap(at, inside, 0.045));
        rivet(&mut texel, vec2((own.x - 0.066).abs() - 0.034, own.y), 0.01, STEEL);
    }
    for y in [0.565, 0.875] {
        rivet(&mut texel, vec2(repeat(at.x, 8.0), at.y - y), 0.005, BLACK_IRON);
    }
    texel
}

pub fn shelves(at: Vec2) -> Texel {
    const TOP: f32 = 0.075;
    const PITCH: f32 = 0.215;
    let mut texel = boards(at, 6.0, DARK_OAK).shaded(0.7).raised(-0.03);
    let row = ((at.y - TOP) / PITCH).floor();
    // Things are placed by their height above the shelf they stand on.
    let own = vec2(at.x, TOP + (row + 1.0) * PITCH - 0.03 - at.y);
    let bay = part(at.x - 0.05, 4.45);
    match (row as i32, bay) {
        (0, 2) | (2, 0) | (1, 3) => flasks(&mut texel, own, row as i32),
        (3, 1) | (2, 2) => scrolls(&mut texel, vec2(repeat(at.x - 0.05, 4.45), own.y)),
        _ => books(&mut texel, own, row as i32),
    }
    let oak = hex(OAK) * 1.1;
    let planks = own.y.max(-0.03 - own.y).min(at.y - TOP).min(0.91 - at.y);
    texel.lay(planks, |inside| beam(wood_across(at, oak, 14), at, inside, 0.016));
    texel.lay(at.x.min(1.0 - at.x) - 0.05, |inside| beam(wood(at, oak, 15), at, inside, 0.024));
    texel
}

pub fn books(texel: &mut Texel, own: Vec2, row: i32) {
    const LEATHER: &[u32] = &[0xa04436, 0x55704e, 0x9a7448, 0x4c6486, 0x84483c, 0xc4b088, 0x7c5a3c];
    let x = own.x + tiled(vec2(own.x, 0.5), ivec2(13, 1), row as u32) * 0.012;
    let id = part(x, 27.0) + row * 40;
    let tall = 0.115 + 0.055 * pick(id, 1);
    if pick(id, 2) < 0.07 {
        return;
    }
    texel.lay((0.0012 - joint(x, 27.0)).max(own.y - tall), |inside| {
        let series = if pick(id, 9) < 0.5 { id } else { id / 4 + 500 };
        let bands = (own.y - tall / 2.0).abs() - tall * 0.36;
        let label = pick(series, 6) < 0.5 && (own.y - tall * 0.62).abs() < 0.013 && inside > 0.005;
        let height = 0.008 * round(inside, 0.014) - 0.008 * pick(id, 7);
        Texel::new(one_of(LEATHER, series) * (1.1 + patches(own, 14, 67) * 0.5), height)
            .tinted(hex(0xdfc07a), if bands.abs() < 0.003 || label { 0.7 } else { 0.0 })
            .glossy(0.15)
    });
}

fn flasks(texel: &mut Texel, own: Vec2, row: i32) {
    let id = part(own.x - 0.05, 13.35) + row * 20;
    let own = vec2(repeat(own.x - 0.05, 13.35), own.y);
    let shoulder = 0.036 + 0.05 * pick(id, 1);
    let body = stroke(own, &[(0.0, 0.028), (0.0, shoulder)], 0.031);
    let neck = rectangle(own - vec2(0.0, shoulder + 0.04), 0.011, 0.024);
    let color = if own.y > shoulder + 0.05 {
        hex(0xc0a070)
    } else {
        one_of(&[0x5f9a78, 0xb98448, 0x6a88b0, 0xa85a4c], id)
    };
    texel.lay(body.min(neck), |inside| {
        Texel::new(color, 0.026 * round(inside, 0.031) - 0.018).glossy(0.9)
    });
}

pub fn scrolls(texel: &mut Texel, own: Vec2) {
    for (row, count) in [4, 3, 2].into_iter().enumerate() {
        for index in 0..count {
            let x = (index as f32 - (count - 1) as f32 / 2.0) * 0.05;
            let end = own - vec2(x, 0.025 + row as f32 * 0.043);
            texel.lay(circle(end, 0.024), |_| {
                let gap = ring(end, 0.014, 0.002).min(circle(end, 0.005)) < 0.0;
                let paper = one_of(&[0xd2c098], index + row as i32 * 4);
                Texel::new(paper, 0.0).tinted(Vec3::ZERO, smoothstep(0.0, 1.6, f32::from(gap)))
            });
        }
    }
}
