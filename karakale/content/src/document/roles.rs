//! The keys of `config.json` that give an enemy a role: a shield, healing, a charge or a leap.

use crate::config::NearFar;
use crate::typed_json::StringRule::Word;
use crate::typed_json::{Field, documents};

documents! {
    /// It covers its bearer's front, but not while they strike, flinch or stagger.
    pub struct ShieldDoc {
        /// The whole angle that it covers, in degrees.
        arc: Field<f32> [0.0..=360.0] = 140.0;
        /// The share of a shot's damage that gets through.
        leak: Field<f32> [0.0..=1.0] = 0.0;
    }

    /// It heals the wounded, and raises the dead, that it can see.
    pub struct HealingDoc {
        /// In cells.
        range: Field<f32> [0.5..=64.0] = 7.0;
        /// How long it casts. Pain cancels that.
        seconds: Field<f32> [0.02..=30.0] = 1.2;
        /// From the end of one cast to the next.
        wait_seconds: Field<f32> [0.0..=600.0] = 3.0;
        /// The share of their full health that it gives.
        share: Field<f32> [0.01..=1.0] = 0.6;
        /// If not, it leaves the dead alone.
        raises: Field<bool> = true;
        /// A clip of the sprite, to show in place of `attack`.
        clip: Field<String> [Word];
    }

    /// In place of shooting, it throws itself at the spot that it aims at.
    pub struct RushDoc {
        /// Cells a second.
        speed: Field<f32> [1.0..=20.0], required;
        /// How high it leaps above the higher end of its flight. With 0 it charges along the ground.
        leap: Field<f32> [0.0..=8.0] = 0.0;
        /// It makes a blast of this radius where it stops.
        splash_radius: Field<f32> [0.0..=8.0] = 0.0;
        /// `[near, far]`, or one number.
        splash_damage: Field<NearFar> [0.0..=10_000.0];
        /// How long it stands helpless afterwards.
        recover_seconds: Field<f32> [0.0..=30.0] = 0.5;
        /// How long it staggers if it charges into a wall.
        stun_seconds: Field<f32> [0.0..=30.0] = 2.0;
    }
}
