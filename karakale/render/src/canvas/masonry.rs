//! The faint stonework on the face of a plate: a seamless tile of light to add to its colour.

use tilecast_core::{Random, lerp};

use crate::kernels::LANES;
use crate::kernels::slabs::GRAIN_SIDE;

const COURSE: usize = 32;
const BLOCK: usize = 64;
/// The size and strength of each layer of mottling.
const MOTTLES: [(usize, f32); 3] = [(32, 5.0), (8, 3.5), (2, 3.0)];

/// From 0 to 1, and the same a tile further on.
fn chance(x: usize, y: usize, size: usize) -> f32 {
    let cells = GRAIN_SIDE / size;
    Random::new((size << 16 | (x % cells) << 8 | (y % cells)) as u64).unit()
}

fn mottle(x: usize, y: usize, size: usize) -> f32 {
    let [across, down] = [x, y].map(|at| (at % size) as f32 / size as f32);
    let (x, y) = (x / size, y / size);
    let row = |y| lerp(chance(x, y, size), chance(x + 1, y, size), across);
    lerp(row(y), row(y + 1), down)
}

fn texel(x: usize, y: usize) -> u32 {
    let course = y / COURSE;
    let along = (x + (chance(0, course, COURSE) * BLOCK as f32) as usize) % GRAIN_SIDE;
    let stone = MOTTLES.iter().map(|&(size, strength)| mottle(x, y, size) * strength).sum::<f32>()
        + chance(along / BLOCK, course, COURSE / 2) * 5.0;
    let light = match (along % BLOCK, y % COURSE) {
        (0, _) | (_, 0) => stone * 0.2,
        // Light catches the upper edge of each stone.
        (_, 1) => stone + 4.0,
        _ => stone,
    };
    light as u32 * 0x01_0101
}

/// Column by column.
pub fn tile() -> Vec<u32> {
    let column = |x| (0..GRAIN_SIDE + LANES).map(move |y| texel(x, y % GRAIN_SIDE));
    (0..GRAIN_SIDE).flat_map(column).collect()
}
