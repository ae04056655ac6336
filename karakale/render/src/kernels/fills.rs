//! Flat colour: boxes, fades and glows.

use super::shade::{mix, scale};
use super::{Band, Bounds, LANES, Lanes, Tile};

/// `weight` is in 128ths.
#[inline(always)]
pub fn fill<V: Lanes>(band: &mut Band, bounds: Bounds, color: u32, weight: u32) {
    let weight = band.in_rows(bounds, V::splat(weight));
    for column in &mut band.columns[bounds.columns()] {
        *column = mix(V::load(&column.0), V::splat(color), weight).block();
    }
}

/// Colour that grows from nothing in the middle of `screen` to the ink's weight in its corners, in
/// the tile whose corner is at `left` and `top`.
#[inline(always)]
pub fn vignette<V: Lanes>(tile: &mut Tile, [left, top]: [i32; 2], screen: Bounds, ink: Ink) {
    /// It changes too slowly to differ among so many columns.
    const SHARING: usize = 4;
    let by_row = squared_from_middle(V::signed(top) + V::count(), screen.bottom, ink.weight);
    let by_column =
        squared_from_middle(V::signed(left) + V::count(), screen.right, ink.weight).block();
    for (index, columns) in tile.as_chunks_mut::<SHARING>().0.iter_mut().enumerate() {
        let weight = ((by_row + V::splat(by_column.0[index * SHARING + SHARING / 2])) >> 17)
            .min(V::splat(128));
        let (added, kept) = (scale(V::splat(ink.color), weight), V::splat(128) - weight);
        for column in columns {
            *column = (scale(V::of(column), kept) + added).block();
        }
    }
}

/// `weight << 16` at both ends of `length`.
#[inline(always)]
fn squared_from_middle<V: Lanes>(at: V, length: i32, weight: u32) -> V {
    let from_middle = ((at * V::splat((512 << 16) / length as u32)) >> 16) - V::splat(256);
    from_middle * from_middle * V::splat(weight)
}

/// A colour, and its weight in 128ths.
#[derive(Clone, Copy, Debug)]
pub struct Ink<T = u32> {
    pub color: T,
    pub weight: T,
}

impl Ink {
    #[inline(always)]
    fn splat<V: Lanes>(self) -> Ink<V> {
        Ink { color: V::splat(self.color), weight: V::splat(self.weight) }
    }

    /// The ink that is `share` 128ths of the way from the first to the second.
    #[inline(always)]
    pub(super) fn between<V: Lanes>([from, to]: [Self; 2], share: V) -> Ink<V> {
        from.splat().towards(to.splat(), share)
    }
}

impl<V: Lanes> Ink<V> {
    #[inline(always)]
    pub(super) fn towards(self, other: Self, share: V) -> Self {
        let weight = (self.weight * (V::splat(128) - share) + other.weight * share) >> 7;
        Self { color: mix(self.color, other.color, share), weight }
    }
}

/// 0 up to `from`, then rising to 128 at `to`.
#[inline(always)]
pub fn ramp<V: Lanes>(at: V, from: i32, to: i32) -> V {
    let (along, length) = (at - V::splat(from as u32), (to - from).max(1) as u32);
    let rising = (along * V::splat((128 << 16) / length)) >> 16;
    along.if_less(V::splat(0), V::splat(0), along.if_less(V::splat(length), rising, V::splat(128)))
}

/// Fills `bounds` with ink that changes from column `left` to column `right`.
#[inline(always)]
pub fn fade<V: Lanes>(band: &mut Band, bounds: Bounds, [left, right]: [i32; 2], inks: [Ink; 2]) {
    let kept = band.in_rows(bounds, V::splat(0xff));
    for x in bounds.columns() {
        let ink = Ink::between(inks, ramp(V::splat(x as u32), left, right));
        let column = &mut band.columns[x];
        *column = mix(V::load(&column.0), ink.color, ink.weight & kept).block();
    }
}

/// Soft light in an ellipse, strongest in its middle.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub centre: [i32; 2],
    pub radii: [i32; 2],
    pub ink: Ink,
}

impl Glow {
    /// `1 << 16` on the ellipse's edge.
    #[inline(always)]
    fn squared_along(&self, axis: usize, at: i32) -> u32 {
        let share = ((at - self.centre[axis]) * 256 / self.radii[axis].max(1)).clamp(-256, 256);
        (share * share) as u32
    }

    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, bounds: Bounds) {
        let mut by_row = [0; LANES];
        for (y, squared) in (band.top..).zip(&mut by_row) {
            *squared = self.squared_along(1, y);
        }
        let (inside_row, zero) = (V::splat(1 << 16) - V::load(&by_row), V::splat(0));
        let strongest = band.in_rows(bounds, V::splat(self.ink.weight));
        for x in bounds.columns() {
            let inside = inside_row - V::splat(self.squared_along(0, x as i32));
            let inside = inside.if_less(zero, zero, inside) >> 8;
            let (column, weight) = (&mut band.columns[x], (inside * inside * strongest) >> 16);
            *column = mix(V::load(&column.0), V::splat(self.ink.color), weight).block();
        }
    }
}
