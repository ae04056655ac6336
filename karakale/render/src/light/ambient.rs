//! The light that comes from no one place: the ambient light and the sky's.

use std::array::from_fn;

use karakale_content::Atmosphere;
use tilecast_core::{IVec2, ivec2, lerp};

use super::area::Area;
use super::relief::Relief;
use super::tile::{self, SAMPLES, Values};
use super::volume::{TILE_SIDE, Volume};

/// The share of this light that a floor loses at the foot of a wall, a ceiling at its head, and a
/// wall in an inner corner.
const AT_FLOOR: f32 = 0.34;
const AT_CEILING: f32 = 0.2;
const IN_CORNER: f32 = 0.26;
/// What stands near a place begins to hide the sky when it is this much higher, and hides all that
/// it can at the second height.
const HIDES_SKY: [f32; 2] = [1.0, 4.0];
/// The share of the sky's light at a slab's edge that gets to the middle of the cell under it.
const UNDER_SLAB: f32 = 0.4;
const CORNER_SAMPLES: [usize; 4] = [0, TILE_SIDE - 1, SAMPLES - TILE_SIDE, SAMPLES - 1];

/// What is round one corner of the grid.
struct Corner {
    /// Of the four cells that meet there: the slices that are open, and those under the sky.
    masks: [(u64, u64); 4],
    /// Of the sixteen nearest.
    skylines: Values,
}

impl Corner {
    fn at(relief: &Relief, corner: IVec2) -> Self {
        let near = |index: usize, side: usize| {
            relief.nearest(
                corner + ivec2((index / side) as i32, (index % side) as i32) - side as i32 / 2,
            )
        };
        Self {
            masks: from_fn(|index| (near(index, 2).open, near(index, 2).under_sky)),
            skylines: from_fn(|index| near(index, 4).skyline()),
        }
    }

    /// How many of its cells are solid in a slice, and the share of the sky that it sees there.
    fn in_slice(&self, slice: u32, height: f32) -> (u32, f32) {
        let (mut open, mut under_sky) = (0, 0);
        for masks in self.masks {
            open += (masks.0 >> slice & 1) as u32;
            under_sky += (masks.1 >> slice & 1) as u32;
        }
        if under_sky == 0 {
            return (4 - open, 0.0);
        }
        let [from, to] = HIDES_SKY;
        let hides = self.skylines.map(|top| tile::share((top - height - from) / (to - from)));
        let hidden = hides.iter().sum::<f32>() / SAMPLES as f32;
        (4 - open, under_sky as f32 / open as f32 * (1.0 - hidden))
    }
}

/// Replaces all the light in the open parts of a cell.
pub fn bake(volume: &mut Volume, relief: &Relief, atmosphere: &Atmosphere, cell: IVec2) {
    let (shape, stack) = (&relief.shapes[cell], volume.stack(cell));
    let corners: [Corner; 4] =
        from_fn(|index| Corner::at(relief, cell + ivec2(index as i32 / 2, index as i32 % 2)));
    let beside: [u64; SAMPLES] = from_fn(|sample| relief.nearest(cell + tile::edges(sample)).open);
    for slice in shape.rooms.iter().flat_map(|room| room.slices.clone()) {
        let has = |mask: u64| mask >> slice & 1 == 1;
        let corners = corners.each_ref().map(|it| it.in_slice(slice, volume.middle_of(slice)));
        let at_wall = match (has(shape.floors), has(shape.ceiling)) {
            (true, _) => AT_FLOOR,
            (_, true) => AT_CEILING,
            _ => 0.0,
        };
        let mut kept = beside.map(|open| if has(open) { 1.0 } else { 1.0 - at_wall });
        for (sample, (solid, _)) in CORNER_SAMPLES.into_iter().zip(corners) {
            let in_corner = if solid == 3 { 1.0 - IN_CORNER } else { 1.0 };
            kept[sample] = (1.0 - at_wall * solid.min(2) as f32 / 2.0) * in_corner;
        }
        let middle = if has(shape.under_sky) { 1.0 } else { UNDER_SLAB };
        for (index, sample) in volume.tiles[stack.tile(slice)].0.iter_mut().enumerate() {
            let at = tile::offset(index);
            let [upper, lower] =
                [0, 2].map(|left| lerp(corners[left].1, corners[left + 1].1, at.y));
            let is_inner = tile::edges(index) == IVec2::ZERO;
            let sky = lerp(upper, lower, at.x) * if is_inner { middle } else { 1.0 };
            let Atmosphere { ambient, sky_light, .. } = atmosphere;
            *sample = tile::pack(from_fn(|it| (ambient[it] + sky_light[it] * sky) * kept[index]));
        }
    }
}

/// Carries the light of floors and ceilings on into the solid cells beside them. The light of a run
/// of pixels is found at its ends, and one of those may be hidden in a wall.
pub fn pad(volume: &mut Volume, relief: &Relief, area: Area) {
    for cell in area.cells() {
        let (shape, stack) = (&relief.shapes[cell], volume.stack(cell));
        let solid = |step: IVec2| relief.shapes.get(cell + step).map_or(0, |it| !it.open);
        for step in Area::of_cell(IVec2::ZERO).grown(1).cells() {
            // A cell across a corner is padded from here only if it touches no nearer floor.
            let sides = [ivec2(step.x, 0), ivec2(0, step.y)].map(solid);
            let is_corner = step.x != 0 && step.y != 0;
            let mut slices = (shape.floors | shape.ceiling) & solid(step);
            slices &= if is_corner { sides[0] & sides[1] } else { u64::MAX };
            while slices != 0 {
                let slice = slices.trailing_zeros();
                slices &= slices - 1;
                let from = volume.tiles[stack.tile(slice)].0;
                let to = volume.stack(cell + step).tile(slice);
                let ((rows, from_row), (columns, from_column)) = (half(step.x), half(step.y));
                for (row, column) in rows.flat_map(|row| columns.clone().map(move |it| (row, it))) {
                    volume.tiles[to].0[row * TILE_SIDE + column] =
                        from[from_row.unwrap_or(row) * TILE_SIDE + from_column.unwrap_or(column)];
                }
            }
        }
    }
}

/// Along one axis: the samples of the tile a `step` away that are nearer to this one than to its
/// other side, and the edge of this one that they continue.
fn half(step: i32) -> (std::ops::Range<usize>, Option<usize>) {
    match step {
        1 => (0..TILE_SIDE / 2, Some(TILE_SIDE - 1)),
        -1 => (TILE_SIDE / 2..TILE_SIDE, Some(0)),
        _ => (0..TILE_SIDE, None),
    }
}
