//! Stone, brick and living rock.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::material::{self, one_of, patches, streaks, wobble};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, smooth_min, tiled};
use crate::outline::{band, chamfer, circle, part, repeat};

const BASALT: &[u32] = &[0x808389, 0x888a8e, 0x787c82, 0x8a8987, 0x7c7e84, 0x858380];
const CLAY: &[u32] = &[0x946654, 0x885c4c, 0x9c7860, 0x7c584c, 0x906250, 0x665854, 0x967060];
/// The paler stone of arches, sills and ribs.
pub const DRESSED: &[u32] = &[0xa39c8e, 0x9a958a, 0xaaa292];
const PLINTH_TOP: f32 = 0.84;

/// The block of a bond that a point is in.
pub struct Block {
    pub id: i32,
    /// From its middle.
    pub offset: Vec2,
    /// To its edge.
    pub inside: f32,
}

impl Block {
    /// In the `row`th course, which runs from `top` to `bottom` and has `count` blocks. `uneven`
    /// moves their joints by up to that share of a block.
    fn in_course(at: Vec2, row: i32, [top, bottom]: [f32; 2], count: i32, uneven: f32) -> Self {
        let id = |index: i32| row * 64 + index.rem_euclid(count);
        let joint = |index: i32| {
            let shift = (row % 2) as f32 * 0.5 + 0.2 + (pick(id(index), 5) - 0.5) * uneven;
            (index as f32 + shift) / count as f32
        };
        let near = (at.x * count as f32).floor() as i32;
        let index = (near - 2..=near + 1).rfind(|&index| joint(index) <= at.x).unwrap_or(near);
        let (left, right) = (joint(index), joint(index + 1));
        let inside = smooth_min(-band(at.x, left, right), -band(at.y, top, bottom), 0.014);
        Self { id: id(index), offset: at - vec2(left + right, top + bottom) / 2.0, inside }
    }

    /// In courses given as the `y` at which each ends and its number of blocks.
    pub fn in_courses(at: Vec2, courses: &[(f32, i32)], uneven: f32) -> Self {
        let at = vec2(at.x, at.y.rem_euclid(1.0));
        let row = courses.partition_point(|course| course.0 < at.y).min(courses.len() - 1);
        let top = if row == 0 { 0.0 } else { courses[row - 1].0 };
        Self::in_course(at, row as i32, [top, courses[row].0], courses[row].1, uneven)
    }

    /// In an even running bond.
    pub fn in_bond(at: Vec2, rows: i32, count: i32, uneven: f32) -> Self {
        let at = vec2(at.x, at.y.rem_euclid(1.0));
        let row = part(at.y, rows as f32);
        Self::in_course(at, row, [row, row + 1].map(|y| y as f32 / rows as f32), count, uneven)
    }

    /// A stone of one of `colors` with chipped edges, `proud` of its mortar and set a little askew.
    pub fn laid(&self, at: Vec2, colors: &[u32], proud: f32, rough: f32) -> Texel {
        let seed = self.id as u32;
        let chips = smoothstep(0.05, 0.6, fractal(at, IVec2::splat(16), 3, seed)) * proud * 0.75;
        let tilt = vec2(pick(self.id, 6), pick(self.id, 7)) - 0.5;
        let mut texel = mortar(at);
        texel.lay(0.003 - self.inside, |inside| {
            let face = proud * (0.8 + 0.5 * pick(self.id, 8)) + tilt.dot(self.offset) * 0.07;
            let shoulder = chamfer(inside, proud * 0.6 + chips * 2.2);
            material::stone(at, one_of(colors, self.id), rough, seed)
                .raised(face * (0.25 + 0.75 * shoulder))
                .shaded(0.84 + 0.2 * smoothstep(0.0, proud * 3.0, inside))
        });
        texel
    }
}

pub fn mortar(at: Vec2) -> Texel {
    let crumbs = fractal(at, IVec2::splat(30), 2, 11);
    Texel::new(hex(0x66615a) * (1.0 + crumbs * 0.5), crumbs * 0.002)
}

pub fn stone(at: Vec2) -> Texel {
    const COURSES: &[(f32, i32)] =
        &[(0.13, 4), (0.3, 3), (0.42, 4), (0.58, 3), (0.7, 4), (PLINTH_TOP, 3), (1.0, 2)];
    let rough = wobble(at, 8, 0.006, 1);
    let texel = Block::in_courses(rough, COURSES, 0.5).laid(at, BASALT, 0.014, 1.0);
    // It has no cracks, since a crack is what marks a secret.
    texel.raised(0.018 * chamfer(rough.y - PLINTH_TOP, 0.028)).shaded(1.0 + streaks(at, 3) * 0.3)
}

pub fn stone_moss(at: Vec2) -> Texel {
    let bare = stone(at);
    let tufts = fractal(at, IVec2::splat(40), 3, 13);
    let damp =
        patches(at, 4, 12) + (at.y - 0.62) * 0.5 + smoothstep(0.012, 0.0, bare.height) * 0.25;
    let moss = smoothstep(0.08, 0.24, damp + tufts * 0.25);
    let green = gradient(&[(-0.5, 0x404834), (0.1, 0x5a6444), (0.6, 0x808458)], tufts);
    let mut texel = bare
        .tinted(hex(0x6b7558), smoothstep(-0.3, 0.2, damp) * 0.45)
        .tinted(green, moss)
        .raised(moss * (0.004 + tufts * 0.003));
    for layer in 0..3 {
        ivy(&mut texel, at, layer, |root| {
            0.2 + 0.5 * tiled(vec2(root.x, 0.3), ivec2(5, 1), 37) - root.y
        });
    }
    texel
}

