//! What the rays found: for each strip of sixteen columns, the rows that each surface fills.
//!
//! No two spans share a pixel, and what none has is sky. A grate is apart: it lies over the rest.

use std::ops::Range;

use super::bit_set::extent;
use super::planes::Plane;
use super::walls::Wall;
use super::{Block, Floats, LANES, Lanes, Tile};

/// The strips in a [`Sector`].
pub const STRIPS_PER_SECTOR: usize = 8;

/// The rows from `top` to just above `bottom`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows {
    pub top: i32,
    pub bottom: i32,
}

impl Rows {
    pub const NONE: Self = Self { top: i32::MAX, bottom: i32::MIN };

    #[inline(always)]
    pub fn of_band(top: i32) -> Self {
        Self { top, bottom: top + LANES as i32 }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.top < other.bottom && other.top < self.bottom
    }

    /// A bit for each lane whose own rows meet these.
    #[inline(always)]
    fn met_by<V: Lanes>(self, top: &Block, bottom: &Block) -> u16 {
        V::of(top).less_bits(V::signed(self.bottom)) & V::signed(self.top).less_bits(V::of(bottom))
    }

    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self { top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Plane(Plane),
    /// An index into [`Sector::walls`].
    Wall(u32),
}

/// The spans of one surface in one strip, at most one in each column.
#[derive(Clone, Debug)]
pub struct Patch {
    /// In a column with no span, both are 0.
    pub top: Block,
    pub bottom: Block,
    /// A bit for each column that has a span.
    pub columns: u16,
    /// The rows that it has in any column.
    pub rows: Rows,
    /// No part of it is deeper.
    pub farthest: f32,
    pub shown: Shown,
}

impl Patch {
    #[inline(always)]
    pub fn new<V: Lanes>(
        columns: u16,
        [top, bottom]: [V; 2],
        depths: Floats<V>,
        shown: Shown,
    ) -> Self {
        // Along a straight line, the deepest column is at one end.
        let ends = extent(columns);
        let farthest = depths.lane(ends.start).max(depths.lane(ends.end - 1));
        let zero = V::splat(0);
        Self {
            top: V::select(columns, top, zero).block(),
            bottom: V::select(columns, bottom, zero).block(),
            columns,
            rows: Rows { top: top.extremes(columns).0, bottom: bottom.extremes(columns).1 },
            farthest,
            shown,
        }
    }

    /// Whether both show one plane, in different columns and in about the same rows.
    #[inline(always)]
    pub fn can_take(&self, other: &Self) -> bool {
        self.columns & other.columns == 0
            && self.shown == other.shown
            && self.rows.meets(other.rows)
    }

    #[inline(always)]
    pub fn take<V: Lanes>(&mut self, other: &Self) {
        self.top = (V::of(&self.top) | V::of(&other.top)).block();
        self.bottom = (V::of(&self.bottom) | V::of(&other.bottom)).block();
        self.columns |= other.columns;
        self.rows = self.rows.joined(other.rows);
        self.farthest = self.farthest.max(other.farthest);
    }

    /// A bit for each column whose span meets `rows`.
    #[inline(always)]
    pub fn columns_in<V: Lanes>(&self, rows: Rows) -> u16 {
        rows.met_by::<V>(&self.top, &self.bottom)
    }

    /// `value` in those of `rows` that column `x`'s span has, and `otherwise` in the rest.
    #[inline(always)]
    pub fn cover<V: Lanes>(&self, x: usize, rows: V, value: V, otherwise: V) -> V {
        let above_bottom = rows.if_less(V::splat(self.bottom.0[x]), value, otherwise);
        rows.if_less(V::splat(self.top.0[x]), otherwise, above_bottom)
    }

    /// Copies the pixels that are the patch's, in these columns.
    #[inline(always)]
    pub fn copy<V: Lanes>(&self, columns: Range<usize>, rows: V, from: &Tile, to: &mut Tile) {
        for x in columns.start..columns.end.min(LANES) {
            to[x] = self.cover(x, rows, V::of(&from[x]), V::of(&to[x])).block();
        }
    }
}

/// The rows of sixteen things, so that a band finds its own among them at once.
#[derive(Clone, Default)]
pub struct Outlines {
    top: Block,
    bottom: Block,
}

impl Outlines {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, rows: Rows) {
        self.top.0[lane] = rows.top as u32;
        self.bottom.0[lane] = rows.bottom as u32;
    }

    #[inline(always)]
    pub fn meeting<V: Lanes>(&self, rows: Rows) -> u16 {
        rows.met_by::<V>(&self.top, &self.bottom)
    }
}

#[derive(Clone)]
pub struct Strip {
    /// Its parts of the sector's lists.
    pub patches: Range<usize>,
    pub outlines: Range<usize>,
    /// All of its sky is within these.
    pub sky: Rows,
    /// The depth of its farthest patch.
    pub farthest: f32,
}

