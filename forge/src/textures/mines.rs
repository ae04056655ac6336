//! The mines and the foundry, for walls of any height, with their floors and ceilings.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::curtain::TRIM;
use super::dressing::{rising_damp, string_course, under_overhang, voussoirs};
use super::foundry::{COPPER, HEAT, fire, girder, pipe, plates};
use super::hall::{beam, joint};
use super::masonry::{self, Block};
use super::material::{
    self, BLACK_IRON, DARK_OAK, Glow, STEEL, metal, patches, rivet, rusty, strap, streaks, wobble,
    wood, wood_across,
};
use super::works::{ICE, crystal_cluster};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, tiled};
use crate::outline::{arch, band, chamfer, circle, rectangle, repeat, round};

const SOOTY: &[u32] = &[0x6c4c42, 0x62483f, 0x705448, 0x58443e, 0x66504a];

/// Hewn rock, broken into small faces.
pub fn mine(at: Vec2) -> Texel {
    let bent = wobble(at, 5, 0.03, 320);
    let color = gradient(&[(-0.4, 0x625e5c), (0.4, 0x786c5e)], fractal(bent, ivec2(3, 11), 3, 321));
    let scales = [(ivec2(4, 6), 0.42), (ivec2(9, 12), 0.4), (ivec2(21, 23), 0.24)];
    material::stone(at, color, 1.0, 322).raised(masonry::fractured(bent, scales, 323))
}

/// Lets a glowing seam wander up the middle of a wall, with threads that branch from it.
fn seam(texel: Texel, at: Vec2, width: f32, [rim, body, heart]: Glow) -> Texel {
    let bent = wobble(at, 6, 0.05, 324);
    let off = (bent.x - 0.5 + tiled(vec2(0.3, at.y), ivec2(1, 2), 325) * 0.16).abs();
    let threads = cells(bent, ivec2(5, 4), 1.0, 326).edge.abs() + off * width * 3.2 + width * 0.25;
    let gap = off.min(threads) - width * (1.0 + tiled(at, IVec2::splat(9), 327) * 0.7);
    let lip = smoothstep(0.04, 0.0, gap) * smoothstep(0.45, 0.3, (at.x - 0.5).abs());
    let mut texel = texel.shaded(1.0 - 0.6 * lip).raised(-0.015 * lip);
    texel.lay(gap, |inside| {
        Texel::glowing(gradient(&[(0.0, rim), (0.5, body), (1.3, heart)], inside / width), -0.015)
    });
    texel
}

pub fn mine_crystal(at: Vec2) -> Texel {
    let mut texel = seam(mine(at), at, 0.007, ICE);
    crystal_cluster(&mut texel, at, vec2(0.44, 0.46), 0.2, 6);
    crystal_cluster(&mut texel, at, vec2(0.6, 0.84), 0.12, 4);
    texel
}

pub fn mine_lava(at: Vec2) -> Texel {
    seam(mine(at).shaded(0.8), at, 0.018, [HEAT[1].1, HEAT[2].1, HEAT[3].1])
}

/// A storey of pit props.
pub fn mine_props(at: Vec2) -> Texel {
    let mut texel = mine(at);
    let hewn = wobble(at, 4, 0.008, 328);
    let (x, oak) = ((hewn.x - 0.5).abs(), hex(DARK_OAK) * 1.2);
    texel.lay(((hewn.y - 0.5 + x).abs() * 0.707 - 0.03).max(0.1 - at.y), |inside| {
        beam(wood(vec2(x + at.y, x - at.y) * 0.707, oak, 21), at, inside, 0.07)
    });
    texel.lay(x - 0.068, |inside| beam(wood(at, oak, 22), at, inside, 0.085));
    texel.lay(band(hewn.y, 0.03, 0.15), |inside| beam(wood_across(at, oak, 23), at, inside, 0.1));
    for y in [0.09, 0.52] {
        texel.lay(rectangle(vec2(x, at.y - y), 0.075, 0.024), |inside| strap(at, inside, 0.107));
        rivet(&mut texel, vec2(x - 0.04, at.y - y), 0.011, STEEL);
    }
    texel
}

/// The glassy black columns round the Ember.
pub fn ember_stone(at: Vec2) -> Texel {
    let scales = [(ivec2(7, 2), 0.7), (ivec2(9, 5), 0.3), (ivec2(17, 13), 0.1)];
    material::stone(at, hex(0x4c445c), 0.4, 329)
        .raised(masonry::fractured(wobble(at, 3, 0.012, 330), scales, 331))
        .glossy(0.3)
}

pub fn ember_vein(at: Vec2) -> Texel {
    seam(ember_stone(at), at, 0.013, material::VIOLET)
}

pub fn rock_floor(at: Vec2) -> Texel {
    let rock = mine(at);
    Texel { height: rock.height * 0.4, ..rock.shaded(1.2) }
}

pub fn soot_brick(at: Vec2) -> Texel {
    let block = Block::in_bond(wobble(at, 10, 0.003, 332), 16, 6, 0.1);
    let texel = block.laid(at, SOOTY, 0.006, 0.6).shaded(1.0 + streaks(at, 333) * 0.5);
    if block.inside >= 0.003 && pick(block.id, 17) < 0.08 { texel.shaded(0.7) } else { texel }
}

