//! What surfaces are made of, and the small parts that many of them share.

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3, ivec2, vec2};

use super::Texel;
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, tiled};
use crate::outline::{circle, round};

pub const OAK: u32 = 0x977049;
pub const DARK_OAK: u32 = 0x7d5a3c;
pub const STEEL: u32 = 0x7f8791;
pub const BLACK_IRON: u32 = 0x555961;
pub const GOLD: u32 = 0xd2a444;
pub const BRONZE: u32 = 0xc07844;
pub const BRASS: u32 = 0xa88a50;

/// Blotches, about -0.6 to 0.6, with `count` of the largest across the square.
pub fn patches(at: Vec2, count: i32, seed: u32) -> f32 {
    fractal(at, IVec2::splat(count), 4, seed)
}

/// Long upright smears, as water leaves.
pub fn streaks(at: Vec2, seed: u32) -> f32 {
    fractal(at, ivec2(24, 2), 3, seed)
}

/// `at`, pushed about by up to `amount`, so that nothing drawn with it is ruler straight.
pub fn wobble(at: Vec2, count: i32, amount: f32, seed: u32) -> Vec2 {
    let push = |seed| fractal(at, IVec2::splat(count), 3, seed);
    at + vec2(push(seed), push(seed + 1)) * amount
}

/// One of a range of colours, and a little lighter or darker, for the `id`th of something.
pub fn one_of(colors: &[u32], id: i32) -> Vec3 {
    hex(colors[(pick(id, 3) * colors.len() as f32) as usize]) * (0.86 + 0.28 * pick(id, 4))
}

/// Split stone: flaked into shallow steps, pitted and mottled. `rough` is 1 for a wall.
pub fn stone(at: Vec2, color: Vec3, rough: f32, seed: u32) -> Texel {
    let lumps = patches(at, 7, seed);
    let layers = lumps * 5.0;
    let flakes = layers.floor() + smoothstep(0.0, 0.3, layers - layers.floor());
    let grit = fractal(at, IVec2::splat(48), 2, seed + 1);
    let pits = smoothstep(0.42, 0.6, grit + lumps * 0.3);
    let height = lumps * 0.006 + flakes * 0.0017 + grit * 0.0009 - pits * 0.0014;
    let mottle = patches(at, 11, seed + 2) * 0.42 + (grit * 0.16 - pits * 0.2) * rough;
    Texel::new(color * (1.0 + mottle), height * rough)
        .tinted(color * Vec3::new(1.12, 1.02, 0.86), smoothstep(0.0, 0.5, patches(at, 4, 9)))
        .glossy(0.05)
}

/// 1 in a hairline crack, of which there are a few in the square.
pub fn cracks(at: Vec2, seed: u32) -> f32 {
    let line = cells(wobble(at, 9, 0.035, seed), ivec2(4, 3), 1.0, seed).edge.abs();
    smoothstep(0.0034, 0.0008, line) * smoothstep(0.08, 0.3, tiled(at, IVec2::splat(4), seed))
}

pub fn cracked(texel: Texel, crack: f32) -> Texel {
    texel.raised(-0.004 * crack).shaded(1.0 - 0.5 * crack)
}

/// Wood whose grain runs up and down.
pub fn wood(at: Vec2, color: Vec3, seed: u32) -> Texel {
    let knot = cells(at, ivec2(4, 2), 0.9, seed).offset * vec2(1.0, 0.45);
    let swirl = (-knot.length_squared() / 0.0005).exp();
    let rings = fractal(at, ivec2(9, 1), 2, seed) * 5.0 + swirl * 2.2;
    let figure = (rings * std::f32::consts::TAU).sin();
    let fibre = fractal(at, ivec2(56, 3), 2, seed + 1);
    let split = smoothstep(0.5, 0.7, tiled(at, ivec2(44, 2), seed + 2));
    let tone = 1.0 + figure * 0.13 + fibre * 0.45 - split * 0.5 - swirl.powi(6) * 0.55;
    Texel::new(color * tone, fibre * 0.0012 + figure * 0.00025 - split * 0.0016)
        .tinted(Vec3::splat(color.x * 0.7), 0.16 + patches(at, 4, seed + 3) * 0.6)
        .shaded(1.0 + patches(at, 6, seed + 4) * 0.4)
        .glossy(0.08)
}

