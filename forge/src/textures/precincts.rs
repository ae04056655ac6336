//! The library, the garden, the crypt and the cisterns, for walls of any height.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::curtain::TRIM;
use super::depths::{BONE, skull};
use super::dressing::{cut_stone, rising_damp, string_course, voussoirs};
use super::gothic::LIMESTONE;
use super::hall::{beam, boards, books, joint, scrolls};
use super::masonry::{Block, ivy};
use super::material::{
    DARK_OAK, GOLD, metal, one_of, patches, strap, streaks, wobble, wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, tiled};
use crate::outline::{arch, band, chamfer, circle, part, rectangle, repeat, round, spoke, stroke};

/// Five shelves of books.
pub fn stacks(at: Vec2) -> Texel {
    let mut texel = boards(at, 6.0, DARK_OAK).shaded(0.4).raised(-0.03);
    let row = part(at.y, 5.0);
    let own = vec2(at.x, 0.085 - repeat(at.y, 5.0));
    if (row, part(at.x - 0.05, 4.45)) == (2, 2) {
        scrolls(&mut texel, vec2(repeat(at.x - 0.05, 4.45), own.y));
    } else {
        books(&mut texel, own * vec2(1.0, 1.08), row);
    }
    texel = texel.shaded(0.75);
    let oak = hex(DARK_OAK) * 0.9;
    texel.lay(joint(at.y, 5.0) - 0.015, |inside| beam(wood_across(at, oak, 14), at, inside, 0.018));
    let side = joint(at.x, 1.0);
    texel.lay(side - 0.06, |inside| {
        let fluting = round(joint(side, 40.0), 0.0125) * 0.004;
        beam(wood(at, oak, 15), at, inside, 0.028 + fluting)
    });
    texel
}

pub fn stacks_ladder(at: Vec2) -> Texel {
    let mut texel = stacks(at);
    let x = (at.x - 0.5).abs();
    texel.lay((repeat(at.y, 7.0).abs() - 0.011).max(x - 0.12), |inside| {
        metal(at, GOLD).shaded(0.6).raised(0.05 + 0.01 * round(inside, 0.011))
    });
    texel.lay((x - 0.125).abs() - 0.018, |inside| {
        beam(wood(at, hex(0xa07c54), 16), at, inside, 0.07)
    });
    texel
}

/// Sunk oak panels, each with a gilded rose.
pub fn coffers(at: Vec2) -> Texel {
    let own = vec2(repeat(at.x, 2.0), repeat(at.y, 2.0));
    let inside = -rectangle(own, 0.2, 0.2);
    let oak = hex(0xa87c54);
    let grain =
        if own.x.abs() > own.y.abs() { wood(at, oak, 17) } else { wood_across(at, oak, 18) };
    let mut texel = grain.raised(-0.018 * (chamfer(inside, 0.02) + chamfer(inside - 0.04, 0.02)));
    texel.lay(0.07 - inside, |_| {
        Texel::new(hex(0x883434) * (1.0 + patches(at, 9, 340) * 0.4), -0.036)
    });
    let rose = circle(spoke(own, 6.0) - vec2(0.045, 0.0), 0.03).min(circle(own, 0.03));
    texel.lay(rose.min(band(inside, 0.024, 0.036)), |inside| {
        metal(at, GOLD).shaded(1.5).raised(0.014 * round(inside, 0.02) - 0.022)
    });
    texel
}

pub fn hedge(at: Vec2) -> Texel {
    let mut texel = Texel::new(hex(0x1c2818), 0.0);
    for layer in 0..6 {
        let leaf = cells(at, IVec2::splat(24 + layer), 1.0, 341 + layer as u32);
        let clump = tiled(at - leaf.offset, IVec2::splat(6), 348);
        let own = Vec2::from_angle(pick(leaf.id, 1) * 3.1).rotate(leaf.offset);
        if clump + 1.0 > layer as f32 * 0.24 {
            texel.lay(circle(vec2(own.x.abs() + 0.012, own.y), 0.022), |_| {
                let tone = layer as f32 * 0.15 + pick(leaf.id, 2) * 0.3;
                let color = gradient(&[(0.0, 0x2c4028), (1.0, 0x5c7840)], tone);
                Texel::new(color, layer as f32 * 0.003 + own.y * 0.15)
            });
        }
    }
    texel
}

pub fn hedge_roses(at: Vec2) -> Texel {
    let mut texel = hedge(at);
    let bloom = cells(at, IVec2::splat(7), 0.9, 349);
    let radius = 0.016 + 0.014 * pick(bloom.id, 2);
    if pick(bloom.id, 1) < 0.5 {
        let petal = circle(spoke(bloom.offset, 5.0) - vec2(radius * 0.5, 0.0), radius * 0.55);
        texel.lay(petal, |inside| {
            let whorl = joint(bloom.offset.length() + bloom.offset.x * 0.3, 90.0);
            Texel::new(one_of(&[0xb83c48, 0xc87884], bloom.id), 0.018 + inside * 0.5 + whorl)
        });
    }
    texel
}

/// Pale stone, green in its joints.
pub fn garden_stone(at: Vec2) -> Texel {
    let bare = LIMESTONE.plain(at);
    let damp = fractal(at, IVec2::splat(9), 4, 350) + smoothstep(0.004, 0.0, bare.height) * 0.3;
    bare.shaded(0.8).tinted(hex(0x586840), smoothstep(0.0, 0.45, damp) * 0.75)
}

