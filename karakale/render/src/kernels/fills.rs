//! Flat colour: boxes, and the glow at the edges of the screen.

use super::shade::mix;
use super::{Band, Block, Bounds, LANES, Lanes};

/// `weight` is in 128ths.
#[inline(always)]
pub fn fill<V: Lanes>(band: &mut Band, bounds: Bounds, color: u32, weight: u32) {
    let (tiles, rows) = band.touched(bounds);
    for index in tiles {
        coat(&mut band.tiles[index][rows.clone()], index, bounds, color, V::splat(weight));
    }
}

/// Mixes `color` into rows of the tile at `index`, between the sides of `bounds`.
#[inline(always)]
pub fn coat<V: Lanes>(rows: &mut [Block], index: usize, bounds: Bounds, color: u32, weights: V) {
    let x = V::splat((index * LANES) as u32) + V::count();
    let weights = x.if_within(V::splat(bounds.left as u32), V::splat(bounds.right as u32), weights);
    for block in rows {
        *block = mix(V::load(&block.0), V::splat(color), weights).block();
    }
}

/// Colour that grows from nothing in the middle of `screen` to `weight` 128ths in its corners.
#[inline(always)]
pub fn vignette<V: Lanes>(band: &mut Band, screen: Bounds, color: u32, weight: u32) {
    let y = V::splat(band.top as u32) + V::count();
    let by_row = squared_from_middle(y, screen.bottom, weight).block();
    for (index, tile) in band.tiles.iter_mut().enumerate() {
        let x = V::splat((index * LANES) as u32) + V::count();
        let by_column = squared_from_middle(x, screen.right, weight);
        for (block, by_row) in tile.iter_mut().zip(by_row.0) {
            let weight = (by_column + V::splat(by_row)) >> 17;
            *block = mix(V::load(&block.0), V::splat(color), weight).block();
        }
    }
}

/// `weight << 16` at both ends of `length`.
#[inline(always)]
fn squared_from_middle<V: Lanes>(at: V, length: i32, weight: u32) -> V {
    let from_middle = ((at * V::splat((512 << 16) / length as u32)) >> 16) - V::splat(256);
    from_middle * from_middle * V::splat(weight)
}
