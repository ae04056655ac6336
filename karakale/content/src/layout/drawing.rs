//! A map as it was drawn.

use tilecast_core::IVec2;

use super::form::Form;
use crate::diagnostics::Place;
use crate::{Gate, Grid, Id, Key, SIDES, Texture};

/// The four sides in reading order, which settles ties between them.
pub const SIDES_BY_ROW: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::Y, IVec2::X];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Floor,
    Wall(Id<Texture>),
    Exit(Id<Texture>),
    Door(Latch),
    /// The cell could not be read, which has been reported. Every check lets it pass.
    Unknown,
}

/// What opens a door.
#[derive(Clone, Copy, PartialEq)]
pub enum Latch {
    Hand(Option<Key>),
    Signal(Gate),
}

impl Shape {
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall(_) | Self::Exit(_))
    }

    pub fn may_be_wall(self) -> bool {
        self.is_wall() || self == Self::Unknown
    }

    pub fn may_be_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Unknown)
    }
}

/// What is under and over a cell, as far as the author said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ground {
    pub floor: Option<Id<Texture>>,
    /// `Some(None)` is open sky.
    pub ceiling: Option<Option<Id<Texture>>>,
}

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub shape: Shape,
    pub ground: Ground,
    pub form: Form,
    pub place: Place<'a>,
}

impl Tile<'_> {
    /// How high the wall or ground reaches. A wall with no top has no end.
    pub fn solid_height(&self) -> f32 {
        if self.shape.is_wall() {
            self.form.wall_top.unwrap_or(f32::INFINITY)
        } else {
            self.form.floor_height.unwrap_or(0.0)
        }
    }
}

pub type Drawing<'a> = Grid<Tile<'a>>;

impl<'a> Drawing<'a> {
    pub fn shapes(&self) -> impl Iterator<Item = (IVec2, Shape)> {
        self.iter().map(|(cell, tile)| (cell, tile.shape))
    }

    /// Outside the map, all is wall.
    pub fn shape(&self, cell: IVec2) -> Shape {
        self.get(cell).map_or(Shape::Wall(Id::new(0)), |tile| tile.shape)
    }

    /// As [`Tile::solid_height`]. Outside the map, all is wall.
    pub fn solid_height(&self, cell: IVec2) -> f32 {
        self.get(cell).map_or(f32::INFINITY, Tile::solid_height)
    }

    /// Where a cell of the map was written.
    pub fn place(&self, cell: IVec2) -> Place<'a> {
        self[cell].place
    }

    pub fn is_on_border(&self, cell: IVec2) -> bool {
        self.neighbours(cell).count() < SIDES.len()
    }
}
