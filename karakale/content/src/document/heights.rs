//! The keys of a legend that give a cell its heights, and the textures of the faces that they make.

use std::ops::RangeInclusive;

use crate::limits::{MAX_HEIGHT, MAX_STAIR_STEPS};
use crate::typed_json::StringRule::NameOf;
use crate::typed_json::{Field, choices, documents};
use crate::{Layer, Side};

const HEIGHT: RangeInclusive<f32> = 0.0..=MAX_HEIGHT;

documents! {
    pub struct HeightsDoc {
        /// The height of the ground. By default 0.
        floor_height: Field<f32> [HEIGHT];
        /// The height of the ceiling. By default 1 above the ground.
        ceiling_height: Field<f32> [HEIGHT];
        /// The height of the upper face of the wall or ceiling, which bodies can then stand on.
        top: Field<f32> [HEIGHT];
        /// How high a wall or ceiling with no `top` is drawn. No body gets onto it.
        wall_height: Field<f32> [HEIGHT];
        /// Steps that climb this way, from the floor before them to the floor after them.
        stairs: Field<Side>;
        /// With `stairs`: how far they climb in this cell.
        rise: Field<f32> [0.05..=MAX_HEIGHT];
        /// With `stairs`: how many steps this cell has.
        steps: Field<u16> [1..=MAX_STAIR_STEPS.into()];
        /// Bars, a fence or a window across the cell. Shots pass where the texture is clear.
        grate: Field<String> [NameOf("texture")];
        /// How tall the grate is. By default it reaches the ceiling, or is 1 tall.
        grate_height: Field<f32> [0.05..=MAX_HEIGHT];
    }

    pub struct FacesDoc {
        /// The upright faces of raised ground and of a ceiling. By default the nearest wall's.
        side: Field<String> [NameOf("texture")];
        /// The upright faces of the ceiling, if they differ from the ground's.
        slab_side: Field<String> [NameOf("texture")];
        /// The lowest cell of a wall, above the floor in front of it.
        base: Field<String> [NameOf("texture")];
        /// The highest cell of a wall, or of a ceiling's upright faces.
        cornice: Field<String> [NameOf("texture")];
        /// The upper face of a wall or ceiling.
        roof: Field<String> [NameOf("texture")];
    }
}

choices!(Layer, "layer", { "ground" => Ground, "top" => Top });
choices!(Side, "direction", { "south" => South, "east" => East, "north" => North, "west" => West });
