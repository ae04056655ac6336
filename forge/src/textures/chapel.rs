//! The keep's dressed black stone, and what is set into it.

use glam::{IVec2, Vec2, vec2};

use super::Texel;
use super::foundry::fire;
use super::hall::{joint, tower_badge};
use super::masonry::{Block, bricks};
use super::material::{self, GOLD, metal, one_of, patches, streaks};
use crate::color::{hex, smoothstep};
use crate::noise::{cells, pick};
use crate::outline::{
    arch, band, chamfer, circle, diamond, rectangle, repeat, ring, round, spoke, stroke,
};

const LEAD: u32 = 0x16141a;

fn carved(at: Vec2, height: f32) -> Texel {
    material::stone(at, hex(0x7a7a80), 0.4, 170).raised(height)
}

/// Fine masonry between clustered shafts, under a gilded frieze.
pub fn ashlar(at: Vec2) -> Texel {
    let mut texel = Block::in_bond(at, 9, 4, 0.15)
        .laid(at, &[0x5e626a, 0x66686e, 0x585c64], 0.007, 0.55)
        .shaded(1.0 + streaks(at, 171) * 0.4);
    texel.lay(at.y - 0.11, |_| material::stone(at, hex(0x6c3034), 0.3, 172).raised(0.012));
    let motif = vec2(repeat(at.x, 12.0), at.y - 0.064);
    texel.lay(diamond(motif, 0.032).abs() - 0.005, |inside| {
        metal(at, GOLD).raised(0.014 + 0.005 * round(inside, 0.005))
    });
    for (top, bottom) in [(-0.01, 0.024), (0.104, 0.134), (0.86, 0.895), (0.895, 1.1)] {
        texel.lay(band(at.y, top, bottom), |inside| {
            carved(at, 0.018 + 0.014 * round(inside, 0.016))
        });
    }
    let side = at.x.min(1.0 - at.x);
    for (middle, radius) in [(0.056, 0.02), (0.0, 0.04)] {
        texel.lay((side - middle).abs() - radius, |inside| {
            carved(at, 0.024 + radius * round(inside, radius))
        });
    }
    for (y, half_width) in
        [(0.02, 0.095), (0.12, 0.086), (0.5, 0.078), (0.875, 0.086), (0.91, 0.095)]
    {
        texel.lay(rectangle(vec2(side, at.y - y), half_width - 0.01, 0.006) - 0.01, |inside| {
            carved(at, 0.054 + 0.016 * round(inside, 0.016))
        });
    }
    texel
}

/// Cuts `opening` into the wall, inside a rolled moulding.
fn recess(texel: &mut Texel, at: Vec2, opening: f32, fill: impl FnOnce(f32) -> Texel) {
    texel.lay(opening - 0.05, |inside| {
        carved(
            at,
            0.012 + 0.016 * round(0.0125 - repeat(inside, 40.0).abs(), 0.0125) - inside * 0.3,
        )
    });
    texel.lay(opening, fill);
}

/// Three lancets of stained glass under a rose.
pub fn ashlar_glass(at: Vec2) -> Texel {
    let mut texel = ashlar(at);
    let own = at - vec2(0.5, 0.47);
    recess(&mut texel, at, arch(own, 0.25, 0.08, 0.32), |_| carved(at, -0.01).shaded(0.16));
    let glass = |color: u32, inside: f32| {
        let pane = cells(at, IVec2::splat(26), 0.9, 173);
        if inside < 0.004 || pane.edge < 0.0016 {
            return Texel::new(hex(LEAD), -0.018);
        }
        Texel::glowing(one_of(&[color], pane.id) * (0.45 + 0.8 * pick(pane.id, 1)), -0.02)
    };
    let lancet = vec2(repeat(own.x + 0.08, 6.25), own.y - 0.09);
    texel.lay(arch(lancet, 0.066, 0.05, 0.215).max(own.x.abs() - 0.24), |inside| {
        let jewel = diamond(vec2(lancet.x * 1.4, repeat(lancet.y + 0.03, 8.0)), 0.052);
        let color = match jewel {
            _ if inside < 0.016 => 0xd8a848,
            _ if jewel < -0.018 => 0xffe8a8,
            _ if jewel < 0.0 => 0xd03838,
            _ => 0x4878e0,
        };
        glass(color, inside.min(jewel.abs() + 0.002).min((inside - 0.016).abs() + 0.002))
    });
    let rose = own + vec2(0.0, 0.145);
    let petal = circle((spoke(rose, 8.0) - vec2(0.098, 0.0)) * vec2(0.72, 1.0), 0.032);
    texel.lay(petal, |inside| glass(if inside > 0.017 { 0xf0c8a0 } else { 0xd03838 }, inside));
    texel.lay(circle(rose, 0.043), |inside| glass(0xffd060, inside));
    texel.lay(circle(vec2(own.x.abs() - 0.19, own.y + 0.035), 0.03), |inside| {
        glass(0x48a890, inside)
    });
    texel
}