pub fn soot_brick_base(at: Vec2) -> Texel {
    let mut texel = soot_brick(at);
    texel.lay(0.625 - at.y, |_| plates(at, vec2(2.0, 2.0), 0x585a60).raised(0.02));
    girder(&mut texel, at, 0.59, 0.66);
    rising_damp(texel, at, 0.0)
}

/// Courses that step outwards, one of them set on the slant.
pub fn soot_brick_cornice(at: Vec2) -> Texel {
    let mut texel = under_overhang(soot_brick(at), at, 0.25);
    texel.lay(at.y - 0.3125, |_| soot_brick(at).raised(0.05 - (at.y * 16.0).floor() * 0.006));
    texel.lay(band(at.y, 0.1875, 0.3125).max(0.03 - joint(at.x, 8.0)), |_| {
        soot_brick(at).shaded(0.4).raised(-0.01)
    });
    string_course(&mut texel, at, TRIM, [-0.01, 0.07], 0.08);
    texel
}

pub fn soot_brick_furnace(at: Vec2) -> Texel {
    let mut texel = soot_brick_base(at);
    let own = at - vec2(0.5, 0.47);
    let mouth = arch(own, 0.27, 0.0, 0.31);
    voussoirs(&mut texel, at, &[0x5c5654], own, mouth, 0.09);
    texel.lay(mouth, |inside| fire(at, inside));
    let bars = (repeat(own.x, 11.0).abs() - 0.011).min((own.y - 0.02).abs() - 0.012);
    texel.lay(bars.max(mouth), |inside| metal(at, 0x242020).raised(0.01 * round(inside, 0.011)));
    texel.lay(band(mouth, -0.024, 0.002), |inside| strap(at, inside, 0.03).shaded(0.5));
    texel
}

pub fn soot_brick_pipes(at: Vec2) -> Texel {
    let mut texel = soot_brick(at);
    texel.lay(rectangle(at - vec2(0.5, 0.3), 0.4, 0.02), |inside| strap(at, inside, 0.02));
    pipe(&mut texel, at, [at.x - 0.34, at.y - 0.3], 0.11, 0x54565c);
    pipe(&mut texel, at, [at.x - 0.62, at.y - 0.3], 0.048, COPPER);
    pipe(&mut texel, at, [at.x - 0.77, at.y - 0.3], 0.03, COPPER);
    Texel { bleed: 0.0, ..texel }
}

pub fn riveted(at: Vec2) -> Texel {
    let mut texel = plates(at, vec2(2.0, 2.0), 0x62666c);
    let side = joint(at.x, 1.0);
    texel.lay(side - 0.06, |inside| strap(at, inside, 0.026));
    rivet(&mut texel, vec2(side - 0.03, repeat(at.y, 10.0)), 0.012, STEEL);
    texel
}

/// Lattice girders, four to a cell, for the side of a catwalk.
pub fn truss(at: Vec2) -> Texel {
    let own = vec2(repeat(at.x, 4.0), repeat(at.y, 4.0)).abs();
    let mut texel = rusty(at, BLACK_IRON, 0.1).shaded(0.25);
    texel.lay((own.x - own.y).abs() * 0.707 - 0.015, |inside| strap(at, inside, 0.02).shaded(1.3));
    texel.lay(0.09 - own.y, |inside| strap(at, inside, 0.03).shaded(1.4));
    rivet(&mut texel, vec2(repeat(at.x, 12.0), own.y - 0.107), 0.009, STEEL);
    rivet(&mut texel, own, 0.012, STEEL);
    texel
}

/// Iron slats over darkness.
pub fn catwalk(at: Vec2) -> Texel {
    let mut texel = Texel::new(hex(0x221c1a), -0.01);
    texel.lay(repeat(at.x, 6.0).abs() - 0.012, |inside| strap(at, inside, 0.002));
    texel.lay(repeat(at.y, 14.0).abs() - 0.022, |inside| strap(at, inside, 0.008).shaded(1.8));
    let edge = joint(at.x, 1.0).min(joint(at.y, 1.0));
    texel.lay(edge - 0.045, |inside| strap(at, inside, 0.016).shaded(1.6));
    rivet(&mut texel, vec2(joint(at.x, 1.0) - 0.022, repeat(at.y, 7.0)), 0.011, STEEL);
    texel
}

/// Shallow brick vaults between iron joists.
pub fn iron_roof(at: Vec2) -> Texel {
    let across = joint(at.y, 2.0);
    let mut texel = soot_brick(at).shaded(2.2 - across * 4.0);
    texel.lay(across - 0.05, |inside| {
        rusty(at, 0x80848a, inside).raised(0.03 + 0.008 * chamfer(inside, 0.01))
    });
    rivet(&mut texel, vec2(repeat(at.x, 10.0), across - 0.024), 0.011, STEEL);
    texel.lay(circle(vec2(at.x - 0.5, across), 0.07), |inside| strap(at, inside, 0.05).shaded(2.0));
    texel.shaded(1.0 + patches(at, 4, 334) * 0.4)
}
