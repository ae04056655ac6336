//! The flat layer over the world. Shapes are listed during a frame, and painted later, band by band.

mod basics;
mod glyphs;
mod masonry;
mod ornament;
mod stroke;
mod text;
mod tone;

use arrayvec::ArrayVec;
use tilecast_core::{Vec2, vec2};

pub use self::basics::{Rect, Rgba};
pub use self::glyphs::Face;
use self::glyphs::Glyphs;
pub use self::ornament::Plate;
use self::stroke::Stroke;
pub use self::text::{Align, TextStyle};
use crate::kernels::boxes::Boxes;
use crate::kernels::cover::Cover;
use crate::kernels::fills::{Glow, Ink};
use crate::kernels::slabs::Slab;
use crate::kernels::spans::Rows;
use crate::kernels::sprites::{Bitmap, Blit, Layout};
use crate::kernels::{Band, Bounds, GLOWS, LANES, Lanes, Tile, fills, mix};
use crate::textures::{Backdrop, Picture};

/// Shapes past this many in one frame are left out.
const MAX_SHAPES: usize = 16_384;
/// The most squares in one frame's mosaics. A mosaic that does not fit is left out.
const MAX_MOSAIC_SQUARES: usize = 1 << 19;
/// Further vignettes are shapes like any other.
const MAX_TINTS: usize = 8;

enum Shape {
    Fill(Rgba),
    Vignette(Ink),
    /// What the darkest colours are multiplied by.
    Tone(f32),
    Stroke(Stroke),
    /// Between these columns.
    Fade([i32; 2], [Ink; 2]),
    Glow(Glow),
    Slab(Slab),
    Letter(Blit),
    /// Its colour changes between these rows.
    ForgedLetter(Blit, [i32; 2], [u32; 2]),
    Icon(Blit),
    Mosaic(Blit),
}

pub struct Canvas {
    screen: Bounds,
    clip: Bounds,
    /// One for each shape.
    pub(crate) boxes: Boxes,
    shapes: Vec<Shape>,
    /// Vignettes under all the shapes. They are painted with the world, tile by tile.
    tints: ArrayVec<Ink, MAX_TINTS>,
    glyphs: Glyphs,
    mosaics: Vec<u32>,
    masonry: Vec<u32>,
    backdrop: Option<Backdrop>,
    cover: Option<Cover>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    pub fn new() -> Self {
        let mut boxes = Boxes::default();
        boxes.reset(MAX_SHAPES);
        Self {
            screen: Bounds::default(),
            clip: Bounds::default(),
            boxes,
            shapes: Vec::with_capacity(MAX_SHAPES),
            tints: ArrayVec::new(),
            glyphs: Glyphs::new(),
            mosaics: Vec::with_capacity(MAX_MOSAIC_SQUARES),
            masonry: masonry::tile(),
            backdrop: None,
            cover: None,
        }
    }

    /// Starts an empty frame.
    pub fn begin(&mut self, [width, height]: [usize; 2]) {
        self.screen = Bounds::of_size(width, height);
        self.clip = self.screen;
        self.boxes.reset(MAX_SHAPES);
        self.shapes.clear();
        self.tints.clear();
        self.mosaics.clear();
        self.cover = None;
        self.glyphs.empty_if_full();
    }

    pub fn screen(&self) -> Rect {
        Rect::new(Vec2::ZERO, vec2(self.screen.right as f32, self.screen.bottom as f32))
    }

