//! The dark stone of the outer walls and towers, of any height.
//!
//! A bed joint falls at each quarter of a cell, so a base or cornice meets the wall at one.

use glam::{Vec2, ivec2, vec2};

use super::Texel;
use super::dressing::{
    Piece, cut_stone, long_banner, rising_damp, string_course, under_overhang, voussoirs,
};
use super::hall::{joint, set_window, tower_badge};
use super::masonry::{Block, breach, ivy};
use super::material::{GOLD, metal, streaks, wobble};
use super::ramparts::torch;
use crate::color::{hex, smoothstep};
use crate::noise::tiled;
use crate::outline::{arch, band, chamfer, circle, part, rectangle, repeat, round};

const STONE: &[u32] = &[0x6e7076, 0x737478, 0x696c73, 0x767574, 0x6c6e74, 0x74716f];
pub const TRIM: &[u32] = &[0x8e8b85, 0x868582, 0x938e84];

pub fn curtain(at: Vec2) -> Texel {
    const COURSES: &[(f32, i32)] =
        &[(0.135, 4), (0.25, 5), (0.365, 4), (0.5, 4), (0.63, 4), (0.75, 5), (0.88, 4), (1.0, 4)];
    let mut texel = Block::in_courses(wobble(at, 8, 0.005, 210), COURSES, 0.55)
        .laid(at, STONE, 0.0085, 0.95)
        .shaded(1.0 + streaks(at, 211) * 0.3);
    // Pale mortar hides the grid of joints from afar.
    if texel.height < 0.001 {
        texel = texel.shaded(1.5);
    }
    texel
}

/// A battered plinth of great rough blocks.
pub fn base(at: Vec2) -> Texel {
    const COURSES: &[(f32, i32)] = &[(0.43, 1), (0.61, 3), (0.8, 3), (1.0, 2)];
    let mut texel = curtain(at);
    texel.lay(0.42 - at.y, |inside| {
        Block::in_courses(wobble(at, 8, 0.008, 212), COURSES, 0.4)
            .laid(at, STONE, 0.017, 1.4)
            .raised(0.02 + inside * 0.12)
    });
    string_course(&mut texel, at, TRIM, [0.365, 0.435], 0.05);
    rising_damp(texel, at, 0.8)
}

/// A parapet that is carried out from the wall on arches and stepped corbels.
pub fn cornice(at: Vec2) -> Texel {
    let mut texel = under_overhang(curtain(at), at, 0.5);
    let own = vec2(repeat(at.x, 3.0), at.y - 0.42);
    let opening = arch(own, 0.112, 0.03, 1.0);
    if opening < 0.0 {
        texel = texel.shaded(0.12 + 0.88 * smoothstep(-0.1, 0.16, own.y));
    }
    texel.lay((-opening).max(own.y), |_| curtain(at).shaded(1.1).raised(0.07));
    texel.lay(band(opening, 0.0, 0.052).max(own.y), |inside| {
        let along = own.y.atan2(own.x.abs()) * 0.2;
        let id = part(along, 11.0) + part(at.x, 6.0) * 16;
        cut_stone(at, TRIM, id, (inside + 0.002).min(joint(along, 11.0))).raised(0.076)
    });
    for step in 0..3 {
        let down = step as f32;
        let corbel = vec2(joint(at.x, 3.0), own.y - 0.036 - down * 0.072);
        texel.lay(rectangle(corbel, 0.055 - down * 0.006, 0.036), |inside| {
            let belly = 0.022 * (round(0.036 - corbel.y, 0.045) - 1.0);
            cut_stone(at, TRIM, step + part(at.x + 0.16, 3.0) * 3, inside + 0.003)
                .raised(0.08 - down * 0.02 + belly)
        });
    }
    string_course(&mut texel, at, TRIM, [-0.01, 0.075], 0.11);
    texel
}

