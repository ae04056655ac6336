//! The flat layer over the world. Shapes are listed during a frame, and painted later, band by band.

mod basics;
mod glyphs;
mod masonry;
mod ornament;
mod stroke;
mod text;
mod tone;

use tilecast_core::{Vec2, vec2};

pub use self::basics::{Rect, Rgba};
pub use self::glyphs::Face;
use self::glyphs::Glyphs;
pub use self::ornament::Plate;
use self::stroke::Stroke;
pub use self::text::{Align, TextStyle};
use crate::kernels::cover::Cover;
use crate::kernels::fills::{Glow, Ink};
use crate::kernels::slabs::Slab;
use crate::kernels::sprites::{Bitmap, Blit, Layout};
use crate::kernels::{Band, Bounds, GLOWS, Lanes, Shade, fills, mix};
use crate::textures::{Backdrop, Picture};

/// Shapes past this many in one frame are left out.
const MAX_SHAPES: usize = 16_384;
/// The most squares in one frame's mosaics. A mosaic that does not fit is left out.
const MAX_MOSAIC_SQUARES: usize = 1 << 19;

enum Shape {
    Fill(Rgba),
    Vignette(Rgba),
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
    /// Apart from the shapes, so that a band skips quickly over those that miss it.
    bounds: Vec<Bounds>,
    shapes: Vec<Shape>,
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
        Self {
            screen: Bounds::default(),
            clip: Bounds::default(),
            bounds: Vec::with_capacity(MAX_SHAPES),
            shapes: Vec::with_capacity(MAX_SHAPES),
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
        self.bounds.clear();
        self.shapes.clear();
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
        if color.weight() > 0 {
            self.push(self.screen, Shape::Vignette(color));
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
            self.bounds.push(bounds);
            self.shapes.push(shape);
        }
    }

    /// The box of each shape.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = Bounds> {
        self.bounds.iter().copied()
    }

    #[inline(always)]
    pub(crate) fn paint<V: Lanes>(&self, band: &mut Band, icons: &[u32]) {
        V::apart(
            #[inline(always)]
            || self.paint_shapes::<V>(band, icons),
        );
    }

    #[inline(always)]
    fn paint_shapes<V: Lanes>(&self, band: &mut Band, icons: &[u32]) {
        if let (Some(cover), Some(backdrop)) = (&self.cover, &self.backdrop) {
            cover.paint::<V>(band, &backdrop.texels);
        }
        for (&bounds, shape) in self.bounds.iter().zip(&self.shapes) {
            if !band.meets(bounds.top, bounds.bottom) {
                continue;
            }
            match shape {
                Shape::Fill(color) => fills::fill::<V>(band, bounds, color.rgb, color.weight()),
                Shape::Vignette(color) => {
                    fills::vignette::<V>(band, self.screen, color.rgb, color.weight());
                }
                Shape::Tone(brightness) => tone::paint::<V>(band, bounds, *brightness),
                Shape::Stroke(stroke) => stroke.paint::<V>(band, bounds),
                Shape::Fade(columns, inks) => fills::fade::<V>(band, bounds, *columns, *inks),
                Shape::Glow(glow) => glow.paint::<V>(band, bounds),
                Shape::Slab(slab) => slab.paint::<V>(band, bounds, &self.masonry),
                Shape::Letter(blit) => blit.paint::<V>(band, &self.glyphs.texels),
                Shape::ForgedLetter(blit, [top, bottom], [head, foot]) => {
                    let down = fills::ramp(band.rows::<V>(), *top, *bottom);
                    let shade = Shade::tinting(mix(V::splat(*head), V::splat(*foot), down));
                    blit.paint_shaded(band, &self.glyphs.texels, shade);
                }
                Shape::Icon(blit) => blit.paint::<V>(band, icons),
                Shape::Mosaic(blit) => blit.paint::<V>(band, &self.mosaics),
            }
        }
    }
}
