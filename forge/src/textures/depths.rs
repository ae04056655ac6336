//! Cellars, graves and the heat under the mountain.

use glam::{Vec2, ivec2, vec2};

use super::Texel;
use super::foundry::{COPPER, HEAT, fire, gauge, girder, pipe, plates};
use super::hall::{arch_stones, beam, joint};
use super::masonry::{self, bricks};
use super::material::{
    BRASS, DARK_OAK, OAK, STEEL, metal, one_of, patches, rivet, strap, wobble, wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick};
use crate::outline::{
    arch, band, chamfer, circle, diamond, part, rectangle, repeat, round, spoke, stroke,
};

pub const BONE: &[u32] = &[0xc8bc9c, 0xb8a884, 0xd0c8b0];

/// Casks on their sides, in a rack against the cellar's brick.
pub fn casks(at: Vec2) -> Texel {
    let mut texel = bricks(at).shaded(0.3).raised(-0.05);
    let upper = at.y < 0.48;
    let id = part(at.x, 2.0) + 2 * i32::from(upper);
    let own = vec2(repeat(at.x, 2.0), at.y - if upper { 0.265 } else { 0.715 });
    texel.lay(circle(own, 0.215), |inside| {
        wood(at, hex(DARK_OAK), 33).raised(0.02 * round(inside, 0.03) - 0.01)
    });
    texel.lay(circle(own, 0.198), |inside| strap(at, inside, 0.02).shaded(1.5));
    texel.lay(circle(own, 0.18), |_| {
        let stave = smoothstep(0.001, 0.004, 0.027 - spoke(own, 20.0).y.abs());
        wood(at, hex(OAK) * 1.5, 34).raised(0.02 + 0.004 * stave).shaded(0.5 + 0.5 * stave)
    });
    texel.lay(circle(own, 0.158), |_| {
        let turned = Vec2::from_angle(pick(id, 1) * 1.2 - 0.6).rotate(own);
        let seam = smoothstep(0.001, 0.004, joint(turned.x + 0.04, 13.0));
        let stain = smoothstep(0.04, 0.0, own.x.abs() + patches(at, 14, 160) * 0.04)
            * f32::from(own.y > 0.07);
        wood(turned, one_of(&[0xa88258], id), id as u32)
            .raised(0.004 * seam)
            .shaded(0.4 + 0.6 * seam)
            .tinted(hex(0x48202a), stain * 0.7)
    });
    let tap = stroke(own, &[(0.0, 0.05), (0.0, 0.11)], 0.012);
    let key = stroke(own, &[(-0.026, 0.042), (0.026, 0.042)], 0.007);
    texel.lay(tap.min(key).min(circle(own - vec2(0.0, 0.075), 0.021)), |inside| {
        metal(at, BRASS).raised(0.02 + 0.012 * round(inside, 0.014))
    });
    for (top, bottom) in [(-0.1, 0.05), (0.465, 0.515), (0.915, 1.1)] {
        texel.lay(band(at.y, top, bottom), |inside| {
            beam(wood_across(at, hex(DARK_OAK) * 1.2, 35), at, inside, 0.036)
        });
    }
    texel.lay(at.x.min(1.0 - at.x) - 0.03, |inside| {
        beam(wood(at, hex(DARK_OAK), 36), at, inside, 0.044)
    });
    texel
}

/// A niche that is stacked with skulls and long bones.
pub fn ossuary(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    let own = at - vec2(0.5, 0.47);
    let niche = arch(own, 0.33, 0.0, 0.36);
    if own.y < 0.36 {
        arch_stones(&mut texel, at, own, niche, 0.075);
    }
    texel.lay(niche, |inside| {
        let knuckle = cells(at, ivec2(24, 26), 0.6, 161);
        let mut heap =
            Texel::new(one_of(BONE, knuckle.id) * 0.25, 0.014 * round(knuckle.edge, 0.016))
                .shaded(smoothstep(0.0, 0.008, knuckle.edge))
                .raised(-0.05);
        let row = part(at.y - 0.02, 4.8);
        let x = at.x + row as f32 * 0.0714;
        let place = vec2(repeat(x, 7.0), repeat(at.y - 0.02, 4.8));
        if arch(own - place, 0.29, 0.0, 0.36) < 0.0 {
            skull(&mut heap, at, place, part(x, 7.0) + row * 8);
        }
        heap.shaded(0.35 + 0.65 * chamfer(inside, 0.09))
    });
    texel
}

