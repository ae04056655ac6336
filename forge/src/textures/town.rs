//! Houses and the land: rubble walls, timber frames, roofs, cliffs and turf.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::curtain::TRIM;
use super::dressing::{cut_stone, rising_damp, under_overhang};
use super::floors::earth;
use super::hall::{beam, boards, joint, leaded_glass};
use super::masonry::{Block, fractured, mortar};
use super::material::{
    self, BLACK_IRON, one_of, patches, rivet, strap, streaks, wobble, wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, tiled};
use crate::outline::{band, chamfer, circle, part, rectangle, repeat, round, stroke};

const RUBBLE: &[u32] = &[0x877f72, 0x7e7b76, 0x8a7c6a, 0x79766f, 0x837a70, 0x7f7466];
const FRAME: u32 = 0x5c4330;
/// Moves a joint off the edge of the square, so that the top and bottom rows are alike.
const JOINT_INSIDE: Vec2 = vec2(0.0, 0.001);

fn rubble(at: Vec2, count: IVec2, seed: u32) -> Texel {
    let cell = cells(wobble(at, 9, 0.012, seed), count, 0.8, seed);
    let tilt = vec2(pick(cell.id, 6), pick(cell.id, 7)) - 0.5;
    let mut texel = mortar(at).shaded(1.5).raised(0.002);
    texel.lay(0.004 - cell.edge, |inside| {
        material::stone(at, one_of(RUBBLE, cell.id), 0.9, cell.id as u32)
            .raised(0.013 * round(inside, 0.018) + tilt.dot(cell.offset) * 0.14)
    });
    texel
}

/// Two courses of thin flat stones, which hide where one texture meets the next.
fn lacing(texel: &mut Texel, at: Vec2, top: f32) {
    texel.lay(band(at.y, top, top + 0.1), |_| {
        Block::in_bond(at, 20, 5, 0.6).laid(at, RUBBLE, 0.008, 0.8).raised(0.006)
    });
}

pub fn fieldstone(at: Vec2) -> Texel {
    rubble(at, ivec2(6, 12), 230).shaded(1.0 + streaks(at, 231) * 0.25)
}

/// Boulders, green where water has stood.
pub fn fieldstone_base(at: Vec2) -> Texel {
    let mut texel = rubble(at, ivec2(4, 7), 232);
    lacing(&mut texel, at, 0.0);
    rising_damp(texel, vec2(at.x, at.y * 0.7 + 0.33), 1.0)
}

pub fn fieldstone_cornice(at: Vec2) -> Texel {
    let mut texel = under_overhang(fieldstone(at), at, 0.02);
    lacing(&mut texel, at, 0.9);
    texel.lay(wobble(at, 8, 0.006, 233).y - 0.11, |inside| {
        Block { id: part(at.x, 3.0), offset: Vec2::ZERO, inside: inside.min(joint(at.x, 3.0)) }
            .laid(at, TRIM, 0.012, 0.9)
            .raised(0.04)
    });
    texel
}

fn plaster(at: Vec2) -> Texel {
    Texel::new(hex(0xb4a88e), 0.012 + patches(at, 12, 235) * 0.004)
        .tinted(hex(0x84745c), 0.2 + streaks(at, 236) * 0.3 + patches(at, 7, 237) * 0.6)
}

/// Lays a timber that runs in the direction `way`.
fn timber(texel: &mut Texel, at: Vec2, outline: f32, way: Vec2, height: f32) {
    let grain = vec2(at.perp_dot(way), at.dot(way));
    texel.lay(outline + tiled(at, IVec2::splat(6), 238) * 0.004, |inside| {
        beam(wood(grain, hex(FRAME), 40), at, inside, height)
    });
}

/// The posts at a bay's sides and the plates at its top and bottom.
fn bay(texel: &mut Texel, at: Vec2) {
    let edge = at.min(1.0 - at);
    timber(texel, at, edge.x - 0.05, Vec2::Y, 0.036);
    timber(texel, at, edge.y - 0.05, Vec2::X, 0.042);
    rivet(texel, vec2(edge.x - 0.022, edge.y - 0.022), 0.008, FRAME);
}

pub fn half_timber(at: Vec2) -> Texel {
    let mut texel = plaster(at);
    let half = vec2((at.x - 0.5).abs(), at.y);
    let brace = stroke(half, &[(0.0, 0.56), (0.46, 0.04)], 0.032);
    timber(&mut texel, half, brace, vec2(0.66, -0.75), 0.028);
    timber(&mut texel, at, ((half.x - 0.24).abs() - 0.03).max(0.6 - at.y), Vec2::Y, 0.028);
    timber(&mut texel, at, half.x - 0.036, Vec2::Y, 0.032);
    timber(&mut texel, at, (at.y - 0.6).abs() - 0.034, Vec2::X, 0.034);
    bay(&mut texel, at);
    texel
}

