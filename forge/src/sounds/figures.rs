//! The voices and weapons of the enemies, and the player's own voice.

use super::parts::{
    AH, EE, EH, OH, OO, Throat, UH, arc, blast, clack, clang, fall, horn, rattle, servo, shot,
    thump, waver,
};
use super::track::{Curve, Track, glide, mix, noise, sine};
use super::{Effect, HUGE, LOUD, PLAIN};

const GUARD: Throat = Throat { hertz: 175.0, size: 1.0, rasp: 0.25 };
const BREACHER: Throat = Throat { hertz: 112.0, size: 1.18, rasp: 0.55 };
const GUNNER: Throat = Throat { hertz: 138.0, size: 1.08, rasp: 0.75 };
const HOUND: Throat = Throat { hertz: 150.0, size: 1.45, rasp: 1.0 };
const RANGER: Throat = Throat { hertz: 150.0, size: 1.03, rasp: 0.3 };

/// How the pitch of each kind of cry moves.
pub const CALL: [f32; 3] = [0.9, 1.25, 0.95];
pub const GRUNT: [f32; 3] = [1.25, 1.3, 0.7];
pub const WAIL: [f32; 3] = [1.2, 1.45, 0.5];

pub const EFFECTS: &[Effect] = &[
    ("guard_alert", PLAIN, || {
        let bolt = mix([(0.0, 0.8, clack(1500.0)), (0.09, 1.0, clack(1150.0))]);
        mix([(0.0, 1.0, helmet(GUARD.cry(0.34, [EH, EE], CALL))), (0.3, 0.45, bolt)])
    }),
    ("guard_attack", LOUD - 1.0, || gunfire(1.25, 20)),
    ("guard_pain", PLAIN, || jolted(helmet(GUARD.cry(0.2, [AH, UH], GRUNT)), 1900.0)),
    ("guard_death", PLAIN + 1.0, || dying(GUARD.cry(0.55, [AH, UH], WAIL), 1.0)),
    ("breacher_alert", PLAIN, || {
        let (first, second) =
            (BREACHER.cry(0.16, [OO, OH], CALL), BREACHER.cry(0.32, [AH, AH], CALL));
        let shield = mix([(0.0, 1.0, clang(0.25, 240.0)), (0.0, 0.7, thump(0.12, 85.0))]);
        let shout = helmet(mix([(0.0, 0.8, first), (0.17, 1.0, second)]));
        mix([(0.0, 1.0, shout), (0.0, 0.5, shield.clone()), (0.17, 0.6, shield)])
    }),
    ("breacher_attack", LOUD, || gunfire(2.0, 21)),
    ("breacher_pain", PLAIN, || jolted(helmet(BREACHER.cry(0.24, [UH, OO], GRUNT)), 620.0)),
    ("breacher_death", PLAIN + 1.0, || dying(BREACHER.cry(0.62, [OH, OO], WAIL), 1.6)),
    ("gunner_alert", PLAIN, || {
        let barrels = servo(0.5, [(0.0, 180.0), (0.5, 820.0)]);
        mix([(0.0, 1.0, mask(GUNNER.cry(0.36, [AH, EH], CALL))), (0.14, 0.35, barrels)])
    }),
    ("gunner_attack", LOUD - 2.5, || {
        mix([(0.0, 1.0, shot(0.85, 22).low(5000.0)), (0.0, 0.12, servo(0.2, 820.0))])
            .room(0.35, 0.3)
    }),
    ("gunner_pain", PLAIN, || jolted(mask(GUNNER.cry(0.22, [EH, UH], GRUNT)), 1000.0)),
    ("gunner_death", PLAIN + 1.0, || {
        let cry = dying(mask(GUNNER.cry(0.55, [EH, OH], WAIL)), 1.4);
        mix([(0.0, 1.0, cry), (0.1, 0.16, servo(0.7, [(0.0, 700.0), (0.7, 90.0)]))])
    }),
    ("hound_alert", PLAIN + 1.0, || {
        let growl = HOUND.cry(0.35, [OO, OH], [0.4, 0.45, 0.6]);
        mix([(0.0, 0.6, growl), (0.24, 1.0, HOUND.cry(0.42, [AH, OO], [1.0, 1.7, 0.8]))])
            .room(0.3, 0.3)
    }),
    ("hound_attack", PLAIN + 1.0, || {
        let snarl = HOUND.cry(0.22, [EH, AH], [1.0, 1.6, 1.1]);
        mix([(0.0, 0.8, snarl), (0.04, 1.0, clack(800.0)), (0.04, 0.7, thump(0.12, 90.0))])
    }),
    ("hound_pain", PLAIN, || {
        Throat { rasp: 0.35, size: 1.0, ..HOUND }
            .cry(0.22, [EE, AH], [3.0, 4.6, 2.2])
            .room(0.2, 0.2)
    }),
    ("hound_death", PLAIN + 1.0, || {
        let howl = Throat { rasp: 0.55, ..HOUND }.cry(0.7, [EH, OO], [2.4, 3.2, 0.7]);
        mix([(0.0, 1.0, howl), (0.48, 0.8, fall(1.3))])
    }),
    ("watcher_alert", PLAIN, || {
        let rising = |from: f32| signal(0.2, [(0.0, from), (0.2, from * 1.6)]);
        mix([(0.0, 0.8, rising(520.0)), (0.2, 1.0, rising(740.0)), (0.0, 0.4, servo(0.45, 240.0))])
            .room(0.3, 0.3)
    }),
    ("watcher_attack", PLAIN + 1.0, || {
        let flame = noise(0.42, 23).band(glide(2200.0, 380.0, 0.25), 1.3).flutter(55.0, 0.5);
        let bolt = signal(0.25, glide(1100.0, 160.0, 0.14)).struck(0.002);
        mix([(0.0, 1.0, flame.struck(0.015)), (0.0, 0.6, bolt), (0.0, 0.7, thump(0.2, 75.0))])
    }),
    ("watcher_pain", PLAIN, || {
        let glitch = signal(0.24, waver(760.0, 50.0, 0.5));
        mix([
            (0.0, 1.0, clang(0.25, 610.0)),
            (0.02, 0.6, glitch),
            (0.0, 0.4, arc(0.2, 110.0).struck(0.005)),
        ])
    }),
    ("watcher_death", LOUD - 1.0, || {
        mix([
            (0.0, 0.55, signal(0.6, waver(glide(1300.0, 90.0, 0.55), 30.0, 0.12))),
            (0.0, 0.5, arc(0.5, 100.0).struck(0.005)),
            (0.45, 1.0, shot(1.7, 24)),
            (0.52, 0.5, rattle(0.4, 9, 700.0)),
        ])
    }),
    ("juggernaut_alert", LOUD, || {
        let steam = noise(0.5, 25).high(2600.0).struck(0.03);
        mix([
            (0.0, 0.7, clang(0.4, 130.0)),
            (0.06, 1.0, horn(0.85, glide(48.0, 73.0, 0.2))),
            (0.6, 0.2, steam),
        ])
        .room(0.35, 0.4)
    }),
    ("juggernaut_attack", HUGE - 1.0, || {
        mix([(0.0, 1.0, shot(3.0, 26)), (0.0, 0.3, clang(0.5, 170.0)), (0.42, 0.22, clack(480.0))])
            .room(0.35, 0.4)
    }),
    ("juggernaut_pain", PLAIN + 1.0, || {
        mix([(0.0, 1.0, clang(0.45, 210.0)), (0.03, 0.6, horn(0.32, [(0.0, 92.0), (0.32, 64.0)]))])
    }),
    ("juggernaut_death", HUGE, || {
        mix([
            (0.0, 0.7, shot(1.8, 27)),
            (0.05, 0.5, horn(0.9, [(0.0, 88.0), (0.9, 28.0)])),
            (0.28, 0.6, shot(1.4, 28)),
            (0.6, 1.0, blast(1.2, 29)),
            (0.85, 0.35, rattle(0.7, 11, 330.0)),
        ])
    }),
    ("player_pain", PLAIN + 1.0, || {
        mix([(0.0, 0.8, thump(0.14, 70.0)), (0.015, 1.0, RANGER.cry(0.22, [UH, OO], GRUNT))])
    }),
    ("player_death", LOUD - 1.0, || {
        mix([
            (0.0, 1.0, RANGER.cry(0.7, [AH, OO], WAIL)),
            (0.55, 0.9, fall(1.1)),
            (0.95, 0.6, thump(0.16, 48.0)),
            (1.14, 0.4, thump(0.2, 42.0)),
        ])
    }),
];

