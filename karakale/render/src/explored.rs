//! Which cells the player has seen.

use karakale_content::{CellKind, Level, LevelSizes};
use karakale_sim::World;
use tilecast_core::{IVec2, ivec2};

use crate::camera::Camera;

/// Rays across the picture that mark what they cross. Far fewer than its columns are enough.
const RAYS: usize = 96;

pub struct Explored {
    seen: Vec<bool>,
    /// The box round all that has been seen, with both corners inside it.
    extent: Option<(IVec2, IVec2)>,
}

impl Explored {
    pub(crate) fn new(sizes: LevelSizes) -> Self {
        Self { seen: Vec::with_capacity(sizes.cells), extent: None }
    }

    pub(crate) fn start_level(&mut self, level: &Level) {
        self.seen.clear();
        self.seen.resize(level.map.cells.len(), false);
        self.extent = None;
    }

    pub(crate) fn look(&mut self, world: &World, camera: &Camera) {
        let (map, terrain) = (&world.level().map, world.scene().terrain());
        for index in 0..=RAYS {
            let ray = camera.ray(camera.size.x as usize * index / RAYS);
            terrain.cast_visiting(camera.view.position, ray, 1.0, |cell| {
                if let Some(index) = map.index(cell) {
                    self.mark(index, cell);
                }
            });
        }
    }

    fn mark(&mut self, index: usize, cell: IVec2) {
        if !std::mem::replace(&mut self.seen[index], true) {
            let (min, max) = self.extent.unwrap_or((cell, cell));
            self.extent = Some((min.min(cell), max.max(cell)));
        }
    }

    /// Whether each cell has been seen, row by row.
    pub fn cells(&self) -> &[bool] {
        &self.seen
    }

    /// Adds what [`Self::cells`] once gave.
    pub fn recall(&mut self, level: &Level, cells: impl Iterator<Item = bool>) {
        let columns = level.map.columns;
        for (index, _) in cells.take(self.seen.len()).enumerate().filter(|(_, seen)| *seen) {
            self.mark(index, ivec2((index / columns) as i32, (index % columns) as i32));
        }
    }

    pub fn has_seen(&self, level: &Level, cell: IVec2) -> bool {
        level.map.index(cell).is_some_and(|index| self.seen[index])
    }

    pub fn extent(&self) -> Option<(IVec2, IVec2)> {
        self.extent
    }

    /// The share of the level's floor that has been seen.
    pub fn share(&self, level: &Level) -> f32 {
        let floor =
            level.map.cells.iter().zip(&self.seen).filter(|(cell, _)| cell.kind == CellKind::Floor);
        let (seen, all) =
            floor.fold((0, 0), |(seen, all), (_, &now)| (seen + u32::from(now), all + 1));
        seen as f32 / all.max(1) as f32
    }
}
