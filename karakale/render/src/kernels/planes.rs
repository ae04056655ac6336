//! Floors, ceilings and roofs.
//!
//! A row of the screen sees a straight line of a level plane. Light changes slowly along it, so it
//! is found only at the edges of tiles.

use tilecast_core::IVec2;

use super::shade::{Ramp, mix_channels, split};
use super::texture::{Levels, SIDE};
use super::{Block, Floats, LANES, Lanes, Tile};
use crate::camera::Camera;
use crate::light::TILE_SIDE;

/// Planes whose rows a band remembers.
const REMEMBERED: usize = 4;
/// Places are kept within this many cells of the map's corner, so that they fit 16.16 bits.
const FARTHEST: f32 = 16_384.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// It is negative for a ceiling.
    pub below_eye: f32,
    pub first_texel: u32,
    /// Of the light volume.
    pub slice: u32,
}

/// The light volume; see [`crate::light`].
#[derive(Clone, Copy)]
pub struct PlaneLight<'a> {
    pub stacks: &'a [u32],
    pub samples: &'a [u32],
    /// The map's rows and columns.
    pub size: IVec2,
}

/// How far a plane is in each row of the band at `top`. Rows that cannot see it get its horizon.
#[inline(always)]
pub fn plane_depths<V: Lanes>(camera: &Camera, below_eye: f32, top: i32) -> Floats<V> {
    let rows = Floats::<V>::counting_from(top as f32 + 0.5 - camera.horizon);
    let from_horizon = (rows * 1.0_f32.copysign(below_eye)).max(Floats::splat(0.5));
    Floats::splat(below_eye.abs() * camera.focal) / from_horizon
}

/// A plane in the sixteen rows of a band.
#[derive(Clone, Copy)]
struct PlaneRows<V> {
    plane: Plane,
    depth: Floats<V>,
    /// From one pixel's [`Edge::at`] to the next one's.
    step: V,
    /// Of the mip level, whose texels are at least two pixels wide: where it starts, its side in
    /// both halves, and what a texel's row and column are multiplied by.
    first_texel: V,
    side: V,
    strides: V,
    clearness: V,
    fog: V,
    /// The strip after the last that was painted, and its left edge.
    next_strip: usize,
    next_edge: Edge<V>,
}

/// What sixteen rows see in a tile's first column.
#[derive(Clone, Copy)]
struct Edge<V> {
    /// How far into its cell the place is, down the map and then across it, in 16 bits each.
    at: V,
    /// As a [`Ramp`] takes it.
    light: (V, V),
    texels: V,
}

impl<V: Lanes> PlaneRows<V> {
    #[inline(always)]
    fn new(camera: &Camera, plane: Plane, top: i32) -> Self {
        let depth = plane_depths::<V>(camera, plane.below_eye, top);
        let cells_per_pixel = depth * (1.0 / camera.focal);
        // A pixel covers more floor in depth than in width: the level is chosen between the two.
        let stretch_squared = (depth * (0.3025 / plane.below_eye.abs())).max(Floats::splat(4.0));
        let texels = cells_per_pixel * SIDE as f32;
        let twice_level = (texels * texels * stretch_squared).log2_ceil().max(V::splat(0));
        let levels = Levels::new((twice_level + V::splat(1)) >> 1);
        let step = cells_per_pixel * 65536.0;
        let (clearness, fog) = camera.fog.at(depth);
        let zero = V::splat(0);
        Self {
            plane,
            depth,
            step: fractions((step * camera.right.x).truncate(), (step * camera.right.y).truncate()),
            first_texel: V::splat(plane.first_texel) + levels.start,
            side: levels.side.in_both_halves(),
            strides: (levels.pitch << 16) | V::splat(1),
            clearness,
            fog,
            next_strip: usize::MAX,
            next_edge: Edge { at: zero, light: (zero, zero), texels: zero },
        }
    }

    /// The row and the column of the texel at a place.
    #[inline(always)]
    fn texel(&self, at: V) -> V {
        at.mul_high16(self.side)
    }

    #[inline(always)]
    fn index(&self, at: V) -> V {
        self.first_texel + self.texel(at).dot16(self.strides)
    }
}

/// The low halves of both.
#[inline(always)]
fn fractions<V: Lanes>(x: V, y: V) -> V {
    (x & V::splat(0xffff)) | (y << 16)
}

/// Paints the planes of one band, from left to right.
pub struct Planes<'a, V> {
    camera: &'a Camera,
    texels: &'a [u32],
    light: PlaneLight<'a>,
    top: i32,
    remembered: [Option<PlaneRows<V>>; REMEMBERED],
    oldest: usize,
}

impl<'a, V: Lanes> Planes<'a, V> {
    #[inline(always)]
    pub fn new(camera: &'a Camera, texels: &'a [u32], light: PlaneLight<'a>, top: i32) -> Self {
        Self { camera, texels, light, top, remembered: [None; REMEMBERED], oldest: 0 }
    }

    /// Fills the whole tile.
    #[inline(always)]
    pub fn paint(&mut self, tile: &mut Tile, strip: usize, plane: &Plane) {
        V::apart(
            #[inline(always)]
            || self.paint_tile(tile, strip, plane),
        );
    }

