//! The grand rooms of the keep.

use glam::{IVec2, Vec2, vec2};

use super::Texel;
use super::hall::{beam, joint, tower_badge};
use super::masonry::{self, Block};
use super::material::{
    self, BRASS, GOLD, OAK, STEEL, cracked, cracks, metal, patches, rivet, wood, wood_across,
};
use crate::color::{hex, smoothstep};
use crate::noise::fractal;
use crate::outline::{
    arch, band, chamfer, circle, diamond, part, rectangle, repeat, ring, round, stroke,
};

fn polished(at: Vec2, color: u32, vein: u32, seed: u32) -> Texel {
    let drift = fractal(at, IVec2::splat(3), 5, seed);
    Texel::new(hex(color) * (1.0 + patches(at, 5, seed + 1) * 0.4), 0.0)
        .tinted(hex(vein), smoothstep(0.07, 0.0, drift.abs()) * 0.4)
        .glossy(0.15)
}

/// Blind arches on slender columns.
pub fn arcade(at: Vec2) -> Texel {
    let trim = |height: f32| material::stone(at, hex(0x8e8c8a), 0.4, 140).raised(height);
    let mut texel = Block::in_bond(at, 10, 4, 0.2).laid(at, &[0x7e8088, 0x85858a], 0.006, 0.6);
    let own = vec2(repeat(at.x, 2.0), at.y - 0.4);
    let opening = arch(own, 0.185, 0.12, 1.0);
    texel.lay(opening, |inside| {
        let infill = Block::in_bond(at, 14, 8, 0.2).laid(at, &[0x6c7480, 0x747a84], 0.005, 0.5);
        infill.raised(-0.03 * chamfer(inside, 0.02))
    });
    texel.lay(band(opening, 0.0, 0.044), |inside| trim(0.008 + 0.016 * round(inside, 0.022)));
    let quatrefoil = circle((own + vec2(0.0, 0.06)).abs() - 0.027, 0.034).abs() - 0.007;
    texel.lay(quatrefoil, |inside| metal(at, BRASS).raised(0.007 * round(inside, 0.007) - 0.02));
    let x = joint(at.x, 2.0);
    texel.lay((x - 0.045).max(-own.y), |inside| {
        polished(at, 0x7c6660, 0xb0a094, 142).raised(0.04 * round(inside, 0.045)).glossy(0.4)
    });
    for (y, half_width) in [(0.39, 0.075), (0.425, 0.058), (0.815, 0.058), (0.845, 0.072)] {
        let moulding = rectangle(vec2(x, at.y - y), half_width - 0.01, 0.008) - 0.01;
        texel.lay(moulding, |inside| trim(0.034 + 0.016 * round(inside, 0.018)));
    }
    texel.lay((0.86 - at.y).min(at.y - 0.06), |inside| trim(0.025 + 0.02 * chamfer(inside, 0.025)));
    texel
}

/// Oak panels under red damask.
pub fn panelling(at: Vec2) -> Texel {
    let motif = vec2(repeat(at.x, 6.0), repeat(at.y, 5.0)).abs() * vec2(1.2, 1.0);
    let figured = diamond(motif, 0.1).abs() < 0.004 || ring(motif, 0.022, 0.008) < 0.0;
    let silk = hex(if figured { 0xac7c58 } else { 0x884440 }) * (1.0 + patches(at, 5, 143) * 0.5);
    let mut texel = Texel::new(silk, 0.0);
    let oak = hex(OAK) * 1.1;
    texel.lay(0.52 - at.y, |_| wood(at, oak, 24).raised(0.016));
    texel.lay(rectangle(vec2(repeat(at.x, 4.0), at.y - 0.735), 0.095, 0.135), |inside| {
        let fielded = 0.016 - 0.012 * chamfer(inside, 0.01) + 0.009 * chamfer(inside - 0.016, 0.02);
        wood(at, oak * 1.15, 25 + part(at.x, 4.0) as u32).raised(fielded)
    });
    for (top, bottom) in [(-0.1, 0.085), (0.5, 0.56), (0.91, 1.1)] {
        texel.lay(band(at.y, top, bottom), |inside| {
            beam(wood_across(at, oak, 30), at, inside, 0.032)
        });
    }
    rivet(&mut texel, vec2(repeat(at.x, 8.0), at.y - 0.53), 0.008, BRASS);
    texel
}

/// A shield over crossed swords.
pub fn stone_arms(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    let own = at - vec2(0.5, 0.45);
    let sword = Vec2::from_angle(0.72).rotate(vec2(own.x.abs(), own.y) * vec2(1.0, own.y.signum()));
    let along = sword.y * own.y.signum();
    let blade = (sword.x.abs() - 0.021).max(band(along, sword.x.abs() * 2.5 - 0.45, 0.3));
    texel.lay(blade, |inside| metal(at, 0xb8c0c8).raised(0.026 + inside * 0.4));
    let hilt = vec2(sword.x, along);
    texel.lay(stroke(hilt, &[(0.0, 0.3), (0.0, 0.4)], 0.013), |inside| {
        Texel::new(hex(0x6a4430), 0.03 + 0.012 * round(inside, 0.013))
    });
    let guard = stroke(hilt, &[(-0.065, 0.285), (0.0, 0.3), (0.065, 0.285)], 0.011);
    texel.lay(guard.min(circle(hilt - vec2(0.0, 0.41), 0.021)), |inside| {
        metal(at, GOLD).raised(0.036 + 0.012 * round(inside, 0.014))
    });
    let shield = arch(vec2(own.x, -own.y - 0.02), 0.17, 0.12, 0.17);
    let bowed = 0.06 - own.x * own.x * 0.7;
    texel.lay(shield, |inside| metal(at, STEEL).raised(bowed + 0.008 * round(inside, 0.01)));
    texel.lay(shield + 0.022, |_| {
        let badge = tower_badge((own + vec2(0.0, 0.01)) / 0.9) < 0.0;
        metal(at, if badge { GOLD } else { 0x903234 }).raised(bowed + f32::from(badge) * 0.004)
    });
    texel
}

pub fn marble(at: Vec2) -> Texel {
    let id = part(at.x + 0.125, 4.0) + part(at.y + 0.125, 4.0) * 5;
    let (color, vein) = if id % 2 == 0 { (0x8e8a82, 0x66645e) } else { (0x5e646a, 0x94989a) };
    let inside = joint(at.x + 0.125, 4.0).min(joint(at.y + 0.125, 4.0));
    let chipped = inside - 0.002 - patches(at, 18, 145).max(0.0) * 0.008;
    let mut texel = polished(at, color, vein, 144 + id as u32 * 2)
        .shaded(0.75 + 0.3 * smoothstep(0.0, 0.035, inside) + patches(at, 24, 146) * 0.14)
        .raised(0.006 * round(chipped, 0.008));
    texel = cracked(texel, cracks(at, 147) * 0.6);
    let stud = diamond(vec2(repeat(at.x, 4.0), repeat(at.y, 4.0)), 0.04);
    texel.lay(stud - 0.004, |_| masonry::mortar(at));
    texel.lay(stud, |inside| {
        polished(at, 0x84403c, 0xb08c70, 148).raised(0.006 * round(inside, 0.007))
    });
    texel
}
