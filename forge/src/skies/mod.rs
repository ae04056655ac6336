//! The skies and the title picture: one scene of the black castle on its crag in a ring of
//! mountains, seen at different hours from along the campaign's way, and the caves under it.

mod building;
mod castle;
mod cavern;
mod clouds;
mod heavens;
mod hours;
mod land;
mod light;
mod scene;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::color::smoothstep;
use crate::recipe::KARAKALE;
use crate::{Asset, Image, Recipe};
use cavern::{CRYSTAL, Cavern, FURNACE};
use hours::{DAWN, DUSK, EMBERS, EVENING, Hour, NIGHT, STORM, SUNSET, TWILIGHT};
use scene::{Lens, Scene};

/// Each with where it is seen from, and the colours that it needs, since fewer make a smaller file.
const SKIES: [(&str, Hour, Vec3, usize); 8] = [
    ("dusk", DUSK, VALLEY_ROAD, 256),
    ("night", NIGHT, VALLEY_ROAD, 192),
    ("embers", EMBERS, VALLEY_ROAD, 144),
    ("road", EVENING, vec3(-40.0, -70.0, -470.0), 192),
    ("walls", SUNSET, vec3(30.0, -30.0, -235.0), 192),
    ("town", TWILIGHT, vec3(12.0, 0.0, -155.0), 160),
    ("keep", NIGHT, vec3(2.0, 44.0, 10.0), 128),
    ("summit", DAWN, vec3(1.0, 260.0, 16.0), 160),
];
const CAVERNS: [(&str, Cavern); 2] = [("cavern", CRYSTAL), ("furnace", FURNACE)];

/// A full turn with north in the middle. A level view ends at a rise of about 0.55 and walls hide
/// what is under 0.1, so the scenery lies between.
const PANORAMA: Lens = Lens {
    width: 4096,
    height: 384,
    heading: |across| Vec2::from_angle((0.75 - across) * TAU),
    rises: [0.0, 0.9],
};
const VALLEY_ROAD: Vec3 = vec3(0.0, -62.0, -360.0);

/// Shifted so that the castle stands to the right of the menu.
const TITLE: Lens = Lens {
    width: 1600,
    height: 900,
    heading: |across| vec2((across - 0.69) * 1.14, 1.0),
    rises: [-0.17, 0.471],
};
const LOOKOUT: Vec3 = vec3(0.0, -12.0, -330.0);

pub fn recipes() -> Vec<Recipe> {
    let sky = |(name, hour, eye, colors): (&'static str, Hour, Vec3, usize)| {
        Recipe::new(KARAKALE, format!("skies/{name}"), move || {
            let image = Scene::new(hour, eye).draw(&PANORAMA, |color, _| color);
            vec![Asset::picture(format!("skies/{name}.png"), &sharpened(&image), colors)]
        })
    };
    let cavern = |(name, cavern): (&'static str, Cavern)| {
        Recipe::new(KARAKALE, format!("skies/{name}"), move || {
            vec![Asset::picture(format!("skies/{name}.png"), &cavern.draw(&PANORAMA), 96)]
        })
    };
    let title = Recipe::new(KARAKALE, "pictures/title", || {
        let image = Scene::new(STORM, LOOKOUT).draw(&TITLE, vignette);
        vec![Asset::picture("pictures/title.png", &image, 256)]
    });
    SKIES.map(sky).into_iter().chain(CAVERNS.map(cavern)).chain([title]).collect()
}

/// Makes up beforehand for the blur of the game's magnifying filter.
fn sharpened(sky: &Image) -> Image {
    const STRENGTH: f32 = 0.16;
    let Image { width, height, .. } = *sky;
    Image::from_fn(width, height, |x, y| {
        let around = [
            sky.get((x + 1) % width, y),
            sky.get((x + width - 1) % width, y),
            sky.get(x, y.saturating_sub(1)),
            sky.get(x, (y + 1).min(height - 1)),
        ];
        std::array::from_fn(|channel| {
            let here = f32::from(sky.get(x, y)[channel]);
            let edge: f32 = around.iter().map(|other| here - f32::from(other[channel])).sum();
            // Faint differences are the dither, which must not grow.
            (here + edge * STRENGTH * smoothstep(12.0, 30.0, edge.abs())).round() as u8
        })
    })
}

/// Darkens the corners, and the left, where the menu goes.
fn vignette(color: Vec3, at: Vec2) -> Vec3 {
    let corners = smoothstep(0.95, 0.25, at.distance(vec2(0.68, 0.45)));
    color * (0.3 + 0.7 * corners) * (0.45 + 0.55 * smoothstep(0.2, 0.55, at.x))
}