/// A cross-shaped arrow loop.
pub fn slit(at: Vec2) -> Texel {
    let mut texel = curtain(at);
    let own = at - 0.5;
    let row = part(at.y, 8.0);
    let half_width = if row % 2 == 0 { 0.11 } else { 0.165 };
    let cross = rectangle(own, 0.016, 0.27)
        .min(rectangle(own + vec2(0.0, 0.065), 0.095, 0.012))
        .min(circle(vec2(own.x, own.y.abs() - 0.27), 0.034));
    texel.lay(rectangle(own, half_width, 0.375), |inside| {
        let id = row * 2 + i32::from(own.x > 0.0);
        cut_stone(at, TRIM, id, inside.min(joint(at.y, 8.0)))
            .shaded(0.85)
            .raised(0.008 - 0.025 * chamfer(0.028 - cross, 0.028))
    });
    texel.lay(cross, |_| Texel::new(hex(0x08090e), -0.05));
    texel
}

pub fn window(at: Vec2) -> Texel {
    let mut texel = curtain(at);
    set_window(&mut texel, at, at - vec2(0.5, 0.44));
    texel
}

pub fn with_torch(at: Vec2) -> Texel {
    let mut texel = curtain(at);
    torch(&mut texel, at, at - vec2(0.5, 0.42));
    texel
}

pub fn with_ivy(at: Vec2) -> Texel {
    let reach = |root: Vec2| 0.3 + 0.2 * tiled(root, ivec2(4, 3), 213) - (root.x - 0.5).abs();
    let mut texel = curtain(at).tinted(hex(0x3c4630), smoothstep(-0.15, 0.15, reach(at)) * 0.6);
    for layer in 0..3 {
        ivy(&mut texel, at, layer, |root| reach(root) * 1.5);
    }
    texel
}

pub fn cracked(at: Vec2) -> Texel {
    breach(curtain, at)
}

/// A blind arch.
pub fn blind_arch(at: Vec2) -> Texel {
    let mut texel = curtain(at);
    let own = at - 0.5;
    let opening = arch(own, 0.35, 0.03, 1.0);
    voussoirs(&mut texel, at, TRIM, own, opening, 0.1);
    texel.lay(opening, |inside| {
        let infill = Block::in_bond(at, 12, 6, 0.4).laid(at, STONE, 0.007, 0.8);
        infill.shaded(0.3 + 0.4 * chamfer(inside, 0.2)).raised(-0.05)
    });
    texel
}

/// For the stone over an opening: a flat arch along the bottom edge, and the garrison's arms.
pub fn lintel(at: Vec2) -> Texel {
    let mut texel = curtain(at);
    texel.lay(0.75 - at.y, |inside| {
        // Each stone is hooked over the next.
        let along = at.x + 0.03 * smoothstep(0.86, 0.89, at.y);
        cut_stone(at, TRIM, part(along, 6.0), inside.min(joint(along, 6.0)))
            .raised(0.02 * chamfer(1.0 - at.y, 0.03))
    });
    string_course(&mut texel, at, TRIM, [0.7, 0.755], 0.05);
    let own = at - vec2(0.5, 0.36);
    let shield = arch(vec2(own.x, -own.y), 0.19, 0.1, 0.2);
    texel.lay(shield, |inside| {
        cut_stone(at, TRIM, 1, 1.0).raised(0.03 + 0.014 * round(inside, 0.02))
    });
    texel.lay(shield + 0.03, |_| cut_stone(at, &[0x842c30], 2, 1.0).raised(0.03));
    texel.lay(tower_badge(own - vec2(0.0, 0.005)), |inside| {
        metal(at, GOLD).raised(0.04 + 0.006 * chamfer(inside, 0.008))
    });
    texel
}

pub fn banner(at: Vec2, piece: Piece) -> Texel {
    let wall = match piece {
        Piece::Base => base(at),
        Piece::Main => curtain(at),
        Piece::Cornice => cornice(at).raised(-0.06 * smoothstep(1.0, 0.7, at.y)),
    };
    long_banner(wall, at, piece)
}
