//! Makes every picture and sound of both games from code.
//!
//! Each module lists [`Recipe`]s. A recipe is a pure function from nothing to files, so the same
//! code always gives the same assets.

pub mod color;
pub mod image;
pub mod noise;
pub mod palette;
pub mod recipe;
pub mod sheet;

pub use image::Image;
pub use recipe::{Asset, Recipe};

/// Everything that the forge can make.
pub fn recipes() -> Vec<Recipe> {
    let groups: [Vec<Recipe>; _] = [];
    groups.into_iter().flatten().collect()
}
