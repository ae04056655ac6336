//! Panels with holes, which are seen and shot through.

use glam::{Vec2, ivec2, vec2};

use super::Texel;
use super::curtain::{TRIM, curtain};
use super::dressing::{cut_stone, string_course};
use super::hall::{beam, joint};
use super::material::{
    BLACK_IRON, DARK_OAK, STEEL, metal, one_of, rivet, rusty, strap, wood, wood_across,
};
use crate::color::{hex, smoothstep};
use crate::noise::{pick, tiled};
use crate::outline::{band, chamfer, circle, diamond, part, rectangle, repeat, ring, round};

/// An oak lattice, plated with iron where it crosses.
pub fn portcullis(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let own = vec2(repeat(at.x, 4.0), repeat(at.y, 4.0));
    let oak = hex(DARK_OAK) * 0.75;
    texel.lay(own.y.abs() - 0.026, |inside| beam(wood_across(at, oak, 42), at, inside, 0.012));
    texel.lay(own.x.abs() - 0.029, |inside| beam(wood(at, oak, 43), at, inside, 0.024));
    let plate = diamond(own, 0.075).max(own.abs().min_element() - 0.03);
    texel.lay(plate, |inside| strap(at, inside, 0.03));
    rivet(&mut texel, own, 0.014, STEEL);
    texel
}

pub fn bars(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let own = vec2(repeat(at.x, 7.0), repeat(at.y, 2.0));
    texel.lay(own.x.abs() - 0.014, |inside| {
        rusty(at, BLACK_IRON, 0.05).raised(0.014 * round(inside, 0.014))
    });
    texel.lay(own.y.abs() - 0.02, |inside| strap(at, inside, 0.02));
    rivet(&mut texel, own, 0.011, STEEL);
    texel
}

/// Split pales on two rails. One of the rails caps a fence that is half a cell tall.
pub fn fence(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let bent = at.x + tiled(at, ivec2(6, 2), 270) * 0.007;
    let id = part(bent, 6.0);
    texel.lay(repeat(bent, 6.0).abs() - 0.03 - 0.012 * pick(id, 1), |inside| {
        beam(wood(at, one_of(&[0x8c7658], id), id as u32), at, inside, 0.012)
    });
    let rail = repeat(at.y + 0.2155, 2.0);
    texel.lay(rail.abs() - 0.035, |inside| {
        beam(wood_across(at, hex(0x7c6448), 44), at, inside, 0.03)
    });
    rivet(&mut texel, vec2(repeat(at.x, 6.0), rail), 0.009, BLACK_IRON);
    texel
}

/// Diamond leading between stone mullions.
pub fn leaded(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let lead = joint(at.x * 1.5 + at.y, 4.0).min(joint(at.x * 1.5 - at.y, 4.0)) / 1.8;
    let mullion = joint(at.x, 2.0).min(joint(at.y, 1.0));
    texel.lay((lead - 0.006).min(mullion - 0.046), |inside| {
        metal(at, 0x4c4e54).raised(0.005 * round(inside, 0.006))
    });
    texel.lay(mullion - 0.034, |inside| {
        cut_stone(at, TRIM, 0, 1.0).raised(0.005 + 0.022 * chamfer(inside, 0.022))
    });
    texel
}

/// A breastwork with one merlon, which has a loophole. It is clear above 0.85 of a cell.
pub fn battlement(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let x = (at.x - 0.5).abs();
    let top = if x < 0.29 { 0.19 } else { 0.625 };
    let loophole = rectangle(at - vec2(0.5, 0.47), 0.016, 0.12);
    texel.lay((top - at.y).max(-loophole), |_| curtain(at).raised(0.01));
    for coping in [
        rectangle(vec2(x, at.y - 0.2), 0.31, 0.04),
        rectangle(vec2(x - 0.5, at.y - 0.655), 0.225, 0.035),
    ] {
        texel.lay(coping, |inside| {
            cut_stone(at, TRIM, 0, 1.0).raised(0.03 + 0.014 * round(inside, 0.02))
        });
    }
    texel
}

/// Wrought iron, 0.45 of a cell tall.
pub fn railing(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let own = vec2(repeat(at.x, 8.0), at.y);
    let balusters = (joint(at.x, 8.0) - 0.007).max(0.57 - at.y);
    let rails = band(at.y, 0.555, 0.585).min(band(at.y, 0.685, 0.7)).min(band(at.y, 0.93, 0.95));
    let rings = ring(own - vec2(0.0, 0.636), 0.047, 0.006);
    let side = joint(at.x, 1.0);
    let post = (side - 0.018).max(0.54 - at.y).min(circle(vec2(side, at.y - 0.525), 0.026));
    texel.lay(balusters.min(rails).min(rings).min(post), |inside| {
        rusty(at, 0x484a50, 0.06).raised(0.01 * round(inside, 0.012))
    });
    texel
}

/// Turned stone, 0.45 of a cell tall.
pub fn balustrade(at: Vec2) -> Texel {
    let mut texel = Texel::HOLE;
    let belly = smoothstep(0.13, 0.0, (at.y - 0.83).abs()) * 0.03;
    let radius = 0.022 + belly + smoothstep(0.016, 0.008, (at.y - 0.68).abs()) * 0.014;
    texel.lay((repeat(at.x, 6.0).abs() - radius).max(0.6 - at.y), |inside| {
        cut_stone(at, TRIM, 1, 1.0).raised(radius * round(inside, radius))
    });
    string_course(&mut texel, at, TRIM, [0.55, 0.62], 0.06);
    string_course(&mut texel, at, TRIM, [0.94, 1.02], 0.06);
    texel
}
