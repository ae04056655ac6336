//! Arithmetic on the sixteen samples of a tile. The loops are plain so that they compile to vectors.

use std::array::from_fn;

use karakale_content::Color;
use tilecast_core::{IVec2, Vec2, vec2};

use super::volume::{FULL, TILE_SIDE};
use crate::kernels::Block;

pub const SAMPLES: usize = TILE_SIDE * TILE_SIDE;
/// What light can raise a channel to.
const BRIGHTEST: f32 = 240.0;
/// The outer samples are this far inside their cell, so that none lies in a wall's face.
const INSET: f32 = 0.01;

/// A number for each sample.
pub type Values = [f32; SAMPLES];

/// Where a sample is, from its cell's corner.
#[inline(always)]
pub fn offset(sample: usize) -> Vec2 {
    let step = (1.0 - 2.0 * INSET) / (TILE_SIDE - 1) as f32;
    vec2((sample / TILE_SIDE) as f32, (sample % TILE_SIDE) as f32) * step + INSET
}

/// Along each axis, -1 or 1 for a sample on an edge of its cell, and otherwise 0.
pub fn edges(sample: usize) -> IVec2 {
    let edge = |index: usize| i32::from(index == TILE_SIDE - 1) - i32::from(index == 0);
    IVec2::new(edge(sample / TILE_SIDE), edge(sample % TILE_SIDE))
}

/// Unlike [`f32::min`], it is one instruction.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn share(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

/// Rounds a level from 0 up, by pushing its fraction out of the float.
#[inline(always)]
fn channel(level: f32) -> u32 {
    (min(level, BRIGHTEST) + 8_388_608.0).to_bits() & 255
}

#[inline(always)]
pub fn pack([red, green, blue]: Color) -> u32 {
    channel(red * FULL) << 16 | channel(green * FULL) << 8 | channel(blue * FULL)
}

pub fn unpack(sample: u32) -> Color {
    from_fn(|index| f32::from(sample.to_be_bytes()[index + 1]) / FULL)
}

/// Light adds less to what is already bright, so that lamps do not burn out.
#[inline(always)]
pub fn add_light(tile: &mut Block, color: Color, strengths: &Values) {
    for (sample, strength) in tile.0.iter_mut().zip(strengths) {
        let mut lit = 0;
        for (shift, color) in [(16, color[0]), (8, color[1]), (0, color[2])] {
            let before = (*sample >> shift & 255) as i32 as f32;
            lit |= channel(before + (BRIGHTEST - before) * strength * (color * 0.5)) << shift;
        }
        *sample = lit;
    }
}
