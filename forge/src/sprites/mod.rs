//! karakale's sprites. Solid things are modelled in centimetres; fire and smoke are painted.

mod debris;
mod effects;
mod figures;
mod fire;
mod marks;
mod mask;
mod materials;
mod parts;
mod pickups;
mod props;
mod sprite;
mod supplies;
mod switches;
#[cfg(test)]
mod tests;
mod weapons;

use crate::recipe::KARAKALE;
use crate::{Asset, Recipe};

/// The height of a wall.
const CENTIMETRES_PER_CELL: f32 = 240.0;

pub fn recipes() -> Vec<Recipe> {
    let groups = [figures::recipes, weapons::recipes, pickups::recipes, props::recipes];
    let painted = [effects::recipes, marks::recipes, switches::recipes];
    let small = [debris::recipes, figures::held::recipes];
    groups.into_iter().chain(painted).chain(small).flat_map(|group| group()).collect()
}

/// `make` is given the sprite's name.
fn recipe(name: &str, make: impl Fn(&str) -> Vec<Asset> + Send + Sync + 'static) -> Recipe {
    let owned = name.to_owned();
    Recipe::new(KARAKALE, format!("sprites/{name}"), move || make(&owned))
}
