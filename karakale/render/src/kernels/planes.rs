//! The floor, the ceiling, and the sky where there is no ceiling.
//!
//! A row of the screen sees a straight line of either plane. Light and the choice of texture change
//! slowly along it, so they are found only at the edges of tiles, for sixteen rows at once.

use super::shade::{mix, mix_channels, split};
use super::walls::Strips;
use super::{Band, Block, LANES, Lanes, Shade};

/// Places on the map have this many bits of fraction.
pub const CELL_BITS: u32 = 22;
/// A cell has two to this power light samples along each side.
pub const LIGHT_BITS: u32 = 2;
/// In [`Planes::cells`], a ceiling that is not there.
pub const OPEN_SKY: u32 = u32::MAX;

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
    /// The mip level: where it starts in a texture, and how a place becomes a way from there.
    pub level: Block,
    pub x_shift: Block,
    pub x_mask: Block,
    pub y_shift: Block,
    pub y_mask: Block,
    /// The share of light that the fog lets through, in 16 bits, and the colour that it adds.
    pub clearness: Block,
    pub fog: Block,
    /// The row of the sky, with 7 bits of fraction.
    pub sky_v: Block,
    /// One bit for each row in which a tile is narrower than a cell.
    pub near: u16,
}

pub struct Planes<'a> {
    pub texels: &'a [u32],
    /// The first texel of each cell's floor, row by row, and then of each cell's ceiling.
    pub cells: &'a [u32],
    pub columns: u32,
    /// Colours in which 128 is full light.
    pub light: &'a [u32],
    pub sky: Panorama<'a>,
}

/// Rows that repeat their start at their end, so that no read has to wrap.
#[derive(Clone, Copy)]
pub struct Panorama<'a> {
    pub texels: &'a [u32],
    pub stride: usize,
}

/// What sixteen rows see at the edge between two tiles.
#[derive(Clone, Copy)]
struct Edge<V> {
    cell_x: V,
    cell_y: V,
    texture: V,
    /// In sixteenths, so that a difference is the step from one pixel to the next.
    red_blue: V,
    green: V,
}

impl Planes<'_> {
    /// Paints every row of a tile that walls do not wholly cover.
    #[inline(always)]
    pub fn paint<V: Lanes>(&self, band: &mut Band, rows: &Rows, strips: &[Strips]) {
        let mut shared_edge = None;
        for (index, strips) in strips.iter().enumerate() {
            let covered = band.row(strips.all_wall.0)..band.row(strips.all_wall.1);
            if covered.len() == LANES {
                shared_edge = None;
                continue;
            }
            let column = V::splat((index * LANES) as u32);
            let x = V::load(&rows.x.0) + V::load(&rows.x_step.0) * column;
            let y = V::load(&rows.y.0) + V::load(&rows.y_step.0) * column;
            let left = match shared_edge {
                Some(edge) => edge,
                None => self.edge(rows, x, y),
            };
            let right_x = x + (V::load(&rows.x_step.0) << 4);
            let right = self.edge(rows, right_x, y + (V::load(&rows.y_step.0) << 4));
            shared_edge = Some(right);

            // A short line that keeps to one row or column of the map crosses only its ends' cells.
            let straight =
                left.cell_x.equal_bits(right.cell_x) | left.cell_y.equal_bits(right.cell_y);
            let one_texture = rows.near & straight & left.texture.equal_bits(right.texture);
            let spans = Spans {
                x: x.block(),
                y: y.block(),
                first_texel: (left.texture + V::load(&rows.level.0)).block(),
                red_blue: (left.red_blue << 4).block(),
                green: (left.green << 4).block(),
                red_blue_step: right.red_blue.sub16(left.red_blue).block(),
                green_step: right.green.sub16(left.green).block(),
            };
            let open = left.texture.less_bits(V::splat(0));
            let shown = !(((1u32 << covered.len()) - 1) << covered.start) as u16;
            let tile = &mut band.tiles[index];

            for row in SetBits(shown & one_texture & !open) {
                let (x, y) = spans.places::<V>(rows, row);
                let indices = V::splat(spans.first_texel.0[row]) + texel_offsets(rows, row, x, y);
                tile[row] = spans.shade(rows, row).apply(V::gather(self.texels, indices)).block();
            }
            let mut sky = SkyCursor::<V>::new(self.sky, strips);
            for row in SetBits(shown & one_texture & open) {
                tile[row] = sky.pixels(rows.sky_v.0[row]).block();
            }
            for row in SetBits(shown & !one_texture) {
                let (x, y) = spans.places::<V>(rows, row);
                let textures = self.textures(V::splat(rows.first_cell.0[row]), x, y);
                let indices =
                    textures + V::splat(rows.level.0[row]) + texel_offsets(rows, row, x, y);
                let mut pixels = spans.shade(rows, row).apply(V::gather(self.texels, indices));
                if textures.less_bits(V::splat(0)) != 0 {
                    pixels = textures.if_less(V::splat(0), sky.pixels(rows.sky_v.0[row]), pixels);
                }
                tile[row] = pixels.block();
            }
        }
    }

    #[inline(always)]
    fn textures<V: Lanes>(&self, first_cell: V, x: V, y: V) -> V {
        V::gather(
            self.cells,
            first_cell + (x >> CELL_BITS) * V::splat(self.columns) + (y >> CELL_BITS),
        )
    }

    #[inline(always)]
    fn edge<V: Lanes>(&self, rows: &Rows, x: V, y: V) -> Edge<V> {
        let (red_blue, green) = self.light_at(x, y);
        let clearness = V::load(&rows.clearness.0).in_both_halves();
        Edge {
            cell_x: x >> CELL_BITS,
            cell_y: y >> CELL_BITS,
            texture: self.textures(V::load(&rows.first_cell.0), x, y),
            red_blue: red_blue.mul_high16(clearness).shr16(3),
            green: green.mul_high16(clearness).shr16(3),
        }
    }

    /// Blends the four nearest samples. `0x4000` is full light.
    #[inline(always)]
    fn light_at<V: Lanes>(&self, x: V, y: V) -> (V, V) {
        const SAMPLE_BITS: u32 = CELL_BITS - LIGHT_BITS;
        let half_sample = V::splat(1 << (SAMPLE_BITS - 1));
        let (x, y) = (x - half_sample, y - half_sample);
        let stride = V::splat(self.columns << LIGHT_BITS);
        let index = (x >> SAMPLE_BITS) * stride + (y >> SAMPLE_BITS);
        let down = (x >> (SAMPLE_BITS - 7)) & V::splat(127);
        let across = (y >> (SAMPLE_BITS - 7)) & V::splat(127);
        let (upper, lower) =
            (self.light_between(index, across), self.light_between(index + stride, across));
        mix_channels(upper, lower, down)
    }

    #[inline(always)]
    fn light_between<V: Lanes>(&self, index: V, weight: V) -> (V, V) {
        let (left, right) =
            (V::gather(self.light, index), V::gather(self.light, index + V::splat(1)));
        let (red_blue, green) = mix_channels(split(left), split(right), weight);
        (red_blue.shr16(7), green.shr16(7))
    }
}

