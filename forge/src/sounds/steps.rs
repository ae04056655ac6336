//! Footsteps. `step_NAME` is for the floor `NAME`, and `step` for any other. They are heard more
//! than any other sound, so they have little pitch to tire of.

use super::parts::{clang, puff, rattle, swish};
use super::track::{Track, crackle, mix, noise};
use super::{Effect, FAINT};

const STEP: f32 = FAINT - 4.0;

pub const EFFECTS: &[Effect] = &[
    ("step", STEP, || {
        boot(1.0, mix([(0.0, 1.0, puff(0.05, 900.0)), (0.01, 0.5, grit(0.1, 2600.0))]))
    }),
    ("step_dirt", STEP, || boot(0.9, grit(0.17, 1500.0))),
    ("step_planks", STEP + 1.0, || boot(1.6, puff(0.08, 330.0).comb(0.0051, 0.6))),
    ("step_grate", STEP + 1.0, || {
        boot(0.9, mix([(0.0, 1.0, clang(0.12, 390.0)), (0.02, 0.6, rattle(0.07, 4, 1250.0))]))
    }),
    ("step_tread", STEP + 1.0, || boot(0.9, clang(0.17, 215.0).low(2400.0))),
    ("step_marble", STEP, || boot(1.1, puff(0.025, 1700.0)).room(0.5, 0.2)),
    ("step_carpet", STEP - 3.0, || boot(0.25, swish(0.09, 700.0, 450.0)).low(1300.0)),
];

/// The heel and then the toe, each with the sound of the floor at `level`.
fn boot(level: f32, floor: Track) -> Track {
    mix([
        (0.0, 1.0, noise(0.09, 30).low(260.0).struck(0.003)),
        (0.0, level * 0.6, floor.clone()),
        (0.055, 0.35, noise(0.06, 31).low(380.0).struck(0.003)),
        (0.055, level * 0.25, floor),
        (0.035, 0.08, swish(0.08, 2300.0, 1500.0)),
    ])
}

fn grit(length: f32, hertz: f32) -> Track {
    crackle(length, 1100.0, 32).band(hertz, 0.8).struck(0.008)
}
