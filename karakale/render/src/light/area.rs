//! A box of cells.

use karakale_content::cells_between;
use karakale_sim::cell_of;
use tilecast_core::{IVec2, Vec2};

/// Cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn of_cell(cell: IVec2) -> Self {
        Self { min: cell, max: cell + 1 }
    }

    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: cell_of((centre - radius).max(Vec2::ZERO)), max: cell_of(centre + radius) + 1 }
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    pub fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, cells: i32) -> Self {
        Self { min: self.min - cells, max: self.max + cells }
    }

    /// With all that it passes over when it is moved by `offset`.
    pub fn swept(self, offset: Vec2) -> Self {
        let min = self.min + offset.floor().as_ivec2();
        self.joined(Self { min, max: self.max + offset.ceil().as_ivec2() })
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        cells_between(self.min, self.max - 1)
    }
}
