//! Doors, pickups, menus and news. Whatever has a tune is in D, so that they sound well together.

use super::parts::{chime, clack, clang, debris, melody, puff, rattle, swish, thump, waver};
use super::track::{Curve, Track, buzz, crackle, mix, noise, sine};
use super::{Effect, FAINT, LOUD, PLAIN, SOFT};

pub const D: f32 = 587.33;
pub const F: f32 = 698.46;
pub const F_SHARP: f32 = 739.99;
const G_SHARP: f32 = 830.61;
pub const A: f32 = 880.0;

pub const EFFECTS: &[Effect] = &[
    ("door_open", PLAIN - 2.0, || {
        mix([
            (0.0, 1.0, clack(520.0)),
            (0.05, 0.7, rolling(0.5, [(0.0, 16.0), (0.5, 34.0)])),
            (0.49, 0.5, thump(0.14, 80.0)),
        ])
        .room(0.3, 0.3)
    }),
    ("door_close", PLAIN - 1.0, || {
        mix([
            (0.0, 0.45, rolling(0.52, [(0.0, 20.0), (0.52, 36.0)])),
            (0.47, 1.0, thump(0.28, 58.0)),
            (0.47, 0.6, clang(0.3, 190.0)),
            (0.53, 0.4, clack(620.0)),
        ])
        .room(0.3, 0.3)
    }),
    ("door_locked", PLAIN - 2.0, || {
        let tug = |hertz| mix([(0.0, 1.0, clack(hertz)), (0.0, 0.7, thump(0.1, 95.0))]);
        mix([(0.0, 1.0, tug(560.0)), (0.14, 0.9, tug(500.0)), (0.15, 0.3, rattle(0.16, 4, 1300.0))])
    }),
    ("secret", PLAIN - 1.0, || {
        let bells = melody(&[D, F, G_SHARP, A, D * 2.0], 0.095, 0.7);
        let hum = buzz(0.95, waver(D / 4.0, 5.0, 0.005)).low(520.0).held(0.3, 0.5);
        mix([(0.0, 1.0, bells), (0.0, 0.25, hum), (0.1, 0.12, swish(0.7, 1800.0, 5200.0))])
            .room(0.4, 0.4)
    }),
    ("push_wall", PLAIN, || {
        let grind = crackle(1.2, 900.0, 40).band(waver(520.0, 7.0, 0.35), 1.3).drive(2.5);
        let weight = noise(1.2, 41).low(130.0).flutter(waver(11.0, 5.0, 0.4), 0.6);
        let sliding = mix([(0.0, 0.6, grind), (0.0, 1.0, weight)]).held(0.08, 0.35);
        mix([(0.0, 0.9, thump(0.22, 55.0)), (0.03, 1.0, sliding), (0.3, 0.2, debris(0.9, 2400.0))])
    }),
    ("exit", LOUD - 1.0, || {
        let brass = [D / 4.0, A / 4.0, D / 2.0, F_SHARP / 2.0]
            .map(|note| (0.0, 1.0, buzz(1.0, waver(note, 6.0, 0.004))));
        let swell = mix(brass).low([(0.0, 300.0), (0.25, 2200.0), (1.0, 500.0)]).held(0.1, 0.7);
        mix([
            (0.0, 1.0, clack(420.0)),
            (0.02, 0.9, thump(0.35, 52.0)),
            (0.14, 0.7, swell),
            (0.2, 0.4, melody(&[D, A, D * 2.0], 0.11, 0.8)),
        ])
        .room(0.3, 0.4)
    }),
    ("refused", SOFT, || {
        let note = |hertz: f32| buzz(0.13, hertz).low(800.0).held(0.006, 0.05);
        mix([
            (0.0, 1.0, note(G_SHARP / 4.0)),
            (0.0, 0.6, clack(480.0)),
            (0.13, 1.0, note(D / 4.0)),
            (0.13, 0.7, thump(0.12, 73.0)),
        ])
    }),
    ("objective", PLAIN - 1.0, || {
        mix([
            (0.0, 1.0, melody(&[A / 2.0, D, A], 0.13, 0.7)),
            (0.26, 0.5, chime(0.8, D / 2.0)),
            (0.26, 0.5, thump(0.3, 73.0)),
        ])
        .room(0.3, 0.3)
    }),
    ("note", FAINT, || {
        let crinkle = crackle(0.3, 500.0, 42).band(3600.0, 0.9).held(0.04, 0.2);
        mix([
            (0.0, 1.0, crinkle),
            (0.0, 0.4, swish(0.14, 1500.0, 3600.0)),
            (0.13, 0.5, swish(0.16, 3200.0, 1400.0)),
        ])
    }),
    ("pickup_health", SOFT + 1.0, || {
        let lift = sine(0.2, [(0.0, D / 2.0), (0.2, D)]).held(0.02, 0.12);
        mix([
            (0.0, 0.4, puff(0.04, 1200.0)),
            (0.0, 0.5, lift),
            (0.04, 1.0, melody(&[F_SHARP, A], 0.08, 0.35)),
        ])
    }),
    ("pickup_health_large", SOFT + 2.5, || {
        let gulp = |hertz: f32| sine(0.07, [(0.0, hertz), (0.07, hertz * 1.9)]).struck(0.006);
        mix([
            (0.0, 0.6, clack(700.0).low(2500.0)),
            (0.03, 0.6, gulp(190.0)),
            (0.11, 0.6, gulp(240.0)),
            (0.08, 1.0, melody(&[D, F_SHARP, A, D * 2.0], 0.06, 0.36)),
        ])
    }),
    ("pickup_ammo_box", SOFT + 1.5, || {
        mix([
            (0.0, 1.0, thump(0.12, 95.0)),
            (0.0, 0.7, puff(0.06, 480.0)),
            (0.02, 0.7, rattle(0.2, 10, 2100.0)),
            (0.17, 0.9, clack(880.0)),
        ])
    }),
    ("pickup_ammo", SOFT, || {
        mix([
            (0.0, 0.8, clack(1250.0)),
            (0.02, 0.5, rattle(0.13, 5, 2700.0)),
            (0.1, 1.0, clack(1700.0)),
        ])
    }),
    ("pickup_key", PLAIN - 1.0, || {
        let tune = melody(&[D * 2.0, A * 2.0, D * 4.0], 0.07, 0.5);
        mix([(0.0, 0.7, rattle(0.14, 6, 3300.0)), (0.06, 1.0, tune)]).room(0.25, 0.25)
    }),
    ("pickup_weapon", PLAIN, || {
        mix([
            (0.0, 0.8, thump(0.16, 75.0)),
            (0.0, 0.8, clack(800.0)),
            (0.06, 0.3, swish(0.1, 1300.0, 2800.0)),
            (0.16, 1.0, clack(1200.0)),
            (0.17, 0.45, melody(&[D / 2.0, A / 2.0, D], 0.03, 0.5)),
        ])
    }),
    ("menu_move", FAINT - 1.0, || {
        mix([(0.0, 1.0, chime(0.08, A)), (0.0, 0.6, puff(0.015, 2200.0))])
    }),
    ("menu_select", SOFT, || {
        mix([(0.0, 0.8, clack(900.0)), (0.0, 1.0, melody(&[D, A], 0.06, 0.28))])
    }),
];

/// Iron wheels on a rail, with a chain whose links pass at `rate` a second.
pub fn rolling(length: f32, rate: impl Curve) -> Track {
    let links =
        buzz(length, waver(rate, 30.0, 0.2)).high(900.0).comb(0.0013, 0.8).band(1500.0, 1.0);
    let rumble = noise(length, 43).band(170.0, 1.2);
    let scrape = noise(length, 44).band(waver(760.0, 9.0, 0.15), 5.0);
    mix([(0.0, 0.6, links), (0.0, 1.0, rumble), (0.0, 0.35, scrape)]).held(0.08, 0.15)
}
