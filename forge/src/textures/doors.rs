//! Doors, their frame and the exit.

use glam::{Vec2, vec2};

use super::Texel;
use super::curtain::{TRIM, curtain};
use super::dressing::{cut_stone, voussoirs};
use super::grates::portcullis;
use super::hall::{boards, joint};
use super::masonry::{Block, DRESSED};
use super::material::{
    BLACK_IRON, BRASS, BRONZE, GOLD, GREEN, Glow, RED, STEEL, lamp, metal, patches, rivet, strap,
};
use crate::color::{gradient, smoothstep};
use crate::outline::{arch, chamfer, circle, diamond, rectangle, repeat, ring, round, stroke};

/// Boards of `timber`, bound with scrolled straps of the metal `trim`.
fn leaf(at: Vec2, timber: u32, trim: u32) -> Texel {
    let mut texel = boards(at, 7.0, timber);
    let own = (at - 0.5).abs();
    let forged =
        |inside: f32| metal(at, trim).shaded(0.6).raised(0.012 + 0.008 * round(inside, 0.01));
    let hinge = vec2(own.x, (own.y - 0.29).abs());
    let curl = hinge - vec2(0.3, 0.07);
    let scroll = ring(curl, 0.052, 0.01).max((-curl.x).min(0.02 - curl.y).min(curl.y + 0.03));
    let bud = circle(curl - vec2(-0.042, 0.026), 0.019);
    let spear = diamond((hinge - vec2(0.1, 0.0)) * vec2(0.6, 1.0), 0.05);
    texel.lay((hinge.y - 0.024).max(0.1 - own.x).min(scroll).min(bud).min(spear), forged);
    rivet(&mut texel, vec2(repeat(at.x, 7.0), hinge.y).max(vec2(0.08 - own.x, -1.0)), 0.012, STEEL);
    texel.lay(0.445 - own.max_element(), |inside| strap(at, inside, 0.024).shaded(1.2));
    rivet(
        &mut texel,
        vec2(own.max_element() - 0.474, repeat(own.min_element(), 9.0)),
        0.012,
        STEEL,
    );
    texel
}

pub fn door(at: Vec2) -> Texel {
    let own = at - 0.5;
    let mut texel = leaf(at, 0x946e4a, BLACK_IRON);
    rivet(&mut texel, vec2(repeat(at.x, 7.0), own.y.abs() - 0.07), 0.013, BLACK_IRON);
    let plate = diamond(own, 0.15).min(rectangle(own, 0.1, 0.1));
    texel.lay(plate, |inside| strap(at, inside, 0.018));
    texel.lay(ring(own - vec2(0.0, 0.03), 0.074, 0.015), |inside| {
        metal(at, GOLD).raised(0.024 + 0.014 * round(inside, 0.015))
    });
    rivet(&mut texel, own + vec2(0.0, 0.044), 0.028, BRASS);
    texel
}

/// A door bound with `trim`. Its lock has the outline `shield`, which tells the kinds apart
/// without their colours, and the key on it glows, so that it can be read in the dark.
fn locked(at: Vec2, timber: u32, trim: u32, glow: Glow, shield: fn(Vec2) -> f32) -> Texel {
    let own = at - 0.5;
    let mut texel = leaf(at, timber, trim);
    let inlay = |inside: f32, height: f32| {
        metal(at, trim).shaded(0.7).raised(height + 0.008 * chamfer(inside, 0.012))
    };
    texel.lay(own.y.abs() - 0.045, |inside| inlay(inside, 0.024));
    rivet(&mut texel, vec2(repeat(at.x, 9.0), own.y), 0.016, trim);
    texel.lay(shield(own), |inside| inlay(inside.min(0.045 - inside), 0.044));
    texel.lay(shield(own) + 0.045, |_| metal(at, 0x2c2a2e).raised(0.036));
    let bow = ring(own + vec2(0.0, 0.066), 0.04, 0.013);
    let shank = stroke(own, &[(0.0, -0.02), (0.0, 0.112), (0.042, 0.112)], 0.012);
    let ward = stroke(own, &[(0.0, 0.07), (0.034, 0.07)], 0.011);
    lamp(&mut texel, bow.min(shank).min(ward), 0.014, glow);
    texel
}

