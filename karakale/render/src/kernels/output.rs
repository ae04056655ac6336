//! Moves tiles between a band and the frame's rows, and enlarges them for a render scale.

use super::{Block, LANES, Lanes, Tile};

/// Which of the frame's pixels show each of a smaller picture's.
#[derive(Default)]
pub struct Enlargement {
    /// The picture's column for each of the frame's, in whole tiles.
    columns: Vec<[u16; LANES]>,
    /// Of the picture and of the frame.
    sizes: [[usize; 2]; 2],
}

impl Enlargement {
    pub fn fit(&mut self, picture: [usize; 2], frame: [usize; 2]) {
        if self.sizes == [picture, frame] {
            return;
        }
        let source = |x: usize| ((2 * x + 1) * picture[0] / (2 * frame[0])).min(picture[0] - 1);
        let tile = |index: usize| std::array::from_fn(|x| source(index * LANES + x) as u16);
        self.columns.clear();
        self.columns.extend((0..frame[0].div_ceil(LANES)).map(tile));
        self.sizes = [picture, frame];
    }

    /// The first of the frame's rows that shows this row of the picture, or a later one.
    fn first_row(&self, row: usize) -> usize {
        let [[_, picture], [_, frame]] = self.sizes;
        (2 * row * frame).saturating_sub(picture).div_ceil(2 * picture).min(frame)
    }

    /// The frame's rows for each of the picture's bands.
    pub fn bands<'a>(&'a self, mut pixels: &'a mut [u32]) -> impl Iterator<Item = Output<'a>> {
        let [[_, height], [width, _]] = self.sizes;
        (0..height).step_by(LANES).map_while(move |top| {
            let first = self.first_row(top);
            let starts = std::array::from_fn(|y| (self.first_row(top + y) - first) * width);
            let pixels = pixels.split_off_mut(..starts[LANES])?;
            Some(Output { pixels, width, enlarged: Some((&self.columns, starts)) })
        })
    }
}

/// The rows of the frame that one band goes to.
pub struct Output<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// If it is enlarged: [`Enlargement::columns`], and where each of the band's rows starts in
    /// `pixels`, and then where the last ends.
    enlarged: Option<(&'a [[u16; LANES]], [usize; LANES + 1])>,
}

impl<'a> Output<'a> {
    /// The last may have fewer rows than the others.
    pub fn bands(pixels: &'a mut [u32], width: usize) -> impl Iterator<Item = Self> {
        pixels.chunks_mut(width * LANES).map(move |pixels| Self { pixels, width, enlarged: None })
    }

    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.width.div_ceil(LANES)
    }

    /// The first and the last of the band's strips that a tile of the frame shows.
    #[inline(always)]
    pub fn strips_in(&self, tile: usize) -> [usize; 2] {
        match self.enlarged {
            Some((columns, _)) => [0, LANES - 1].map(|x| usize::from(columns[tile][x]) / LANES),
            None => [tile; 2],
        }
    }

    /// Asking for a tile's cache lines early hides the wait for memory behind the painting.
    #[inline(always)]
    pub fn prefetch<V: Lanes>(&self, tile: usize) {
        let mut start = tile * LANES;
        while start < self.pixels.len() {
            V::prefetch(self.pixels, start);
            start += self.width;
        }
    }

    #[inline(always)]
    pub fn write<V: Lanes>(&mut self, band: &[Block], tile: usize) {
        V::apart(
            #[inline(always)]
            || self.write_tile::<V>(band, tile),
        );
    }

    #[inline(always)]
    fn write_tile<V: Lanes>(&mut self, band: &[Block], tile: usize) {
        let (left, width) = (tile * LANES, self.width);
        let pixels = &mut self.pixels[left..];
        if left + LANES > width {
            return self.write_ragged(band, tile);
        }
        match &self.enlarged {
            None => {
                let square = band.as_chunks::<LANES>().0[tile].each_ref();
                for quarter in 0..4 {
                    for (y, row) in (4 * quarter..).zip(V::four_rows(&square, quarter)) {
                        put(pixels, y * width, row);
                    }
                }
            }
            Some((columns, starts)) => {
                let mut square = [&band[0]; LANES];
                for (column, &source) in square.iter_mut().zip(&columns[tile]) {
                    *column = &band[usize::from(source)];
                }
                for quarter in 0..4 {
                    for (y, row) in (4 * quarter..).zip(V::four_rows(&square, quarter)) {
                        let mut start = starts[y];
                        while start < starts[y + 1] {
                            put(pixels, start, row);
                            start += width;
                        }
                    }
                }
            }
        }
    }

    /// The last tile of a frame whose width is no multiple of sixteen.
    #[inline(never)]
    fn write_ragged(&mut self, band: &[Block], tile: usize) {
        for (y, line) in self.pixels.chunks_exact_mut(self.width).enumerate() {
            let row = self.enlarged.as_ref().map_or(y, |(_, starts)| {
                starts.partition_point(|start| *start <= y * self.width) - 1
            });
            for (x, pixel) in line[tile * LANES..].iter_mut().enumerate() {
                let source = self.enlarged.as_ref().map(|(columns, _)| columns[tile][x].into());
                *pixel = band[source.unwrap_or(tile * LANES + x)].0[row];
            }
        }
    }

    /// Reads a tile back from the frame. The output must not be enlarging.
    #[inline(always)]
    pub fn read<V: Lanes>(&self, columns: &mut Tile, tile: usize) {
        let mut rows = Tile::default();
        for (row, line) in rows.iter_mut().zip(self.pixels.chunks(self.width)) {
            let line = &line[tile * LANES..];
            match line.first_chunk() {
                Some(whole) => row.0 = *whole,
                None => row.0[..line.len()].copy_from_slice(line),
            }
        }
        for (quarter, columns) in columns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *columns = V::four_rows(&rows.each_ref(), quarter);
        }
    }
}

/// A row below the frame's last is dropped.
#[inline(always)]
fn put(pixels: &mut [u32], start: usize, row: Block) {
    if let Some(line) = pixels.get_mut(start..).and_then(<[u32]>::first_chunk_mut) {
        *line = row.0;
    }
}
