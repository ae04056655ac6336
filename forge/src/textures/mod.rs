//! Walls, floors and ceilings. Each is a function from a point of the unit square (`y` down, about
//! 2.5 m a side) to a [`Texel`]; `light` turns that relief into a picture.

mod chapel;
mod curtain;
mod depths;
mod doors;
mod dressing;
mod floors;
mod foundry;
mod grates;
mod hall;
mod keep;
mod light;
mod limestone;
mod liquids;
mod machines;
mod masonry;
mod material;
mod ramparts;
mod town;
mod works;

use glam::{Vec2, Vec3};

use crate::recipe::KARAKALE;
use crate::{Asset, Image, Recipe};
use dressing::Piece::{Base, Cornice, Main};
use light::Facing::{self, Ceiling, Floor, Storey, Trim, Wall};

const COLORS: usize = 64;
const ANIMATED_COLORS: usize = 40;

type Relief = fn(Vec2) -> Texel;
type Motion = fn(Vec2, f32) -> Texel;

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
    ("door_frame", Storey, doors::door_frame),
    ("exit", Trim, doors::exit),
    ("flagstone", Floor, floors::flagstone),
    ("cobble", Floor, floors::cobble),
    ("planks", Floor, floors::planks),
    ("dirt", Floor, floors::dirt),
    ("grate", Floor, floors::grate),
    ("carpet", Floor, floors::carpet),
    ("marble", Floor, keep::marble),
    ("tread", Floor, floors::tread),
    ("beams", Ceiling, floors::beams),
    ("vault", Ceiling, floors::vault),
    ("door_bronze", Wall, doors::door_bronze),
    ("exit_shut", Trim, doors::exit_shut),
    ("stone_cracked", Wall, |at| masonry::breach(masonry::stone, at)),
    ("curtain", Storey, curtain::curtain),
    ("curtain_base", Trim, curtain::base),
    ("curtain_cornice", Trim, curtain::cornice),
    ("curtain_slit", Storey, curtain::slit),
    ("curtain_window", Storey, curtain::window),
    ("curtain_torch", Storey, curtain::with_torch),
    ("curtain_ivy", Storey, curtain::with_ivy),
    ("curtain_cracked", Storey, curtain::cracked),
    ("curtain_arch", Trim, curtain::blind_arch),
    ("curtain_lintel", Trim, curtain::lintel),
    ("curtain_banner", Storey, |at| curtain::banner(at, Main)),
    ("curtain_banner_base", Trim, |at| curtain::banner(at, Base)),
    ("curtain_banner_cornice", Trim, |at| curtain::banner(at, Cornice)),
    ("limestone", Storey, limestone::limestone),
    ("limestone_base", Trim, limestone::base),
    ("limestone_cornice", Trim, limestone::cornice),
    ("limestone_arch", Trim, limestone::blind_arch),
    ("limestone_banner", Storey, |at| limestone::banner(at, Main)),
    ("limestone_banner_base", Trim, |at| limestone::banner(at, Base)),
    ("limestone_banner_cornice", Trim, |at| limestone::banner(at, Cornice)),
    ("limestone_pier", Storey, |at| limestone::pier(at, Main)),
    ("limestone_pier_base", Trim, |at| limestone::pier(at, Base)),
    ("limestone_pier_cornice", Trim, |at| limestone::pier(at, Cornice)),
    ("limestone_window", Storey, |at| limestone::window(at, Main)),
    ("limestone_window_base", Trim, |at| limestone::window(at, Base)),
    ("limestone_window_cornice", Trim, |at| limestone::window(at, Cornice)),
    ("fieldstone", Storey, town::fieldstone),
    ("fieldstone_base", Trim, town::fieldstone_base),
    ("fieldstone_cornice", Trim, town::fieldstone_cornice),
    ("half_timber", Storey, town::half_timber),
    ("half_timber_window", Storey, town::half_timber_window),
    ("half_timber_cornice", Trim, town::half_timber_cornice),
    ("cliff", Storey, town::cliff),
    ("cliff_cornice", Trim, town::cliff_cornice),
    ("beam_side", Storey, town::beam_side),
    ("plank_side", Storey, town::plank_side),
    ("riser", Storey, town::riser),
    ("portcullis", Storey, grates::portcullis),
    ("bars", Storey, grates::bars),
    ("fence", Storey, grates::fence),
    ("leaded", Storey, grates::leaded),
    ("lift_side", Storey, machines::lift_side),
    ("crusher", Storey, machines::crusher),
    ("lift_deck", Floor, machines::lift_deck),
    ("spikes", Floor, machines::spikes),
    ("slates", Floor, town::slates),
    ("paving", Floor, town::paving),
    ("grass", Floor, town::grass),
    ("joists", Ceiling, town::joists),
    ("rib_vault", Ceiling, limestone::rib_vault),
];

/// Floors that move: a name, the number of frames, how many are shown in a second, and the relief
/// at a phase from 0 to 1.
const ANIMATED: &[(&str, usize, u32, Motion)] = &[
    ("water", 16, 10, liquids::water),
    ("lava", 12, 6, liquids::lava),
    ("jump_pad", 4, 16, machines::jump_pad),
    ("teleporter", 6, 8, machines::teleporter),
];

pub fn recipes() -> Vec<Recipe> {
    let recipe = |&(name, facing, relief): &(&'static str, Facing, Relief)| {
        Recipe::new(KARAKALE, format!("textures/{name}"), move || {
            let image = light::render(relief, facing);
            vec![Asset::picture(format!("textures/{name}.png"), &image, COLORS)]
        })
    };
    let animated = |&(name, frames, fps, motion): &(&'static str, usize, u32, Motion)| {
        Recipe::new(KARAKALE, format!("textures/{name}"), move || {
            let mut strip = Image::new(light::SIZE * frames, light::SIZE);
            for frame in 0..frames {
                let image = light::render(|at| motion(at, frame as f32 / frames as f32), Floor);
                strip.paste(&image, frame * light::SIZE, 0);
            }
            let timing = format!("{{ \"version\": 1, \"fps\": {fps} }}\n");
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
