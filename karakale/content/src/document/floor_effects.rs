//! The keys of a legend that say what a floor does to those who stand on it.

use crate::Side;
use crate::limits::MAX_NAME;
use crate::typed_json::StringRule::Text;
use crate::typed_json::{Field, documents};

documents! {
    pub struct FloorEffectDoc {
        /// Water, lava or the like, which splashes.
        liquid: Field<bool>;
        /// A factor on walking speed. By default 1, or 0.6 in a liquid.
        pace: Field<f32> [0.1..=2.0];
        /// The way that the floor carries players.
        current: Field<Side>;
        /// With `current`: cells a second.
        current_speed: Field<f32> [0.05..=8.0] = 1.0;
        /// The health that a body loses in each second that it stands here.
        hurts: Field<f32> [0.0..=10_000.0];
        /// Puts a player at the `destination` of this name.
        teleporter: Field<String> [Text(MAX_NAME)];
        /// Throws a player to the `destination` of this name.
        jump_pad: Field<String> [Text(MAX_NAME)];
        /// The name by which teleporters and jump pads lead here. The first turn players to `facing`.
        destination: Field<String> [Text(MAX_NAME)];
    }
}
