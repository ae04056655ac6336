//! What panels and menus are made of: plates, fades, glows and the picture behind them.

use tilecast_core::Vec2;

use super::{Canvas, Rect, Rgba, Shape};
use crate::Backdrop;
use crate::kernels::fills::Glow;
use crate::kernels::slabs::Slab;

/// A box with cut corners and a rim. Sizes are in pixels, and pairs run from top to bottom.
#[derive(Clone, Copy, Debug)]
pub struct Plate {
    pub face: [Rgba; 2],
    pub rim: [Rgba; 2],
    pub rim_width: f32,
    pub cut: f32,
    /// The size of a texel of the stonework on its face, if it has any.
    pub masonry: Option<f32>,
}

impl Canvas {
    pub fn plate(&mut self, rect: Rect, plate: Plate) {
        let slab = Slab {
            extent: rect.bounds(),
            cut: plate.cut.round() as i32,
            rim_width: plate.rim_width.ceil().min(plate.rim_width.round().max(1.0)) as i32,
            face: plate.face.map(Rgba::ink),
            rim: plate.rim.map(Rgba::ink),
            grain_step: plate.masonry.map_or(0, |size| (65536.0 / size.round().max(1.0)) as u32),
        };
        self.push(slab.extent, Shape::Slab(slab));
    }

    /// Fills `rect` with colour that changes from its left to its right.
    pub fn fade(&mut self, rect: Rect, left: Rgba, right: Rgba) {
        let bounds = rect.bounds();
        self.push(bounds, Shape::Fade([bounds.left, bounds.right], [left.ink(), right.ink()]));
    }

    /// Soft light that is strongest in the middle of `rect` and gone at its edges.
    pub fn glow(&mut self, rect: Rect, color: Rgba) {
        let whole = |pixels: Vec2| pixels.round().as_ivec2().to_array();
        let (centre, radii) = (whole(rect.centre()), whole(rect.size() / 2.0));
        if color.weight() > 0 {
            self.push(rect.bounds(), Shape::Glow(Glow { centre, radii, ink: color.ink() }));
        }
    }

    pub fn set_backdrop(&mut self, backdrop: Option<Backdrop>) {
        self.backdrop = backdrop;
    }

    /// Hides the world behind the backdrop for this frame, if there is one.
    pub fn show_backdrop(&mut self) {
        self.cover = self.backdrop.as_mut().map(|backdrop| backdrop.cover(self.screen));
    }

    pub(crate) fn hides_world(&self) -> bool {
        self.cover.is_some()
    }
}
