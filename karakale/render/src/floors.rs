//! The floors as they are drawn, for what lies on them.

use karakale_content::{Layer, Place};
use karakale_sim::{Terrain, World, cell_of};
use tilecast_core::Vec3;

/// The height of the floor that is under `place`, `alpha` of the way to the last tick.
pub(crate) fn floor_under(terrain: Terrain, place: Vec3, alpha: f32) -> f32 {
    let cell = cell_of(place.truncate());
    let heights = terrain.drawn_heights(cell, alpha);
    // What lies on a rising slab may be a tick behind it.
    let is_on_slab = place.z + 0.1 >= heights.top && (heights.has_top || place.z > heights.top);
    if is_on_slab { heights.top } else { heights.ground_at(place.truncate() - cell.as_vec2()) }
}

/// Whether the floor at `point` splashes, and takes no mark.
pub(crate) fn is_liquid(world: &World, point: Vec3) -> bool {
    let cell = cell_of(point.truncate());
    holds_liquid(world, Place::new(cell, world.scene().terrain().heights(cell).layer_at(point.z)))
}

/// A floor of the texture `water` counts too, even if it does nothing to those who walk on it.
pub(crate) fn holds_liquid(world: &World, place: Place) -> bool {
    let (level, textures) = (world.level(), &world.content().art.textures);
    let floor = level.map.get(place.cell).filter(|_| place.layer == Layer::Ground);
    level.floor_effects.at(place).is_some_and(|effect| effect.is_liquid)
        || floor.is_some_and(|cell| textures.name(cell.floor) == "water")
}
