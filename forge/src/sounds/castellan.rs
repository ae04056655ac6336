//! The boss: several voices in an empty suit of armour, and the fire that he throws.

use super::parts::{
    AH, EH, OH, OO, Throat, Vowel, blast, clang, debris, fall, partials, rattle, swish, thump,
    waver,
};
use super::track::{Curve, Track, buzz, glide, mix, noise};
use super::{Effect, HUGE, LOUD, PLAIN};

pub const EFFECTS: &[Effect] = &[
    ("castellan_alert", HUGE - 1.5, || {
        let drawn = swish(0.35, 1800.0, 4600.0).comb(0.0007, 0.85);
        mix([
            (0.0, 0.3, drawn),
            (0.1, 1.0, voices(0.95, [OH, AH], [0.85, 1.15, 0.8])),
            (0.1, 0.5, knell(1.2)),
            (0.1, 0.6, thump(0.4, 44.0)),
        ])
        .room(0.45, 0.45)
    }),
    ("castellan_attack", LOUD, || {
        mix([
            (0.0, 1.0, witchfire(0.45, glide(880.0, 147.0, 0.25))),
            (0.0, 0.8, thump(0.25, 58.0)),
            (0.0, 0.35, swish(0.16, 3200.0, 900.0)),
        ])
        .room(0.35, 0.3)
    }),
    ("castellan_pain", PLAIN + 2.0, || {
        mix([(0.0, 0.8, clang(0.4, 294.0)), (0.02, 1.0, voices(0.32, [EH, OO], [1.3, 1.35, 0.8]))])
            .room(0.3, 0.25)
    }),
    ("castellan_death", HUGE, || {
        mix([
            (0.0, 0.6, clang(0.5, 196.0)),
            (0.02, 1.0, voices(1.2, [AH, OO], [1.3, 1.7, 0.45])),
            (0.3, 0.45, witchfire(0.9, [(0.0, 147.0), (0.6, 1175.0)])),
            (0.9, 0.8, blast(0.9, 52)),
            (1.35, 0.6, fall(2.2)),
            (1.4, 0.3, rattle(0.45, 8, 420.0)),
            (1.35, 0.4, knell(1.1)),
        ])
    }),
    ("hex_burst", PLAIN + 1.0, || {
        mix([
            (0.0, 1.0, witchfire(0.36, glide(440.0, 73.0, 0.15))),
            (0.0, 0.9, thump(0.22, 62.0)),
            (0.03, 0.4, debris(0.36, 3400.0)),
        ])
    }),
];

/// Three throats, a fifth and an octave apart, that ring in a breastplate.
fn voices(length: f32, vowels: [Vowel; 2], tune: [f32; 3]) -> Track {
    let throats = [(73.0, 1.35, 1.0), (110.0, 1.2, 0.6), (148.0, 1.05, 0.4)];
    mix(throats.map(|(hertz, size, level)| {
        (0.0, level, Throat { hertz, size, rasp: 0.5 }.cry(length, vowels, tune))
    }))
    .comb(0.0068, 0.5)
}

/// Flame with a discord in it.
fn witchfire(length: f32, hertz: impl Curve) -> Track {
    let tones = [1.0, 1.414, 2.02]
        .map(|ratio| (0.0, 1.0, buzz(length, waver(|time| hertz.at(time) * ratio, 35.0, 0.03))));
    let flame = noise(length, 51).band(|time| hertz.at(time) * 3.0, 1.2).flutter(38.0, 0.6);
    mix([(0.0, 0.7, mix(tones).low(3200.0)), (0.0, 1.0, flame)]).drive(2.0).struck(0.008)
}

fn knell(length: f32) -> Track {
    partials(length, 146.8, &[1.0, 2.0, 2.38, 3.0, 4.0, 5.34, 6.02])
}