    /// Texels are magnified, so only every second pixel is fetched and lit. The one between copies
    /// whichever neighbour shares its texel.
    #[inline(always)]
    fn paint_tile(&mut self, tile: &mut Tile, strip: usize, plane: &Plane) {
        let is_known = |rows: &Option<PlaneRows<V>>| matches!(rows, Some(it) if it.plane == *plane);
        let slot = match self.remembered.iter().position(is_known) {
            Some(slot) => slot,
            None => {
                self.oldest = (self.oldest + 1) % REMEMBERED;
                self.remembered[self.oldest] = Some(PlaneRows::new(self.camera, *plane, self.top));
                self.oldest
            }
        };
        let Some(rows) = &mut self.remembered[slot] else { return };
        if rows.next_strip != strip {
            rows.next_edge = self.light.edge(self.camera, rows, strip);
            rows.next_edge.texels = V::gather(self.texels, rows.index(rows.next_edge.at));
        }
        let (left, mut right) = (rows.next_edge, self.light.edge(self.camera, rows, strip + 1));

        let (mut fetched, two_steps) = ([Block::default(); LANES / 2], rows.step.add16(rows.step));
        let mut at = left.at;
        for indices in &mut fetched[..LANES / 2 - 1] {
            at = at.add16(two_steps);
            *indices = rows.index(at).block();
        }
        fetched[LANES / 2 - 1] = rows.index(right.at).block();
        V::look_up(self.texels, &mut fetched);

        let mut ramp = Ramp::new(left.light, right.light, (2 * 65536 / LANES) as u16);
        let (mut at, mut here) = (left.at, ramp.next(rows.fog).apply(left.texels));
        for ([even, odd], texels) in tile.as_chunks_mut::<2>().0.iter_mut().zip(&fetched) {
            let next = ramp.next(rows.fog).apply(V::of(texels));
            *even = here.block();
            *odd = rows.texel(at).if_equal(rows.texel(at.add16(rows.step)), here, next).block();
            (at, here) = (at.add16(two_steps), next);
        }
        right.texels = V::of(&fetched[LANES / 2 - 1]);
        (rows.next_strip, rows.next_edge) = (strip + 1, right);
    }
}

impl PlaneLight<'_> {
    /// The left edge of a strip, without its texels.
    #[inline(always)]
    fn edge<V: Lanes>(&self, camera: &Camera, rows: &PlaneRows<V>, strip: usize) -> Edge<V> {
        let (eye, ray) = (camera.view.position * 65536.0, camera.ray(strip * LANES) * 65536.0);
        let limit = FARTHEST * 65536.0;
        let x = (rows.depth * ray.x + eye.x).clamp(-limit, limit).truncate();
        let y = (rows.depth * ray.y + eye.y).clamp(-limit, limit).truncate();
        let (last, zero) = (self.size * 65536 - IVec2::ONE, V::splat(0));
        let (red_blue, green) = self.at(
            x.clamp(zero, V::signed(last.x)),
            y.clamp(zero, V::signed(last.y)),
            rows.plane.slice,
        );
        let light =
            ((red_blue << 1).mul_high16(rows.clearness), (green << 1).mul_high16(rows.clearness));
        Edge { at: fractions(x, y), light, texels: zero }
    }

    /// Blends the four nearest samples. `0x4000` is full light.
    #[inline(always)]
    fn at<V: Lanes>(&self, x: V, y: V, slice: u32) -> (V, V) {
        const { assert!(TILE_SIDE * TILE_SIDE == LANES, "a cell's light fills one vector") };
        let side = TILE_SIDE as u32;
        let cells = (x >> 16).dot16(V::signed(self.size.y)) + (y >> 16);
        let (at, intervals) = (fractions(x, y), V::splat((side - 1) * 0x1_0001));
        let first = at.mul_high16(intervals).dot16(V::splat(1 << 16 | side));
        let corners =
            [first, first + V::splat(1), first + V::splat(side), first + V::splat(side + 1)];

        // Unless they are far away, the sixteen places are in the cells of the first and the last.
        let ends = [cells.lane(0), cells.lane(LANES - 1)];
        let in_first = cells.equal_bits(V::splat(ends[0]));
        let mut samples = corners;
        if in_first == u16::MAX {
            let tile = self.tile::<V>(ends[0], slice);
            for sample in &mut samples {
                *sample = tile.shuffle(*sample);
            }
        } else if in_first | cells.equal_bits(V::splat(ends[1])) == u16::MAX {
            let tiles = [self.tile::<V>(ends[0], slice), self.tile::<V>(ends[1], slice)];
            for sample in &mut samples {
                *sample = V::select(in_first, tiles[0].shuffle(*sample), tiles[1].shuffle(*sample));
            }
        } else {
            let mut starts = cells.block();
            for start in &mut starts.0 {
                *start = self.first_sample(*start, slice) as u32;
            }
            let mut blocks = [Block::default(); 4];
            for (block, corner) in blocks.iter_mut().zip(corners) {
                *block = (V::of(&starts) + corner).block();
            }
            V::look_up(self.samples, &mut blocks);
            samples = [V::of(&blocks[0]), V::of(&blocks[1]), V::of(&blocks[2]), V::of(&blocks[3])];
        }
        let weights = at.mul_low16(intervals).shr16(9);
        let (down, across) = (weights & V::splat(0xffff), weights >> 16);
        let upper = between(samples[0], samples[1], across);
        mix_channels(upper, between(samples[2], samples[3], across), down)
    }

    #[inline(always)]
    fn first_sample(&self, cell: u32, slice: u32) -> usize {
        let stack = self.stacks[cell as usize];
        let (first, lowest, highest) = (stack >> 12, stack >> 6 & 63, stack & 63);
        (first + slice.min(highest).saturating_sub(lowest)) as usize * LANES
    }

    #[inline(always)]
    fn tile<V: Lanes>(&self, cell: u32, slice: u32) -> V {
        V::load(self.samples[self.first_sample(cell, slice)..].first_chunk().expect("a whole tile"))
    }
}

#[inline(always)]
fn between<V: Lanes>(left: V, right: V, weight: V) -> (V, V) {
    let (red_blue, green) = mix_channels(split(left), split(right), weight);
    (red_blue.shr16(7), green.shr16(7))
}
