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

/// From one of the picture's columns to the next, as [`split`] channels.
#[derive(Clone, Copy)]
struct Blend<V> {
    /// 128 times too large.
    left: (V, V),
    change: (V, V),
}

impl<V: Lanes> Blend<V> {
    #[inline(always)]
    fn new(left: (V, V), right: (V, V)) -> Self {
        let change = (right.0.sub16(left.0), right.1.sub16(left.1));
        Self { left: (left.0 << 7, left.1 << 7), change }
    }

    /// `weight` is in 128ths, in both halves.
    #[inline(always)]
    fn at(&self, weight: V) -> V {
        let red_blue = self.left.0.add16(self.change.0.mul_low16(weight));
        join((red_blue, self.left.1.add16(self.change.1.mul_low16(weight))))
    }
}

/// Room for those of one tile.
pub struct Blends<V>([Blend<V>; MOST_SHARED]);

impl<V: Lanes> Blends<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let black = (V::splat(0), V::splat(0));
        Self([Blend::new(black, black); MOST_SHARED])
    }
}

/// Reads a band's rows of the picture's columns.
#[derive(Clone, Copy)]
struct Reader<'a, V> {
    picture: Panorama<'a>,
    width: u32,
    /// The highest of the picture's rows that the band shows, and each lane's row from there.
    first_row: u32,
    rows: V,
    /// Whether those go down by at most one from lane to lane.
    is_magnified: bool,
    is_within_a_load: bool,
    /// How much each lane takes from the row below, in 128ths.
    between: V,
}

/// The sky in one band.
pub struct Sky<'a, V> {
    reader: Reader<'a, V>,
    /// What each lane fades to and how far, if any does.
    fade: Option<(V, V)>,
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
        let reader = Reader {
            picture,
            width: picture.width(),
            first_row: first_row as u32,
            rows: (v >> 7) - V::signed(first_row),
            is_magnified: down.lane(0) >= 0.0 && camera.focal * TOP_SLOPE > picture.height as f32,
            is_within_a_load: last_row - first_row < LANES as i32,
            between: v & V::splat(127),
        };
        Self { reader, fade: if zero.less_bits(faded) == 0 { None } else { Some((color, faded)) } }
    }

    /// `offsets` are each column's place round the sky from `ahead`, with 7 bits of fraction.
    #[inline(always)]
    pub fn paint(&self, tile: &mut Tile, ahead: u32, offsets: &Block, blends: &mut Blends<V>) {
        V::apart(
            #[inline(always)]
            || self.paint_tile(tile, ahead, offsets, blends),
        );
    }

    #[inline(always)]
    fn paint_tile(&self, tile: &mut Tile, ahead: u32, offsets: &Block, blends: &mut Blends<V>) {
        let (first, u) = ((offsets.0[0] + ahead) >> 7, V::of(offsets) + V::splat(ahead));
        let Block(weights) = (u & V::splat(127)).in_both_halves().block();
        let Block(columns) = ((u >> 7) - V::splat(first)).block();
        let count = (((offsets.0[LANES - 1] + ahead) >> 7) - first) as usize + 1;
        let reader = self.reader;
        if let Some(needed) = blends.0.get_mut(..count) {
            let mut left = reader.filter(first);
            for (column, blend) in (first + 1..).zip(needed) {
                let right = reader.filter(column);
                *blend = Blend::new(left, right);
                left = right;
            }
            for x in 0..LANES {
                let blend = &blends.0[columns[x] as usize % MOST_SHARED];
                tile[x] = blend.at(V::splat(weights[x])).block();
            }
        } else {
            for x in 0..LANES {
                let column = first + columns[x];
                let blend = Blend::new(reader.filter(column), reader.filter(column + 1));
                tile[x] = blend.at(V::splat(weights[x])).block();
            }
        }
        if let Some((color, weight)) = self.fade {
            for column in tile {
                *column = mix(V::of(column), color, weight).block();
            }
        }
    }
}

impl<V: Lanes> Reader<'_, V> {
    /// One column, as [`split`] channels.
    #[inline(always)]
    fn filter(&self, column: u32) -> (V, V) {
        let Panorama { texels, height } = self.picture;
        let start = (column & (self.width - 1)) * height + self.first_row;
        V::prefetch(texels, start as usize + LANES + LANES / 2);
        let (upper, lower) = match texels[start as usize..].first_chunk::<{ LANES + 1 }>() {
            Some(run) if self.is_within_a_load => {
                let ([upper @ .., _], [_, lower @ ..]) = (run, run);
                if self.is_magnified {
                    (V::stretch(upper, self.rows), V::stretch(lower, self.rows))
                } else {
                    (V::load(upper).shuffle(self.rows), V::load(lower).shuffle(self.rows))
                }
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
