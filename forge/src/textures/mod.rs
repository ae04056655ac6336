//! Walls, floors and ceilings. Each is a function from a point of the unit square (`y` down, about
//! 2.5 m a side) to a [`Texel`]; `light` turns that relief into a picture.

mod chapel;
mod depths;
mod doors;
mod floors;
mod foundry;
mod hall;
mod keep;
mod light;
mod masonry;
mod material;
mod ramparts;
mod works;

use glam::{Vec2, Vec3};

use crate::recipe::KARAKALE;
use crate::{Asset, Recipe};
use light::Facing::{self, Ceiling, Floor, Wall};

const COLORS: usize = 64;

type Relief = fn(Vec2) -> Texel;

const TEXTURES: &[(&str, Facing, Relief)] = &[
    ("stone", Wall, masonry::stone),
    ("stone_moss", Wall, masonry::stone_moss),
    ("stone_window", Wall, hall::stone_window),
    ("banner", Wall, hall::banner),
    ("stone_slit", Wall, works::stone_slit),
    ("stone_bars", Wall, works::stone_bars),
    ("stone_arms", Wall, keep::stone_arms),
    ("palisade", Wall, works::palisade),
    ("arcade", Wall, keep::arcade),
    ("panelling", Wall, keep::panelling),
    ("brick", Wall, masonry::brick),
    ("rock", Wall, masonry::rock),
    ("rock_props", Wall, works::rock_props),
    ("rock_ore", Wall, works::rock_ore),
    ("timber", Wall, hall::timber),
    ("shelves", Wall, hall::shelves),
    ("iron", Wall, foundry::iron),
    ("furnace", Wall, foundry::furnace),
    ("pipes", Wall, foundry::pipes),
    ("gears", Wall, foundry::gears),
    ("rampart", Wall, ramparts::rampart),
    ("rampart_banner", Wall, ramparts::rampart_banner),
    ("rampart_window", Wall, ramparts::rampart_window),
    ("rampart_torch", Wall, ramparts::rampart_torch),
    ("stone_chains", Wall, ramparts::stone_chains),
    ("rack", Wall, ramparts::rack),
    ("casks", Wall, depths::casks),
    ("ossuary", Wall, depths::ossuary),
    ("rock_lava", Wall, depths::rock_lava),
    ("boiler", Wall, depths::boiler),
    ("ashlar", Wall, chapel::ashlar),
    ("ashlar_glass", Wall, chapel::ashlar_glass),
    ("ashlar_knight", Wall, chapel::ashlar_knight),
    ("hearth", Wall, chapel::hearth),
    ("door", Wall, doors::door),
    ("door_gold", Wall, doors::door_gold),
    ("door_silver", Wall, doors::door_silver),
    ("door_frame", Wall, doors::door_frame),
    ("exit", Wall, doors::exit),
    ("flagstone", Floor, floors::flagstone),
    ("cobble", Floor, floors::cobble),
    ("planks", Floor, floors::planks),
    ("dirt", Floor, floors::dirt),
    ("water", Floor, floors::water),
    ("grate", Floor, floors::grate),
    ("carpet", Floor, floors::carpet),
    ("marble", Floor, keep::marble),
    ("tread", Floor, floors::tread),
    ("beams", Ceiling, floors::beams),
    ("vault", Ceiling, floors::vault),
];

pub fn recipes() -> Vec<Recipe> {
    let recipe = |&(name, facing, relief): &(&'static str, Facing, Relief)| {
        Recipe::new(KARAKALE, format!("textures/{name}"), move || {
            let image = light::render(relief, facing);
            vec![Asset::picture(format!("textures/{name}.png"), &image, COLORS)]
        })
    };
    TEXTURES.iter().map(recipe).collect()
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
}

impl Texel {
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
    use glam::{Vec2Swizzles, vec2};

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
    fn walls_tile_sideways_and_floors_both_ways() {
        for &(name, facing, relief) in TEXTURES {
            assert!(mismatch(relief) < 0.03, "{name} has a seam at its sides");
            let turned = |at: Vec2| relief(at.yx());
            assert!(facing == Wall || mismatch(turned) < 0.03, "{name} has a seam at its top");
        }
    }
}
