//! Flat colour: boxes, and the glow at the edges of the screen.

use super::shade::mix;
use super::{Band, Bounds, LANES, Lanes};

/// `weight` is in 128ths.
#[inline(always)]
pub fn fill<V: Lanes>(band: &mut Band, bounds: Bounds, color: u32, weight: u32) {
    let weight = band.in_rows(bounds, V::splat(weight));
    for column in &mut band.columns[bounds.columns()] {
        *column = mix(V::load(&column.0), V::splat(color), weight).block();
    }
}

/// Colour that grows from nothing in the middle of `screen` to `weight` 128ths in its corners.
#[inline(always)]
pub fn vignette<V: Lanes>(band: &mut Band, screen: Bounds, color: u32, weight: u32) {
    let by_row = squared_from_middle(band.rows::<V>(), screen.bottom, weight);
    for (index, columns) in band.columns.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let x = V::splat((index * LANES) as u32) + V::count();
        for (column, by_column) in
            columns.iter_mut().zip(squared_from_middle(x, screen.right, weight).block().0)
        {
            let weight = (by_row + V::splat(by_column)) >> 17;
            *column = mix(V::load(&column.0), V::splat(color), weight).block();
        }
    }
}

/// `weight << 16` at both ends of `length`.
#[inline(always)]
fn squared_from_middle<V: Lanes>(at: V, length: i32, weight: u32) -> V {
    let from_middle = ((at * V::splat((512 << 16) / length as u32)) >> 16) - V::splat(256);
    from_middle * from_middle * V::splat(weight)
}
