//! Floors and ceilings. They are seen at a slant and in motion, so their detail is kept broad.

use glam::{IVec2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::Texel;
use super::hall::{beam, boards, joint};
use super::masonry::{Block, DRESSED};
use super::material::{
    self, BLACK_IRON, GOLD, STEEL, cracked, cracks, metal, one_of, patches, rivet, rusty, strap,
    wobble, wood, wood_across,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, pick, tiled};
use crate::outline::{chamfer, circle, diamond, part, rectangle, repeat, ring, round, spoke};

pub fn flagstone(at: Vec2) -> Texel {
    const COURSES: &[(f32, i32)] = &[(0.3, 2), (0.5, 3), (0.78, 3), (1.0, 2)];
    const SLATE: &[u32] = &[0x85837f, 0x7d7e80, 0x8a857b, 0x7b7a78];
    let slab = Block::in_courses(wobble(at, 6, 0.007, 100), COURSES, 0.5);
    cracked(slab.laid(at, SLATE, 0.011, 0.6), cracks(at, 101) * 0.7)
}

pub fn earth(at: Vec2) -> Texel {
    let lumps = patches(at, 6, 102);
    let tone = patches(at, 3, 103) * 0.6 + lumps * 0.6;
    let clods = patches(at, 22, 118);
    let color = gradient(&[(-0.5, 0x5e564e), (0.0, 0x7c7062), (0.5, 0x928878)], tone + clods * 0.4);
    Texel::new(color, lumps * 0.024 + clods * 0.007)
}

pub fn cobble(at: Vec2) -> Texel {
    const SETTS: &[u32] = &[0x888682, 0x7e8186, 0x928a7e, 0x7c7a78, 0x8b857f];
    let cell = cells(wobble(at, 7, 0.01, 104), ivec2(8, 9), 0.7, 105);
    let weeds = smoothstep(0.05, 0.35, patches(at, 4, 106));
    let mut texel = Texel { height: 0.002, ..earth(at).shaded(0.8).tinted(hex(0x5c6a3c), weeds) };
    texel.lay(0.0035 - cell.edge, |inside| {
        material::stone(at, one_of(SETTS, cell.id), 0.45, cell.id as u32)
            .raised((0.01 + 0.006 * pick(cell.id, 1)) * round(inside, 0.034))
            .glossy(0.06)
    });
    texel
}

pub fn dirt(at: Vec2) -> Texel {
    let dried = cells(wobble(at, 8, 0.025, 107), IVec2::splat(7), 1.0, 108).edge;
    let crack = smoothstep(0.007, 0.0, dried) * smoothstep(0.0, 0.4, tiled(at, ivec2(3, 3), 109));
    let mut texel = cracked(earth(at), crack * 0.5);
    for (count, share) in [(34, 0.4), (19, 0.35), (9, 0.3)] {
        let pebble = cells(wobble(at, 20, 0.012, 110), IVec2::splat(count), 0.9, 111);
        let radius = (0.14 + 0.2 * pick(pebble.id, 2)) / count as f32;
        let ground = texel;
        if pick(pebble.id, 1) < share {
            texel.lay(circle(pebble.offset, radius).max(0.003 - pebble.edge), |inside| {
                let color = one_of(&[0x94918c, 0x9c9282, 0x7c7c7c], pebble.id);
                ground.tinted(color, 0.8).raised(radius * 0.45 * round(inside, radius))
            });
        }
    }
    texel
}

pub fn planks(at: Vec2) -> Texel {
    let mut texel = boards(at, 6.0, 0x8c7c68);
    let board = part(at.x, 6.0);
    let end = repeat(at.y + [0.1, 0.55, 0.25, 0.85, 0.4, 0.7][board as usize], 1.0);
    let butt = smoothstep(0.005, 0.002, end.abs());
    texel = texel.raised(-0.005 * butt).shaded(1.0 - 0.6 * butt);
    rivet(&mut texel, vec2(repeat(at.x, 6.0).abs() - 0.04, end.abs() - 0.026), 0.006, BLACK_IRON);
    texel
}

pub fn grate(at: Vec2) -> Texel {
    let own = vec2(repeat(at.x, 2.0), repeat(at.y, 2.0));
    let frame = rectangle(own, 0.2, 0.2);
    let mut texel = rusty(at, 0x74787e, frame.abs() + 0.01);
    texel = texel.raised(0.004 * chamfer(joint(at.x, 2.0).min(joint(at.y, 2.0)), 0.006));
    texel.lay(frame, |inside| rusty(at, 0x7e8186, 0.03).raised(-0.003 * chamfer(inside, 0.003)));
    let hole = rectangle(vec2(repeat(own.x, 10.5), repeat(own.y, 10.5)), 0.02, 0.02) - 0.011;
    texel.lay(hole.max(frame + 0.012), |inside| {
        let embers = patches(at, 3, 112) + patches(at, 24, 119) * 0.4 + inside * 6.0;
        let below = gradient(&[(0.0, 0x342c2a), (0.3, 0x843c20), (0.6, 0xf08c38)], embers);
        Texel::new(below, -0.003 - 0.012 * chamfer(inside, 0.01))
    });
    rivet(&mut texel, own.abs() - 0.222, 0.011, STEEL);
    texel
}

pub fn carpet(at: Vec2) -> Texel {
    const CRIMSON: u32 = 0x903c3c;
    const WINE: u32 = 0x642a30;
    const INDIGO: u32 = 0x3c4658;
    const THREAD: u32 = 0xc9a05c;
    let middle = at - 0.5;
    let corner = middle.abs() - 0.5;
    let star =
        |own: Vec2, size: f32| diamond(own, size).min(rectangle(own, size * 0.707, size * 0.707));
    let petals = circle((spoke(middle, 8.0) - vec2(0.085, 0.0)) * vec2(0.5, 1.0), 0.02);
    let lattice = diamond(middle, 0.5);
    let beads = diamond(vec2(repeat(at.x + 0.03125, 16.0), lattice * 1.414), 0.02);
    let layers = [
        (-lattice, WINE),
        (lattice.abs() - 0.04, THREAD),
        (lattice.abs() - 0.03, INDIGO),
        (beads, THREAD),
        (star(middle, 0.225), THREAD),
        (star(middle, 0.208), INDIGO),
        (petals.min(circle(middle, 0.024)), THREAD),
        (star(corner, 0.13), THREAD),
        (star(corner, 0.114), CRIMSON),
        (ring(corner, 0.04, 0.012), THREAD),
    ];
    let dye = layers.iter().rfind(|layer| layer.0 < 0.0).map_or(CRIMSON, |layer| layer.1);
    let sprig = vec2(repeat(at.x, 16.0), repeat(at.y, 16.0));
    let figured = dye != THREAD && diamond(sprig, 0.02).abs() < 0.004;
    let pile = patches(at, 32, 113);
    let tone = 1.1 + pile * 0.5 + f32::from(figured) * 0.55;
    Texel::new(hex(dye).lerp(hex(CRIMSON), 0.12) * tone, pile * 0.002)
        .tinted(hex(0x94705c), 0.06 + patches(at, 3, 114) * 0.3)
}

pub fn beams(at: Vec2) -> Texel {
    let mut texel = boards(at, 8.0, 0x98866e);
    let oak = hex(0x806248);
    let hewn = wobble(at, 4, 0.004, 115);
    texel.lay(repeat(hewn.y, 3.0).abs() - 0.04, |inside| {
        beam(wood_across(at, oak, part(at.y, 3.0) as u32), at, inside, 0.03)
    });
    texel.lay((hewn.x - 0.5).abs() - 0.085, |inside| beam(wood(at, oak, 20), at, inside, 0.06));
    let own = at - 0.5;
    texel.lay(rectangle(own, 0.09, 0.032), |inside| strap(at, inside, 0.067).shaded(1.3));
    rivet(&mut texel, vec2(own.x.abs() - 0.05, own.y), 0.012, STEEL);
    texel
}

/// One bay of a ribbed vault.
pub fn vault(at: Vec2) -> Texel {
    let own = (at - 0.5).abs();
    // The courses of each of the four webs run towards the middle.
    let web = if own.x > own.y { at } else { at.yx() };
    let dome = own.x.min(own.y).powi(2) * 0.45;
    let mut texel = Block::in_bond(web, 12, 5, 0.3)
        .laid(at, &[0x8c8a88, 0x85868a, 0x928d84], 0.006, 0.5)
        .shaded(1.08 - dome * 4.0)
        .raised(dome * 0.4);
    let mut rib = |across: f32, along: f32, half_width: f32| {
        texel.lay(across - half_width, |inside| {
            let roll = round(inside, 0.012) * 0.008 + round(0.018 - across, 0.018) * 0.014;
            let seam = smoothstep(0.005, 0.001, joint(along + 0.03, 8.0));
            let stone = material::stone(at, one_of(DRESSED, part(along + 0.03, 8.0)), 0.4, 116);
            cracked(stone.shaded(0.82).raised(0.026 + dome * 0.4 + roll), seam)
        });
    };
    rib((own.x - own.y).abs() * 0.707, own.x + own.y, 0.036);
    rib(0.5 - own.max_element(), own.min_element(), 0.042);
    let petal = circle(spoke(at - 0.5, 8.0) - vec2(0.058, 0.0), 0.03);
    texel.lay(petal.min(circle(own, 0.06)), |inside| {
        material::stone(at, hex(DRESSED[0]), 0.3, 117).raised(0.05 + 0.014 * round(inside, 0.025))
    });
    texel.lay(circle(own, 0.03), |inside| {
        metal(at, GOLD).raised(0.062 + 0.016 * round(inside, 0.03))
    });
    texel
}

/// Wrought floor plates, studded for grip.
pub fn tread(at: Vec2) -> Texel {
    let inside = joint(at.x, 2.0).min(joint(at.y, 2.0));
    let mut texel = rusty(at, 0x66686c, inside).raised(0.007 * round(inside - 0.002, 0.008));
    let own = vec2(repeat(at.x, 2.0), repeat(at.y, 2.0)).abs();
    let straps = ((own.x - own.y).abs() * 0.707 - 0.02).min(0.2 - own.max_element());
    texel.lay(straps.max(0.004 - inside), |inside| strap(at, inside, 0.014).shaded(1.3));
    rivet(
        &mut texel,
        vec2(own.max_element() - 0.224, repeat(own.min_element(), 11.0)),
        0.011,
        STEEL,
    );
    rivet(&mut texel, own, 0.022, STEEL);
    texel
}