pub fn helmet(voice: Track) -> Track {
    voice.comb(0.0019, 0.35).room(0.25, 0.25)
}

/// A voice through a breathing mask.
pub fn mask(voice: Track) -> Track {
    voice.band(1100.0, 0.8).drive(2.5).comb(0.0034, 0.5)
}

/// A cry, with the knock and jingle of gear that rings at about `hertz`.
pub fn jolted(voice: Track, hertz: f32) -> Track {
    mix([(0.0, 1.0, voice), (0.0, 0.5, thump(0.1, 80.0)), (0.03, 0.35, rattle(0.16, 5, hertz))])
}

pub fn dying(voice: Track, weight: f32) -> Track {
    mix([(0.0, 1.0, voice.comb(0.0019, 0.35)), (0.42, 0.9, fall(weight))]).room(0.2, 0.25)
}

/// Duller and more distant than the player's guns, so that the two are not confused.
fn gunfire(size: f32, seed: u64) -> Track {
    shot(size, seed).low(4200.0).comb(0.0045, 0.35).room(0.55, 0.45)
}

/// A machine's voice: a tone with clashing sidebands.
fn signal(length: f32, hertz: impl Curve) -> Track {
    sine(length, hertz).flutter(173.0, 0.9).drive(3.0).low(4500.0).held(0.01, length * 0.4)
}
