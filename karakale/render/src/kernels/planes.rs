//! The floor and the ceiling.
//!
//! A row of the screen sees a straight line of either plane. Light and the choice of texture change
//! slowly along it, so they are found only at the ends of short spans.

use super::shade::{mix_channels, split};
use super::sky::{Panorama, SkyCursor};
use super::walls::Strips;
use super::{Band, Block, Destination, LANES, Lanes, Shade};

/// Places on the map have this many bits of fraction.
pub const CELL_BITS: u32 = 22;
/// In [`Planes::cells`], a ceiling that is not there.
pub const OPEN_SKY: u32 = 1 << 31;
const LONGEST_SPAN: usize = 2 * LANES;

/// The sixteen rows of a band, one in each lane.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The place seen by the row's first pixel, and the step to the next.
    pub x: Block,
    pub y: Block,
    pub x_step: Block,
    pub y_step: Block,
    /// Where this row's plane starts in [`Planes::cells`].
    pub first_cell: Block,
    /// The mip level, whose texels are at least two pixels wide: where it starts in a texture, and
    /// how a place becomes a way from there.
    pub level: Block,
    pub x_shift: Block,
    pub x_mask: Block,
    pub y_shift: Block,
    pub y_mask: Block,
    /// The share of light that the fog lets through, in 16 bits, and the colour that it adds.
    pub clearness: Block,
    pub fog: Block,
    /// See [`SkyCursor`].
    pub sky_v: u32,
    pub sky_v_step: u32,
    /// A span is two to this power pixels long: 16 or 32.
    pub span_bits: u32,
    /// Whether a span is shorter than a cell in every row.
    pub near: bool,
}

impl Rows {
    #[inline(always)]
    fn texel_offsets<V: Lanes>(&self, x: V, y: V) -> V {
        if V::SHIFTS_EACH {
            return (x.shr_each(V::load(&self.x_shift.0)) & V::load(&self.x_mask.0))
                | (y.shr_each(V::load(&self.y_shift.0)) & V::load(&self.y_mask.0));
        }
        // The same by multiplying: the first byte of each fraction, scaled to the level's side.
        let side = V::load(&self.x_mask.0) + V::splat(1);
        let fractions = ((x >> (CELL_BITS - 8)) & V::splat(0xff))
            | ((y << (24 - CELL_BITS)) & V::splat(0xff_0000));
        let texels = fractions.mul_low16(side.in_both_halves()).shr16(8);
        (texels & V::splat(0xff)) | (texels >> 16).mul_low16(side)
    }
}

pub struct Planes<'a> {
    pub texels: &'a [u32],
    /// The first texel of each cell's floor, row by row, and then of each cell's ceiling.
    pub cells: &'a [u32],
    pub columns: u32,
    /// Colours in which 128 is full light.
    pub light: &'a [u32],
    pub stacks: &'a [u32],
    pub sky: Panorama<'a>,
}

/// What sixteen rows see where one span ends and the next begins.
#[derive(Clone, Copy)]
struct Edge<V> {
    x: V,
    y: V,
    texture: V,
    /// Divided by a span's length, so that a difference is the step from one pixel to the next.
    red_blue: V,
    green: V,
}

/// Light along a span, with a byte more of fraction than a [`Shade`] has.
struct Ramp<V> {
    red_blue: V,
    green: V,
    red_blue_step: V,
    green_step: V,
    fog: V,
}

impl<V: Lanes> Ramp<V> {
    /// For every pixel, or every second one if `stride` is 2.
    #[inline(always)]
    fn new(rows: &Rows, left: &Edge<V>, right: &Edge<V>, stride: u32) -> Self {
        let (stride, half) = (V::splat(stride).in_both_halves(), V::splat(0x80));
        Self {
            red_blue: (left.red_blue << rows.span_bits).add16(half.in_both_halves()),
            green: (left.green << rows.span_bits).add16(half),
            red_blue_step: right.red_blue.sub16(left.red_blue).mul_low16(stride),
            green_step: right.green.sub16(left.green).mul_low16(stride),
            fog: V::load(&rows.fog.0),
        }
    }

