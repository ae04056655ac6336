//! Seeded noise. Most flat kinds repeat, so that what is made from them tiles.

use glam::{IVec2, IVec3, Vec2, Vec3, ivec2, ivec3, vec2};
use tilecast_core::lerp;

/// A number from 0 to 1 that depends only on the lattice point and the seed.
pub fn hash(point: IVec3, seed: u32) -> f32 {
    let [x, y, z] = point.to_array().map(|part| part as u32);
    let mut bits = x.wrapping_mul(0x8da6_b343)
        ^ y.wrapping_mul(0xd816_3841)
        ^ z.wrapping_mul(0xcb1a_b31f)
        ^ seed.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A number from 0 to 1 for the `index`th of something.
pub fn pick(index: i32, seed: u32) -> f32 {
    hash(ivec3(index, 0, 0), seed)
}

fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// Smooth noise in space, from -1 to 1, with features about 1 across.
pub fn solid(at: Vec3, seed: u32) -> f32 {
    let (cell, t) = (at.floor().as_ivec3(), (at - at.floor()).map(fade));
    let corner = |x, y, z| hash(cell + ivec3(x, y, z), seed);
    let edge = |y, z| lerp(corner(0, y, z), corner(1, y, z), t.x);
    let face = |z| lerp(edge(0, z), edge(1, z), t.y);
    lerp(face(0), face(1), t.z) * 2.0 - 1.0
}

/// `octaves` layers of [`solid`], each twice as fine and half as strong. Within -1 to 1.
pub fn solid_fractal(at: Vec3, octaves: u32, seed: u32) -> f32 {
    layered(octaves, |octave| solid(at * (1 << octave) as f32, seed + octave * 101))
}

/// Gradient noise, about -1 to 1, with `cells` features across the unit square, which it tiles.
pub fn tiled(at: Vec2, cells: IVec2, seed: u32) -> f32 {
    let at = at * cells.as_vec2();
    let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
    let corner = |x, y| {
        let slope = scatter((cell + ivec2(x, y)).rem_euclid(cells), seed) * 2.0 - 1.0;
        slope.dot(within - ivec2(x, y).as_vec2())
    };
    let edge = |y| lerp(corner(0, y), corner(1, y), fade(within.x));
    lerp(edge(0), edge(1), fade(within.y)) * 2.0
}

/// Like [`tiled`], but endless and faster, with features about 1 across.
pub fn plain(at: Vec2, seed: u32) -> f32 {
    let cell = at.floor();
    let within = at - cell;
    let corner = |x, y| {
        let luck = hash((cell.as_ivec2() + ivec2(x, y)).extend(0), seed);
        let slope = vec2(luck, f32::from((luck * 65_536.0) as u32 as u8) / 255.0) * 2.0 - 1.0;
        slope.dot(within - ivec2(x, y).as_vec2())
    };
    let edge = |y| lerp(corner(0, y), corner(1, y), fade(within.x));
    lerp(edge(0), edge(1), fade(within.y)) * 2.0
}

/// `octaves` layers of [`tiled`], each twice as fine and half as strong.
pub fn fractal(at: Vec2, cells: IVec2, octaves: u32, seed: u32) -> f32 {
    layered(octaves, |octave| tiled(at, cells << octave, seed + octave * 101))
}

fn layered(octaves: u32, layer: impl Fn(u32) -> f32) -> f32 {
    let sum: f32 = (0..octaves).map(|octave| layer(octave) / (1 << octave) as f32).sum();
    sum / (2.0 - 2.0 / (1 << octaves) as f32)
}

fn scatter(cell: IVec2, seed: u32) -> Vec2 {
    vec2(hash(cell.extend(0), seed), hash(cell.extend(1), seed))
}

/// The part of a crazy paving that a point is in. Lengths are in the unit square's units.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The same all over the cell, and different in the others.
    pub id: i32,
    /// From the cell's seed point.
    pub offset: Vec2,
    /// To its border, with the corners rounded off.
    pub edge: f32,
}

/// Voronoi cells that tile the unit square. `jitter` runs from a grid at 0 to disorder at 1.
pub fn cells(at: Vec2, count: IVec2, jitter: f32, seed: u32) -> Cell {
    let size = count.as_vec2();
    let home = (at * size).floor().as_ivec2();
    let sites: [(IVec2, Vec2); 25] = std::array::from_fn(|index| {
        let cell = home + ivec2(index as i32 % 5 - 2, index as i32 / 5 - 2);
        let wrapped = cell.rem_euclid(count);
        (wrapped, cell.as_vec2() + 0.5 + (scatter(wrapped, seed) - 0.5) * jitter - at * size)
    });
    let nearer = |a: &&(IVec2, Vec2), b: &&(IVec2, Vec2)| {
        a.1.length_squared().total_cmp(&b.1.length_squared())
    };
    let &(cell, nearest) = sites.iter().min_by(nearer).unwrap_or(&sites[0]);
    let borders = sites.iter().filter(|site| site.1 != nearest).map(|&(_, other)| {
        let across = other - nearest;
        ((nearest + other) * 0.5).dot(across) / (across * size).length()
    });
    let rounding = 0.1 / size.max_element();
    let edge = borders.fold(1.0, |edge, border| smooth_min(edge, border, rounding));
    Cell { id: cell.y * count.x + cell.x, offset: -nearest / size, edge }
}

/// The lesser of two distances, with the crease between them rounded over `radius`.
pub fn smooth_min(a: f32, b: f32, radius: f32) -> f32 {
    let overlap = (radius - (a - b).abs()).max(0.0) / radius;
    a.min(b) - overlap * overlap * radius * 0.25
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_noise_repeats_and_varies() {
        let mut spread = 0.0f32;
        for index in 0..200 {
            let at = vec2(pick(index, 1), pick(index, 2));
            let sample = |at| (fractal(at, ivec2(3, 5), 3, 7), cells(at, ivec2(4, 6), 0.9, 7).edge);
            let (here, there) = (sample(at), sample(at + vec2(1.0, -1.0)));
            assert!((here.0 - there.0).abs() < 1e-3 && (here.1 - there.1).abs() < 1e-3);
            spread = spread.max(here.0.abs());
        }
        assert!((0.3..1.0).contains(&spread), "{spread}");
    }
}
