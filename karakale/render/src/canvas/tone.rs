//! Brightness: a curve that lifts or sinks the shadows, and leaves black and white as they are.

use super::{Canvas, Rect, Shape};
use crate::kernels::{Band, Bounds, Lanes};

impl Canvas {
    /// Multiplies the darkest of the colours drawn so far in `rect` by `brightness`, from 0 to 2.
    /// At 1 it costs nothing.
    pub fn brighten(&mut self, rect: Rect, brightness: f32) {
        if brightness != 1.0 {
            self.push(rect.bounds(), Shape::Tone(brightness));
        }
    }
}

/// Moves each channel `c`, from 0 to 1, by `(brightness - 1) * c * (1 - c)`.
#[inline(always)]
pub fn paint<V: Lanes>(band: &mut Band, bounds: Bounds, brightness: f32) {
    let strength = ((brightness - 1.0).abs().min(1.0) * 257.0) as u32;
    let strength = band.in_rows(bounds, V::splat(strength)).in_both_halves();
    let full = V::splat(0x00ff_00ff);
    for column in &mut band.columns[bounds.columns()] {
        let colors = V::load(&column.0);
        let (red_blue, green) = (colors & full, (colors >> 8) & full);
        let change = red_blue.mul_low16(full - red_blue).mul_high16(strength)
            | (green.mul_low16(full - green).mul_high16(strength) << 8);
        *column = if brightness > 1.0 { colors + change } else { colors - change }.block();
    }
}