/// Wood whose grain runs from side to side.
pub fn wood_across(at: Vec2, color: Vec3, seed: u32) -> Texel {
    wood(at.yx(), color, seed)
}

/// Hammered, scratched and tarnished metal.
pub fn metal(at: Vec2, color: u32) -> Texel {
    let dents = cells(at, IVec2::splat(26), 1.0, 21).offset.length_squared() * 0.9;
    let tarnish =
        smoothstep(-0.1, 0.45, fractal(at, IVec2::splat(7), 5, 22) + streaks(at, 23) * 0.4);
    let scuff = |way: Vec2, seed| smoothstep(0.62, 0.8, tiled(way, ivec2(70, 7), seed));
    let scratches = scuff(vec2(at.x + at.y, at.y), 26) + scuff(vec2(at.y - at.x, at.x), 27);
    let grain = fractal(at, IVec2::splat(60), 2, 28) * 0.16;
    Texel::new(hex(color) * (1.0 + grain + scratches * 0.25), dents + patches(at, 6, 29) * 0.0016)
        .tinted(hex(color) * 0.3 + hex(0x2c2620), tarnish * 0.55)
        .glossy(0.62 - 0.25 * tarnish)
}

/// Metal that is rusting, most of all when `inside`, the distance from its edge, is small.
pub fn rusty(at: Vec2, color: u32, inside: f32) -> Texel {
    let scale = fractal(at, IVec2::splat(44), 3, 25);
    let spread = patches(at, 8, 24) * 0.7 + scale * 0.4 + smoothstep(0.05, 0.0, inside) * 0.2;
    let rust = smoothstep(0.08, 0.42, spread);
    let bare = metal(at, color);
    bare.tinted(hex(0x7a5238) * (1.0 + scale), rust * 0.8)
        .raised(rust * scale * 0.001)
        .glossy(bare.gloss * (1.0 - rust))
}

/// A flat iron bar whose face is at `height`.
pub fn strap(at: Vec2, inside: f32, height: f32) -> Texel {
    rusty(at, BLACK_IRON, inside + 0.02).raised(height + 0.005 * (round(inside, 0.006) - 1.0))
}

/// Sets a round head on whatever is at `offset` = 0.
pub fn rivet(texel: &mut Texel, offset: Vec2, radius: f32, color: u32) {
    let base = texel.height;
    texel.lay(circle(offset, radius), |inside| Texel {
        bleed: 0.6,
        ..Texel::new(hex(color), base + radius * 0.8 * round(inside, radius)).glossy(0.7)
    });
}

/// A lamp's colours from its rim to its heart.
pub type Glow = [u32; 3];
pub const AMBER: Glow = [0xc8500c, 0xffa32e, 0xffe9a8];
pub const GREEN: Glow = [0x2c9a48, 0x7cf08c, 0xf0ffdc];
pub const VIOLET: Glow = [0x5820a8, 0xb070ff, 0xf4e4ff];
pub const RED: Glow = [0x70100c, 0xd8341c, 0xff9858];

/// Lights the shape `outline`, brightest `depth` inside it, in a dark bezel.
pub fn lamp(texel: &mut Texel, outline: f32, depth: f32, [rim, body, heart]: Glow) {
    let height = texel.height;
    texel.lay(outline - 0.006, |_| Texel::new(hex(0x1c1a1a), height - 0.001));
    texel.lay(outline, |inside| {
        Texel::glowing(gradient(&[(0.0, rim), (0.45, body), (1.0, heart)], inside / depth), height)
    });
}
