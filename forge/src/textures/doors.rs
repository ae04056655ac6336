//! Doors, their frame and the exit. Whatever the player can use has something on it that glows.

use glam::{Vec2, vec2};

use super::Texel;
use super::foundry::{girder, plates};
use super::hall::boards;
use super::masonry::{self, Block, DRESSED};
use super::material::{
    AMBER, BLACK_IRON, BRASS, GOLD, Glow, STEEL, lamp, metal, rivet, rusty, strap,
};
use crate::color::hex;
use crate::outline::{band, chamfer, circle, diamond, rectangle, repeat, ring, round, stroke};

const GREEN: Glow = [0x128a3c, 0x4cf07c, 0xd8ffdc];

/// The iron rim of a door, and the rail and wheels that it slides on.
fn running_gear(texel: &mut Texel, at: Vec2) {
    let side = at.x.min(1.0 - at.x);
    texel.lay(side - 0.06, |inside| strap(at, inside, 0.024).shaded(1.4));
    rivet(texel, vec2(side - 0.032, repeat(at.y, 9.0)), 0.011, STEEL);
    girder(texel, at, 0.0, 0.08);
    girder(texel, at, 0.91, 1.0);
    let wheel = vec2(side - 0.22, at.y - 0.075);
    texel.lay(circle(wheel, 0.052), |inside| {
        let rim = if inside < 0.015 { 0.008 * round(inside, 0.006) } else { 0.0 };
        metal(at, STEEL).raised(0.036 + rim)
    });
    rivet(texel, wheel, 0.017, BRASS);
}

/// Arrowheads that point both ways from the middle, `from` away from it.
fn chevrons(texel: &mut Texel, own: Vec2, from: f32, glow: Glow) {
    for x in [from, from + 0.062] {
        let points = [(x, -0.036), (x + 0.034, 0.0), (x, 0.036)];
        lamp(texel, stroke(vec2(own.x.abs(), own.y), &points, 0.01), 0.01, glow);
    }
}

pub fn door(at: Vec2) -> Texel {
    let own = at - 0.5;
    let mut texel = boards(at, 7.0, 0xa07a54);
    let hinge = vec2(repeat(at.x, 7.0), own.y.abs() - 0.265);
    texel.lay((hinge.y.abs() - 0.028).min(diamond(hinge, 0.052)), |inside| {
        strap(at, inside, 0.016).shaded(1.25)
    });
    rivet(&mut texel, hinge, 0.014, STEEL);
    texel.lay((own.y.abs() - 0.068).min(circle(own, 0.135)), |inside| strap(at, inside, 0.018));
    chevrons(&mut texel, own, 0.21, AMBER);
    texel.lay(ring(own - vec2(0.0, 0.012), 0.074, 0.014), |inside| {
        metal(at, BRASS).raised(0.024 + 0.014 * round(inside, 0.014))
    });
    rivet(&mut texel, own + vec2(0.0, 0.064), 0.026, STEEL);
    running_gear(&mut texel, at);
    texel
}

/// A door barred with `trim`. Its lock has the outline `shield`, which tells the two kinds apart
/// without their colours.
fn locked(at: Vec2, plate: u32, trim: u32, glow: Glow, shield: fn(Vec2) -> f32) -> Texel {
    let own = at - 0.5;
    let mut texel = plates(at, vec2(2.0, 2.0), plate);
    let inlay =
        |inside: f32, height: f32| metal(at, trim).raised(height + 0.008 * chamfer(inside, 0.012));
    let cross = (own.x.abs() - own.y.abs()).abs() * 0.707 - 0.03;
    texel.lay(cross, |inside| inlay(inside, 0.012));
    rivet(&mut texel, own.abs() - 0.25, 0.014, trim);
    rivet(&mut texel, own.abs() - 0.35, 0.014, trim);
    texel.lay(own.y.abs() - 0.06, |inside| strap(at, inside, 0.024));
    chevrons(&mut texel, own, 0.3, glow);
    texel.lay(shield(own), |inside| inlay(inside.min(0.045 - inside), 0.034));
    texel.lay(shield(own) + 0.045, |_| metal(at, 0x34343c).raised(0.028));
    let bow = ring(own + vec2(0.0, 0.07), 0.043, 0.014);
    let shank = stroke(own, &[(0.0, -0.02), (0.0, 0.122), (0.045, 0.122)], 0.013);
    let ward = stroke(own, &[(0.0, 0.074), (0.036, 0.074)], 0.012);
    lamp(&mut texel, bow.min(shank).min(ward), 0.014, glow);
    running_gear(&mut texel, at);
    texel
}

