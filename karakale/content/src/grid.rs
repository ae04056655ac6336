//! A value for each cell of a map.

use std::ops::{Index, IndexMut};

use tilecast_core::{IVec2, Vec2, ivec2};

/// From a cell to the four that share a side with it, each a quarter turn from the one before.
pub const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];

pub fn centre_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// A rectangle of values, addressed by `(row, column)`.
///
/// `grid[cell]` is for a cell that is known to be inside. [`Self::get`] takes any cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Takes the values row by row.
    ///
    /// # Panics
    /// If they do not fill exactly `size` rows and columns.
    pub fn new(size: IVec2, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.element_product() as usize);
        Self { size, values }
    }

    pub fn filled(size: IVec2, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.element_product() as usize] }
    }

    /// An empty grid that can be reset to as many as `cells` without allocating.
    pub fn with_capacity(cells: usize) -> Self {
        Self { size: IVec2::ZERO, values: Vec::with_capacity(cells) }
    }

    /// Takes a new size, and puts `value` in every cell.
    pub fn reset(&mut self, size: IVec2, value: T)
    where
        T: Clone,
    {
        self.size = size;
        self.values.clear();
        self.values.resize(size.element_product() as usize, value);
    }

    /// Takes the size of `source`, and converts each of its values.
    pub fn reset_from<S>(&mut self, source: &Grid<S>, convert: impl FnMut(&S) -> T) {
        self.size = source.size;
        self.values.clear();
        self.values.extend(source.values.iter().map(convert));
    }

    /// A grid of the same size, which is worked out row by row.
    pub fn map<U>(&self, mut convert: impl FnMut(IVec2, &T) -> U) -> Grid<U> {
        let values = self.iter().map(|(cell, value)| convert(cell, value)).collect();
        Grid { size: self.size, values }
    }

    /// The number of rows and the number of columns.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        // A negative number becomes a huge one, so one comparison checks both ends.
        (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    #[inline]
    pub fn get_mut(&mut self, cell: IVec2) -> Option<&mut T> {
        self.contains(cell).then(|| &mut self[cell])
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<T> {
        cells_between(IVec2::ZERO, self.size - 1)
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &T)> {
        self.cells().zip(&self.values)
    }

    /// The cells of the grid that share a side with `cell`, in the order of [`SIDES`].
    #[inline]
    pub fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        SIDES.into_iter().map(move |side| cell + side).filter(|next| self.contains(*next))
    }

    #[inline]
    fn offset(&self, cell: IVec2) -> usize {
        debug_assert!(self.contains(cell));
        (cell.x * self.size.y + cell.y) as usize
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: IVec2) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: IVec2) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}

/// The cells of a rectangle, row by row. Both corners are included.
pub fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.x..=high.x).flat_map(move |row| (low.y..=high.y).map(move |column| ivec2(row, column)))
}
