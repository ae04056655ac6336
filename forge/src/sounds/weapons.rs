//! The player's weapons, and what their shots hit.

use super::parts::{
    arc, blast, chime, clack, clang, debris, puff, rattle, shot, swish, thump, waver,
};
use super::track::{Curve, Track, buzz, crackle, glide, mix, noise, sine};
use super::world::{A, D};
use super::{Effect, FAINT, HUGE, LOUD, PLAIN, SOFT};

pub const EFFECTS: &[Effect] = &[
    ("pistol", LOUD, || {
        mix([(0.0, 1.0, shot(1.0, 1)), (0.06, 0.16, clack(2100.0))]).room(0.3, 0.4)
    }),
    ("repeater", LOUD - 1.5, || {
        mix([(0.0, 1.0, shot(0.75, 2)), (0.0, 0.4, thump(0.1, 70.0)), (0.04, 0.2, clack(1500.0))])
            .room(0.25, 0.3)
    }),
    ("shotgun", HUGE - 1.0, || {
        mix([(0.0, 1.0, shot(1.9, 3)), (0.36, 0.3, pump())]).room(0.35, 0.5)
    }),
    ("double_barrel", HUGE, || {
        mix([(0.0, 1.0, shot(2.0, 4)), (0.022, 1.0, shot(2.7, 5)), (0.0, 0.5, thump(0.5, 42.0))])
            .room(0.4, 0.6)
    }),
    // The saw is played ten times a second, so its sounds fade into their next selves.
    ("saw", PLAIN - 1.0, || engine(0.22, 110.0).held(0.04, 0.12)),
    ("saw_hit", LOUD - 1.5, || {
        let teeth = buzz(0.22, waver(1150.0, 45.0, 0.14)).band(2600.0, 1.5);
        let tearing = crackle(0.22, 700.0, 6).band(900.0, 1.0);
        mix([(0.0, 1.0, engine(0.22, 80.0)), (0.0, 0.5, teeth), (0.0, 0.9, tearing)])
            .held(0.02, 0.12)
    }),
    ("saw_raise", PLAIN, || {
        let revs = [(0.0, 14.0), (0.14, 30.0), (0.3, 112.0), (0.42, 90.0), (0.65, 36.0)];
        let cord = swish(0.18, 700.0, 2400.0).flutter(70.0, 0.7);
        mix([(0.0, 0.5, cord), (0.1, 1.0, engine(0.7, revs).held(0.08, 0.3))])
    }),
    ("launcher", HUGE - 1.5, || {
        let motor = noise(0.7, 7).band(glide(2600.0, 500.0, 0.6), 1.2).flutter(48.0, 0.35);
        let tube = shot(1.5, 8).low(1800.0).comb(0.0062, 0.6);
        mix([(0.0, 1.0, tube), (0.0, 0.7, thump(0.3, 52.0)), (0.03, 0.8, motor.struck(0.06))])
            .room(0.3, 0.4)
    }),
    ("arc_rifle", LOUD - 1.5, || {
        let zap = buzz(0.22, glide(2400.0, 170.0, 0.08)).comb(0.0021, 0.6).low(5000.0);
        mix([
            (0.0, 1.0, zap.struck(0.001)),
            (0.0, 0.6, arc(0.26, 120.0).struck(0.002)),
            (0.0, 0.7, thump(0.13, 95.0)),
        ])
        .room(0.25, 0.25)
    }),
    ("baton", LOUD - 2.0, || {
        let ring = buzz(0.35, glide(D / 2.0, D * 2.0, 0.12)).band(1900.0, 2.0).flutter(42.0, 0.6);
        mix([
            (0.0, 0.8, swish(0.12, 600.0, 2400.0)),
            (0.02, 1.0, ring.struck(0.005)),
            (0.02, 0.6, chime(0.4, A * 2.0)),
        ])
        .room(0.3, 0.3)
    }),
    // The bugle call for the changing of the guard.
    ("relief", LOUD - 1.0, || {
        let bugle = |length: f32, hertz: f32| {
            let lips = buzz(length, waver(glide(hertz * 0.93, hertz, 0.03), 7.0, 0.004));
            lips.band(glide(700.0, 1500.0, 0.05), 1.2).drive(2.0).held(0.015, length * 0.45)
        };
        mix([
            (0.0, 0.7, swish(0.3, 2800.0, 400.0)),
            (0.0, 0.7, thump(0.22, 58.0)),
            (0.03, 0.8, bugle(0.14, A / 2.0)),
            (0.17, 1.0, bugle(0.42, D)),
        ])
        .room(0.4, 0.4)
    }),
    ("shotgun_slug", HUGE - 1.0, || {
        let whine = sine(0.3, glide(2600.0, 700.0, 0.2)).struck(0.004);
        mix([
            (0.0, 1.0, shot(1.5, 13)),
            (0.0, 0.6, thump(0.3, 48.0)),
            (0.02, 0.15, whine),
            (0.4, 0.3, pump()),
        ])
        .room(0.4, 0.55)
    }),
    ("repeater_pierce", LOUD, || {
        mix([
            (0.0, 1.0, shot(1.15, 14)),
            (0.0, 0.35, clang(0.35, 1480.0)),
            (0.09, 0.25, clack(1100.0)),
        ])
        .room(0.35, 0.45)
    }),
    ("saw_lunge", LOUD - 1.0, || {
        let revs = [(0.0, 70.0), (0.12, 175.0), (0.35, 160.0), (0.55, 80.0)];
        mix([(0.0, 1.0, engine(0.55, revs).held(0.03, 0.2)), (0.0, 0.6, swish(0.3, 400.0, 1800.0))])
    }),
    ("arc_orb", LOUD, || {
        let hum =
            buzz(0.6, glide(520.0, 62.0, 0.25)).comb(0.0043, 0.6).low(2600.0).flutter(19.0, 0.5);
        mix([
            (0.0, 1.0, hum.struck(0.004)),
            (0.0, 0.6, arc(0.55, 70.0).struck(0.01)),
            (0.0, 0.9, thump(0.35, 48.0)),
        ])
        .room(0.3, 0.3)
    }),
    ("bomb_throw", SOFT + 1.0, || {
        let fuse = mix([
            (0.0, 0.5, noise(0.5, 15).high(4200.0)),
            (0.0, 1.0, crackle(0.5, 400.0, 16).band(3600.0, 1.0)),
        ]);
        mix([(0.0, 0.7, fuse.held(0.01, 0.35)), (0.04, 1.0, swish(0.22, 380.0, 1200.0))])
    }),
    ("bomb_bounce", SOFT, || mix([(0.0, 1.0, clang(0.16, 470.0)), (0.0, 0.9, thump(0.08, 130.0))])),
    ("reload", SOFT, || {
        mix([
            (0.0, 0.6, clack(1900.0)),
            (0.04, 0.25, swish(0.14, 2400.0, 1200.0)),
            (0.42, 0.25, swish(0.1, 1100.0, 2200.0)),
            (0.51, 1.0, clack(1050.0)),
            (0.76, 0.8, pump()),
        ])
    }),
    ("reload_shells", SOFT, || {
        let shell =
            |hertz| mix([(0.0, 0.4, swish(0.07, 900.0, 1800.0)), (0.06, 1.0, clack(hertz))]);
        mix([
            (0.0, 0.8, clack(1300.0)),
            (0.22, 0.7, shell(640.0).low(3000.0)),
            (0.48, 0.7, shell(700.0).low(3000.0)),
            (0.82, 1.0, clack(950.0)),
        ])
    }),
    ("reload_rocket", SOFT, || {
        let tube = swish(0.3, 420.0, 900.0).comb(0.0062, 0.6);
        mix([
            (0.0, 0.7, clack(760.0)),
            (0.14, 0.5, tube),
            (0.44, 1.0, thump(0.14, 85.0)),
            (0.44, 0.5, clang(0.2, 310.0)),
            (0.66, 0.9, clack(980.0)),
        ])
    }),
    ("reload_cell", SOFT, || {
        let charge = sine(0.4, [(0.0, 300.0), (0.4, 2350.0)]).flutter(60.0, 0.5).held(0.2, 0.08);
        mix([
            (0.0, 0.7, clack(1700.0)),
            (0.02, 0.3, noise(0.22, 12).high(3000.0).struck(0.01)),
            (0.32, 1.0, clack(1100.0)),
            (0.35, 0.25, charge),
            (0.7, 0.4, arc(0.1, 120.0).struck(0.002)),
        ])
    }),
    ("raise", SOFT - 2.0, || {
        mix([
            (0.0, 0.5, swish(0.17, 500.0, 1700.0)),
            (0.04, 0.25, rattle(0.08, 3, 2300.0)),
            (0.15, 1.0, clack(1400.0)),
        ])
    }),
    ("dry_fire", FAINT, || mix([(0.0, 0.4, puff(0.015, 2600.0)), (0.035, 1.0, clack(2300.0))])),
    ("explosion", HUGE + 0.5, || blast(1.3, 9).room(0.35, 0.5)),
    ("arc_burst", PLAIN, || {
        let sparks = arc(0.4, glide(420.0, 60.0, 0.25)).struck(0.002);
        mix([(0.0, 1.0, sparks), (0.0, 0.7, thump(0.18, 80.0)), (0.0, 0.7, puff(0.1, 2800.0))])
    }),
    ("ricochet", SOFT - 2.0, || {
        let whine = sine(0.26, glide(3900.0, 1500.0, 0.3)).flutter(95.0, 0.6).struck(0.012);
        mix([
            (0.0, 1.0, puff(0.05, 2300.0)),
            (0.0, 0.5, puff(0.06, 600.0)),
            (0.01, 0.2, whine),
            (0.02, 0.25, debris(0.22, 3000.0)),
        ])
    }),
    ("flesh_hit", SOFT + 1.0, || {
        let wet = noise(0.14, 10).band(glide(1700.0, 380.0, 0.08), 2.5).flutter(85.0, 0.7);
        mix([
            (0.0, 0.9, thump(0.13, 85.0)),
            (0.0, 1.0, wet.struck(0.002)),
            (0.0, 0.5, puff(0.02, 2000.0)),
        ])
    }),
    ("metal_hit", SOFT + 1.0, || {
        mix([
            (0.0, 1.0, clang(0.3, 830.0)),
            (0.0, 0.5, clang(0.16, 1390.0)),
            (0.0, 0.5, thump(0.07, 140.0)),
        ])
    }),
    // It rings on after the crack of the shot, which would hide it.
    ("hit_marker", SOFT, || {
        mix([
            (0.0, 0.6, puff(0.012, 3600.0)),
            (0.0, 0.5, thump(0.05, 220.0)),
            (0.02, 1.0, chime(0.13, 1760.0)),
        ])
    }),
    ("headshot", PLAIN, || {
        mix([
            (0.0, 0.9, puff(0.06, 1500.0)),
            (0.0, 0.7, thump(0.1, 120.0)),
            (0.005, 0.8, chime(0.4, 1976.0)),
            (0.005, 0.4, clang(0.25, 2637.0)),
        ])
    }),
];

/// A slide pulled back and thrown forward.
fn pump() -> Track {
    mix([
        (0.0, 0.35, swish(0.06, 1400.0, 2600.0)),
        (0.045, 0.8, clack(1500.0)),
        (0.1, 0.35, swish(0.06, 2400.0, 1300.0)),
        (0.15, 1.0, clack(1150.0)),
    ])
}

/// A two-stroke engine firing `revs` times a second, and the chain that it drives.
fn engine(length: f32, revs: impl Curve) -> Track {
    let revs = |time: f32| revs.at(time);
    let exhaust = buzz(length, waver(revs, 90.0, 0.07)).high(160.0).comb(0.0027, 0.55).drive(4.0);
    let chain = noise(length, 11).band(3100.0, 1.4).flutter(revs, 0.9);
    let whine = buzz(length, |time: f32| revs(time) * 9.0).band(2000.0, 1.0);
    mix([(0.0, 1.0, exhaust.low(3200.0)), (0.0, 0.5, chain), (0.0, 0.14, whine)])
}
