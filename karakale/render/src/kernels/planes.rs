//! Floors, ceilings and roofs.
//!
//! A row of the screen sees a straight line of a level plane. Light changes slowly along it, so it
//! is found only at the ends of stretches, each a few tiles long.

use tilecast_core::IVec2;

use super::gather::Gather;
use super::shade::{Ramp, mix_channels, split};
use super::texture::{Levels, SIDE};
use super::{Floats, LANES, Lanes, Tile};
use crate::camera::Camera;
use crate::light::TILE_SIDE;

const PAIRS: usize = LANES / 2;
/// Planes whose rows a band remembers.
const REMEMBERED: usize = 4;
/// Places are kept within this many cells of the map's corner, so that they fit 16.16 bits.
const FARTHEST: f32 = 16_384.0;
/// A stretch of more than one tile is at most this many cells long: half the light's own grain.
const LONGEST_STRETCH: f32 = 0.5 / (TILE_SIDE - 1) as f32;
/// It is also at most two to this power tiles long.
const MOST_STRETCH_BITS: u32 = 3;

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

/// Where the ray of a column meets a plane at these depths, down the map and across it, with 16
/// bits of fraction.
#[inline(always)]
fn places<V: Lanes>(camera: &Camera, depth: Floats<V>, column: usize) -> [V; 2] {
    let (eye, ray) = (camera.view.position * 65536.0, camera.ray(column) * 65536.0);
    let limit = FARTHEST * 65536.0;
    [
        (depth * ray.x + eye.x).clamp(-limit, limit).truncate(),
        (depth * ray.y + eye.y).clamp(-limit, limit).truncate(),
    ]
}

/// The low halves of both.
#[inline(always)]
fn fractions<V: Lanes>(x: V, y: V) -> V {
    (x & V::splat(0xffff)) | (y << 16)
}

/// How the sixteen rows of a band read a plane's texture.
#[derive(Clone, Copy)]
struct Mapping<V> {
    /// How far into its cell the screen's first column is, down the map and across it, and the
    /// change from strip to strip. All 32 bits are fraction.
    origin: [V; 2],
    strip_step: [V; 2],
    /// From one pixel's [`Self::at`] to the next one's.
    step: V,
    /// Of the mip level, whose texels are at least two pixels wide: where it starts, its side in
    /// both halves, and what a texel's row and column are multiplied by.
    first_texel: V,
    side: V,
    strides: V,
}

impl<V: Lanes> Mapping<V> {
    #[inline(always)]
    fn new(camera: &Camera, plane: &Plane, depth: Floats<V>) -> Self {
        let cells_per_pixel = depth * (1.0 / camera.focal);
        // A pixel covers more floor in depth than in width: the level is chosen between the two.
        let squeeze_squared = (depth * (0.3025 / plane.below_eye.abs())).max(Floats::splat(4.0));
        let texels = cells_per_pixel * SIDE as f32;
        let twice_level = (texels * texels * squeeze_squared).log2_ceil().max(V::splat(0));
        let levels = Levels::new((twice_level + V::splat(1)) >> 1);

        // With 26 bits of fraction. The last level has one texel, so longer steps do not matter.
        let step = cells_per_pixel.min(Floats::splat(16.0)) * (1 << 26) as f32;
        let step = [(step * camera.right.x).truncate(), (step * camera.right.y).truncate()];
        let [x, y] = places(camera, depth, 0);
        Self {
            origin: [x << 16, y << 16],
            strip_step: [step[0] << 10, step[1] << 10],
            step: fractions(step[0] >> 10, step[1] >> 10),
            first_texel: V::splat(plane.first_texel) + levels.start,
            side: levels.side.in_both_halves(),
            strides: (levels.pitch << 16) | V::splat(1),
        }
    }

