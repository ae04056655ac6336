//! What moves, or is set off: lifts, crushers, switches, plates, pads and traps.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::Texel;
use super::curtain::TRIM;
use super::dressing::cut_stone;
use super::floors::{flagstone, planks};
use super::foundry::{HEAT, plates};
use super::hall::{beam, boards, joint, tower_badge};
use super::material::{
    BLACK_IRON, BRASS, DARK_OAK, GREEN, RED, STEEL, VIOLET, lamp, metal, patches, rivet, rusty,
    strap, wood,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::pick;
use crate::outline::{
    arch, band, chamfer, circle, diamond, part, rectangle, repeat, ring, round, spoke, stroke,
};

fn brass(at: Vec2, inside: f32, height: f32) -> Texel {
    metal(at, 0x9a7c44).raised(height + 0.008 * round(inside, 0.012))
}

/// Planks in an iron frame with brass corners.
pub fn lift_deck(at: Vec2) -> Texel {
    let own = (at - 0.5).abs();
    let mut texel = planks(at).tinted(hex(0xa87c50), 0.3);
    texel.lay((own.x - own.y).abs() * 0.707 - 0.022, |inside| strap(at, inside, 0.014));
    texel.lay(0.42 - own.max_element(), |inside| strap(at, inside, 0.02).shaded(1.3));
    texel.lay((0.4 - own.max_element()).max(0.3 - own.min_element()), |inside| {
        brass(at, inside, 0.02)
    });
    texel.lay(ring(own, 0.085, 0.02), |inside| brass(at, inside, 0.016));
    rivet(&mut texel, vec2(own.max_element() - 0.46, repeat(own.min_element(), 8.0)), 0.014, STEEL);
    texel
}

/// A braced timber tower with a brass rack up its middle.
pub fn lift_side(at: Vec2) -> Texel {
    let own = (at - 0.5).abs();
    let oak = hex(DARK_OAK) * 1.4;
    let mut texel = boards(at, 8.0, DARK_OAK).shaded(0.35);
    texel.lay((own.x - own.y).abs() * 0.707 - 0.036, |inside| {
        beam(wood(vec2(own.x - own.y, own.x + own.y) * 0.707, oak, 45), at, inside, 0.03)
    });
    texel.lay(0.41 - own.x, |inside| beam(wood(at, oak, 46), at, inside, 0.044));
    texel.lay(0.46 - own.y, |inside| strap(at, inside, 0.052).shaded(1.3));
    rivet(&mut texel, vec2(repeat(at.x, 6.0), own.y - 0.5), 0.015, STEEL);
    let teeth = 0.026 * smoothstep(0.022, 0.012, repeat(at.y, 14.0).abs());
    texel.lay(own.x - 0.036 - teeth, |inside| brass(at, inside, 0.056));
    rivet(&mut texel, vec2(own.x, repeat(at.y, 4.0)), 0.014, BLACK_IRON);
    texel
}

/// Iron plates with pyramid studs, stained by use.
pub fn crusher(at: Vec2) -> Texel {
    let own = vec2(repeat(at.x, 4.0), repeat(at.y, 4.0));
    let mut texel = plates(at, vec2(2.0, 2.0), 0x5c5e64);
    texel.lay(own.abs().max_element() - 0.07, |inside| {
        rusty(at, STEEL, inside).raised(0.01 + inside * 0.9)
    });
    texel.tinted(hex(0x501410), smoothstep(0.1, 0.35, patches(at, 5, 290)) * 0.7)
}

/// The stone tablet that a switch is set in, with a lamp over it that turns green.
fn tablet(at: Vec2, on: bool) -> Texel {
    let mut texel = Texel::HOLE;
    let own = at - vec2(0.5, 0.36);
    let outline = arch(own, 0.27, 0.0, 0.47);
    texel.lay(outline, |inside| {
        let rim = 0.014 * round(inside.min(0.05 - inside), 0.02);
        cut_stone(at, TRIM, 0, 1.0).shaded(if inside < 0.05 { 1.2 } else { 0.4 }).raised(0.02 + rim)
    });
    let light = own + vec2(0.0, 0.135);
    texel.lay(circle(light, 0.062), |inside| brass(at, inside, 0.03));
    lamp(&mut texel, circle(light, 0.04), 0.04, if on { GREEN } else { RED });
    texel
}

/// A lever on a toothed wheel: up when off, and down when on.
pub fn lever(at: Vec2, on: bool) -> Texel {
    let mut texel = tablet(at, on);
    let own = at - vec2(0.5, 0.55);
    texel.lay(rectangle(own, 0.06, 0.2) - 0.015, |inside| strap(at, inside, 0.036));
    let cog = circle(own, 0.12).min(rectangle(spoke(own, 12.0), 0.145, 0.016));
    texel.lay(cog, |inside| brass(at, inside.min((inside - 0.06).abs()), 0.04));
    texel.lay(rectangle(own, 0.02, 0.19), |_| Texel::new(hex(0x141212), 0.03));
    let end = if on { 0.18 } else { -0.18 };
    texel.lay(stroke(own, &[(0.0, 0.0), (0.0, end)], 0.017), |inside| {
        metal(at, 0xc0c6cc).raised(0.055 + own.y.abs() * 0.2 + 0.014 * round(inside, 0.017))
    });
    texel.lay(stroke(own, &[(-0.09, end), (0.09, end)], 0.03), |inside| {
        wood(at, hex(0x983024), 47).raised(0.09 + 0.026 * round(inside, 0.03)).glossy(0.4)
    });
    rivet(&mut texel, own, 0.032, STEEL);
    texel
}

/// A painted gong to shoot at. Once it has been hit, its middle is stove in and shines green.
pub fn target(at: Vec2, on: bool) -> Texel {
    let mut texel = tablet(at, on);
    let own = at - vec2(0.5, 0.55);
    texel.lay(circle(own, 0.225), |inside| brass(at, inside, 0.045));
    texel.lay(circle(own, 0.2), |inside| {
        let paint = if part(inside, 20.0) % 2 == 0 { 0x8c2820 } else { 0xb0a488 };
        let worn = smoothstep(0.2, 0.3, patches(at, 14, 291));
        Texel::new(hex(paint) * if on { 0.4 } else { 1.0 }, 0.048 + 0.02 * round(inside, 0.2))
            .tinted(hex(BRASS), worn * 0.7)
    });
    let hole = if on { spoke(own, 7.0).y.abs() * 1.2 - 0.04 } else { 0.0 };
    lamp(&mut texel, circle(own, 0.045) + hole, 0.04, if on { GREEN } else { RED });
    texel
}

/// A slab that bears the garrison's badge, and sinks when it is trodden on.
pub fn plate(at: Vec2, on: bool) -> Texel {
    let own = at - 0.5;
    let mut texel = Texel::HOLE;
    texel.lay(rectangle(own, 0.43, 0.43), |inside| brass(at, inside, 0.012).shaded(0.7));
    texel.lay(rectangle(own, 0.39, 0.39), |_| Texel::new(hex(0x141210), -0.03));
    let top = if on { -0.025 } else { 0.035 };
    texel.lay(rectangle(own, 0.37, 0.37), |inside| {
        cut_stone(at, &[if on { 0x807868 } else { 0xb0a48c }], 1, 1.0)
            .raised(top + 0.025 * (chamfer(inside, 0.04) - 1.0))
    });
    let device = tower_badge(own / 1.2).min(ring(own, 0.26, 0.012));
    texel.lay(device, |inside| brass(at, inside, top + 0.004));
    lamp(&mut texel, diamond(own.abs() - 0.28, 0.04), 0.03, if on { GREEN } else { RED });
    texel
}

/// A vent over a blast of furnace air.
pub fn jump_pad(at: Vec2, phase: f32) -> Texel {
    let own = at - 0.5;
    let mut texel = plates(at, vec2(1.0, 1.0), 0x585a60);
    let corner = vec2(own.abs().max_element(), own.abs().min_element());
    texel.lay(diamond(corner - 0.39, 0.06), |inside| brass(at, inside, 0.012));
    texel.lay(circle(own, 0.44), |inside| brass(at, inside.min(0.07 - inside), 0.02));
    rivet(&mut texel, spoke(own, 16.0) - vec2(0.405, 0.0), 0.014, STEEL);
    texel.lay(circle(own, 0.37), |inside| strap(at, inside, 0.012));
    let swept = Vec2::from_angle(own.length() * 2.6 + phase * TAU / 10.0).rotate(own);
    let vane = spoke(swept, 10.0);
    texel.lay((vane.y.abs() - vane.x * 0.19).max(band(own.length(), 0.1, 0.34)), |inside| {
        Texel::glowing(gradient(HEAT, 0.8 - own.length() * 1.6 + inside * 9.0), -0.01)
    });
    rivet(&mut texel, own, 0.07, BRASS);
    texel
}

/// A ring of letters that burns with the oath's violet fire.
pub fn teleporter(at: Vec2, phase: f32) -> Texel {
    let own = at - 0.5;
    let mut texel = flagstone(at).shaded(0.6);
    texel.lay(circle(own, 0.48), |inside| {
        cut_stone(at, &[0x44404e], 1, 1.0).raised(0.012 + 0.012 * chamfer(inside, 0.02))
    });
    let letter = spoke(own, 16.0) - vec2(0.365, 0.0);
    let id = part(own.to_angle() / TAU + 1.0 / 32.0, 16.0);
    let point =
        |index: u32| (pick(id, index) * 0.08 - 0.04, if index == 1 { -0.028 } else { 0.028 });
    let rune = stroke(letter, &[(-0.04, 0.0), (0.04, 0.0), point(1), point(2)], 0.006);
    let star = diamond(own, 0.28).abs().min(rectangle(own, 0.198, 0.198).abs()) - 0.007;
    let rings = ring(own, 0.44, 0.009).min(ring(own, 0.29, 0.009));
    // A wave of light runs inwards.
    let wave = ((phase + own.length() * 2.0) * TAU).cos();
    lamp(&mut texel, rune.min(star).min(rings), 0.013 - wave * 0.008, VIOLET);
    lamp(&mut texel, circle(own, 0.11), 0.11 - wave * 0.04, VIOLET);
    texel
}

/// A bed of iron spikes, from above.
pub fn spikes(at: Vec2) -> Texel {
    let along = at.x + part(at.y, 4.0) as f32 * 0.125;
    let own = vec2(repeat(along, 4.0), repeat(at.y, 4.0));
    let blood = smoothstep(0.0, 0.25, patches(at, 4, 292));
    let mut texel =
        rusty(at, 0x484a50, joint(at.y, 4.0)).shaded(0.7).tinted(hex(0x58140e), blood * 0.8);
    texel
        .lay(circle(own, 0.095), |inside| Texel::new(hex(0x141212), -0.01 * chamfer(inside, 0.01)));
    texel.lay(diamond(own, 0.085), |inside| {
        metal(at, 0xc8ccd0).raised(inside * 1.3).tinted(hex(0x801810), blood * inside * 16.0)
    });
    texel
}