pub fn skull(texel: &mut Texel, at: Vec2, own: Vec2, id: i32) {
    let own = Vec2::from_angle(pick(id, 1) * 0.7 - 0.35).rotate(own);
    let face = vec2(own.x.abs(), own.y);
    let cranium = circle(own + vec2(0.0, 0.016), 0.06);
    let cheeks = circle(face - vec2(0.032, 0.026), 0.019);
    let jaw = rectangle(own - vec2(0.0, 0.045), 0.02, 0.018) - 0.01;
    let bone = one_of(BONE, id) * (1.0 + patches(at, 20, 162) * 0.5);
    texel.lay(cranium.min(cheeks).min(jaw), |inside| {
        Texel::new(bone, 0.03 * round(inside, 0.05) - 0.03)
    });
    let eyes = circle(face - vec2(0.025, 0.006), 0.018).max(-0.002 - face.x * 0.3 - face.y);
    let nose = diamond((own - vec2(0.0, 0.033)) * vec2(1.5, 1.0), 0.014);
    let teeth = (repeat(own.x, 80.0).abs() - 0.0016).max(band(own.y, 0.054, 0.075)).max(jaw);
    let height = texel.height;
    texel.lay(eyes.min(nose).min(teeth), |inside| Texel::new(hex(0x1c1612), height - inside * 1.5));
}

/// Scorched rock, split by a molten seam.
pub fn rock_lava(at: Vec2) -> Texel {
    let bent = wobble(at, 7, 0.045, 163);
    let middle = smoothstep(0.48, 0.12, (at.x - 0.5).abs());
    let crack = cells(bent, ivec2(4, 3), 1.0, 164).edge.abs();
    let width = middle * (0.004 + 0.026 * at.y + patches(at, 5, 165) * 0.02);
    let lip = smoothstep(0.07, 0.0, crack) * middle;
    let mut texel = masonry::rock(at).shaded(1.0 - 0.8 * middle).raised(-0.025 * lip);
    texel.lay(crack - width, |inside| {
        let crust = fractal(at, ivec2(30, 14), 2, 166) * 0.3;
        Texel::glowing(gradient(HEAT, 0.28 + inside * 30.0 + crust), -0.02)
    });
    texel
}

/// The end of a boiler, with the fire showing through its hatch.
pub fn boiler(at: Vec2) -> Texel {
    let mut texel = plates(at, vec2(2.0, 2.0), 0x6c727c);
    pipe(&mut texel, at, [at.y - 0.6, repeat(at.x + 0.25, 2.0) - 0.18], 0.036, COPPER);
    pipe(&mut texel, at, [(at.x - 0.5).abs().max(at.y - 0.5), at.y - 0.11], 0.05, STEEL);
    let own = at - vec2(0.5, 0.53);
    texel.lay(circle(own, 0.37), |inside| {
        let dome = 0.012 * round(inside, 0.012) + 0.05 * round(inside - 0.055, 0.25);
        metal(at, if inside < 0.055 { BRASS } else { 0x484c54 }).raised(0.06 + dome)
    });
    rivet(&mut texel, spoke(own, 24.0) - vec2(0.342, 0.0), 0.012, STEEL);
    let hatch = own - vec2(0.0, 0.075);
    texel.lay(circle(hatch, 0.175), |inside| strap(at, inside, 0.135).shaded(0.3));
    rivet(&mut texel, spoke(hatch, 8.0) - vec2(0.155, 0.0), 0.01, BRASS);
    let slots = circle(hatch, 0.13).max(0.009 - joint(at.x + 0.025, 20.0));
    texel.lay(slots, |_| fire(at, 0.1).raised(0.15));
    let mut dial = Texel::default();
    gauge(&mut dial, at, own + vec2(0.0, 0.205));
    if dial.height > 0.0 {
        texel = dial.raised(0.09);
    }
    girder(&mut texel, at, 0.0, 0.075);
    girder(&mut texel, at, 0.905, 1.0);
    texel
}
