//! The shield-bearer, the leaper and the mender, and the warnings that come before attacks.

use super::figures::{CALL, GRUNT, WAIL, dying, helmet, jolted, mask};
use super::parts::{
    AH, EE, EH, OH, OO, Throat, UH, clack, clang, debris, melody, puff, servo, swish, thump, waver,
};
use super::track::{Curve, Track, crackle, glide, mix, noise, sine};
use super::{Effect, LOUD, PLAIN};

const BULWARK: Throat = Throat { hertz: 128.0, size: 1.12, rasp: 0.3 };
const GARGOYLE: Throat = Throat { hertz: 420.0, size: 0.8, rasp: 0.9 };
const MENDER: Throat = Throat { hertz: 196.0, size: 0.92, rasp: 0.15 };

pub const EFFECTS: &[Effect] = &[
    ("bulwark_alert", PLAIN, || {
        let shout = helmet(BULWARK.cry(0.3, [OH, OO], CALL));
        mix([(0.0, 0.7, pavise()), (0.16, 0.8, pavise()), (0.26, 1.0, shout)])
    }),
    ("bulwark_wind_up", PLAIN - 2.0, || {
        let drawn = swish(0.3, 1500.0, 3800.0).comb(0.0009, 0.8);
        mix([(0.0, 0.7, drawn), (0.05, 1.0, helmet(BULWARK.cry(0.2, [UH, OH], CALL)))])
    }),
    ("bulwark_attack", PLAIN, || {
        mix([(0.0, 1.0, swish(0.16, 2600.0, 700.0)), (0.08, 0.7, thump(0.14, 80.0))])
    }),
    ("bulwark_pain", PLAIN, || jolted(helmet(BULWARK.cry(0.22, [OH, UH], GRUNT)), 800.0)),
    ("bulwark_death", PLAIN + 1.0, || {
        mix([(0.0, 1.0, dying(BULWARK.cry(0.5, [OH, UH], WAIL), 1.5)), (0.6, 0.8, pavise())])
    }),
    ("shield_hit", PLAIN, pavise),
    ("gargoyle_alert", PLAIN, || {
        let screech = GARGOYLE.cry(0.42, [EE, AH], CALL);
        mix([(0.0, 0.7, grinding(0.3)), (0.16, 1.0, screech)]).room(0.3, 0.3)
    }),
    ("gargoyle_wind_up", PLAIN, || {
        mix([(0.0, 1.0, GARGOYLE.cry(0.45, [OO, EE], [0.6, 0.8, 1.7])), (0.0, 0.4, grinding(0.3))])
    }),
    ("gargoyle_attack", PLAIN, || {
        let beat = || noise(0.14, 61).low(glide(1400.0, 300.0, 0.1)).held(0.04, 0.09);
        mix([(0.0, 0.8, thump(0.12, 85.0)), (0.0, 1.0, beat()), (0.16, 0.7, beat())])
    }),
    ("gargoyle_pain", PLAIN, || {
        mix([(0.0, 0.8, puff(0.05, 1900.0)), (0.01, 1.0, GARGOYLE.cry(0.18, [EH, EE], GRUNT))])
    }),
    ("gargoyle_death", PLAIN + 1.0, || {
        mix([
            (0.0, 1.0, GARGOYLE.cry(0.45, [EE, OH], WAIL)),
            (0.3, 0.7, grinding(0.35)),
            (0.45, 0.9, thump(0.2, 60.0)),
            (0.45, 0.7, debris(0.4, 1300.0)),
        ])
    }),
    ("mender_alert", PLAIN, || {
        let censer = melody(&[1175.0, 1109.0], 0.12, 0.35);
        mix([(0.0, 0.4, censer), (0.1, 1.0, mask(MENDER.cry(0.36, [EE, EH], CALL)))])
    }),
    ("mender_attack", PLAIN, || {
        let flame = noise(0.36, 62).band(glide(3200.0, 700.0, 0.2), 2.0).flutter(44.0, 0.6);
        mix([(0.0, 1.0, flame.struck(0.02)), (0.0, 0.5, wail(0.3, glide(880.0, 440.0, 0.2)))])
    }),
    ("mender_heal", PLAIN + 1.0, || {
        let chant = MENDER.cry(1.0, [OO, AH], [0.75, 0.75, 1.12]);
        let bells = melody(&[587.0, 698.0, 831.0, 1175.0], 0.22, 0.45);
        mix([(0.0, 1.0, chant), (0.0, 0.6, bells)]).room(0.4, 0.3)
    }),
    ("mender_pain", PLAIN, || jolted(mask(MENDER.cry(0.2, [EE, UH], GRUNT)), 2600.0)),
    ("mender_death", PLAIN + 1.0, || {
        let cry = dying(mask(MENDER.cry(0.55, [EE, OO], WAIL)), 0.8);
        mix([(0.0, 1.0, cry), (0.5, 0.5, debris(0.3, 4600.0))])
    }),
    ("mended", PLAIN, || {
        let breath = swish(0.55, 400.0, 2400.0);
        mix([(0.0, 1.0, wail(0.6, [(0.0, 147.0), (0.6, 587.0)])), (0.0, 0.7, breath)])
    }),
    ("crash", LOUD, || {
        mix([
            (0.0, 1.0, thump(0.3, 46.0)),
            (0.0, 0.8, puff(0.16, 380.0)),
            (0.03, 0.5, debris(0.4, 1500.0)),
        ])
    }),
    ("guard_wind_up", PLAIN - 3.0, || mix([(0.0, 0.8, clack(1700.0)), (0.1, 1.0, clack(1250.0))])),
    ("breacher_wind_up", PLAIN - 2.0, || {
        mix([
            (0.0, 1.0, clack(620.0)),
            (0.03, 0.4, swish(0.12, 900.0, 1600.0)),
            (0.16, 1.0, clack(480.0)),
        ])
    }),
    ("gunner_wind_up", PLAIN - 2.0, || servo(0.7, [(0.0, 160.0), (0.6, 820.0)])),
];

/// A blow on a shield of planks and sheet iron.
fn pavise() -> Track {
    mix([
        (0.0, 1.0, clang(0.22, 340.0)),
        (0.0, 0.8, thump(0.1, 110.0)),
        (0.0, 0.5, puff(0.05, 700.0)),
    ])
}

/// Stone on stone.
fn grinding(length: f32) -> Track {
    crackle(length, 700.0, 63).band(520.0, 1.4).drive(3.0).held(0.04, length * 0.5)
}

fn wail(length: f32, hertz: impl Curve) -> Track {
    sine(length, waver(hertz, 12.0, 0.05)).drive(2.0).held(length * 0.3, length * 0.5)
}
