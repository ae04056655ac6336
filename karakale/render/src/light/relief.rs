//! The level's solid shapes, as they stood when its light was last baked.

use std::ops::Range;

use karakale_content::{CellKind, Grid, Heights, LevelSizes};
use karakale_sim::{Tile, World};
use tilecast_core::IVec2;

use super::volume::{MAX_SLICES, Volume};

/// The open space over one of a cell's floors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    pub foot: f32,
    /// Infinite under open sky.
    pub head: f32,
    /// Empty if there is no such space.
    pub slices: Range<u32>,
}

impl Room {
    fn mask(&self) -> u64 {
        let below = |slice: u32| u64::MAX.checked_shr(MAX_SLICES as u32 - slice).unwrap_or(0);
        below(self.slices.end) & !below(self.slices.start)
    }
}

/// One cell. Each mask has a bit for each slice.
#[derive(Clone)]
pub struct Shape {
    pub heights: Heights,
    /// Under the slab and over it.
    pub rooms: [Room; 2],
    pub open: u64,
    /// The open slices that have no slab above them.
    pub under_sky: u64,
    /// The slices that light a floor, and the one that lights a ceiling.
    pub floors: u64,
    pub ceiling: u64,
    /// A door, a grate or a moving push-wall stands in it.
    pub has_fitting: bool,
}

impl Shape {
    const SOLID: Self = Self {
        heights: Heights::open(0.0),
        rooms: [const { Room { foot: 0.0, head: 0.0, slices: 0..0 } }; 2],
        open: 0,
        under_sky: 0,
        floors: 0,
        ceiling: 0,
        has_fitting: false,
    };

    /// The cell as it stands now.
    pub fn of(world: &World, volume: &Volume, cell: IVec2) -> Self {
        let scene = world.scene();
        let mut heights = scene.terrain().heights(cell);
        let mut has_fitting =
            matches!(world.level().map[cell].kind, CellKind::Door(_) | CellKind::Grate(_));
        if let Tile::Secret(secret) = scene.terrain().tile(cell) {
            let secret = scene.secrets()[usize::from(secret)];
            has_fitting = secret.found && secret.progress(0.0) < 1.0;
            if !has_fitting {
                heights.ground = heights.opening_head();
            }
        }
        let stack = volume.stack(cell);
        let room = |foot: f32, head: f32| {
            let first = volume.slice_above(foot).clamp(stack.lowest, stack.highest);
            let end = volume.slice_above(head).clamp(first + 1, stack.highest + 1);
            Room { foot, head, slices: if foot < head { first..end } else { 0..0 } }
        };
        let rooms = [room(heights.ground, heights.underside), room(heights.top, f32::INFINITY)];
        let [lower, upper] = [rooms[0].mask(), rooms[1].mask()];
        let lowest_bit = |mask: u64| mask & mask.wrapping_neg();
        let has_slab = heights.has_slab();
        // Above its highest slice a cell goes on as it is there.
        let beyond = u64::MAX << stack.highest;
        Self {
            heights,
            rooms,
            open: lower | upper | beyond,
            under_sky: beyond | if has_slab { upper } else { lower },
            floors: lowest_bit(lower) | lowest_bit(upper),
            ceiling: if has_slab { lower & !(lower >> 1) } else { 0 },
            has_fitting,
        }
    }

    /// The height of its uppermost face.
    pub fn skyline(&self) -> f32 {
        if self.heights.has_slab() { self.heights.top } else { self.heights.ground }
    }
}

pub struct Relief {
    pub shapes: Grid<Shape>,
    /// From the level's lowest floor to its highest.
    pub depth: f32,
}

impl Relief {
    pub fn new(sizes: LevelSizes) -> Self {
        Self { shapes: Grid::with_capacity(sizes.cells), depth: 0.0 }
    }

    pub fn start_level(&mut self, world: &World, volume: &Volume, depth: f32) {
        self.depth = depth;
        self.shapes.reset(volume.whole().max, Shape::SOLID);
        for cell in self.shapes.cells() {
            self.shapes[cell] = Shape::of(world, volume, cell);
        }
    }

    /// Outside the map, that of the nearest cell.
    #[inline]
    pub fn nearest(&self, cell: IVec2) -> &Shape {
        &self.shapes[cell.clamp(IVec2::ZERO, self.shapes.size() - 1)]
    }
}