/// One layer of leaves, which grow where `reach` is above 0.
pub fn ivy(texel: &mut Texel, at: Vec2, layer: u32, reach: impl Fn(Vec2) -> f32) {
    let leaf = cells(at, IVec2::splat(20), 1.0, 30 + layer);
    let root = at - leaf.offset;
    if reach(root) + 0.2 * pick(leaf.id, layer) < 0.1 {
        return;
    }
    let own = Vec2::from_angle(pick(leaf.id, 9 + layer) * 1.8 - 0.9).rotate(leaf.offset);
    let blade = circle(vec2(own.x.abs() + 0.009 + own.y * 0.3, own.y), 0.024);
    texel.lay(blade, |_| {
        let color = one_of(&[0x566a46, 0x68784c, 0x485c40, 0x7c7c50], leaf.id + layer as i32 * 999);
        let height = 0.024 + layer as f32 * 0.005 + own.y * 0.25 + own.x.abs() * 0.25;
        Texel::new(color, height).glossy(0.2)
    });
}

/// `wall`, shattered about its middle and ready to fall.
pub fn breach(wall: fn(Vec2) -> Texel, at: Vec2) -> Texel {
    let bent = wobble(at, 9, 0.03, 14);
    let damage = smoothstep(0.5, 0.12, bent.distance(vec2(0.5, 0.52)));
    let shard = cells(bent, ivec2(5, 5), 1.0, 15);
    let slip = (vec2(pick(shard.id, 1), pick(shard.id, 2)) - 0.5) * damage;
    let gap = damage.sqrt() * 0.013;
    let chipped = smoothstep(gap * 3.0 + 1e-4, gap, shard.edge) * damage.sqrt();
    let mut texel = wall(at + slip * 0.05)
        .raised(slip.dot(shard.offset) * 0.5 - damage * 0.02 - chipped * 0.012)
        .tinted(hex(0xb0a898), chipped * 0.6);
    texel.lay(shard.edge.abs() - gap, |_| Texel::new(hex(0x0e0c0c), -0.05));
    texel
}

/// Brickwork from edge to edge.
pub fn bricks(at: Vec2) -> Texel {
    let block = Block::in_bond(wobble(at, 10, 0.003, 4), 16, 6, 0.1);
    let mut texel = block.laid(at, CLAY, 0.007, 0.6);
    if block.inside < 0.003 {
        texel = texel.shaded(2.2);
    } else if pick(block.id, 17) < 0.05 {
        texel = texel.raised(patches(at, 20, 5) * 0.008 - 0.007).shaded(0.8);
    }
    let salt = smoothstep(0.15, 0.55, patches(at, 3, 6) + streaks(at, 7) * 0.4);
    texel
        .tinted(hex(0xb5a897), salt * 0.35)
        .shaded(1.0 + patches(at, 3, 8) * 0.7 + streaks(at, 9) * 0.4)
}

pub fn brick(at: Vec2) -> Texel {
    let mut texel = bricks(at);
    texel.lay(0.875 - at.y, |inside| {
        let block = Block::in_courses(at, &[(0.87, 1), (1.0, 3)], 0.3);
        block.laid(at, BASALT, 0.01, 0.8).raised(0.016 * chamfer(inside, 0.02))
    });
    texel
}

pub fn rock(at: Vec2) -> Texel {
    let bent = wobble(at, 4, 0.05, 40);
    // Each cell is a tilted plane: the rock has broken along flat faces at three scales.
    let facets = |count: IVec2, seed: u32, tilt: f32| {
        let cell = cells(bent, count, 1.0, seed);
        let slope = vec2(pick(cell.id, seed) - 0.5, pick(cell.id, seed + 1) - 0.35) * tilt;
        (cell, slope.dot(cell.offset))
    };
    let (slab, slab_slope) = facets(ivec2(3, 5), 41, 0.55);
    let (shard, shard_slope) = facets(ivec2(7, 10), 43, 0.42);
    let (_, chip_slope) = facets(ivec2(17, 23), 45, 0.24);
    let fissure = smoothstep(-0.35, 0.3, tiled(at, IVec2::splat(3), 47));
    let bulge = chamfer(slab.edge, 0.045) * 0.026 * fissure + chamfer(shard.edge, 0.03) * 0.005;
    let strata = fractal(bent, ivec2(1, 9), 3, 48);
    let color = gradient(&[(-0.4, 0x777677), (0.0, 0x8a8278), (0.4, 0x9c8b76)], strata);
    let vein = smoothstep(0.004, 0.001, repeat(bent.y + patches(at, 2, 49) * 0.3, 2.0).abs());
    material::stone(at, color * (1.0 + 0.26 * pick(slab.id, 2)), 0.9, 50)
        .raised(bulge + slab_slope + shard_slope + chip_slope)
        .tinted(hex(0xc4b8a0), vein * patches(at, 5, 51) * 2.0)
}

/// The height of rock that has broken along flat faces. Each scale is a number of faces across and
/// down, and how far they tilt.
pub fn fractured(at: Vec2, scales: [(IVec2, f32); 3], seed: u32) -> f32 {
    let faces = |((count, tilt), seed): ((IVec2, f32), u32)| {
        let cell = cells(at, count, 1.0, seed);
        let slope = vec2(pick(cell.id, seed) - 0.5, (pick(cell.id, seed + 1) - 0.4) * 0.4) * tilt;
        slope.dot(cell.offset) + chamfer(cell.edge, 0.02) * tilt * 0.012
    };
    scales.into_iter().zip([seed, seed + 2, seed + 4]).map(faces).sum()
}