pub fn door_gold(at: Vec2) -> Texel {
    locked(at, 0x86695a, GOLD, [0xd8900c, 0xffd23c, 0xfff6c0], |own| circle(own, 0.225))
}

pub fn door_silver(at: Vec2) -> Texel {
    locked(at, 0x61728c, 0xbcc6d2, [0x5a9ae0, 0xbfe2ff, 0xffffff], |own| diamond(own, 0.29))
}

/// The side of a doorway, with the slot that the door runs into down its middle.
pub fn door_frame(at: Vec2) -> Texel {
    let x = (at.x - 0.5).abs();
    let mut texel = Block::in_bond(at, 6, 1, 0.0).laid(at, DRESSED, 0.012, 0.8).shaded(0.75);
    texel.lay(x - 0.21, |inside| {
        rusty(at, STEEL, inside).raised(0.018 + 0.008 * chamfer(inside, 0.012))
    });
    rivet(&mut texel, vec2(x - 0.175, repeat(at.y, 10.0)), 0.011, STEEL);
    texel.lay(x - 0.065, |inside| strap(at, inside, 0.034));
    texel.lay(x - 0.04, |_| {
        let tooth = repeat(at.y, 28.0).abs() * 0.6;
        metal(at, BLACK_IRON).shaded(0.5).raised(tooth - 0.01)
    });
    let slit = rectangle(vec2(x - 0.115, (at.y - 0.5).abs() - 0.16), 0.003, 0.055) - 0.007;
    lamp(&mut texel, slit, 0.01, AMBER);
    girder(&mut texel, at, 0.0, 0.08);
    girder(&mut texel, at, 0.91, 1.0);
    texel
}

/// The word EXIT, centred, 0.44 wide and 0.11 tall.
fn exit_word(at: Vec2) -> f32 {
    const TOP: f32 = -0.048;
    const FOOT: f32 = 0.048;
    const STROKES: &[&[(f32, f32)]] = &[
        &[(-0.13, TOP), (-0.195, TOP), (-0.195, FOOT), (-0.13, FOOT)],
        &[(-0.195, 0.0), (-0.145, 0.0)],
        &[(-0.08, TOP), (0.0, FOOT)],
        &[(0.0, TOP), (-0.08, FOOT)],
        &[(0.058, TOP), (0.058, FOOT)],
        &[(0.112, TOP), (0.2, TOP)],
        &[(0.156, TOP), (0.156, FOOT)],
    ];
    STROKES.iter().map(|points| stroke(at, points, 0.012)).fold(f32::MAX, f32::min)
}

pub fn exit(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    let panel = at - vec2(0.5, 0.48);
    texel.lay(rectangle(panel, 0.29, 0.36) - 0.02, |inside| {
        let rim = 0.008 * chamfer(inside.min(0.04 - inside), 0.008);
        rusty(at, 0x484a52, inside).raised(0.036 + rim)
    });
    let rows = vec2(panel.x.abs() - 0.29, (panel.y.abs() - 0.24).abs() - 0.12);
    rivet(&mut texel, rows, 0.011, BRASS);
    let sign = at - vec2(0.5, 0.25);
    texel.lay(rectangle(sign, 0.245, 0.08) - 0.008, |_| Texel::new(hex(0x101614), 0.03));
    lamp(&mut texel, exit_word(sign), 0.012, GREEN);

    let own = at - vec2(0.5, 0.59);
    texel.lay(rectangle(own, 0.085, 0.18) - 0.015, |inside| {
        metal(at, BRASS).raised(0.04 + 0.008 * chamfer(inside, 0.012))
    });
    let arms = vec2(own.x.abs() - 0.045, own.y);
    texel.lay(rectangle(arms, 0.016, 0.155), |_| Texel::new(hex(0x1c1a1a), 0.03));
    texel.lay(stroke(arms, &[(0.0, 0.02), (0.0, -0.11)], 0.012), |inside| {
        metal(at, 0xc0c6cc).raised(0.055 - own.y * 0.15 + 0.01 * round(inside, 0.012))
    });
    texel.lay(stroke(own, &[(-0.09, -0.12), (0.09, -0.12)], 0.028), |inside| {
        metal(at, 0xc0382c).raised(0.07 + 0.024 * round(inside, 0.028))
    });
    for y in [-0.1, -0.01, 0.08] {
        let arrow = [(0.148, y), (0.186, y + 0.036), (0.224, y)];
        lamp(&mut texel, stroke(vec2(own.x.abs(), own.y), &arrow, 0.01), 0.01, GREEN);
    }
    texel.lay(band(own.y, 0.01, 0.04).max(own.x.abs() - 0.075), |inside| {
        metal(at, STEEL).raised(0.055 + 0.012 * round(inside, 0.015))
    });
    texel
}