/// A stone knight in a niche, leaning on his sword.
pub fn ashlar_knight(at: Vec2) -> Texel {
    let mut texel = ashlar(at);
    let own = at - vec2(0.5, 0.38);
    recess(&mut texel, at, arch(own, 0.19, 0.05, 0.48), |inside| {
        let back = Block::in_bond(at, 14, 8, 0.2).laid(at, &[0x50545e], 0.005, 0.5);
        back.raised(-0.07 * round(inside, 0.12))
    });
    let half = vec2(own.x.abs(), own.y);
    let mut carve = |outline: f32, base: f32, depth: f32, grooves: f32| {
        texel.lay(outline, |inside| {
            let face = base + depth * round(inside, depth) + grooves * 0.004;
            material::stone(at, hex(0xaeaca6), 0.25, 174).raised(face).shaded(1.0 + grooves * 0.25)
        });
    };
    let folds = (half.x / (0.3 + own.y) * 70.0).cos();
    let cloak = (half.x - 0.1 - own.y * 0.1).max(band(own.y, 0.0, 0.43));
    let lames = repeat(own.y, 36.0) * 60.0;
    carve(cloak, -0.05, 0.02, folds - 1.5);
    carve(stroke(half, &[(0.04, 0.22), (0.048, 0.41), (0.066, 0.425)], 0.028), -0.03, 0.028, 0.0);
    carve(circle(half - vec2(0.044, 0.305), 0.028), -0.015, 0.022, 0.0);
    carve((half.x - 0.035 - own.y * 0.2).max(band(own.y, 0.12, 0.25)), -0.02, 0.03, lames);
    carve(stroke(own, &[(0.0, 0.04), (0.0, 0.08)], 0.07), -0.03, 0.05, 0.0);
    carve(stroke(half, &[(0.092, 0.03), (0.108, 0.115), (0.02, 0.125)], 0.022), 0.0, 0.022, 0.0);
    carve(circle(half - vec2(0.088, 0.018), 0.042), -0.002, 0.032, lames);
    carve(arch(own + vec2(0.0, 0.08), 0.043, 0.015, 0.066), -0.005, 0.04, 0.0);
    carve(rectangle(own - vec2(0.0, 0.465), 0.17, 0.028), 0.02, 0.012, 0.0);
    let visor = rectangle(own + vec2(0.0, 0.072), 0.032, 0.005).min(rectangle(
        own + vec2(0.0, 0.05),
        0.004,
        0.022,
    ));
    texel.lay(visor, |_| Texel::new(hex(LEAD), 0.02));
    let blade = (half.x - 0.014).max(band(own.y, 0.16, 0.44 - half.x * 3.0));
    texel.lay(blade, |inside| metal(at, 0xc0c8d0).raised(0.03 + inside * 0.5));
    let hilt = stroke(half, &[(0.0, 0.085), (0.0, 0.162), (0.056, 0.17)], 0.009);
    texel.lay(hilt.min(circle(own - vec2(0.0, 0.085), 0.016)), |inside| {
        metal(at, GOLD).raised(0.035 + 0.01 * round(inside, 0.01))
    });
    texel
}

/// A fireplace under a hood that bears the garrison's badge.
pub fn hearth(at: Vec2) -> Texel {
    let mut texel = ashlar(at);
    let own = at - vec2(0.5, 0.5);
    let half = vec2(own.x.abs(), own.y);
    let smoke =
        smoothstep(0.26, 0.0, half.x + patches(at, 8, 175) * 0.2) * smoothstep(0.3, 0.6, at.y);
    let blocks = |inside: f32| {
        let block = Block::in_bond(at, 10, 6, 0.1);
        let block = Block { inside: block.inside.min(inside + 0.003), ..block };
        block.laid(at, &[0x747476, 0x7c7a76], 0.007, 0.5).shaded(1.0 - smoke * 0.6)
    };
    texel.lay((half.x - 0.31 - own.y.min(0.0) * 0.3).max(0.134 - at.y), |inside| {
        blocks(inside).raised(0.035)
    });
    texel.lay(tower_badge((own + vec2(0.0, 0.2)) / 0.75), |inside| {
        metal(at, GOLD).raised(0.046 + 0.006 * chamfer(inside, 0.008))
    });
    texel.lay(rectangle(own + vec2(0.0, 0.02), 0.35, 0.026), |inside| {
        carved(at, 0.055 + 0.014 * round(inside, 0.02))
    });
    let mouth = arch((own - vec2(0.0, 0.17)) * vec2(1.0, 2.0), 0.225, 0.0, 0.56);
    texel.lay(mouth, |inside| {
        let flames = fire(at - vec2(0.0, 0.2 + half.x * half.x * 5.0), inside);
        if flames.color.x > 0.3 { flames } else { bricks(at).shaded(0.16).raised(-0.05) }
    });
    let logs = stroke(half, &[(0.15, 0.42), (-0.04, 0.37)], 0.022);
    texel.lay(logs, |inside| Texel::new(hex(0x241812), 0.02 * round(inside, 0.022) - 0.02));
    let dogs = stroke(half, &[(0.17, 0.35), (0.17, 0.44)], 0.008).min(ring(
        half - vec2(0.17, 0.33),
        0.015,
        0.006,
    ));
    let fender =
        (joint(at.x, 22.0) - 0.004).max(band(own.y, 0.4, 0.45)).min((own.y - 0.41).abs() - 0.005);
    texel.lay(dogs.min(fender).max(mouth), |inside| metal(at, 0x2c2828).raised(0.01 + inside));
    texel
}
