//! What the player's body does and suffers, and what it wears and drinks.

use tilecast_core::Random;

use super::parts::{
    OO, Throat, UH, chime, clack, clang, melody, puff, rattle, swish, thump, waver,
};
use super::track::{Track, buzz, crackle, glide, mix, noise, sine};
use super::world::{A, D, F, F_SHARP};
use super::{Effect, FAINT, LOUD, PLAIN, SOFT};

pub const EFFECTS: &[Effect] = &[
    ("jump", FAINT, || {
        let grunt =
            Throat { hertz: 125.0, size: 1.05, rasp: 0.5 }.cry(0.12, [UH, OO], [0.9, 1.05, 1.0]);
        mix([
            (0.0, 0.7, puff(0.05, 500.0)),
            (0.01, 0.8, grunt.low(1800.0)),
            (0.02, 0.4, swish(0.16, 700.0, 1700.0)),
            (0.03, 0.15, rattle(0.1, 3, 2400.0)),
        ])
    }),
    ("land", SOFT - 1.0, || {
        mix([
            (0.0, 1.0, thump(0.14, 70.0)),
            (0.0, 0.8, puff(0.08, 420.0)),
            (0.035, 0.6, puff(0.06, 700.0)),
            (0.02, 0.25, rattle(0.14, 5, 1900.0)),
        ])
    }),
    ("splash", PLAIN - 1.0, || mix([(0.0, 0.6, thump(0.16, 80.0)), (0.0, 1.0, slosh(0.65, 26))])),
    ("step_water", FAINT - 1.0, || slosh(0.3, 7).held(0.04, 0.1)),
    ("burn", PLAIN - 1.0, || {
        mix([
            (
                0.0,
                0.7,
                noise(0.5, 70).high(3200.0).flutter(waver(30.0, 20.0, 0.5), 0.5).struck(0.02),
            ),
            (0.0, 0.9, crackle(0.5, 260.0, 71).band(2100.0, 0.8).struck(0.01)),
            (0.0, 1.0, noise(0.35, 72).low(glide(900.0, 200.0, 0.3)).struck(0.03)),
        ])
    }),
    ("kick", SOFT, || {
        mix([(0.0, 1.0, swish(0.2, 320.0, 1300.0)), (0.0, 0.2, rattle(0.12, 4, 2100.0))])
    }),
    ("kick_hit", LOUD - 2.0, || {
        mix([
            (0.0, 1.0, thump(0.2, 66.0)),
            (0.0, 0.9, puff(0.08, 520.0).drive(3.0)),
            (0.0, 0.5, puff(0.02, 2200.0)),
            (0.02, 0.25, rattle(0.14, 4, 1200.0)),
        ])
    }),
    ("gib", PLAIN + 1.0, || {
        let wet = |length, hertz: f32| {
            let squelch = noise(length, hertz as u64).band(glide(hertz, hertz / 4.0, length), 2.5);
            squelch.flutter(waver(60.0, 30.0, 0.5), 0.8).struck(0.002)
        };
        mix([
            (0.0, 0.9, thump(0.18, 70.0)),
            (0.0, 0.7, crackle(0.09, 900.0, 73).band(1700.0, 1.0).drive(3.0).struck(0.001)),
            (0.0, 1.0, wet(0.3, 1500.0)),
            (0.24, 0.45, wet(0.1, 1100.0)),
            (0.36, 0.35, wet(0.09, 1700.0)),
            (0.47, 0.25, wet(0.09, 900.0)),
        ])
    }),
    ("armour_hit", SOFT, || {
        mix([(0.0, 1.0, clang(0.18, 540.0).low(3500.0)), (0.0, 0.8, thump(0.09, 110.0))])
    }),
    ("pickup_armour", SOFT + 2.0, || {
        mix([
            (0.0, 0.7, rattle(0.16, 8, 1500.0)),
            (0.1, 1.0, clang(0.4, D / 2.0)),
            (0.1, 0.7, thump(0.12, 85.0)),
            (0.24, 0.7, clack(1200.0)),
        ])
    }),
    ("pickup_elixir", SOFT + 2.0, || {
        mix([
            (0.0, 0.9, bubble(420.0)),
            (0.09, 0.6, bubble(200.0)),
            (0.17, 0.6, bubble(250.0)),
            (0.12, 1.0, melody(&[A, D * 2.0, F_SHARP * 2.0, A * 2.0], 0.06, 0.42)),
        ])
    }),
    ("pickup_power", PLAIN + 1.0, || {
        let choir = [D / 4.0, A / 4.0, D / 2.0, A / 2.0]
            .map(|note| (0.0, 1.0, buzz(0.9, waver(note, 7.0, 0.008))));
        let swell = mix(choir).band([(0.0, 300.0), (0.35, 1500.0), (0.9, 800.0)], 1.5);
        mix([
            (0.0, 0.8, thump(0.4, 49.0)),
            (0.0, 1.0, swell.held(0.15, 0.5)),
            (0.1, 0.6, melody(&[D, A, D * 2.0, A * 2.0], 0.07, 0.6)),
        ])
        .room(0.35, 0.3)
    }),
    ("power_end", SOFT + 1.0, || {
        let sinking = buzz(0.6, [(0.0, D / 2.0), (0.6, D / 4.0)]).low(glide(1800.0, 300.0, 0.5));
        mix([
            (0.0, 0.6, sinking.held(0.03, 0.35)),
            (0.0, 1.0, melody(&[A, F], 0.14, 0.35)),
            (0.28, 0.9, chime(0.45, D)),
        ])
    }),
];

fn bubble(hertz: f32) -> Track {
    sine(0.06, [(0.0, hertz), (0.06, hertz * 1.8)]).struck(0.003)
}

/// Water thrown up, and the `drops` that fall back.
fn slosh(length: f32, drops: u8) -> Track {
    let mut random = Random::new(u64::from(drops));
    let bubbles = (0..drops).map(|_| {
        let late = random.unit();
        (late * length * 0.85, 1.0 - late * 0.7, bubble(random.between(350.0, 1500.0)))
    });
    let spray =
        noise(length, 74).band([(0.0, 700.0), (length * 0.3, 2600.0), (length, 1500.0)], 0.8);
    mix([
        (0.0, 1.0, spray.flutter(waver(24.0, 30.0, 0.6), 0.5).struck(0.012)),
        (0.03, 0.5, mix(bubbles)),
    ])
}