    /// Keeps what `draw` draws inside `rect`.
    pub fn within(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        if let Some(inner) = rect.bounds().clipped(self.clip) {
            let outer = std::mem::replace(&mut self.clip, inner);
            draw(self);
            self.clip = outer;
        }
    }

    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        if color.weight() > 0 {
            self.push(rect.bounds(), Shape::Fill(color));
        }
    }

    /// A border just inside `rect`.
    pub fn outline(&mut self, rect: Rect, thickness: f32, color: Rgba) {
        let inner = rect.shrunk(thickness.round().max(1.0));
        self.fill(Rect { max: vec2(rect.max.x, inner.min.y), ..rect }, color);
        self.fill(Rect { min: vec2(rect.min.x, inner.max.y), ..rect }, color);
        self.fill(Rect { min: vec2(rect.min.x, inner.min.y), max: inner.at(0.0, 1.0) }, color);
        self.fill(Rect { min: inner.at(1.0, 0.0), max: vec2(rect.max.x, inner.max.y) }, color);
    }

    /// Colours the whole screen, most at its edges and not at all in its middle.
    pub fn vignette(&mut self, color: Rgba) {
        let ink = Ink { color: color.rgb, weight: color.weight() };
        let is_lowest = self.shapes.is_empty() && self.clip == self.screen;
        if ink.weight > 0 && !(is_lowest && self.tints.try_push(ink).is_ok()) {
            self.push(self.screen, Shape::Vignette(ink));
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Rgba) {
        let stroke = Stroke { from, to, radius: thickness / 2.0, color };
        self.push(stroke.bounds(), Shape::Stroke(stroke));
    }

    pub fn dot(&mut self, centre: Vec2, radius: f32, color: Rgba) {
        self.line(centre, centre, radius * 2.0, color);
    }

    /// Draws `picture` as large as fits in the middle of `rect`, multiplied by `tint`.
    pub fn icon(&mut self, picture: &Picture, rect: Rect, tint: Rgba) {
        let scale = (rect.size() / picture.size()).min_element();
        let corner = rect.centre() - picture.size() * scale / 2.0;
        let (bitmap, scale) = picture.at_scale(scale);
        if let Some(blit) = Blit::new(bitmap, corner.x, corner.y, scale, self.clip) {
            self.push(blit.bounds, Shape::Icon(tint.tint(blit)));
        }
    }

    /// Draws a grid of squares, each `side` pixels across, at the cost of one shape.
    pub fn mosaic(
        &mut self,
        corner: Vec2,
        side: f32,
        [across, down]: [usize; 2],
        color: impl Fn(usize, usize) -> Rgba,
    ) {
        let bitmap = Bitmap {
            first: self.mosaics.len() as u32,
            width: across as u32,
            height: down as u32,
            layout: Layout::Whole,
        };
        let fits = self.mosaics.len() + across * down <= MAX_MOSAIC_SQUARES;
        if fits && let Some(blit) = Blit::new(bitmap, corner.x, corner.y, side, self.clip) {
            let texel = |color: Rgba| GLOWS | color.weight().min(127) << 24 | color.rgb;
            (0..across).for_each(|x| self.mosaics.extend((0..down).map(|y| texel(color(x, y)))));
            self.push(blit.bounds, Shape::Mosaic(blit));
        }
    }

    fn push(&mut self, bounds: Bounds, shape: Shape) {
        if let Some(bounds) = bounds.clipped(self.clip).filter(|_| self.shapes.len() < MAX_SHAPES) {
            self.boxes.push(bounds);
            self.shapes.push(shape);
        }
    }

    pub(crate) fn screen_bounds(&self) -> Bounds {
        self.screen
    }

    #[inline(always)]
    pub(crate) fn paint_backdrop<V: Lanes>(&self, band: &mut Band) {
        if let (Some(cover), Some(backdrop)) = (&self.cover, &self.backdrop) {
            cover.paint::<V>(band, &backdrop.texels);
        }
    }

    #[inline(always)]
    pub(crate) fn has_tints(&self) -> bool {
        !self.tints.is_empty()
    }

    /// Lays the tints over a strip's tile, in a picture that may be smaller than the canvas.
    #[inline(always)]
    pub(crate) fn tint<V: Lanes>(&self, tile: &mut Tile, strip: usize, top: i32, picture: Bounds) {
        for ink in &self.tints {
            V::apart(
                #[inline(always)]
                || fills::vignette::<V>(tile, [(strip * LANES) as i32, top], picture, *ink),
            );
        }
    }

    /// Paints the shapes.
    #[inline(always)]
    pub(crate) fn paint<V: Lanes>(&self, band: &mut Band, icons: &[u32]) {
        V::apart(
            #[inline(always)]
            || self.paint_shapes::<V>(band, icons),
        );
    }

    #[inline(always)]
    fn paint_shapes<V: Lanes>(&self, band: &mut Band, icons: &[u32]) {
        self.boxes.meeting::<V>(
            Rows::of_band(band.top),
            #[inline(always)]
            |index, bounds| self.paint_shape::<V>(&self.shapes[index], bounds, band, icons),
        );
    }

    #[inline(always)]
    fn paint_shape<V: Lanes>(&self, shape: &Shape, bounds: Bounds, band: &mut Band, icons: &[u32]) {
        match shape {
            Shape::Fill(color) => fills::fill::<V>(band, bounds, color.rgb, color.weight()),
            Shape::Vignette(ink) => {
                for strip in bounds.strips() {
                    let corner = [(strip * LANES) as i32, band.top];
                    fills::vignette::<V>(band.tile_mut(strip), corner, self.screen, *ink);
                }
            }
            Shape::Tone(brightness) => tone::paint::<V>(band, bounds, *brightness),
            Shape::Stroke(stroke) => stroke.paint::<V>(band, bounds),
            Shape::Fade(columns, inks) => fills::fade::<V>(band, bounds, *columns, *inks),
            Shape::Glow(glow) => glow.paint::<V>(band, bounds),
            Shape::Slab(slab) => slab.paint::<V>(band, bounds, &self.masonry),
            Shape::Letter(blit) => {
                let color = blit.shade.splat().apply(V::splat(0xff_ffff));
                blit.stencil(band, &self.glyphs.texels, color);
            }
            Shape::ForgedLetter(blit, [top, bottom], [head, foot]) => {
                let down = fills::ramp(band.rows::<V>(), *top, *bottom);
                blit.stencil(
                    band,
                    &self.glyphs.texels,
                    mix(V::splat(*head), V::splat(*foot), down),
                );
            }
            Shape::Icon(blit) => blit.paint::<V>(band, icons),
            Shape::Mosaic(blit) => blit.paint::<V>(band, &self.mosaics),
        }
    }
}
