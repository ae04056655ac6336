//! Levers, targets and pressure plates, which lie flat on any wall or floor.

use super::recipe;
use super::sprite::{Anchor, Clip, Sprite};
use crate::image::GLOW;
use crate::model::{Area, Cel, Dot, v};
use crate::{Image, Recipe, textures};

pub fn recipes() -> Vec<Recipe> {
    let switch = |name, resolution: f32, draw: fn(bool) -> Image| {
        recipe(name, move |name| {
            let clip = |(name, on)| Clip::new(name, 1, |_| cel(&draw(on)));
            let clips = [("idle", false), ("on", true)].map(clip);
            Sprite::new(Anchor::Centre, resolution, clips.into()).assets(name)
        })
    };
    vec![
        switch("lever", 300.0, textures::lever),
        switch("target", 300.0, textures::target),
        switch("plate", 250.0, textures::plate),
    ]
}

/// A square picture, about its middle.
fn cel(image: &Image) -> Cel {
    let half = image.width as i32 / 2;
    Cel::paint(Area::square(half), |x, y| {
        let [red, green, blue, alpha] = image.get((half + x) as usize, (half - 1 - y) as usize);
        Dot {
            colour: v(red, green, blue) / 255.0,
            alpha: f32::from(alpha.min(1)),
            glows: alpha == GLOW,
        }
    })
}
