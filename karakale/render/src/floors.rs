//! The floors as they are drawn, for what lies on them.

use karakale_content::{Id, Layer, Texture};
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

/// Whether the floor at `place` takes no mark.
pub(crate) fn is_liquid(world: &World, place: Vec3) -> bool {
    let cell = cell_of(place.truncate());
    let Some(found) = world.level().map.get(cell) else { return false };
    let texture =
        if found.heights.layer_at(place.z) == Layer::Top { found.roof } else { found.floor };
    is_water(world, texture)
}

/// Levels from before floors had effects have rivers of this texture.
pub(crate) fn is_water(world: &World, texture: Id<Texture>) -> bool {
    world.content().art.textures.name(texture) == "water"
}
