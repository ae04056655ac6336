//! The meadow on the tiles, and the verge round them. Both are calm, since the game is played on
//! top of them.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use crate::color::{gradient, hex, smoothstep};
use crate::image::{OPAQUE, pixel};
use crate::noise::{cells, fractal, pick, tiled};
use crate::{Asset, Image};

/// The meadow repeats every twelve tiles.
const SIDE: usize = 1024;
const VERGE: [usize; 2] = [640, 128];
/// Towards the light, in the picture.
const LIGHT: Vec2 = vec2(-0.6, -0.8);

pub fn files() -> Vec<Asset> {
    let place = |x: usize, y: usize| vec2(x as f32, y as f32) / SIDE as f32;
    let meadow = Image::from_fn(SIDE, SIDE, |x, y| pixel(meadow(place(x, y)), OPAQUE));
    let verge = Image::from_fn(VERGE[0], VERGE[1], |x, y| {
        let (colour, cover) = verge(place(x, y), y as f32 / VERGE[1] as f32);
        pixel(colour, (cover * 255.0) as u8)
    });
    vec![
        Asset::picture("ground/tiles.png", &meadow, 64),
        Asset::picture("ground/verge.png", &verge, 128),
    ]
}

fn grass(at: Vec2) -> Vec3 {
    let lushness = fractal(at, IVec2::splat(4), 3, 1);
    let colour = gradient(&[(-0.5, 0x386864), (0.0, 0x437464), (0.5, 0x588462)], lushness);
    // Each tuft is a few blades, pale at their tips, over a little shade.
    let tuft = cells(at, IVec2::splat(56), 1.0, 2);
    let from_root = tuft.offset * SIDE as f32 - vec2(0.0, 4.0);
    let blade = |lean: f32| {
        let along = (-from_root.y / 9.0).clamp(0.0, 1.0);
        let gap = from_root.distance(vec2(lean * along, -9.0 * along));
        smoothstep(1.7 - along, 0.5 - along * 0.5, gap)
    };
    let blades = blade(-4.5).max(blade(0.5)).max(blade(5.0));
    let shade = smoothstep(1.0, 0.3, (from_root / vec2(7.0, 3.0)).length());
    let tufted = f32::from(pick(tuft.id, 3) < 0.4 + lushness);
    let mottle = tiled(at, ivec2(70, 90), 4);
    colour * (1.0 + 0.07 * mottle + tufted * (0.42 * blades - 0.2 * shade))
}

/// How worn the ground is: above 0 an old pavement shows through.
fn wear(at: Vec2) -> f32 {
    fractal(at, IVec2::splat(3), 2, 17) - 0.2
}

fn meadow(at: Vec2) -> Vec3 {
    let earth = smoothstep(-0.1, 0.1, wear(at) + 0.06 * tiled(at, IVec2::splat(60), 5));
    let ground = grass(at).lerp(hex(0x4c685c), earth * 0.8);
    let paving = |at| cells(at, IVec2::splat(36), 0.7, 6);
    let stone = paving(at);
    if wear(at - stone.offset) + 0.3 * (pick(stone.id, 7) - 0.65) < 0.0 {
        return ground;
    }
    let inside = stone.edge * SIDE as f32;
    let facing = (stone.edge - paving(at + LIGHT / SIDE as f32).edge) * SIDE as f32;
    let bevel = 1.0 + 0.3 * facing * smoothstep(4.5, 2.5, inside);
    let slab = hex(0x5c7474).lerp(hex(0x6c8078), pick(stone.id, 8)) * bevel;
    let shadow = 1.0 - 0.18 * smoothstep(0.0, 1.6, inside);
    (ground * shadow).lerp(slab, smoothstep(1.4, 2.5, inside))
}

/// `out` runs from 0 beside the tiles to 1 over the drop. Returns the colour and its cover.
fn verge(at: Vec2, out: f32) -> (Vec3, f32) {
    let clump = cells(at, IVec2::splat(44), 0.9, 9);
    let bulge = clump.offset.length() * 44.0;
    let clump_out = out - clump.offset.y * (SIDE / VERGE[1]) as f32;
    let brink = 0.8 + 0.05 * tiled(at, ivec2(14, 1), 10);
    let cover = smoothstep(0.012, -0.012, out - brink - 0.13 * (1.0 - bulge * bulge));
    let lit = 1.0 + 0.55 * (clump.offset * 44.0).dot(LIGHT) - 0.3 * bulge * bulge;
    let leafy = smoothstep(0.5, 0.7, clump_out);
    let colour = (grass(at) * 0.55).lerp(hex(0x326c58) * lit, leafy);
    (colour.lerp(hex(0x14201f), smoothstep(0.22, 0.02, out)), cover)
}
