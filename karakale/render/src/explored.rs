//! Which cells the player has seen.

use karakale_content::{CellKind, Grid, Level, LevelSizes};
use tilecast_core::IVec2;

use crate::Renderer;

pub struct Explored {
    seen: Grid<bool>,
    /// The box round all that has been seen, with both corners inside it.
    extent: Option<(IVec2, IVec2)>,
}

impl Explored {
    /// Reserves room for the largest level. Call [`Self::start_level`] next.
    pub fn new(sizes: LevelSizes) -> Self {
        Self { seen: Grid::with_capacity(sizes.cells), extent: None }
    }

    pub fn start_level(&mut self, level: &Level) {
        self.seen.reset(level.map.size(), false);
        self.extent = None;
    }

    /// Marks what is in the picture that `renderer` was last aimed at.
    pub fn look(&mut self, renderer: &Renderer) {
        renderer.visit_seen(|cell| self.mark(cell));
    }

    fn mark(&mut self, cell: IVec2) {
        if let Some(seen @ false) = self.seen.get_mut(cell) {
            *seen = true;
            let (min, max) = self.extent.unwrap_or((cell, cell));
            self.extent = Some((min.min(cell), max.max(cell)));
        }
    }

    /// Whether each cell has been seen, row by row.
    pub fn cells(&self) -> &[bool] {
        self.seen.values()
    }

    /// Adds what [`Self::cells`] once gave.
    pub fn recall(&mut self, level: &Level, seen: impl Iterator<Item = bool>) {
        for (cell, _) in level.map.cells().zip(seen).filter(|(_, seen)| *seen) {
            self.mark(cell);
        }
    }

    pub fn has_seen(&self, cell: IVec2) -> bool {
        self.seen.get(cell) == Some(&true)
    }

    pub fn extent(&self) -> Option<(IVec2, IVec2)> {
        self.extent
    }

    /// The share of the level's floor that has been seen.
    pub fn share(&self, level: &Level) -> f32 {
        let floor = level
            .map
            .values()
            .iter()
            .zip(self.cells())
            .filter(|(cell, _)| cell.kind == CellKind::Floor);
        let (seen, all) =
            floor.fold((0, 0), |(seen, all), (_, &now)| (seen + u32::from(now), all + 1));
        seen as f32 / all.max(1) as f32
    }
}