    #[inline(always)]
    fn light_next(&mut self, texels: &Block) -> V {
        let shade =
            Shade { red_blue: self.red_blue.shr16(8), green: self.green.shr16(8), fog: self.fog };
        self.red_blue = self.red_blue.add16(self.red_blue_step);
        self.green = self.green.add16(self.green_step);
        shade.apply(V::load(&texels.0))
    }
}

impl Planes<'_> {
    /// Paints every span that walls do not wholly cover.
    #[inline(always)]
    pub fn paint<V: Lanes>(
        &self,
        band: &mut Band,
        rows: &Rows,
        groups: &[Strips],
        to: Destination,
    ) {
        let mut sky = SkyCursor::<V>::new(self.sky, rows.sky_v, rows.sky_v_step);
        let mut scratch = [Block::default(); LONGEST_SPAN];
        let mut shared_edge = None;
        for (index, groups) in groups.chunks(1 << rows.span_bits >> 4).enumerate() {
            let (first, last) = (&groups[0].all_wall, &groups[groups.len() - 1].all_wall);
            if band.lies_within(first.0.max(last.0), first.1.min(last.1)) {
                shared_edge = None;
                continue;
            }
            let left = match shared_edge {
                Some(edge) => edge,
                None => self.edge(rows, index),
            };
            let right = self.edge::<V>(rows, index + 1);
            shared_edge = Some(right);

            // A short line that keeps to one row or column of the map crosses only its ends' cells.
            let straight = (left.x >> CELL_BITS).equal_bits(right.x >> CELL_BITS)
                | (left.y >> CELL_BITS).equal_bits(right.y >> CELL_BITS);
            let one_texture =
                rows.near && straight & left.texture.equal_bits(right.texture) == u16::MAX;
            let columns = &mut band.columns[index << rows.span_bits..][..groups.len() * LANES];
            let to = to.starting_at(index << rows.span_bits);
            match left.texture.less_bits(V::splat(0)) {
                0 if one_texture => {
                    self.paint_plain(columns, rows, [&left, &right], &mut scratch, to)
                }
                u16::MAX if one_texture => {
                    for (x, column) in columns.iter_mut().enumerate() {
                        to.prefetch::<V>(x);
                        *column = sky.pixels(groups[x / LANES].sky_u[x % LANES]).block();
                    }
                }
                _ => {
                    for x in 0..columns.len() {
                        to.prefetch::<V>(x);
                    }
                    self.paint_mixed(columns, rows, [&left, &right], &mut scratch, &mut sky, groups)
                }
            }
        }
    }

    /// Each row has one texture. Its texels are magnified, so only every second pixel is fetched
    /// and lit; the one between copies whichever neighbour shares its texel.
    #[inline(always)]
    fn paint_plain<V: Lanes>(
        &self,
        columns: &mut [Block],
        rows: &Rows,
        [left, right]: [&Edge<V>; 2],
        scratch: &mut [Block],
        to: Destination,
    ) {
        let (pairs, _) = columns.as_chunks_mut::<2>();
        let fetched = &mut scratch[..=pairs.len()];
        let (x_step, y_step) = (V::load(&rows.x_step.0), V::load(&rows.y_step.0));
        let (mut x, mut y, first_texel) = (left.x, left.y, left.texture + V::load(&rows.level.0));
        for (index, [_, odd]) in fetched.iter_mut().zip(&mut *pairs) {
            let offsets = rows.texel_offsets(x, y);
            (x, y) = (x + x_step, y + y_step);
            let moved = rows.texel_offsets(x, y) - offsets;
            (x, y) = (x + x_step, y + y_step);
            // Negative unless both pixels are in one texel.
            (*index, *odd) =
                ((first_texel + offsets).block(), (moved | (V::splat(0) - moved)).block());
        }
        fetched[pairs.len()] = (first_texel + rows.texel_offsets(x, y)).block();
        V::look_up(self.texels, fetched);

        let mut ramp = Ramp::new(rows, left, right, 2);
        let mut here = ramp.light_next(&fetched[0]);
        for (pair, ([even, odd], texels)) in pairs.iter_mut().zip(&fetched[1..]).enumerate() {
            to.prefetch::<V>(2 * pair);
            to.prefetch::<V>(2 * pair + 1);
            let next = ramp.light_next(texels);
            (*even, *odd) =
                (here.block(), V::load(&odd.0).if_less(V::splat(0), next, here).block());
            here = next;
        }
    }

    /// Textures or the sky meet in the span, so each pixel looks up its own cell.
    #[inline(always)]
    fn paint_mixed<V: Lanes>(
        &self,
        columns: &mut [Block],
        rows: &Rows,
        [left, right]: [&Edge<V>; 2],
        scratch: &mut [Block],
        sky: &mut SkyCursor<V>,
        groups: &[Strips],
    ) {
        let textures = &mut scratch[..columns.len()];
        let (mut x, mut y) = (left.x, left.y);
        for (column, cell) in columns.iter_mut().zip(&mut *textures) {
            *cell = self.cell_index(rows, x, y).block();
            *column = (V::load(&rows.level.0) + rows.texel_offsets(x, y)).block();
            (x, y) = (x + V::load(&rows.x_step.0), y + V::load(&rows.y_step.0));
        }
        V::look_up(self.cells, textures);
        for (column, texture) in columns.iter_mut().zip(&*textures) {
            *column = (V::load(&column.0) + (V::load(&texture.0) & V::splat(!OPEN_SKY))).block();
        }
        V::look_up(self.texels, columns);
        let mut ramp = Ramp::new(rows, left, right, 1);
        for (x, (column, texture)) in columns.iter_mut().zip(&*textures).enumerate() {
            let (mut pixels, texture) = (ramp.light_next(column), V::load(&texture.0));
            if texture.less_bits(V::splat(0)) != 0 {
                pixels = texture.if_less(
                    V::splat(0),
                    sky.pixels(groups[x / LANES].sky_u[x % LANES]),
                    pixels,
                );
            }
            *column = pixels.block();
        }
    }

    #[inline(always)]
    fn cell_index<V: Lanes>(&self, rows: &Rows, x: V, y: V) -> V {
        V::load(&rows.first_cell.0) + (x >> CELL_BITS) * V::splat(self.columns) + (y >> CELL_BITS)
    }

    /// At the start of a span.
    #[inline(always)]
    fn edge<V: Lanes>(&self, rows: &Rows, span: usize) -> Edge<V> {
        let column = V::splat((span as u32) << rows.span_bits);
        let x = V::load(&rows.x.0) + V::load(&rows.x_step.0) * column;
        let y = V::load(&rows.y.0) + V::load(&rows.y_step.0) * column;
        let texture = V::gather(self.cells, self.cell_index(rows, x, y));
        let (red_blue, green) = self.light_at(rows, x, y);
        let (clearness, shift) = (V::load(&rows.clearness.0).in_both_halves(), rows.span_bits - 1);
        let (red_blue, green) =
            (red_blue.mul_high16(clearness).shr16(shift), green.mul_high16(clearness).shr16(shift));
        Edge { x, y, texture, red_blue, green }
    }

    /// Blends the four nearest samples. `0x4000` is full light.
    #[inline(always)]
    fn light_at<V: Lanes>(&self, rows: &Rows, x: V, y: V) -> (V, V) {
        let (one, stride) = (V::splat(1), V::splat(crate::light::TILE_SIDE as u32));
        let cell = (x >> CELL_BITS) * V::splat(self.columns) + (y >> CELL_BITS);
        let slice = V::load(&rows.first_cell.0).if_less(one, V::splat(0), one);
        let tile = (V::gather(self.stacks, cell) >> 12) + slice;
        let x = ((x >> (CELL_BITS - 7)) & V::splat(127)) * V::splat(3);
        let y = ((y >> (CELL_BITS - 7)) & V::splat(127)) * V::splat(3);
        let upper = (tile << 4) + (x >> 7) * stride + (y >> 7);
        let lower = upper + stride;
        let mut samples =
            [upper.block(), (upper + one).block(), lower.block(), (lower + one).block()];
        V::look_up(self.light, &mut samples);
        let down = x & V::splat(127);
        let across = y & V::splat(127);
        mix_channels(
            between(&samples[0], &samples[1], across),
            between(&samples[2], &samples[3], across),
            down,
        )
    }
}

#[inline(always)]
fn between<V: Lanes>(left: &Block, right: &Block, weight: V) -> (V, V) {
    let (red_blue, green) = mix_channels(split(V::load(&left.0)), split(V::load(&right.0)), weight);
    (red_blue.shr16(7), green.shr16(7))
}
