//! What an author said of a cell's heights and faces.

use crate::{HEIGHT_UNIT, Id, Layer, Side, Texture};

/// The nearest multiple of [`HEIGHT_UNIT`].
pub fn snap(height: f32) -> f32 {
    (height / HEIGHT_UNIT).round() * HEIGHT_UNIT
}

/// `None` is what was left out.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub floor_height: Option<f32>,
    /// The upper face of a wall.
    pub wall_top: Option<f32>,
    /// How high a wall or slab with no top is drawn.
    pub drawn_height: Option<f32>,
    pub stairs: Option<StairsDraft>,
    pub grate: Option<GrateDraft>,
    pub side: Option<Id<Texture>>,
    pub base: Option<Id<Texture>>,
    pub base_layer: Option<Layer>,
    pub cornice: Option<Id<Texture>>,
    /// The upper face of a wall.
    pub roof: Option<Id<Texture>>,
    pub slab: SlabForm,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SlabForm {
    pub underside: Option<f32>,
    pub top: Option<f32>,
    pub side: Option<Id<Texture>>,
    pub cornice: Option<Id<Texture>>,
    pub roof: Option<Id<Texture>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct StairsDraft {
    pub up: Side,
    pub rise: Option<f32>,
    pub steps: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GrateDraft {
    pub texture: Id<Texture>,
    pub layer: Option<Layer>,
    pub height: Option<f32>,
}

impl Form {
    /// What this says, and where it is silent, what `under` says.
    pub fn over(self, under: Self) -> Self {
        Self {
            floor_height: self.floor_height.or(under.floor_height),
            wall_top: self.wall_top.or(under.wall_top),
            drawn_height: self.drawn_height.or(under.drawn_height),
            stairs: self.stairs.or(under.stairs),
            grate: self.grate.or(under.grate),
            side: self.side.or(under.side),
            base: self.base.or(under.base),
            base_layer: self.base_layer.or(under.base_layer),
            cornice: self.cornice.or(under.cornice),
            roof: self.roof.or(under.roof),
            slab: self.slab.over(under.slab),
        }
    }
}

impl SlabForm {
    pub fn over(self, under: Self) -> Self {
        Self {
            underside: self.underside.or(under.underside),
            top: self.top.or(under.top),
            side: self.side.or(under.side),
            cornice: self.cornice.or(under.cornice),
            roof: self.roof.or(under.roof),
        }
    }
}