pub fn door_gold(at: Vec2) -> Texel {
    locked(at, 0x743830, GOLD, [0xb8780c, 0xf0c23c, 0xfff0b0], |own| circle(own, 0.215))
}

pub fn door_silver(at: Vec2) -> Texel {
    locked(at, 0x465874, 0xbcc6d2, [0x6a8ab8, 0xbfd8f0, 0xffffff], |own| diamond(own, 0.28))
}

pub fn door_bronze(at: Vec2) -> Texel {
    locked(at, 0x3c5c4c, BRONZE, [0x98401c, 0xe88444, 0xffc898], |own| rectangle(own, 0.18, 0.2))
}

/// The side of a doorway, with the slot that the door runs into down its middle.
pub fn door_frame(at: Vec2) -> Texel {
    let x = (at.x - 0.5).abs();
    let mut texel = Block::in_bond(at, 6, 2, 0.0).laid(at, DRESSED, 0.01, 0.8).shaded(0.7);
    texel.lay(x - 0.11, |inside| strap(at, inside, 0.024).shaded(1.2));
    rivet(&mut texel, vec2(x - 0.078, repeat(at.y, 8.0)), 0.012, STEEL);
    texel.lay(x - 0.042, |_| metal(at, BLACK_IRON).shaded(0.2).raised(-0.02));
    texel
}

/// A postern between two lanterns. `fill` is given the distance from the edge of its opening.
fn postern(at: Vec2, glow: Glow, fill: impl FnOnce(f32) -> Texel) -> Texel {
    let mut texel = curtain(at);
    let own = at - vec2(0.5, 0.44);
    let opening = arch(own, 0.235, 0.09, 1.0);
    voussoirs(&mut texel, at, TRIM, own, opening, 0.085);
    texel.lay(opening, fill);
    texel.lay(rectangle(at - vec2(0.5, 1.0), 0.33, 0.045), |inside| {
        cut_stone(at, TRIM, 3, 1.0).raised(0.03 + 0.012 * chamfer(inside, 0.015))
    });
    let light = vec2(own.x.abs() - 0.41, own.y + 0.07);
    let hood = diamond((light + vec2(0.0, 0.06)) * vec2(0.85, 1.0), 0.058).max(light.y + 0.05);
    let hook = ring(light + vec2(0.0, 0.128), 0.016, 0.005);
    let cage = rectangle(light, 0.05 - light.y * 0.14, 0.066);
    texel.lay(hood.min(hook).min(cage), |inside| {
        metal(at, 0x302c2c).raised(0.05 + 0.008 * round(inside, 0.01))
    });
    lamp(&mut texel, (cage + 0.012).max(0.003 - light.x.abs()), 0.018, glow);
    texel
}

/// The way on: steps that climb through a passage into daylight.
pub fn exit(at: Vec2) -> Texel {
    postern(at, GREEN, |inside| {
        let own = at - vec2(0.5, 0.4);
        let day = &[(0.0, 0x2a2018), (0.45, 0x8a6838), (0.8, 0xf0cc80), (1.0, 0xfff8dc)];
        let far_end = arch(own, 0.1, 0.04, 0.2);
        let stair = (own.x.abs() - 0.1 - (own.y - 0.2) * 0.38).max(0.2 - own.y);
        let light = if far_end < 0.0 {
            1.0
        } else if stair < 0.0 {
            let tread = repeat((own.y - 0.1).ln(), 3.6) < -0.04;
            (if tread { 0.98 } else { 0.66 }) - (own.y - 0.2) * 0.9 - own.x.abs() * 0.6
        } else {
            let depth = inside / (inside + far_end);
            let rib = smoothstep(0.0, 0.05, joint(depth * depth, 3.0));
            depth * 0.62 + rib * 0.12
        };
        Texel::glowing(gradient(day, light + patches(at, 14, 280) * 0.1), -0.03)
    })
}

/// The exit while an objective keeps it shut: a door behind a portcullis.
pub fn exit_shut(at: Vec2) -> Texel {
    postern(at, RED, |_| {
        let lattice = portcullis((at - 0.5) * 2.0 + 0.125);
        if lattice.clear {
            boards(at, 14.0, 0x584430).shaded(0.3).raised(-0.04)
        } else {
            Texel { height: lattice.height * 0.5 - 0.02, ..lattice.shaded(1.5) }
        }
    })
}
