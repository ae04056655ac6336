//! Where the light is kept: horizontal slices of the level, cut into a tile for each cell.
//!
//! A cell has tiles only at the heights at which it, or a cell beside it, has something to light.

use std::ops::Range;

use karakale_content::{Grid, Heights, LevelSizes};
use tilecast_core::{IVec2, Vec2, ivec2};

use super::area::Area;
use crate::kernels::Block;

/// Samples along each side of a tile. The outer ones lie on the cell's edges.
pub const TILE_SIDE: usize = 4;
/// A sample's channel at full light.
pub const FULL: f32 = 128.0;
pub const MAX_SLICES: usize = 64;
/// In cells. A level that would need too many slices or tiles has thicker ones.
const THINNEST_SLICE: f32 = 0.5;
const MAX_TILES: usize = 1 << 20;
/// Tiles that are reserved for each cell of the largest level, and at least in all.
const TILES_PER_CELL: usize = 24;
const FEWEST_TILES: usize = 1 << 16;

/// The lowest and the highest floor that a cell can have.
#[derive(Clone, Copy)]
pub struct Extent {
    pub lowest: f32,
    pub highest: f32,
    /// Bodies stand on the highest, and need light above it.
    pub is_walked: bool,
}

impl Extent {
    /// `is_open` is false for a wall that no body gets onto.
    pub fn of(heights: &Heights, is_open: bool) -> Self {
        let (highest, is_walked) = match heights.has_slab() {
            true => (heights.top, heights.has_top),
            false => (heights.highest_ground(), is_open),
        };
        Self { lowest: heights.ground, highest, is_walked }
    }
}

pub struct Volume {
    slice_height: f32,
    /// Each cell's first tile, lowest slice and highest slice, in 20, 6 and 6 bits.
    stacks: Grid<u32>,
    /// Of `0x00RRGGBB`, row by row.
    pub tiles: Vec<Block>,
}

/// The tiles of one cell.
#[derive(Clone, Copy)]
pub struct Stack {
    first: usize,
    pub lowest: u32,
    pub highest: u32,
}

impl Stack {
    /// The tile of a slice, or of the nearest that the cell has.
    #[inline]
    pub fn tile(self, slice: u32) -> usize {
        self.first + (slice.max(self.lowest).min(self.highest) - self.lowest) as usize
    }
}

impl Volume {
    pub fn new(sizes: LevelSizes) -> Self {
        let tiles = (sizes.cells * TILES_PER_CELL).clamp(FEWEST_TILES, MAX_TILES);
        Self {
            slice_height: THINNEST_SLICE,
            stacks: Grid::with_capacity(sizes.cells),
            tiles: Vec::with_capacity(tiles),
        }
    }

    /// Gives each cell its tiles, all of the colour `fill`.
    pub fn lay_out(&mut self, extents: &Grid<Extent>, fill: u32) {
        self.stacks.reset(extents.size(), 0);
        self.slice_height = THINNEST_SLICE;
        // This ends: with thick enough slices, no cell has more than two.
        let tiles = loop {
            match self.stack_up(extents) {
                Some(tiles) => break tiles,
                None => self.slice_height *= 2.0,
            }
        };
        self.tiles.clear();
        self.tiles.resize(tiles, Block([fill; _]));
    }

    /// How many tiles the cells take, if they fit.
    fn stack_up(&mut self, extents: &Grid<Extent>) -> Option<usize> {
        let (whole, mut tiles) = (self.whole(), 0);
        for (cell, own) in extents.iter() {
            let (mut low, mut high) = (own.lowest, own.highest);
            for beside in Area::of_cell(cell).grown(1).within(whole)?.cells() {
                low = low.min(extents[beside].lowest);
                high = high.max(extents[beside].highest);
            }
            let over_heads = self.slice_above(own.highest) + u32::from(own.is_walked);
            let (lowest, highest) = (self.slice_above(low), self.slice_above(high).max(over_heads));
            self.stacks[cell] = (tiles as u32) << 12 | lowest << 6 | highest;
            tiles += (highest + 1 - lowest) as usize;
            if highest as usize >= MAX_SLICES || tiles > self.tiles.capacity() {
                return None;
            }
        }
        Some(tiles)
    }

    pub fn whole(&self) -> Area {
        Area { min: IVec2::ZERO, max: self.stacks.size() }
    }

    #[inline]
    pub fn slice_height(&self) -> f32 {
        self.slice_height
    }

    /// The first slice whose middle is no lower than `height`.
    #[inline]
    pub fn slice_above(&self, height: f32) -> u32 {
        // Rounds up without a call to the C library. Heights are multiples of 1/256.
        (height / self.slice_height + (0.5 - 1.0 / 4096.0)) as u32
    }

    #[inline]
    pub fn middle_of(&self, slice: u32) -> f32 {
        (slice as f32 + 0.5) * self.slice_height
    }

    #[inline]
    pub fn stacks(&self) -> &[u32] {
        self.stacks.values()
    }

    #[inline]
    pub fn stack(&self, cell: IVec2) -> Stack {
        let packed = self.stacks[cell];
        Stack { first: (packed >> 12) as usize, lowest: packed >> 6 & 63, highest: packed & 63 }
    }

    /// The tiles of one row of an area, which lie together.
    pub fn row(&self, area: Area, row: i32) -> Range<usize> {
        let [left, right] = [area.min.y, area.max.y - 1].map(|y| self.stack(ivec2(row, y)));
        left.first..right.tile(right.highest) + 1
    }

    /// The upright line through a point of a cell, between two heights.
    #[inline]
    pub fn upright(&self, cell: IVec2, point: Vec2, foot: f32, head: f32) -> WallLight<'_> {
        const ACROSS: i32 = (TILE_SIDE as i32 - 1) << 8;
        let place = (point - cell.as_vec2()) * ACROSS as f32;
        let place = place.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(ACROSS - 1));
        let first = self.slice_above(foot).min(MAX_SLICES as u32 - 1);
        WallLight {
            slices: first..self.slice_above(head).clamp(first + 1, MAX_SLICES as u32),
            tiles: &self.tiles,
            stack: self.stack(cell),
            sample: (place.x >> 8) as usize * TILE_SIDE + (place.y >> 8) as usize,
            down: (place.x & 255) as u64,
            across: (place.y & 255) as u64,
        }
    }
}

/// The light up an upright line. It changes evenly from the middle of one slice to the next.
pub struct WallLight<'a> {
    /// Never empty.
    pub slices: Range<u32>,
    tiles: &'a [Block],
    stack: Stack,
    /// The first of the four nearest, and the way to the others in 256ths.
    sample: usize,
    down: u64,
    across: u64,
}

impl WallLight<'_> {
    /// `0x00RRGGBB`, with 128 as full light.
    #[inline]
    pub fn color(&self, slice: u32) -> u32 {
        const CHANNELS: u64 = 0x00ff_00ff_00ff;
        let samples = &self.tiles[self.stack.tile(slice)].0;
        // The three channels are blended at once, 16 bits apart.
        let spread = |offset: usize| {
            let sample = u64::from(samples[(self.sample + offset) % samples.len()]);
            (sample | sample << 24) & CHANNELS
        };
        let blend = |from: u64, to: u64, share| (from * (256 - share) + to * share) >> 8 & CHANNELS;
        let line = |offset| blend(spread(offset), spread(offset + 1), self.across);
        let blended = blend(line(0), line(TILE_SIDE), self.down);
        (blended | blended >> 24) as u32 & 0xff_ffff
    }
}