/// Neighbouring strips, which one thread casts. Its lists never grow past what was reserved.
#[derive(Default)]
pub struct Sector {
    pub strips: Vec<Strip>,
    pub patches: Vec<Patch>,
    pub outlines: Vec<Outlines>,
    /// For each band and strip, the patch that fills the whole tile, or [`Self::MIXED`].
    pub whole: Vec<[u16; STRIPS_PER_SECTOR]>,
    pub walls: Vec<Wall>,
    /// See [`Wall::light`].
    pub wall_light: Vec<u32>,
    /// Each with its strip, which is counted from the left of the screen.
    pub grates: Vec<(usize, Patch)>,
    /// The row and column of each cell that was seen into, with repeats.
    pub seen: Vec<[u16; 2]>,
}

impl Sector {
    /// It is no index of a patch.
    pub const MIXED: u16 = u16::MAX;
    /// Each strip's share of [`Self::grates`] and of [`Self::seen`]. More are left out.
    pub const GRATES_PER_STRIP: usize = 64;
    const SEEN_PER_STRIP: usize = 512;

    /// With room for so many patches in each strip of a frame of so many bands.
    pub fn with_capacity(patches: usize, bands: usize) -> Self {
        let for_all = |each: usize| each * STRIPS_PER_SECTOR;
        let walls = patches + Self::GRATES_PER_STRIP;
        // Spans do not overlap, but a patch has a light for each band that any of its spans meets.
        let wall_light = 2 * (3 * walls + (2 * LANES + Self::GRATES_PER_STRIP) * bands);
        Self {
            strips: Vec::with_capacity(STRIPS_PER_SECTOR),
            patches: Vec::with_capacity(for_all(patches)),
            outlines: Vec::with_capacity(for_all(patches.div_ceil(LANES))),
            whole: vec![[Self::MIXED; STRIPS_PER_SECTOR]; bands],
            walls: Vec::with_capacity(for_all(walls)),
            wall_light: Vec::with_capacity(for_all(wall_light)),
            grates: Vec::with_capacity(for_all(Self::GRATES_PER_STRIP)),
            seen: Vec::with_capacity(for_all(Self::SEEN_PER_STRIP)),
        }
    }

    pub fn clear(&mut self) {
        self.strips.clear();
        self.patches.clear();
        self.outlines.clear();
        self.whole.fill([Self::MIXED; STRIPS_PER_SECTOR]);
        self.walls.clear();
        self.wall_light.clear();
        self.grates.clear();
        self.seen.clear();
    }

    /// Makes a strip of the patches from `first` on.
    #[inline(always)]
    pub fn finish_strip<V: Lanes>(&mut self, first: usize, sky: Rows) {
        let strip = self.strips.len() % STRIPS_PER_SECTOR;
        for (index, patch) in self.patches.iter().enumerate().skip(first) {
            let top = V::of(&patch.top).extremes(u16::MAX).1 as usize;
            let bottom = V::of(&patch.bottom).extremes(u16::MAX).0 as usize;
            for band in top.div_ceil(LANES)..bottom / LANES {
                self.whole[band][strip] = index as u16;
            }
        }
        let (first_outline, mut farthest) = (self.outlines.len(), 0.0_f32);
        for patches in self.patches[first..].chunks(LANES) {
            let mut outlines = Outlines::default();
            for (lane, patch) in patches.iter().enumerate() {
                outlines.set(lane, patch.rows);
                farthest = farthest.max(patch.farthest);
            }
            self.outlines.push(outlines);
        }
        let (patches, outlines) = (first..self.patches.len(), first_outline..self.outlines.len());
        self.strips.push(Strip { patches, outlines, sky, farthest });
    }

    /// The one that holds a strip of the screen.
    #[inline(always)]
    pub fn holding(sectors: &[Self], strip: usize) -> &Self {
        &sectors[strip / STRIPS_PER_SECTOR]
    }

    /// The patch that fills a strip's whole tile in the band at `top`, if one does.
    #[inline(always)]
    pub fn filling(&self, strip: usize, top: i32) -> Option<&Patch> {
        self.patches.get(usize::from(self.whole[top as usize / LANES][strip % STRIPS_PER_SECTOR]))
    }

    /// Asks early for what it takes to paint the wall that fills a tile, if one does.
    #[inline(always)]
    pub fn prefetch_wall<V: Lanes>(&self, strip: usize, top: i32) {
        if let Some(wall) = self.filling(strip, top).and_then(|patch| self.wall_of(patch)) {
            for block in [&wall.column, &wall.v, &wall.v_step, &wall.last_row, &wall.fog] {
                V::prefetch_now(&block.0, 0);
            }
            for start in wall.light.starts {
                V::prefetch_now(&self.wall_light, start.wrapping_add(top as usize / LANES));
            }
        }
    }

    #[inline(always)]
    pub fn wall_of(&self, patch: &Patch) -> Option<&Wall> {
        match patch.shown {
            Shown::Wall(wall) => Some(&self.walls[wall as usize]),
            Shown::Plane(_) => None,
        }
    }

    #[inline(always)]
    pub fn patches_of(&self, strip: &Strip) -> &[Patch] {
        &self.patches[strip.patches.clone()]
    }
}

/// A strip by its place on the screen, with the sector that holds it.
#[inline(always)]
pub fn strip_at(sectors: &[Sector], index: usize) -> (&Sector, &Strip) {
    let sector = Sector::holding(sectors, index);
    (sector, &sector.strips[index % STRIPS_PER_SECTOR])
}