/// The same, with ivy that hangs from its coping.
pub fn garden_stone_cornice(at: Vec2) -> Texel {
    let mut texel = garden_stone(at);
    string_course(&mut texel, at, TRIM, [-0.01, 0.09], 0.03);
    for layer in 0..3 {
        ivy(&mut texel, at, layer, |root| {
            0.4 + 0.6 * tiled(vec2(root.x, 0.3), ivec2(5, 1), 351) - root.y
        });
    }
    texel
}

/// Two tiers of burial niches.
pub fn crypt(at: Vec2) -> Texel {
    let stones = Block::in_bond(wobble(at, 8, 0.005, 352), 8, 4, 0.4);
    let mut texel = stones.laid(at, &[0x706a60, 0x686560, 0x746c62], 0.008, 1.0);
    let tier = part(at.y, 2.0);
    let own = vec2(at.x - 0.5, repeat(at.y, 2.0));
    let niche = arch(own * vec2(1.0, 2.4), 0.37, 0.0, 0.31) / 2.0;
    texel.lay(niche - 0.022, |inside| cut_stone(at, TRIM, tier, inside).shaded(0.7).raised(0.014));
    texel.lay(niche, |_| {
        let mut within = Texel::new(hex(0x1c1814), -0.06);
        let lying = own * vec2(1.0 - 2.0 * tier as f32, 1.0);
        let ribs = (repeat(lying.x + lying.y * 0.3, 30.0).abs() - 0.008)
            .max(circle((lying - vec2(-0.05, 0.12)) * vec2(0.7, 1.0), 0.085));
        let limbs = stroke(lying, &[(0.08, 0.11), (0.2, 0.04), (0.33, 0.115)], 0.012).min(stroke(
            lying,
            &[(-0.2, 0.118), (0.3, 0.12)],
            0.011,
        ));
        within.lay(ribs.min(limbs), |inside| {
            Texel::new(one_of(BONE, tier) * 0.8, 0.01 * round(inside, 0.01) - 0.02)
        });
        skull(&mut within, at, (lying - vec2(-0.25, 0.066)) * 1.15, tier);
        within
    });
    texel
}

/// Small wet stones, streaked with lime and slime.
pub fn cistern(at: Vec2) -> Texel {
    Block::in_bond(wobble(at, 8, 0.004, 353), 12, 5, 0.4)
        .laid(at, &[0x667270, 0x606c6c, 0x6c746e, 0x5c686a], 0.007, 0.7)
        .tinted(hex(0x3c5444), smoothstep(0.0, 0.4, streaks(at, 354)) * 0.6)
        .tinted(hex(0xa8b0a4), smoothstep(0.2, 0.5, streaks(at, 355)) * 0.4)
        .glossy(0.15)
}

/// A barred culvert, under a tide line.
pub fn cistern_base(at: Vec2) -> Texel {
    let mut texel = cistern(at);
    let own = at - vec2(0.5, 0.8);
    let culvert = arch(own, 0.2, 0.0, 1.0);
    voussoirs(&mut texel, at, TRIM, own, culvert, 0.08);
    texel.lay(culvert, |_| Texel::new(hex(0x0a100e), -0.04));
    texel.lay((repeat(at.x, 14.0).abs() - 0.01).max(culvert), |inside| strap(at, inside, 0.0));
    let tide = smoothstep(0.42, 0.46, at.y + patches(at, 8, 356) * 0.08);
    rising_damp(texel.tinted(hex(0x34483c), tide * 0.5), at, 1.0)
}

pub fn snow(at: Vec2) -> Texel {
    let drifts = fractal(wobble(at, 3, 0.06, 357), ivec2(3, 7), 3, 358);
    let grains = fractal(at, IVec2::splat(64), 2, 359);
    Texel::new(hex(0xc4ccdc) * (1.0 + grains * 0.1), drifts * 0.014 + grains * 0.0007)
}

/// What Defne drew on a wall.
#[derive(Clone, Copy)]
pub enum Chalk {
    Left,
    Right,
    /// An eye: look closer here.
    Eye,
}

pub fn chalked(wall: Texel, at: Vec2, mark: Chalk) -> Texel {
    let own = wobble(at, 5, 0.014, 360) - vec2(0.5, 0.44);
    let arrow = |own: Vec2| {
        let half = vec2(own.x, own.y.abs());
        stroke(half, &[(-0.22, 0.0), (0.22, 0.0), (0.1, 0.1)], 0.0).min(stroke(
            half,
            &[(-0.17, 0.0), (-0.24, 0.06)],
            0.0,
        ))
    };
    let line = match mark {
        Chalk::Left => arrow(-own),
        Chalk::Right => arrow(own),
        Chalk::Eye => {
            let lids = circle(vec2(own.x, own.y.abs() + 0.16), 0.27).abs();
            lids.min(circle(own, 0.05).abs()).min(own.length())
        }
    };
    let dust = smoothstep(0.018, 0.007, line + fractal(at, IVec2::splat(56), 2, 361) * 0.014);
    wall.tinted(hex(0xf4f0e4), dust * 0.9)
}
