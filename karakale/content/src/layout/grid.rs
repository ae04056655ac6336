//! A map as it was drawn.

use tilecast_core::IVec2;

use crate::diagnostics::Place;
use crate::{Gate, Id, Key, Texture};

pub const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::Y, IVec2::X];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Floor,
    Wall(Id<Texture>),
    Exit(Id<Texture>),
    Door(Latch),
    /// Already reported. It passes for whatever a check hopes to find.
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
    pub place: Place<'a>,
}

pub struct Grid<'a> {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub tiles: Vec<Tile<'a>>,
}

impl<'a> Grid<'a> {
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let (row, column) = (cell.x as usize, cell.y as usize);
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    pub fn cell(&self, index: usize) -> IVec2 {
        IVec2::new((index / self.columns) as i32, (index % self.columns) as i32)
    }

    pub fn shapes(&self) -> impl Iterator<Item = (IVec2, Shape)> {
        self.tiles.iter().enumerate().map(|(index, tile)| (self.cell(index), tile.shape))
    }

    /// Outside the map is wall.
    pub fn shape(&self, cell: IVec2) -> Shape {
        self.index(cell).map_or(Shape::Wall(Id::new(0)), |index| self.tiles[index].shape)
    }

    /// Where a cell of the map was written.
    pub fn place(&self, cell: IVec2) -> Place<'a> {
        self.tiles[self.index(cell).expect("the cell is in the map")].place
    }

    pub fn is_on_border(&self, cell: IVec2) -> bool {
        SIDES.iter().any(|&side| self.index(cell + side).is_none())
    }
}
