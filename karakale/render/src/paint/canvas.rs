//! The canvas in a pass of its own, when the world was painted at another size or angle.

use crate::Canvas;
use crate::kernels::bit_set::StripSet;
use crate::kernels::output::Output;
use crate::kernels::spans::Rows;
use crate::kernels::warp::Warp;
use crate::kernels::{Band, Kernel, Lanes};

/// What the canvas is painted on.
#[derive(Clone, Copy)]
pub(crate) enum Under<'a> {
    /// What the frame already has, which includes the canvas's tints.
    Frame,
    Rolled(Warp<'a>),
    /// The canvas covers everything.
    Nothing,
}

pub(crate) struct PaintCanvas<'a> {
    pub under: Under<'a>,
    pub canvas: &'a Canvas,
    pub icons: &'a [u32],
    pub band: Band<'a>,
    pub output: Output<'a>,
}

impl Kernel for PaintCanvas<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { under, canvas, icons, mut band, mut output } = self;
        let mut strips = StripSet::EMPTY;
        match under {
            Under::Frame => {
                canvas.boxes.mark::<V>(Rows::of_band(band.top), &mut strips);
                for strip in strips.iter() {
                    output.prefetch::<V>(strip + 2);
                    output.read::<V>(band.tile_mut(strip), strip);
                }
            }
            Under::Rolled(warp) => warp.paint::<V>(&mut band),
            Under::Nothing => canvas.paint_backdrop::<V>(&mut band),
        }
        if !matches!(under, Under::Frame) {
            strips.insert_all(0..output.tiles());
            let top = band.top;
            for strip in 0..output.tiles() {
                canvas.tint::<V>(band.tile_mut(strip), strip, top, canvas.screen_bounds());
            }
        }
        canvas.paint::<V>(&mut band, icons);
        for strip in strips.iter() {
            output.write::<V>(band.tile(strip), strip, matches!(under, Under::Frame));
        }
    }
}