    /// How far into its cell a strip's first column is, in 16 bits each way.
    #[inline(always)]
    fn at(&self, strip: usize) -> V {
        let strip = V::splat(strip as u32);
        let [x, y] = [self.strip_step[0] * strip, self.strip_step[1] * strip];
        ((self.origin[0] + x) >> 16) | ((self.origin[1] + y) & V::splat(0xffff_0000))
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

/// A plane in the sixteen rows of a band, and how far along them it has been painted.
#[derive(Clone, Copy)]
struct PlaneRows<V> {
    depth: Floats<V>,
    mapping: Mapping<V>,
    clearness: V,
    fog: V,
    /// A stretch is two to this power tiles long.
    stretch_bits: u32,
    /// The strip at which the present stretch ends, and the light there.
    end: usize,
    end_light: (V, V),
    /// The strip after the last that was painted, with the light and the texels of its first column.
    next: usize,
    ramp: Ramp<V>,
    texels: V,
}

impl<V: Lanes> PlaneRows<V> {
    #[inline(always)]
    fn new(camera: &Camera, plane: &Plane, top: i32) -> Self {
        let (depth, zero) = (plane_depths::<V>(camera, plane.below_eye, top), V::splat(0));
        let (clearness, fog) = camera.fog.at(depth);
        let tile_width = depth.lane(0).max(depth.lane(LANES - 1)) / camera.focal * LANES as f32;
        let tiles = ((LONGEST_STRETCH / tile_width) as u32).max(1);
        Self {
            depth,
            mapping: Mapping::new(camera, plane, depth),
            clearness,
            fog,
            stretch_bits: tiles.ilog2().min(MOST_STRETCH_BITS),
            end: usize::MAX,
            end_light: (zero, zero),
            next: usize::MAX,
            ramp: Ramp::new((zero, zero), (zero, zero), 0),
            texels: zero,
        }
    }

    /// Starts the ramp of the stretch that a strip is in, from that strip.
    #[inline(always)]
    fn find_light(&mut self, strip: usize, camera: &Camera, light: &PlaneLight, slice: u32) {
        let start = strip >> self.stretch_bits << self.stretch_bits;
        let mut left = self.end_light;
        let skips = usize::from(self.end == start);
        self.end = start + (1 << self.stretch_bits);
        for &edge in &[start, self.end][skips..] {
            let (red_blue, green) = light.at(places(camera, self.depth, edge * LANES), slice);
            left = self.end_light;
            self.end_light = (
                (red_blue << 1).mul_high16(self.clearness),
                (green << 1).mul_high16(self.clearness),
            );
        }
        self.ramp = Ramp::new(left, self.end_light, (65536 / PAIRS) as u16 >> self.stretch_bits);
        if strip != start {
            self.ramp.skip((strip - start) * PAIRS);
        }
    }

    /// Texels are magnified, so only every second pixel is fetched and lit. The one between copies
    /// whichever neighbour shares its texel.
    #[inline(always)]
    fn paint(&mut self, tile: &mut Tile, mut at: V, texels: &Gather<PAIRS>) {
        let (mapping, mut ramp, mut last) = (self.mapping, self.ramp, self.texels);
        let mut here = ramp.shade(self.fog).apply(last);
        for (pair, [even, odd]) in tile.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            last = texels.read(pair);
            ramp.skip(1);
            let (between, next) = (at.add16(mapping.step), ramp.shade(self.fog).apply(last));
            *even = here.block();
            *odd = mapping.texel(at).if_equal(mapping.texel(between), here, next).block();
            (at, here) = (between.add16(mapping.step), next);
        }
        (self.ramp, self.texels) = (ramp, last);
    }
}

/// Paints the planes of one band, from left to right.
pub struct Planes<'a, V> {
    camera: &'a Camera,
    texels: &'a [u32],
    light: PlaneLight<'a>,
    top: i32,
    remembered: [Option<Plane>; REMEMBERED],
    rows: [Option<PlaneRows<V>>; REMEMBERED],
    oldest: usize,
}

impl<'a, V: Lanes> Planes<'a, V> {
    #[inline(always)]
    pub fn new(camera: &'a Camera, texels: &'a [u32], light: PlaneLight<'a>, top: i32) -> Self {
        Self {
            camera,
            texels,
            light,
            top,
            remembered: [None; REMEMBERED],
            rows: [None; REMEMBERED],
            oldest: 0,
        }
    }

    /// Fills the whole tile.
    #[inline(always)]
    pub fn paint(&mut self, tile: &mut Tile, strip: usize, plane: &Plane) {
        V::apart(
            #[inline(always)]
            || self.paint_tile(tile, strip, plane),
        );
    }

    #[inline(always)]
    fn paint_tile(&mut self, tile: &mut Tile, strip: usize, plane: &Plane) {
        let slot = self.remembered.iter().position(|it| it.as_ref() == Some(plane));
        if slot.is_none() {
            self.oldest = (self.oldest + 1) % REMEMBERED;
            self.remembered[self.oldest] = Some(*plane);
            self.rows[self.oldest] = Some(PlaneRows::new(self.camera, plane, self.top));
        }
        let Some(rows) = &mut self.rows[slot.unwrap_or(self.oldest)] else { return };
        let (mapping, at) = (rows.mapping, rows.mapping.at(strip));
        let (mut indices, mut ahead) = ([at; PAIRS], at);
        for indices in &mut indices {
            ahead = ahead.add16(mapping.step.add16(mapping.step));
            *indices = mapping.index(ahead);
        }
        let texels = Gather::new(self.texels, indices);
        if rows.next != strip {
            rows.texels = V::gather(self.texels, mapping.index(at));
        }
        if rows.next != strip || rows.end == strip {
            V::apart(
                #[inline(always)]
                || rows.find_light(strip, self.camera, &self.light, plane.slice),
            );
        }
        rows.paint(tile, at, &texels);
        rows.next = strip + 1;
    }
}

impl PlaneLight<'_> {
    /// Blends the four nearest samples. `0x4000` is full light.
    #[inline(always)]
    fn at<V: Lanes>(&self, [x, y]: [V; 2], slice: u32) -> (V, V) {
        let (last, zero) = (self.size * 65536 - IVec2::ONE, V::splat(0));
        let (x, y) = (x.clamp(zero, V::signed(last.x)), y.clamp(zero, V::signed(last.y)));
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
            for sample in &mut samples {
                *sample = V::gather(self.samples, V::of(&starts) + *sample);
            }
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
