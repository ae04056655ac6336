//! The shape of a cell from the side: ground, and at most one slab above it.

use tilecast_core::{IVec2, Vec2};

use crate::SIDES;

/// The tallest ledge that a body walks up.
pub const STEP_HEIGHT: f32 = 0.25;
/// Every height that an author writes is rounded to a multiple of this, so that sums and
/// differences of heights are exact.
pub const HEIGHT_UNIT: f32 = 1.0 / 256.0;

/// Which of a cell's two floors a body stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    #[default]
    Ground,
    /// The upper face of the slab.
    Top,
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Ground, Self::Top];
}

/// One side of a cell, in the order of [`SIDES`]. North is up the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    South,
    East,
    North,
    West,
}

impl Side {
    /// One step this way, in rows and columns.
    #[inline]
    pub fn step(self) -> IVec2 {
        SIDES[self as usize]
    }
}

/// Equal treads that climb across a cell's ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stairs {
    /// The side with the highest tread.
    pub up: Side,
    pub steps: u8,
    /// From the foot to the highest tread.
    pub rise: f32,
}

impl Stairs {
    /// How far a tread is above the foot. The lowest is number 0, and is one step up.
    #[inline]
    pub fn tread_height(self, tread: u8) -> f32 {
        self.rise * f32::from(tread + 1) / f32::from(self.steps)
    }

    /// The tread under a point, which is given from the cell's corner.
    #[inline]
    pub fn tread_at(self, offset: Vec2) -> u8 {
        let along = (offset - 0.5).dot(self.up.step().as_vec2()) + 0.5;
        ((along * f32::from(self.steps)) as u8).min(self.steps - 1)
    }
}

/// In cells above 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    /// The floor, the foot of the stairs, or the upper face of a wall.
    pub ground: f32,
    /// The slab's lower face. It is infinite under open sky.
    pub underside: f32,
    /// The slab's upper face, as it is drawn. It is infinite under open sky.
    pub top: f32,
    /// Whether bodies can stand on the slab. If not, none gets onto it or past it at any height.
    pub has_top: bool,
    pub stairs: Option<Stairs>,
}

impl Heights {
    /// Level ground under open sky.
    pub const fn open(ground: f32) -> Self {
        Self { ground, underside: f32::INFINITY, top: f32::INFINITY, has_top: false, stairs: None }
    }

    #[inline]
    pub fn has_slab(&self) -> bool {
        self.underside < f32::INFINITY
    }

    #[inline]
    pub fn has_layer(&self, layer: Layer) -> bool {
        layer == Layer::Ground || self.has_top
    }

    /// The ground under a point, which is given from the cell's corner.
    #[inline]
    pub fn ground_at(&self, offset: Vec2) -> f32 {
        self.stairs.map_or(self.ground, |it| self.ground + it.tread_height(it.tread_at(offset)))
    }

    /// The ground at the middle of the side, or at the corner, that `step` leads to.
    #[inline]
    pub fn ground_towards(&self, step: IVec2) -> f32 {
        self.ground_at(0.5 + step.as_vec2() * 0.5)
    }

    #[inline]
    pub fn highest_ground(&self) -> f32 {
        self.stairs.map_or(self.ground, |stairs| self.ground + stairs.rise)
    }

    /// The floor of a layer that the cell has, under a point that is given from the cell's corner.
    #[inline]
    pub fn floor(&self, layer: Layer, offset: Vec2) -> f32 {
        match layer {
            Layer::Ground => self.ground_at(offset),
            Layer::Top => self.top,
        }
    }

    /// What stops a head in a layer. It is infinite under open sky.
    #[inline]
    pub fn ceiling(&self, layer: Layer) -> f32 {
        match layer {
            Layer::Ground => self.underside,
            Layer::Top => f32::INFINITY,
        }
    }

    /// The layer of a body whose feet are at `height`.
    #[inline]
    pub fn layer_at(&self, height: f32) -> Layer {
        if self.has_top && height >= self.underside { Layer::Top } else { Layer::Ground }
    }

    /// The upper edge of a door's panel, a push-wall's block or a grate that stands on the ground.
    #[inline]
    pub fn opening_head(&self) -> f32 {
        if self.has_slab() { self.underside } else { self.ground + 1.0 }
    }
}