pub fn half_timber_window(at: Vec2) -> Texel {
    let mut texel = plaster(at);
    let own = at - vec2(0.5, 0.38);
    let half = vec2(own.x.abs(), at.y);
    let brace = stroke(half, &[(0.0, 0.96), (0.46, 0.62)], 0.028);
    timber(&mut texel, half, brace, vec2(0.8, -0.6), 0.028);
    timber(&mut texel, at, rectangle(own, 0.21, 0.23), Vec2::Y, 0.03);
    texel.lay(rectangle(vec2(half.x - 0.09, own.y), 0.078, 0.19), |inside| {
        leaded_glass(own + vec2(0.0, 0.14), inside).raised(0.04)
    });
    let shutter = vec2(half.x - 0.315, own.y);
    texel.lay(rectangle(shutter, 0.1, 0.21), |_| boards(at, 16.0, 0x4e6454).raised(0.04));
    texel.lay(rectangle(vec2(shutter.x + 0.02, own.y.abs() - 0.13), 0.09, 0.012), |inside| {
        strap(at, inside, 0.052)
    });
    timber(&mut texel, at, (at.y - 0.62).abs() - 0.034, Vec2::X, 0.05);
    bay(&mut texel, at);
    texel
}

/// The slope of a roof, its eaves, and close studding in their shadow.
pub fn half_timber_cornice(at: Vec2) -> Texel {
    let mut texel = plaster(at);
    timber(&mut texel, at, joint(at.x, 4.0) - 0.032, Vec2::Y, 0.03);
    timber(&mut texel, at, band(at.y, 0.5, 0.67), Vec2::X, 0.04);
    bay(&mut texel, at);
    texel = texel.shaded(0.3 + 0.7 * smoothstep(0.55, 0.9, at.y));
    timber(
        &mut texel,
        at,
        rectangle(vec2(repeat(at.x, 6.0), at.y - 0.6), 0.026, 0.035),
        Vec2::Y,
        0.08,
    );
    timber(&mut texel, at, band(at.y, 0.5, 0.58), Vec2::X, 0.09);
    texel.lay(at.y - 0.52, |_| slates(at).raised(0.1));
    texel
}

pub fn slates(at: Vec2) -> Texel {
    const SLATE: &[u32] = &[0x5a6270, 0x606672, 0x545c6a, 0x64666e, 0x5c606c];
    let mut texel = Texel::new(hex(0x202228), 0.0);
    // Each row laps over the one below it, so the lowest is laid first.
    for back in [-1, 0, 1] {
        let row = (at.y * 10.0).floor() as i32 - back;
        let along = at.x + row.rem_euclid(2) as f32 / 16.0;
        let id = part(along, 8.0) + row.rem_euclid(10) * 8;
        let own = vec2(repeat(along, 8.0), at.y - row as f32 / 10.0);
        let length = 0.112 + 0.014 * pick(id, 1);
        let tail = rectangle(own - vec2(0.0, length - 0.2), 0.036, 0.176) - 0.024;
        texel.lay(tail, |inside| {
            material::stone(at, one_of(SLATE, id), 0.4, id as u32)
                .raised(own.y * 0.11 + 0.004 * chamfer(inside, 0.005))
                .glossy(0.15)
        });
    }
    texel.tinted(hex(0x787c54), smoothstep(0.25, 0.45, patches(at, 12, 239)) * 0.5)
}

/// Heavy timbers laid one on another, four to a cell, and strapped.
pub fn beam_side(at: Vec2) -> Texel {
    let at = at + JOINT_INSIDE;
    let row = part(at.y, 4.0);
    let grain = wood_across(at, one_of(&[0x7a5c40], row), row as u32);
    let mut texel = beam(grain, at, joint(at.y, 4.0), 0.02)
        .shaded(0.3 + 0.7 * chamfer(joint(at.y, 4.0), 0.006));
    texel.lay((at.x - 0.5).abs() - 0.04, |inside| strap(at, inside, 0.028));
    rivet(&mut texel, vec2(at.x - 0.5, repeat(at.y, 8.0)), 0.015, BLACK_IRON);
    texel
}

