//! Moves tiles between a band and the frame's rows, and enlarges them for a render scale.

use super::spans::Rows;
use super::{Block, LANES, Lanes, Tile};

/// Which of the frame's pixels show each of a smaller picture's.
#[derive(Default)]
pub struct Enlargement {
    /// The picture's column for each of the frame's, in whole tiles.
    columns: Vec<[u16; LANES]>,
    /// The picture's row for each of the frame's.
    rows: Vec<u16>,
    /// Of the picture and of the frame.
    sizes: [[usize; 2]; 2],
}

impl Enlargement {
    pub fn fit(&mut self, picture: [usize; 2], frame: [usize; 2]) {
        if self.sizes == [picture, frame] {
            return;
        }
        let source = |axis: usize, at: usize| {
            ((2 * at + 1) * picture[axis] / (2 * frame[axis])).min(picture[axis] - 1) as u16
        };
        let tile = |index: usize| std::array::from_fn(|x| source(0, index * LANES + x));
        self.rows.clear();
        self.rows.extend((0..frame[1]).map(|y| source(1, y)));
        self.columns.clear();
        self.columns.extend((0..frame[0].div_ceil(LANES)).map(tile));
        self.sizes = [picture, frame];
    }

    /// The first of the frame's rows that shows this row of the picture, or a later one.
    fn first_row(&self, row: usize) -> usize {
        self.rows.partition_point(|source| usize::from(*source) < row)
    }

    /// The frame's rows for each of the picture's bands.
    pub fn bands<'a>(&'a self, mut pixels: &'a mut [u32]) -> impl Iterator<Item = Output<'a>> {
        let [[_, height], [width, _]] = self.sizes;
        (0..height).step_by(LANES).map_while(move |band_top| {
            let (top, bottom) = (self.first_row(band_top), self.first_row(band_top + LANES));
            let pixels = pixels.split_off_mut(..(bottom - top) * width)?;
            let rows = &self.rows[top..bottom];
            Some(Output { pixels, width, top, columns: &self.columns, rows })
        })
    }
}

/// The rows of the frame that one band goes to.
pub struct Output<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// The frame's row at which `pixels` start.
    top: usize,
    /// Its parts of an [`Enlargement`]. They are empty unless it is enlarging.
    columns: &'a [[u16; LANES]],
    rows: &'a [u16],
}

impl<'a> Output<'a> {
    /// The last may have fewer rows than the others.
    pub fn bands(pixels: &'a mut [u32], width: usize) -> impl Iterator<Item = Self> {
        let bands = pixels.chunks_mut(width * LANES).zip((0..).step_by(LANES));
        bands.map(move |(pixels, top)| Self { pixels, width, top, columns: &[], rows: &[] })
    }

    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.width.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn is_enlarging(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The first and the last of the band's strips that an enlarged tile shows.
    #[inline(always)]
    pub fn strips_in(&self, tile: usize) -> [usize; 2] {
        let columns = &self.columns[tile];
        [usize::from(columns[0]) / LANES, usize::from(columns[LANES - 1]) / LANES]
    }

    /// The frame's rows that it has, and all others of the same bands.
    pub fn bands_of_frame(&self) -> Rows {
        let bottom = (self.top + self.pixels.len() / self.width).next_multiple_of(LANES);
        Rows { top: (self.top / LANES * LANES) as i32, bottom: bottom as i32 }
    }

    /// Asking for a tile's cache lines early hides the wait for memory behind other work.
    #[inline(always)]
    pub fn prefetch<V: Lanes>(&self, tile: usize) {
        let mut start = tile * LANES;
        while start < self.pixels.len() {
            V::prefetch(self.pixels, start);
            start += self.width;
        }
    }

    /// A frame is larger than a core's own caches, and would push the textures out of them. So a
    /// tile that need not be `cached` goes straight to memory.
    #[inline(always)]
    pub fn write<V: Lanes>(&mut self, columns: &Tile, tile: usize, cached: bool) {
        V::apart(
            #[inline(always)]
            move || {
                if cached || (tile + 1) * LANES > self.width {
                    return self.write_rows::<V>(&transposed::<V>(columns), tile, 0..LANES, true);
                }
                let (mut lines, width) = (&mut self.pixels[tile * LANES..], self.width);
                for half in 0..2 {
                    for row in V::eight_rows(columns, half) {
                        // The frame's last band may be short.
                        let Some(line) = lines.first_chunk_mut() else { return };
                        V::stream(line, row);
                        let Some(rest) = lines.get_mut(width..) else { return };
                        lines = rest;
                    }
                }
            },
        );
    }

    /// The band's column `x` is `columns[x & mask]`.
    #[inline(always)]
    pub fn write_enlarged<V: Lanes>(
        &mut self,
        columns: &[Block],
        mask: usize,
        tile: usize,
        cached: bool,
    ) {
        V::apart(
            #[inline(always)]
            move || {
                let mut chosen = Tile::default();
                for (column, &source) in chosen.iter_mut().zip(&self.columns[tile]) {
                    *column = columns[usize::from(source) & mask];
                }
                let rows = self.rows.iter().map(|row| usize::from(*row));
                self.write_rows::<V>(&transposed::<V>(&chosen), tile, rows, cached);
            },
        );
    }

    /// Writes to each line the row that `order` names for it.
    #[inline(always)]
    fn write_rows<V: Lanes>(
        &mut self,
        rows: &Tile,
        tile: usize,
        order: impl Iterator<Item = usize>,
        cached: bool,
    ) {
        let (left, width) = (tile * LANES, self.width);
        for (line, row) in self.pixels.chunks_mut(width).zip(order) {
            let (line, row) = (&mut line[left..], &rows[row % LANES]);
            match line.first_chunk_mut() {
                Some(line) if cached => *line = V::of(row).block().0,
                Some(line) => V::stream(line, *row),
                None => copy_ragged(&row.0, line),
            }
        }
    }

    /// Reads a tile back from the frame. The output must not be enlarging.
    #[inline(always)]
    pub fn read<V: Lanes>(&self, columns: &mut Tile, tile: usize) {
        for (row, line) in columns.iter_mut().zip(self.pixels.chunks(self.width)) {
            let line = &line[tile * LANES..];
            match line.first_chunk() {
                Some(whole) => *row = V::load(whole).block(),
                None => copy_ragged(line, &mut row.0),
            }
        }
        *columns = transposed::<V>(columns);
    }
}

#[inline(always)]
fn transposed<V: Lanes>(tile: &Tile) -> Tile {
    bytemuck::cast([V::eight_rows(tile, 0), V::eight_rows(tile, 1)])
}

/// For the last tile of a frame whose width is no multiple of sixteen.
#[inline(never)]
fn copy_ragged(from: &[u32], to: &mut [u32]) {
    let length = from.len().min(to.len());
    to[..length].copy_from_slice(&from[..length]);
}
