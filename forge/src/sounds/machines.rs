//! Lifts, switches and traps, and things that break.

use tilecast_core::Random;

use super::parts::{clack, clang, debris, melody, partials, puff, rattle, swish, thump, waver};
use super::track::{Track, buzz, crackle, glide, mix, noise, sine};
use super::world::{A, D, rolling};
use super::{Effect, LOUD, PLAIN, SOFT};

pub const EFFECTS: &[Effect] = &[
    ("lift_start", PLAIN - 1.0, || {
        mix([
            (0.0, 1.0, clack(430.0)),
            (0.02, 0.8, thump(0.2, 62.0)),
            (0.04, 0.4, rattle(0.25, 7, 900.0)),
            (0.1, 0.5, creak(0.4, 46.0)),
        ])
        .room(0.3, 0.25)
    }),
    // It is played once a second, and each fades into the next.
    ("lift_run", SOFT, || {
        let pawl = (0..6).map(|tooth| (0.08 + tooth as f32 / 6.0, 1.0, clack(640.0).low(2400.0)));
        mix([
            (0.0, 1.0, rolling(1.12, 24.0)),
            (0.0, 0.55, mix(pawl)),
            (0.3, 0.25, creak(0.5, 38.0)),
        ])
    }),
    ("lift_stop", PLAIN - 1.0, || {
        mix([
            (0.0, 1.0, thump(0.28, 54.0)),
            (0.0, 0.7, knock(150.0)),
            (0.03, 0.4, rattle(0.28, 8, 1000.0)),
            (0.14, 0.5, clack(560.0)),
        ])
        .room(0.3, 0.25)
    }),
    ("crusher", LOUD, || {
        mix([
            (0.0, 1.0, thump(0.5, 44.0)),
            (0.0, 0.8, clang(0.6, 128.0)),
            (0.0, 0.8, puff(0.12, 700.0).drive(3.0)),
            (0.08, 0.3, debris(0.5, 2000.0)),
        ])
        .room(0.35, 0.35)
    }),
    ("switch", PLAIN - 1.0, || {
        let ratchet =
            (0..4).map(|tooth| (tooth as f32 * 0.04, 1.0, clack(1300.0 + tooth as f32 * 90.0)));
        mix([(0.0, 0.4, mix(ratchet)), (0.18, 1.0, clack(480.0)), (0.18, 0.9, thump(0.18, 73.0))])
            .room(0.3, 0.25)
    }),
    ("plate", PLAIN - 2.0, || {
        let grind = crackle(0.18, 1200.0, 60).band(620.0, 1.3).drive(2.5).held(0.02, 0.05);
        mix([(0.0, 0.6, grind), (0.15, 1.0, thump(0.16, 70.0)), (0.17, 0.8, clack(820.0))])
    }),
    ("break_wood", PLAIN + 1.0, || {
        let tearing = crackle(0.2, glide(1500.0, 200.0, 0.15), 61).band(1500.0, 0.8).drive(4.0);
        mix([
            (0.0, 1.0, tearing.struck(0.001)),
            (0.0, 0.8, thump(0.14, 90.0)),
            (0.02, 0.7, scatter(0.45, 9, 330.0, knock)),
        ])
    }),
    ("break_clay", PLAIN, || {
        let sherd = |hertz| partials(0.07, hertz, &[1.0, 1.62, 2.31, 3.4]);
        mix([
            (0.0, 1.0, puff(0.09, 2400.0).drive(3.0)),
            (0.0, 0.6, knock(410.0)),
            (0.02, 0.8, scatter(0.5, 18, 1900.0, sherd)),
        ])
    }),
    ("break_stone", LOUD, || {
        let block =
            |hertz| mix([(0.0, 1.0, thump(0.12, hertz)), (0.0, 0.9, puff(0.07, hertz * 8.0))]);
        mix([
            (0.0, 1.0, noise(0.9, 62).low(glide(1800.0, 160.0, 0.4)).drive(2.5).struck(0.003)),
            (0.05, 0.9, scatter(0.8, 11, 85.0, block)),
            (0.15, 0.35, debris(0.9, 2200.0)),
        ])
    }),
    ("spikes", PLAIN, || {
        let wet = noise(0.16, 63).band(glide(1500.0, 400.0, 0.1), 2.5).flutter(80.0, 0.7);
        mix([
            (0.0, 0.6, swish(0.07, 3000.0, 6000.0)),
            (0.04, 0.5, clang(0.25, 1650.0)),
            (0.05, 1.0, wet.struck(0.002)),
            (0.05, 0.7, thump(0.1, 100.0)),
        ])
    }),
    ("jump_pad", PLAIN + 1.0, || {
        let gust = noise(0.6, 64).band([(0.0, 300.0), (0.6, 2400.0)], 1.4).struck(0.03);
        let rise = sine(0.4, [(0.0, D / 8.0), (0.4, D / 2.0)]).drive(2.0).struck(0.01);
        mix([(0.0, 0.9, thump(0.2, 60.0)), (0.0, 1.0, gust), (0.0, 0.5, rise)])
    }),
    ("teleport", PLAIN + 1.0, || {
        let voices = [1.0, 1.01, 1.5]
            .map(|ratio| (0.0, 1.0, buzz(0.6, glide(D * ratio, D * ratio / 4.0, 0.4))));
        let fall = mix(voices).band(glide(3600.0, 500.0, 0.5), 2.0).flutter(26.0, 0.6);
        mix([
            (0.0, 0.7, thump(0.25, 58.0)),
            (0.0, 1.0, fall.struck(0.02)),
            (0.02, 0.4, melody(&[D * 4.0, A * 2.0, D * 2.0, A], 0.045, 0.4)),
        ])
        .room(0.4, 0.35)
    }),
];

/// A piece of wood, struck.
fn knock(hertz: f32) -> Track {
    mix([(0.0, 1.0, partials(0.09, hertz, &[1.0, 2.3, 3.9])), (0.0, 0.7, puff(0.03, hertz * 3.0))])
}

/// Timber under strain, which slips `rate` times a second.
fn creak(length: f32, rate: f32) -> Track {
    let slips = buzz(length, waver([(0.0, rate), (length, rate * 1.7)], 12.0, 0.25)).high(500.0);
    slips.band(780.0, 5.0).held(length * 0.3, length * 0.4)
}

/// `count` pieces of about `hertz` that come down one after another, the last the faintest.
fn scatter(length: f32, count: u8, hertz: f32, piece: impl Fn(f32) -> Track) -> Track {
    let mut random = Random::new(hertz as u64);
    mix((0..count).map(|index| {
        let late = (f32::from(index) + random.unit()) / f32::from(count);
        (late * late * length, 1.0 - late * 0.8, piece(hertz * random.between(0.6, 1.6)))
    }))
}
