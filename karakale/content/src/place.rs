//! A place to stand: a cell, and one of its two layers.

use std::ops::{Index, IndexMut};

use tilecast_core::{IVec2, Vec2};

use crate::{Grid, Layer, centre_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub cell: IVec2,
    pub layer: Layer,
}

impl Place {
    #[inline]
    pub const fn new(cell: IVec2, layer: Layer) -> Self {
        Self { cell, layer }
    }

    #[inline]
    pub const fn ground(cell: IVec2) -> Self {
        Self { cell, layer: Layer::Ground }
    }

    /// Both layers of a cell, whether or not it has a slab to stand on.
    #[inline]
    pub fn both(cell: IVec2) -> [Self; 2] {
        Layer::ALL.map(|layer| Self { cell, layer })
    }

    /// The same layer of another cell.
    #[inline]
    pub fn offset(self, by: IVec2) -> Self {
        Self { cell: self.cell + by, ..self }
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        centre_of(self.cell)
    }

    /// A place on a map, in four bytes: the row, and the column with the layer as its top bit.
    #[inline]
    pub fn pack(self) -> [u16; 2] {
        [self.cell.x as u16, self.cell.y as u16 | (self.layer as u16) << 15]
    }

    #[inline]
    pub fn unpack([row, column]: [u16; 2]) -> Self {
        let cell = IVec2::new(row.into(), (column & 0x7fff).into());
        Self { cell, layer: Layer::ALL[usize::from(column >> 15)] }
    }
}

/// A value for each place of a map.
pub type PlaceGrid<T> = Grid<[T; 2]>;

impl<T> PlaceGrid<T> {
    /// `None` outside the map.
    #[inline]
    pub fn at(&self, place: Place) -> Option<&T> {
        self.get(place.cell).map(|layers| &layers[place.layer as usize])
    }

    #[inline]
    pub fn at_mut(&mut self, place: Place) -> Option<&mut T> {
        self.get_mut(place.cell).map(|layers| &mut layers[place.layer as usize])
    }
}

impl<T> Index<Place> for PlaceGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: Place) -> &T {
        &self[place.cell][place.layer as usize]
    }
}

impl<T> IndexMut<Place> for PlaceGrid<T> {
    #[inline]
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self[place.cell][place.layer as usize]
    }
}