/// Lapped boards.
pub fn plank_side(at: Vec2) -> Texel {
    let at = at + JOINT_INSIDE;
    let lap = repeat(at.y, 8.0) * 0.07;
    let mut texel = boards(vec2(at.y, at.x), 8.0, 0x887058).raised(lap);
    rivet(&mut texel, vec2(repeat(at.x, 2.0), repeat(at.y, 8.0) - 0.02), 0.008, BLACK_IRON);
    texel
}

/// A coffered ceiling of painted joists.
pub fn joists(at: Vec2) -> Texel {
    let mut texel = boards(at, 10.0, 0xb09470).shaded(1.3);
    let across = repeat(at.y, 4.0).abs();
    texel.lay(across - 0.045, |inside| {
        beam(wood_across(at, hex(0xa87c54), part(at.y, 4.0) as u32), at, inside, 0.035)
    });
    let side = joint(at.x, 1.0);
    texel.lay(side - 0.12, |inside| {
        let stud = circle(vec2(side, repeat(at.y, 8.0)), 0.026) < 0.0;
        let paint = if stud { 0xe0b868 } else { 0x903c34 };
        beam(wood(at, hex(if side < 0.05 { paint } else { 0x98704c }), 41), at, inside, 0.07)
    });
    texel
}

/// Dark rock in upright slabs, with no feature that stands out when it repeats.
pub fn cliff(at: Vec2) -> Texel {
    let bent = wobble(at, 5, 0.03, 240);
    let scales = [(ivec2(6, 2), 0.5), (ivec2(11, 6), 0.4), (ivec2(19, 17), 0.22)];
    let height = fractured(bent, scales, 241);
    let color = gradient(&[(-0.4, 0x6c6c70), (0.4, 0x7e786e)], fractal(bent, ivec2(9, 3), 3, 247));
    material::stone(at, color, 1.0, 248).raised(height)
}

/// Turf that hangs over the top of a cliff.
pub fn cliff_cornice(at: Vec2) -> Texel {
    let mut texel = cliff(at);
    let ragged = at.y + tiled(at, ivec2(5, 1), 249) * 0.07;
    texel.lay(ragged - 0.2 + patches(at, 14, 250) * 0.1, |_| earth(at).shaded(0.45).raised(0.02));
    texel.lay(ragged * 0.8 - 0.09 + tiled(at, ivec2(60, 4), 251) * 0.06, |_| {
        grass(at).shaded(0.8).raised(0.05)
    });
    texel
}

pub fn grass(at: Vec2) -> Texel {
    let mut texel = Texel::new(hex(0x48502e), 0.0);
    let dry = patches(at, 5, 252);
    for layer in 0..5 {
        let tuft = cells(at, IVec2::splat(22 + layer * 3), 1.0, 253 + layer as u32);
        let own = Vec2::from_angle(pick(tuft.id, 1) * 2.4 + dry * 3.0).rotate(tuft.offset);
        texel.lay(circle(own * vec2(1.0, 0.2), 0.0052), |_| {
            let tone = dry * 0.7 + (pick(tuft.id, 2) - 0.5) * 0.6;
            let color = gradient(&[(-0.5, 0x52663a), (0.0, 0x6c7c44), (0.6, 0x9a9460)], tone);
            Texel::new(color, 0.002 + layer as f32 * 0.0007 + own.y * 0.06)
        });
    }
    texel
}

/// The worn slabs of a wall-walk.
pub fn paving(at: Vec2) -> Texel {
    let slab = Block::in_bond(wobble(at, 6, 0.005, 260), 4, 3, 0.5);
    let texel = slab.laid(at, &[0x8e8a82, 0x888682, 0x928c80, 0x84837f], 0.008, 0.7);
    let moss = smoothstep(0.016, 0.0, slab.inside) * smoothstep(-0.1, 0.3, patches(at, 5, 261));
    texel.tinted(hex(0x5c6a3c), moss * 0.8)
}

/// The fronts of steps, eight to a cell, each with a worn nosing.
pub fn riser(at: Vec2) -> Texel {
    let at = at + JOINT_INSIDE;
    let down = repeat(at.y, 8.0) + 0.0625;
    let along = at.x + pick(part(at.y, 8.0), 1);
    let id = part(along, 2.0) + part(at.y, 8.0) * 2;
    cut_stone(at, TRIM, id, joint(along, 2.0))
        .raised(0.012 * round(down.min(0.036 - down), 0.014))
        .shaded(if down < 0.036 { 1.0 } else { 0.7 - down * 1.6 })
}
