//! Walls, floors and ceilings. Each is a function from a point of the unit square (`y` down, about
//! 2.5 m a side) to a [`Texel`]; `light` turns that relief into a picture.

mod catalogue;
mod chapel;
mod curtain;
mod depths;
mod doors;
mod dressing;
mod floors;
mod foundry;
mod gothic;
mod grates;
mod hall;
mod keep;
mod light;
mod liquids;
mod machines;
mod masonry;
mod material;
mod mines;
mod precincts;
mod ramparts;
mod town;
mod works;

use glam::Vec3;

use crate::palette::leanest_png;
use crate::recipe::KARAKALE;
use crate::{Asset, Image, Recipe};
use catalogue::{ANIMATED, Motion, Relief, TEXTURES};
use light::Facing::{self, Floor, Trim};

/// Stone of one hue needs half the colours that a painted door does.
const COLORS: [usize; 3] = [32, 44, 64];
const TOLERANCE: f32 = 3.8;
const ANIMATED_COLORS: usize = 40;

/// The keys with which lava lights its surroundings.
const LAVA_LIGHT: &str = r#", "light": { "color": [1.2, 0.42, 0.1], "radius": 3.5 }"#;

pub fn recipes() -> Vec<Recipe> {
    let recipe = |&(name, facing, relief): &(&'static str, Facing, Relief)| {
        Recipe::new(KARAKALE, format!("textures/{name}"), move || {
            let image = light::render(relief, facing);
            vec![Asset::new(
                format!("textures/{name}.png"),
                leanest_png(&image, &COLORS, TOLERANCE),
            )]
        })
    };
    let animated = |&(name, frames, fps, motion): &(&'static str, usize, u32, Motion)| {
        Recipe::new(KARAKALE, format!("textures/{name}"), move || {
            let mut strip = Image::new(light::SIZE * frames, light::SIZE);
            for frame in 0..frames {
                let image = light::render(|at| motion(at, frame as f32 / frames as f32), Floor);
                strip.paste(&image, frame * light::SIZE, 0);
            }
            let light = if name == "lava" { LAVA_LIGHT } else { "" };
            let timing = format!("{{ \"version\": 1, \"fps\": {fps}{light} }}\n");
            vec![
                Asset::picture(format!("textures/{name}.png"), &strip, ANIMATED_COLORS),
                Asset::new(format!("textures/{name}.json"), timing),
            ]
        })
    };
    TEXTURES.iter().map(recipe).chain(ANIMATED.iter().map(animated)).collect()
}

// The pictures of switches, which are sprites: clear all round, so that they suit any surface.

pub fn lever(on: bool) -> Image {
    light::render(|at| machines::lever(at, on), Trim)
}

pub fn target(on: bool) -> Image {
    light::render(|at| machines::target(at, on), Trim)
}

pub fn plate(on: bool) -> Image {
    light::render(|at| machines::plate(at, on), Floor)
}

/// One point of a surface, before it is lit.
#[derive(Clone, Copy, Default)]
struct Texel {
    color: Vec3,
    /// Towards the viewer, in the units of the square.
    height: f32,
    /// From matte at 0 to polished at 1.
    gloss: f32,
    /// Shows `color` unlit, and sheds it on what is near.
    glows: bool,
    /// How much rust runs down the wall from here.
    bleed: f32,
    /// A hole in a grate.
    clear: bool,
}

impl Texel {
    const HOLE: Self =
        Self { color: Vec3::ZERO, height: 0.0, gloss: 0.0, glows: false, bleed: 0.0, clear: true };

    fn new(color: Vec3, height: f32) -> Self {
        Self { color, height, ..Self::default() }
    }

    fn glowing(color: Vec3, height: f32) -> Self {
        Self { glows: true, ..Self::new(color, height) }
    }

    fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    fn shaded(self, by: f32) -> Self {
        Self { color: self.color * by, ..self }
    }

    fn tinted(self, color: Vec3, amount: f32) -> Self {
        Self { color: self.color.lerp(color, amount.clamp(0.0, 1.0)), ..self }
    }

    fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// Inside the shape whose signed distance is `outline`, becomes what `fill` makes of the
    /// distance to its edge.
    fn lay(&mut self, outline: f32, fill: impl FnOnce(f32) -> Texel) {
        if outline < 0.0 {
            *self = fill(-outline);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec2Swizzles, vec2};

    use super::*;

    /// The share of an edge along which the relief differs from that of the opposite edge.
    fn mismatch(relief: impl Fn(Vec2) -> Texel) -> f32 {
        let differs = |step: &i32| {
            let y = (*step as f32 + 0.37) / 200.0;
            let (left, right) = (relief(vec2(1e-5, y)), relief(vec2(1.0 - 1e-5, y)));
            left.color.distance(right.color) > 0.02 || (left.height - right.height).abs() > 0.001
        };
        (0..200).filter(differs).count() as f32 / 200.0
    }

    #[test]
    fn all_tile_sideways_and_storeys_and_floors_both_ways() {
        let has_seam = |&&(_, facing, relief): &&(&str, Facing, Relief)| {
            let turned = |at: Vec2| relief(at.yx());
            mismatch(relief) > 0.03 || (facing.repeats_upwards() && mismatch(turned) > 0.03)
        };
        let seamed: Vec<_> = TEXTURES.iter().filter(has_seam).map(|texture| texture.0).collect();
        assert!(seamed.is_empty(), "{seamed:?} have seams");
    }

    #[test]
    fn moving_floors_tile_both_ways_and_loop() {
        for &(name, _, _, motion) in ANIMATED {
            assert!(mismatch(|at| motion(at, 0.3)) < 0.03, "{name} has a seam at its sides");
            assert!(mismatch(|at| motion(at.yx(), 0.3)) < 0.03, "{name} has a seam at its top");
            let in_time = |end: f32| mismatch(|at| motion(vec2(0.37, at.y), at.x * end));
            assert!(in_time(1.0) < 0.03, "{name} jumps as it starts again");
            assert!(in_time(0.5) > 0.1, "{name} stands still");
        }
    }
}
