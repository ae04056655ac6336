//! The sky, wherever no surface is seen. It is magnified, so it is filtered.

use super::shade::{join, mix, mix_channels, split};
use super::{Block, Floats, LANES, Lanes, Tile};
use crate::camera::Camera;

/// How far the line of sight rises in a cell at the top of a sky picture: 42°.
const TOP_SLOPE: f32 = 0.9;
/// Past its top the picture is mirrored, and fades to one colour within this share of its height.
const FADE_ABOVE: f32 = 0.35;
/// Under the horizon it fades to the fog's colour.
const FADE_BELOW: f32 = 0.06;
/// A tile that spans more of the picture's columns than this filters two for each of its own.
const MOST_SHARED: usize = 2 * LANES;

/// Column by column. Their number is a power of two, and one more pads the end.
#[derive(Clone, Copy)]
pub struct Panorama<'a> {
    pub texels: &'a [u32],
    pub height: u32,
}

impl Panorama<'_> {
    fn width(self) -> u32 {
        self.texels.len() as u32 / self.height - 1
    }

    /// The mean colour of its top row.
    pub fn zenith(self) -> u32 {
        let tops = || self.texels.iter().step_by(self.height as usize);
        let mean = |shift: u32| {
            (tops().map(|texel| texel >> shift & 255).sum::<u32>() / (self.width() + 1)) << shift
        };
        mean(16) | mean(8) | mean(0)
    }
}

/// The sky in one band.
pub struct Sky<'a, V> {
    picture: Panorama<'a>,
    width: u32,
    /// The highest of the picture's rows that the band shows, and each lane's row from there.
    first_row: u32,
    rows: V,
    /// Whether all of those are within one load.
    is_magnified: bool,
    /// How much each lane takes from the row below, in 128ths.
    between: V,
    /// What each lane fades to and how far, if any does.
    fade: Option<(V, V)>,
    filtered: [(V, V); MOST_SHARED],
}

impl<'a, V: Lanes> Sky<'a, V> {
    #[inline(always)]
    pub fn new(picture: Panorama<'a>, zenith: u32, camera: &Camera, top: i32) -> Self {
        let rows = Floats::<V>::counting_from(top as f32 + 0.5 - camera.horizon);
        // 0 at the picture's top and 1 at the horizon.
        let down = rows * (1.0 / (camera.focal * TOP_SLOPE)) + 1.0;
        let last = ((picture.height - 1) << 7) as f32;
        let v = (down.abs() * last).clamp(0.0, last - 1.0).truncate();
        let (first_row, last_row) = (v >> 7).extremes(u16::MAX);
        let faded = (down * (-1.0 / FADE_ABOVE)).max((down - 1.0) * (1.0 / FADE_BELOW));
        let (faded, zero) = ((faded.clamp(0.0, 1.0) * 128.0).truncate(), V::splat(0));
        let color = down.0.if_less(zero, V::splat(zenith), V::splat(camera.fog.color));
        Self {
            picture,
            width: picture.width(),
            first_row: first_row as u32,
            rows: (v >> 7) - V::signed(first_row),
            is_magnified: last_row - first_row < LANES as i32,
            between: v & V::splat(127),
            fade: if zero.less_bits(faded) == 0 { None } else { Some((color, faded)) },
            filtered: [(zero, zero); MOST_SHARED],
        }
    }

    /// `offsets` are each column's place round the sky from `ahead`, with 7 bits of fraction.
    #[inline(always)]
    pub fn paint(&mut self, tile: &mut Tile, ahead: u32, offsets: &Block) {
        V::apart(
            #[inline(always)]
            || self.paint_tile(tile, ahead, offsets),
        );
    }

    #[inline(always)]
    fn paint_tile(&mut self, tile: &mut Tile, ahead: u32, offsets: &Block) {
        let u = (V::of(offsets) + V::splat(ahead)).block().0;
        let first = u[0] >> 7;
        let count = ((u[LANES - 1] >> 7) - first) as usize + 2;
        if count <= MOST_SHARED {
            for index in 0..count {
                self.filtered[index] = self.filter(first + index as u32);
            }
            for (column, u) in tile.iter_mut().zip(u) {
                let index = ((u >> 7) - first) as usize;
                let left = self.filtered[index % MOST_SHARED];
                let right = self.filtered[(index + 1) % MOST_SHARED];
                *column = join(mix_channels(left, right, V::splat(u & 127))).block();
            }
        } else {
            for (column, u) in tile.iter_mut().zip(u) {
                let (left, right) = (self.filter(u >> 7), self.filter((u >> 7) + 1));
                *column = join(mix_channels(left, right, V::splat(u & 127))).block();
            }
        }
        if let Some((color, weight)) = self.fade {
            for column in tile {
                *column = mix(V::of(column), color, weight).block();
            }
        }
    }

    /// One of the picture's columns in the band's rows, as [`split`] channels.
    #[inline(always)]
    fn filter(&self, column: u32) -> (V, V) {
        let Panorama { texels, height } = self.picture;
        let start = (column & (self.width - 1)) * height + self.first_row;
        V::prefetch(texels, start as usize + LANES + LANES / 2);
        let (upper, lower) = match texels[start as usize..].first_chunk::<{ LANES + 1 }>() {
            Some(run) if self.is_magnified => {
                let ([upper @ .., _], [_, lower @ ..]) = (run, run);
                (V::load(upper).shuffle(self.rows), V::load(lower).shuffle(self.rows))
            }
            _ => {
                let upper = V::splat(start) + self.rows;
                (V::gather(texels, upper), V::gather(texels, upper + V::splat(1)))
            }
        };
        let (red_blue, green) = mix_channels(split(upper), split(lower), self.between);
        (red_blue.shr16(7), green.shr16(7))
    }
}
