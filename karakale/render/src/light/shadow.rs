//! How far a light reaches in each direction before a wall stops it.

use karakale_sim::Terrain;
use tilecast_core::{Vec2, vec2};

/// Rays in a quarter turn, for each cell of a light's radius. They are then about half as far
/// apart at its rim as the light map's samples.
const RAYS_PER_CELL: f32 = 10.0;
const MAX_RAYS_PER_QUARTER: usize = 128;

/// Directions are spaced evenly round a diamond, not a circle, which needs no trigonometry.
pub struct Shadow {
    per_quarter: f32,
    reach_squared: [f32; 4 * MAX_RAYS_PER_QUARTER],
}

impl Shadow {
    pub fn cast(terrain: Terrain, source: Vec2, radius: f32) -> Self {
        let per_quarter = ((radius * RAYS_PER_CELL) as usize).clamp(8, MAX_RAYS_PER_QUARTER);
        let mut reach_squared = [0.0; 4 * MAX_RAYS_PER_QUARTER];
        for (index, reach) in reach_squared[..4 * per_quarter].iter_mut().enumerate() {
            let round = (index as f32 + 0.5) / per_quarter as f32;
            let x = (round - 2.0).abs() - 1.0;
            let direction = vec2(x, (1.0 - x.abs()).copysign(2.0 - round)).normalize();
            let distance =
                terrain.cast_within(source, direction, radius).map_or(radius, |hit| hit.distance);
            *reach = distance * distance;
        }
        Self { per_quarter: per_quarter as f32, reach_squared }
    }

    /// Whether the light gets to `offset` from its source.
    pub fn lights(&self, offset: Vec2) -> bool {
        let x = offset.x / (offset.x.abs() + offset.y.abs() + 1e-6);
        let round = 2.0 - (x + 1.0).copysign(offset.y);
        let index = ((round * self.per_quarter) as u32).min(self.per_quarter as u32 * 4 - 1);
        offset.length_squared() < self.reach_squared[index as usize]
    }
}