/// Where each row of a tile starts.
struct Spans {
    x: Block,
    y: Block,
    first_texel: Block,
    red_blue: Block,
    green: Block,
    red_blue_step: Block,
    green_step: Block,
}

impl Spans {
    #[inline(always)]
    fn places<V: Lanes>(&self, rows: &Rows, row: usize) -> (V, V) {
        (
            V::splat(self.x.0[row]) + V::splat(rows.x_step.0[row]) * V::count(),
            V::splat(self.y.0[row]) + V::splat(rows.y_step.0[row]) * V::count(),
        )
    }

    #[inline(always)]
    fn shade<V: Lanes>(&self, rows: &Rows, row: usize) -> Shade<V> {
        let count = V::count().in_both_halves();
        let red_blue = V::splat(self.red_blue_step.0[row]).mul_low16(count);
        let green = V::splat(self.green_step.0[row]).mul_low16(count);
        Shade {
            red_blue: red_blue.add16(V::splat(self.red_blue.0[row])),
            green: green.add16(V::splat(self.green.0[row])),
            fog: V::splat(rows.fog.0[row]),
        }
    }
}

#[inline(always)]
fn texel_offsets<V: Lanes>(rows: &Rows, row: usize, x: V, y: V) -> V {
    (x.shr_each(V::splat(rows.x_shift.0[row])) & V::splat(rows.x_mask.0[row]))
        | (y.shr_each(V::splat(rows.y_shift.0[row])) & V::splat(rows.y_mask.0[row]))
}

/// Walks down the sky in one tile. The sky is magnified, so it is filtered, and two of its rows
/// serve several of the screen's.
struct SkyCursor<'a, V> {
    sky: Panorama<'a>,
    u: &'a Block,
    row: Option<u32>,
    upper: V,
    lower: V,
}

impl<'a, V: Lanes> SkyCursor<'a, V> {
    #[inline(always)]
    fn new(sky: Panorama<'a>, strips: &'a Strips) -> Self {
        Self { sky, u: &strips.sky_u, row: None, upper: V::splat(0), lower: V::splat(0) }
    }

    #[inline(always)]
    fn pixels(&mut self, v: u32) -> V {
        let row = v >> 7;
        if self.row != Some(row) {
            let follows = self.row == Some(row.wrapping_sub(1));
            self.upper = if follows { self.lower } else { self.line(row) };
            self.lower = self.line(row + 1);
            self.row = Some(row);
        }
        mix(self.upper, self.lower, V::splat(v & 127))
    }

    #[inline(always)]
    fn line(&self, row: u32) -> V {
        let (u, first_column) = (V::load(&self.u.0), self.u.0[0] >> 7);
        let first = row as usize * self.sky.stride + first_column as usize;
        let offsets = (u >> 7) - V::splat(first_column);
        let close = (self.u.0[LANES - 1] >> 7).wrapping_sub(first_column) < LANES as u32;
        let left = V::fetch(self.sky.texels, first, offsets, close);
        mix(left, V::fetch(self.sky.texels, first + 1, offsets, close), u & V::splat(127))
    }
}

/// The places of the set bits, lowest first.
struct SetBits(u16);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize)
    }
}
