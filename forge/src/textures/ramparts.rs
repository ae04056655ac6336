//! The curtain wall, which stands under the open sky, and what the garrison hangs on its walls.

use glam::{Vec2, ivec2, vec2};

use super::Texel;
use super::foundry::HEAT;
use super::hall::{beam, boards, hang_banner, set_window};
use super::masonry::{self, Block};
use super::material::{
    BLACK_IRON, BRASS, DARK_OAK, OAK, STEEL, metal, patches, rivet, rusty, strap, streaks, wobble,
    wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{fractal, pick};
use crate::outline::{arch, band, chamfer, circle, part, rectangle, repeat, ring, round, stroke};

const BLACK_STONE: &[u32] = &[0x62666e, 0x6c6e74, 0x585c66, 0x707074, 0x5e626c, 0x6a6868];
const WEATHERED: &[u32] = &[0x888a8e, 0x7e8288, 0x8e8c88];

/// Black stone under a parapet that is carried on little arches.
pub fn rampart(at: Vec2) -> Texel {
    const COURSES: &[(f32, i32)] =
        &[(0.2, 5), (0.3, 5), (0.42, 4), (0.52, 5), (0.64, 4), (0.74, 5), (0.85, 4), (1.0, 3)];
    let rough = wobble(at, 8, 0.006, 150);
    let mut texel = Block::in_courses(rough, COURSES, 0.5)
        .laid(at, BLACK_STONE, 0.012, 1.0)
        .raised(0.03 * chamfer(rough.y - 0.85, 0.04))
        .shaded(1.0 + streaks(at, 151) * 0.6)
        .tinted(hex(0x56603c), smoothstep(0.85, 1.1, at.y + patches(at, 7, 152) * 0.4) * 0.7);
    let own = vec2(repeat(rough.x, 5.0), rough.y - 0.15);
    let corbel_steps = ((own.y.max(0.0) / 0.035).floor() * 0.012).min(0.03);
    let parapet = (-arch(own, 0.064, 0.02, 1.0)).max(own.y - 0.1);
    texel.lay(parapet, |inside| {
        let block = Block::in_courses(rough, &[(0.055, 3), (0.15, 5), (1.0, 1)], 0.0);
        let block = Block { inside: block.inside.min(inside + 0.003), ..block };
        let coping = 0.012 * chamfer(0.055 - rough.y, 0.008);
        block.laid(at, WEATHERED, 0.008, 0.7).raised(0.045 + coping - corbel_steps)
    });
    texel
}

pub fn rampart_banner(at: Vec2) -> Texel {
    let mut texel = rampart(at).raised(-0.03);
    hang_banner(&mut texel, at);
    texel
}

pub fn rampart_window(at: Vec2) -> Texel {
    let mut texel = rampart(at);
    set_window(&mut texel, at, at - vec2(0.5, 0.5));
    texel
}

pub fn rampart_torch(at: Vec2) -> Texel {
    let mut texel = rampart(at);
    torch(&mut texel, at, at - vec2(0.5, 0.47));
    texel
}

/// A burning cresset whose rim is at `own` = 0, and its soot.
pub fn torch(texel: &mut Texel, at: Vec2, own: Vec2) {
    let soot = smoothstep(0.13, 0.0, own.x.abs() + patches(at, 9, 153) * 0.08);
    *texel = texel
        .shaded(1.0 - 0.6 * soot * smoothstep(-0.08, -0.2, own.y) * smoothstep(0.0, 0.15, at.y));
    texel
        .lay(rectangle(own - vec2(0.0, 0.2), 0.03, 0.06) - 0.008, |inside| strap(at, inside, 0.03));
    rivet(texel, vec2(own.x, (own.y - 0.2).abs() - 0.048), 0.009, STEEL);
    texel.lay(stroke(own, &[(0.0, 0.05), (0.0, 0.21)], 0.014), |inside| {
        wood(at, hex(OAK), 31).raised(0.05 + 0.014 * round(inside, 0.014))
    });
    let up = (0.06 - own.y) / 0.27;
    let lick = fractal(at, ivec2(22, 9), 2, 154);
    let width = 0.1 * up.max(0.0).sqrt() * (1.0 - up);
    let flame = (own.x + lick * 0.04 * up).abs() - width * 1.5;
    texel.lay(flame, |inside| {
        Texel::glowing(gradient(HEAT, 0.42 + inside * 13.0 - up * 0.1 + lick * 0.2), 0.05)
    });
    let mirrored = vec2(own.x.abs(), own.y);
    let ribs = stroke(mirrored, &[(0.008, 0.085), (0.05, 0.045), (0.066, -0.02)], 0.006)
        .min(stroke(mirrored, &[(0.004, 0.085), (0.022, -0.016)], 0.005))
        .min(rectangle(own - vec2(0.0, 0.012), 0.062, 0.006))
        .min(rectangle(own - vec2(0.0, 0.085), 0.024, 0.012));
    texel.lay(ribs, |inside| metal(at, 0x302c2c).raised(0.06 + 0.006 * round(inside, 0.006)));
}

/// Shackles, and a drain beneath them.
pub fn stone_chains(at: Vec2) -> Texel {
    let damp = smoothstep(0.3, 0.0, (at.x - 0.5).abs() + streaks(at, 155) * 0.3);
    let mut texel = masonry::stone(at).tinted(hex(0x40443a), damp * at.y * 0.8);
    let drain = arch(at - vec2(0.5, 0.92), 0.12, 0.0, 1.0);
    texel.lay(drain - 0.025, |inside| strap(at, inside, 0.04));
    texel.lay(drain.max(0.008 - repeat(at.x, 20.0).abs()), |_| Texel::new(hex(0x0c0e0c), -0.02));
    for (top, links) in [(vec2(0.27, 0.2), 6), (vec2(0.73, 0.2), 8)] {
        let own = at - top;
        texel.lay(rectangle(own, 0.04, 0.04), |inside| strap(at, inside, 0.028));
        rivet(&mut texel, own.abs() - 0.026, 0.007, STEEL);
        let iron = |height: f32| {
            move |inside| Texel {
                bleed: 0.5,
                ..rusty(at, 0x80828a, 0.1).raised(height + 0.008 * round(inside, 0.008))
            }
        };
        for link in 0..links {
            let own = own - vec2(0.0, 0.025 + link as f32 * 0.046);
            let spine = stroke(own, &[(0.0, -0.013), (0.0, 0.013)], 0.0);
            if link % 2 == 0 {
                texel.lay((spine - 0.018).abs() - 0.007, iron(0.03));
            }
            let edge_on = stroke(own, &[(0.0, -0.072), (0.0, -0.02)], 0.008);
            if link % 2 == 0 && link > 0 {
                texel.lay(edge_on, iron(0.04));
            }
        }
        let last = 0.025 + (links - 1) as f32 * 0.046;
        texel.lay(ring(own - vec2(0.0, last + 0.018), 0.042, 0.011), iron(0.04));
    }
    texel
}

/// Halberds, spears and swords in a rack.
pub fn rack(at: Vec2) -> Texel {
    let mut texel = boards(at, 8.0, OAK).shaded(0.62);
    let oak = hex(DARK_OAK) * 1.3;
    let blade = |inside: f32| metal(at, 0xb8c0c8).raised(0.03 + inside.min(0.014) * 0.5);
    let slot = part(at.x - 0.08, 6.0);
    let own = vec2(repeat(at.x - 0.08, 6.0) + (at.y - 0.6) * (pick(slot, 2) - 0.5) * 0.05, at.y);
    if slot % 2 == 0 {
        texel.lay(stroke(own, &[(0.0, 0.25), (0.0, 0.9)], 0.011), |inside| {
            wood(at, hex(0xc09868), 32).raised(0.025 + 0.011 * round(inside, 0.011))
        });
        let point = (own.x.abs() - (own.y - 0.12) * 0.2).max(own.x.abs() + (own.y - 0.29) * 0.5);
        let head = own - vec2(0.0, 0.33);
        let bays = circle(vec2(head.x - 0.03, head.y.abs() - 0.06), 0.036);
        let axe = circle(head, 0.078).max(-bays).max(-0.014 - head.x).max(head.y.abs() - 0.06);
        texel.lay(if slot == 2 { point } else { point.min(axe) }, blade);
    } else if slot < 5 {
        texel.lay((own.x.abs() - 0.018).max(band(own.y, 0.42, 0.86 - own.x.abs() * 3.0)), blade);
        texel.lay(stroke(own, &[(0.0, 0.32), (0.0, 0.42)], 0.011), |inside| {
            Texel::new(hex(0x7c3028), 0.03 + 0.01 * round(inside, 0.011))
        });
        let guard = stroke(own, &[(-0.052, 0.435), (0.0, 0.42), (0.052, 0.435)], 0.009);
        texel.lay(guard.min(circle(own - vec2(0.0, 0.31), 0.018)), |inside| {
            metal(at, BRASS).raised(0.036 + 0.01 * round(inside, 0.012))
        });
    }
    for (top, bottom) in [(-0.1, 0.11), (0.6, 0.65), (0.88, 1.1)] {
        texel.lay(band(at.y, top, bottom), |inside| {
            beam(wood_across(at, oak, 12), at, inside, 0.05)
        });
    }
    let side = at.x.min(1.0 - at.x);
    texel.lay(side - 0.068, |inside| beam(wood(at, oak, 13), at, inside, 0.058));
    rivet(&mut texel, vec2(side - 0.034, at.y - 0.625), 0.012, BLACK_IRON);
    texel
}
