//! Makes every picture and sound of both games from code.
//!
//! Each module lists [`Recipe`]s. A recipe is a pure function from nothing to files, so the same
//! code always gives the same assets.

pub mod color;
pub mod image;
pub mod model;
pub mod music;
pub mod noise;
pub mod outline;
pub mod palette;
pub mod recipe;
pub mod sheet;
pub mod skies;
pub mod sounds;
pub mod spectrogram;
pub mod sprites;
pub mod textures;
pub mod vorbis;
pub mod zappy;

pub use image::Image;
pub use recipe::{Asset, Recipe};

/// Everything that the forge can make.
pub fn recipes() -> Vec<Recipe> {
    let groups: [Vec<Recipe>; _] = [
        textures::recipes(),
        skies::recipes(),
        sprites::recipes(),
        sounds::recipes(),
        music::recipes(),
        zappy::recipes(),
    ];
    groups.into_iter().flatten().collect()
}
