//! The gatekeeper, whose voice rings in a bell, and the forgemaster, which has only steam and iron.

use super::parts::{
    AH, OH, OO, Throat, UH, Vowel, blast, clang, fall, horn, partials, rattle, shot, swish, thump,
};
use super::track::{Track, crackle, glide, mix, noise};
use super::{Effect, HUGE, LOUD, PLAIN};

pub const EFFECTS: &[Effect] = &[
    ("gatekeeper_alert", HUGE - 2.0, || {
        mix([(0.0, 0.9, bell(1.3, 110.0)), (0.2, 1.0, bellow(0.8, [OH, AH], [0.9, 1.2, 0.8]))])
    }),
    ("gatekeeper_wind_up", LOUD, || {
        let stamp = || thump(0.18, 52.0);
        let roar = bellow(0.7, [OO, AH], [0.7, 0.9, 1.5]);
        mix([(0.0, 0.8, stamp()), (0.26, 0.9, stamp()), (0.1, 1.0, roar)])
    }),
    ("gatekeeper_attack", LOUD, || {
        mix([
            (0.0, 1.0, swish(0.3, 900.0, 260.0)),
            (0.0, 0.9, thump(0.25, 50.0)),
            (0.04, 0.4, rattle(0.35, 8, 520.0)),
        ])
    }),
    ("gatekeeper_toll", HUGE - 1.0, || {
        mix([(0.0, 1.0, bell(1.5, 146.8)), (0.0, 0.7, thump(0.3, 44.0))])
    }),
    ("gatekeeper_pain", PLAIN + 2.0, || {
        mix([(0.0, 0.7, bell(0.5, 220.0)), (0.02, 1.0, bellow(0.3, [UH, OO], [1.3, 1.35, 0.8]))])
    }),
    ("gatekeeper_death", HUGE - 1.0, || {
        mix([
            (0.0, 1.0, bellow(0.9, [AH, OO], [1.3, 1.6, 0.45])),
            (0.6, 0.8, fall(2.6)),
            (0.7, 0.9, bell(1.2, 104.0)),
        ])
    }),
    ("forgemaster_alert", HUGE - 2.0, || {
        let anvil = || clang(0.4, 880.0);
        mix([
            (0.0, 0.6, anvil()),
            (0.2, 0.6, anvil()),
            (0.35, 1.0, horn(0.9, glide(36.0, 55.0, 0.3)).high(40.0)),
            (0.5, 0.3, steam(0.7)),
        ])
    }),
    ("forgemaster_wind_up", PLAIN + 1.0, || {
        let whistle = noise(0.6, 71).band([(0.0, 700.0), (0.6, 2100.0)], 14.0).held(0.3, 0.1);
        mix([(0.0, 1.0, whistle), (0.0, 0.6, boiling(0.6))])
    }),
    ("forgemaster_attack", LOUD, || {
        mix([
            (0.0, 1.0, swish(0.25, 400.0, 1500.0)),
            (0.0, 0.8, thump(0.2, 56.0)),
            (0.1, 0.6, boiling(0.35)),
        ])
    }),
    ("forgemaster_pain", PLAIN + 2.0, || {
        mix([(0.0, 1.0, clang(0.45, 150.0)), (0.04, 0.5, steam(0.4))])
    }),
    ("forgemaster_death", HUGE, || {
        mix([
            (0.0, 0.7, shot(2.2, 72)),
            (0.05, 0.6, horn(0.9, [(0.0, 70.0), (0.9, 24.0)]).high(40.0)),
            (0.5, 1.0, blast(1.1, 73)),
            (0.8, 0.5, clang(0.7, 98.0)),
            (0.9, 0.3, steam(0.9)),
        ])
    }),
];

/// With the hum an octave under its note, and the minor third of a church bell.
fn bell(length: f32, hertz: f32) -> Track {
    let ring = partials(length, hertz, &[0.5, 1.0, 1.006, 1.19, 1.5, 2.0, 2.51, 3.01, 4.07, 5.4]);
    mix([(0.0, 1.0, ring), (0.0, 0.5, clang(0.15, hertz * 4.0))])
}

fn bellow(length: f32, vowels: [Vowel; 2], tune: [f32; 3]) -> Track {
    Throat { hertz: 82.0, size: 1.4, rasp: 0.7 }.cry(length, vowels, tune).comb(0.0091, 0.6)
}

fn steam(length: f32) -> Track {
    noise(length, 74).high(2400.0).struck(0.03)
}

fn boiling(length: f32) -> Track {
    crackle(length, 60.0, 75).band(320.0, 6.0).held(0.03, length * 0.4)
}
