//! Paints one band of the frame: the level's surfaces, what lies on them, what stands before them,
//! the weapon and the canvas.
//!
//! A tile goes to the frame as soon as it is painted, while it is still in the nearest cache. Only
//! those that something is laid over are held until the end.

mod canvas;
mod shot;
mod surfaces;

pub(crate) use self::canvas::{PaintCanvas, Under};
pub(crate) use self::shot::Shot;
use self::surfaces::{Spare, Surfaces};
use crate::Canvas;
use crate::kernels::bit_set::StripSet;
use crate::kernels::output::Output;
use crate::kernels::{Band, Block, Kernel, LANES, Lanes, Tile};

/// The bands that a thread needs room for: the one that it paints, and two for
/// [`Shot::paint_queue`].
const SCRATCH_BANDS: usize = 3;

/// The blocks that a thread needs for a frame of this width.
pub(crate) fn scratch_blocks(width: usize) -> usize {
    SCRATCH_BANDS * width.next_multiple_of(LANES)
}

pub(crate) struct PaintWorld<'a, 'p> {
    pub shot: Shot<'a>,
    /// If the output is enlarging, only its tints are painted.
    pub canvas: Option<&'a Canvas>,
    pub top: i32,
    pub output: Output<'p>,
    pub scratch: &'a mut [Block],
}

impl Kernel for PaintWorld<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { shot, canvas, top, output, scratch } = self;
        let (columns, room) = scratch.split_at_mut(scratch.len() / SCRATCH_BANDS);
        let band = Band { columns, top };
        let [with_depths, mut held] = shot.queued_strips::<V>(&band);
        let mut revisited = StripSet::EMPTY;
        if let Some(canvas) = canvas {
            let strips = if output.is_enlarging() { &mut revisited } else { &mut held };
            canvas.boxes.mark::<V>(output.bands_of_frame(), strips);
        }
        let mut painter = BandPainter { shot: &shot, canvas, band, output, held, revisited };
        if painter.output.is_enlarging() {
            painter.paint_enlarged::<V>();
        } else {
            painter.paint_surfaces::<V>();
        }
        shot.paint_queue::<V>(&mut painter.band, &with_depths, room);
        painter.finish::<V>();
    }
}

struct BandPainter<'a, 'p> {
    shot: &'a Shot<'a>,
    canvas: Option<&'a Canvas>,
    band: Band<'a>,
    output: Output<'p>,
    /// Strips that something is laid over.
    held: StripSet,
    /// The frame's tiles that a later pass paints the canvas on.
    revisited: StripSet,
}

impl BandPainter<'_, '_> {
    /// Writes out every strip that is not held. Those leave the band's memory alone.
    #[inline(always)]
    fn paint_surfaces<V: Lanes>(&mut self) {
        let mut surfaces = Surfaces::<V>::new(self.shot, self.band.top);
        let (mut passing, mut spare) = (Tile::default(), Spare::new());
        for strip in 0..self.output.tiles() {
            let is_held = self.held.contains(strip);
            let tile = if is_held { self.band.tile_mut(strip) } else { &mut passing };
            surfaces.paint(tile, strip, &mut spare);
            if !is_held {
                tint::<V>(self.canvas, self.shot, &mut passing, strip, self.band.top);
                self.output.write::<V>(&passing, strip, false);
            }
        }
    }

    /// Writes out every tile of the frame that shows no held strip.
    #[inline(always)]
    fn paint_enlarged<V: Lanes>(&mut self) {
        let mut surfaces = Surfaces::<V>::new(self.shot, self.band.top);
        // A tile shows two strips, so one beside a held strip is needed again.
        let kept = self.held.widened();
        let (mut last_two, mut spare, mut painted) = ([Tile::default(); 2], Spare::new(), 0);
        for tile in 0..self.output.tiles() {
            let [first, last] = self.output.strips_in(tile);
            while painted <= last {
                let pixels = &mut last_two[painted % 2];
                surfaces.paint(pixels, painted, &mut spare);
                if !self.held.contains(painted) {
                    tint::<V>(self.canvas, self.shot, pixels, painted, self.band.top);
                }
                if kept.contains(painted) {
                    *self.band.tile_mut(painted) = *pixels;
                }
                painted += 1;
            }
            let is_revisited = self.revisited.contains(tile);
            if is_revisited {
                self.output.prefetch::<V>(tile + 1);
            }
            if !self.held.contains(first) && !self.held.contains(last) {
                let columns = last_two.as_flattened();
                self.output.write_enlarged::<V>(columns, 2 * LANES - 1, tile, is_revisited);
            }
        }
    }

    /// Lays the canvas over the held strips, and writes them out.
    #[inline(always)]
    fn finish<V: Lanes>(&mut self) {
        let Self { shot, canvas, band, output, held, revisited } = self;
        let top = band.top;
        for strip in held.iter() {
            tint::<V>(*canvas, shot, band.tile_mut(strip), strip, top);
        }
        if output.is_enlarging() {
            for tile in 0..output.tiles() {
                let [first, last] = output.strips_in(tile);
                if held.contains(first) || held.contains(last) {
                    let is_revisited = revisited.contains(tile);
                    output.write_enlarged::<V>(band.columns, usize::MAX, tile, is_revisited);
                }
            }
            return;
        }
        if let Some(canvas) = canvas {
            canvas.paint::<V>(band, &shot.textures.sprites);
        }
        for strip in held.iter() {
            output.write::<V>(band.tile(strip), strip, false);
        }
    }
}

#[inline(always)]
fn tint<V: Lanes>(canvas: Option<&Canvas>, shot: &Shot, tile: &mut Tile, strip: usize, top: i32) {
    if let Some(canvas) = canvas.filter(|canvas| canvas.has_tints()) {
        canvas.tint::<V>(tile, strip, top, shot.camera.screen());
    }
}
