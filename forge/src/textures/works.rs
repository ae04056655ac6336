//! The defences of the outer works, and the mines beneath them.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::hall::{arch_stones, beam, joint};
use super::masonry::{self, Block};
use super::material::{
    DARK_OAK, Glow, OAK, STEEL, lamp, one_of, patches, rivet, strap, wobble, wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{pick, tiled};
use crate::outline::{arch, band, chamfer, circle, part, rectangle, repeat, round};

pub const ICE: Glow = [0x14688c, 0x38c4dc, 0xd0fcff];

pub fn stone_slit(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    let own = at - vec2(0.5, 0.3);
    if own.y < 0.4 {
        let opening = arch(own, 0.11, 0.0, 0.6);
        arch_stones(&mut texel, at, own, opening, 0.065);
        texel.lay(opening, |inside| {
            let splay = Block::in_bond(at, 11, 1, 0.0).laid(at, &[0x8a8884], 0.004, 0.5);
            splay.raised(-inside * 0.6)
        });
        let cross = rectangle(own - vec2(0.0, 0.15), 0.012, 0.19)
            .min(rectangle(own - vec2(0.0, 0.09), 0.06, 0.01))
            .min(circle(own - vec2(0.0, 0.335), 0.024));
        texel.lay(cross, |_| Texel::new(hex(0x0c0e16), -0.07));
    }
    texel
}

/// A barred arch with a passage going off into the dark behind it.
pub fn stone_bars(at: Vec2) -> Texel {
    let mut texel = masonry::stone(at);
    let own = at - vec2(0.5, 0.44);
    let opening = arch(own, 0.3, 0.02, 1.0);
    arch_stones(&mut texel, at, own, opening, 0.08);
    texel.lay(opening, |inside| {
        let receding = vec2(0.5, 0.5) + (at - 0.5) * (1.0 + inside * 5.0);
        let dark = masonry::stone(receding).shaded(smoothstep(0.17, -0.04, inside) * 0.8 + 0.02);
        Texel { height: -0.012, ..dark }
    });
    let grid = vec2(repeat(own.x + 0.05, 10.0), repeat(own.y + 0.02, 5.0));
    for (bar, height) in [(grid.x, 0.008), (grid.y, 0.014)] {
        texel.lay((bar.abs() - 0.013).max(opening), |inside| strap(at, inside, height).shaded(2.2));
    }
    if opening < -0.012 {
        rivet(&mut texel, grid, 0.009, STEEL);
    }
    texel
}

pub fn palisade(at: Vec2) -> Texel {
    let bent = at.x + tiled(at, ivec2(6, 2), 130) * 0.008;
    let id = part(bent, 6.0);
    let bark = smoothstep(
        0.0,
        0.1,
        patches(at, 5, 131 + id as u32) * 0.6 + tiled(at, ivec2(30, 3), 132) * 0.25,
    );
    let mut texel = wood(at, one_of(&[0xb89a70], id), id as u32)
        .shaded(1.0 - 0.45 * bark)
        .raised(0.05 * round(joint(bent, 6.0), 0.083) + bark * 0.003);
    let log = texel.height;
    for y in [0.24, 0.74] {
        let strands = repeat(at.y - y + 0.01, 50.0).abs();
        texel.lay((at.y - y).abs() - 0.03, |_| {
            let twist = round(joint(at.x + at.y, 50.0), 0.01) * 0.002;
            Texel::new(
                hex(0xb8a478),
                log * 0.6 + 0.022 + twist + 0.007 * round(0.01 - strands, 0.01),
            )
        });
    }
    texel
}

/// Rock held up by pit props.
pub fn rock_props(at: Vec2) -> Texel {
    let mut texel = masonry::rock(at);
    let hewn = wobble(at, 4, 0.008, 133);
    let x = (hewn.x - 0.5).abs();
    texel.lay((hewn.y + 0.1 - 0.46 + x).abs() * 0.707 - 0.03, |inside| {
        beam(wood(vec2(x + at.y, x - at.y) * 0.707, hex(DARK_OAK) * 1.5, 21), at, inside, 0.075)
    });
    texel.lay(x - 0.07, |inside| beam(wood(at, hex(OAK) * 1.15, 22), at, inside, 0.09));
    texel.lay(hewn.y - 0.12, |inside| beam(wood_across(at, hex(OAK) * 1.3, 23), at, inside, 0.1));
    for y in [0.39, 0.82] {
        texel.lay(rectangle(vec2(x, at.y - y), 0.074, 0.022), |inside| strap(at, inside, 0.097));
        rivet(&mut texel, vec2(x - 0.04, at.y - y), 0.01, STEEL);
    }
    texel
}

/// Rock with a seam of glowing ore and the crystals that grow from it.
pub fn rock_ore(at: Vec2) -> Texel {
    let mut texel = masonry::rock(at);
    let bent = wobble(at, 6, 0.05, 134);
    let seam = (bent.y - 0.58 + (at.x - 0.5) * 0.5).abs() + (at.x - 0.5).powi(2) * 0.04;
    lamp(&mut texel, seam - 0.005 - tiled(at, IVec2::splat(12), 135) * 0.006, 0.012, ICE);
    crystal_cluster(&mut texel, at, vec2(0.36, 0.66), 0.19, 6);
    crystal_cluster(&mut texel, at, vec2(0.68, 0.5), 0.12, 4);
    texel
}

/// A fan of `count` crystals that grow from `root`, the longest `size` long.
pub fn crystal_cluster(texel: &mut Texel, at: Vec2, root: Vec2, size: f32, count: i32) {
    for index in 0..count {
        let fan = (1.0 - index as f32 / count as f32) * if index % 2 == 0 { 1.1 } else { -1.2 };
        let own = Vec2::from_angle(fan).rotate(at - root);
        let (long, wide) = (size * (1.0 - fan.abs() * 0.4), size * 0.13);
        let prism = band(own.x, -wide, wide).max(band(own.y, own.x.abs() * 1.5 - long, 0.01));
        texel.lay(prism, |inside| {
            let face = if own.x < -wide * 0.3 { 0.3 } else { f32::from(own.x < wide * 0.4) * 0.15 };
            let edge = 1.0 - chamfer(inside, 0.004);
            let glow = -own.y / long * 0.55 + face + edge * 0.2 + pick(index, 1) * 0.1;
            Texel::glowing(
                gradient(&[(0.0, 0x0c3858), (0.3, ICE[0]), (0.65, ICE[1]), (1.0, ICE[2])], glow),
                0.05,
            )
        });
    }
}
