//! The news of a match. It is tuned, so that it stands out from the noise of a fight.

use super::parts::{chime, clack, clang, horn, melody, puff, swish, thump};
use super::track::{Track, mix, sine};
use super::world::{A, D, F, F_SHARP};
use super::{Effect, FAINT, LOUD, PLAIN, SOFT};

pub const EFFECTS: &[Effect] = &[
    ("kill", PLAIN + 1.5, || {
        mix([
            (0.0, 1.0, thump(0.2, 73.0)),
            (0.0, 0.5, clang(0.2, A)),
            (0.07, 0.8, chime(0.45, D * 2.0)),
            (0.07, 0.5, chime(0.45, D)),
        ])
    }),
    ("chat", FAINT + 2.0, || {
        mix([(0.0, 0.4, puff(0.02, 1100.0)), (0.0, 1.0, melody(&[A, D * 2.0], 0.07, 0.16))])
    }),
    ("respawn", SOFT + 2.0, || {
        let rise = sine(0.3, [(0.0, D / 4.0), (0.3, D)]).flutter(32.0, 0.5).held(0.2, 0.08);
        mix([
            (0.0, 0.6, swish(0.32, 400.0, 3400.0)),
            (0.0, 0.5, rise),
            (0.24, 0.8, thump(0.16, 73.0)),
            (0.24, 1.0, melody(&[D, A], 0.02, 0.36)),
        ])
    }),
    ("item_return", FAINT + 1.0, || {
        mix([
            (0.0, 0.5, swish(0.16, 900.0, 3000.0)),
            (0.12, 0.5, clack(1500.0)),
            (0.12, 1.0, chime(0.2, A)),
        ])
    }),
    ("round_start", PLAIN, || fanfare(&[A / 8.0, D / 4.0])),
    ("round_won", LOUD - 1.5, || {
        let bells = melody(&[D, F_SHARP, A, D * 2.0], 0.08, 0.55);
        mix([(0.0, 1.0, fanfare(&[D / 4.0, A / 4.0, D / 2.0])), (0.4, 0.45, bells)])
    }),
    ("round_over", PLAIN + 1.0, || fanfare(&[A / 4.0, F / 4.0, D / 4.0])),
];

/// Horns and a drum. The last note is held.
fn fanfare(notes: &[f32]) -> Track {
    const GAP: f32 = 0.2;
    let calls = notes.iter().enumerate().flat_map(|(index, &note)| {
        let length = if index + 1 == notes.len() { 0.65 } else { GAP };
        let start = index as f32 * GAP;
        [(start, 1.0, horn(length, note)), (start, 0.9, thump(length, 55.0))]
    });
    mix(calls).room(0.35, 0.3)
}
