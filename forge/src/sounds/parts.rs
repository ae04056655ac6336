//! The layers that many sounds are built from.

use tilecast_core::Random;

use super::track::{Curve, Track, buzz, crackle, glide, mix, noise, sine};
use crate::noise::solid;

/// The weight of a blow: a low tone that drops to `hertz`.
pub fn thump(length: f32, hertz: f32) -> Track {
    sine(length, glide(hertz * 3.0, hertz, length * 0.2)).struck(0.001).drive(1.8)
}

/// A burst of noise round `hertz`.
pub fn puff(length: f32, hertz: f32) -> Track {
    noise(length, hertz as u64).band(hertz, 0.9).struck(0.0006)
}

/// Air or a slide, sweeping between two pitches.
pub fn swish(length: f32, from: f32, to: f32) -> Track {
    noise(length, from as u64)
        .band([(0.0, from), (length, to)], 1.8)
        .held(length * 0.5, length * 0.5)
}

/// Decaying partials at `ratios` of `hertz`; the higher die sooner.
pub fn partials(length: f32, hertz: f32, ratios: &[f32]) -> Track {
    let audible = ratios.iter().filter(|ratio| hertz * *ratio < 10_000.0);
    mix(audible.map(|&ratio| {
        (0.0, ratio.powf(-0.7), sine(length / ratio.sqrt(), hertz * ratio).struck(0.0008))
    }))
}

/// Struck iron.
pub fn clang(length: f32, hertz: f32) -> Track {
    let ring = partials(length, hertz, &[1.0, 1.47, 1.53, 2.09, 2.56, 3.37, 4.18, 5.43, 6.8]);
    mix([(0.0, 1.0, ring), (0.0, 0.8, puff(0.03, (hertz * 3.0).min(5000.0)))])
}

/// A clear bell.
pub fn chime(length: f32, hertz: f32) -> Track {
    partials(length, hertz, &[1.0, 1.004, 2.0, 3.01, 4.2, 5.4])
}

/// Bells one after another, `gap` apart.
pub fn melody(notes: &[f32], gap: f32, ring: f32) -> Track {
    mix(notes.iter().enumerate().map(|(index, &note)| (index as f32 * gap, 1.0, chime(ring, note))))
}

/// A latch or a part of a gun going home.
pub fn clack(hertz: f32) -> Track {
    mix([
        (0.0, 1.0, puff(0.035, hertz * 1.6)),
        (0.001, 0.6, clang(0.08, hertz)),
        (0.0, 0.55, thump(0.05, hertz * 0.13)),
        (0.012, 0.4, puff(0.02, hertz * 2.7)),
    ])
}

/// `count` pieces of metal of about `hertz` knocking together, fainter as they settle.
pub fn rattle(length: f32, count: u8, hertz: f32) -> Track {
    let mut random = Random::new(hertz as u64);
    mix((0..count).map(|index| {
        let late = (f32::from(index) + random.unit() * 0.8) / f32::from(count);
        let piece = clang(random.between(0.05, 0.13), hertz * random.between(0.6, 1.6));
        (late * length, (1.0 - late * 0.8) * random.between(0.5, 1.0), piece)
    }))
}

/// Something in armour hitting the floor. `weight` is 1 for a soldier.
pub fn fall(weight: f32) -> Track {
    mix([
        (0.0, 1.0, thump(0.2, 75.0 / weight.sqrt())),
        (0.0, 0.6, puff(0.14, 420.0)),
        (0.01, 0.5, rattle(0.2, 6, 1100.0 / weight)),
        (0.11, 0.5, thump(0.14, 90.0 / weight.sqrt())),
    ])
}

/// Grit and splinters coming down.
pub fn debris(length: f32, hertz: f32) -> Track {
    crackle(length, glide(900.0, 25.0, length * 0.5), hertz as u64).band(hertz, 1.5).struck(0.02)
}

/// A gun going off: crack, blast, thump and rumble. `size` is 1 for a pistol and 3 for a cannon.
pub fn shot(size: f32, seed: u64) -> Track {
    let length = 0.2 * size;
    let blast = noise(length, seed).low(glide(7000.0, 900.0 / size, length * 0.35)).struck(0.0005);
    let bark = noise(length * 0.6, seed + 1).band(glide(1500.0 / size, 520.0 / size, 0.06), 1.6);
    mix([
        (0.0, 0.8, noise(0.02, seed + 2).high(2200.0).struck(0.0002)),
        (0.0, 1.0, blast.drive(2.0)),
        (0.0, 0.8, bark.struck(0.001).drive(2.5)),
        (0.001, 0.85, thump(0.13 * size, 88.0 / size.sqrt())),
        (0.01, 0.22, noise(length * 1.8, seed + 3).low(500.0 / size.sqrt()).struck(0.02)),
    ])
    .drive(1.6)
}

pub fn blast(length: f32, seed: u64) -> Track {
    let fire = noise(length, seed).low(glide(3200.0, 220.0, length * 0.4)).struck(0.004);
    mix([
        (0.0, 1.0, shot(2.6, seed)),
        (0.02, 0.9, fire.flutter(glide(34.0, 9.0, length), 0.4).drive(3.0)),
        (0.03, 0.7, thump(length * 0.7, 38.0)),
        (0.16, 0.3, debris(length * 0.85, 1900.0)),
    ])
}

/// A spitting electric arc.
pub fn arc(length: f32, hertz: impl Curve) -> Track {
    mix([
        (0.0, 1.0, buzz(length, waver(hertz, 160.0, 0.25)).high(300.0).drive(3.0)),
        (0.0, 1.1, crackle(length, 1400.0, 5).band(3800.0, 1.0)),
    ])
}

/// An electric motor.
pub fn servo(length: f32, hertz: impl Curve + Copy) -> Track {
    let gears = buzz(length, move |time: f32| hertz.at(time) * 0.251).low(900.0);
    mix([(0.0, 1.0, buzz(length, hertz).band(1500.0, 1.2)), (0.0, 0.6, gears)])
        .held(length * 0.2, length * 0.3)
}

/// A war horn of two pipes a fifth apart.
pub fn horn(length: f32, hertz: impl Curve) -> Track {
    let pipes =
        [1.0, 1.012, 1.49].map(|ratio| (0.0, 1.0, buzz(length, |time| hertz.at(time) * ratio)));
    let opening = [(0.0, 300.0), (length * 0.3, 900.0), (length, 420.0)];
    mix(pipes).band(opening, 1.1).drive(3.0).held(0.05, length * 0.4)
}

/// `hertz`, wandering by the share `depth` about `rate` times a second.
pub fn waver(hertz: impl Curve, rate: f32, depth: f32) -> impl Curve {
    move |time: f32| hertz.at(time) * (1.0 + depth * solid(glam::Vec3::X * time * rate, 1))
}

/// The three lowest resonances of a man's throat, in hertz.
pub type Vowel = [f32; 3];
pub const AH: Vowel = [740.0, 1180.0, 2550.0];
pub const EH: Vowel = [570.0, 1780.0, 2500.0];
pub const EE: Vowel = [340.0, 2100.0, 2800.0];
pub const OH: Vowel = [520.0, 880.0, 2450.0];
pub const OO: Vowel = [340.0, 800.0, 2300.0];
pub const UH: Vowel = [620.0, 1220.0, 2450.0];

pub struct Throat {
    /// The pitch of a shout.
    pub hertz: f32,
    /// 1 is a man's; larger is hollower.
    pub size: f32,
    /// From clean at 0 to a growl at 1.
    pub rasp: f32,
}

impl Throat {
    /// A cry that moves from one vowel to another. `tune` scales the pitch at its start, a quarter
    /// of the way through and its end.
    pub fn cry(&self, length: f32, [from, to]: [Vowel; 2], tune: [f32; 3]) -> Track {
        let [start, top, end] = tune.map(|share| share * self.hertz);
        let pitch = [(0.0, start), (length * 0.25, top), (length, end)];
        let cords = buzz(length, waver(waver(pitch, 14.0, 0.03), 170.0, 0.04 + 0.16 * self.rasp))
            .flutter(waver(self.hertz * 0.3, 40.0, 0.4), self.rasp * 0.8);
        let breath =
            noise(length, self.hertz as u64).shape([(0.0, 1.0), (0.05, 0.4), (length, 0.7)]);
        let source =
            mix([(0.0, 1.0, cords.held(0.04, length * 0.2)), (0.0, 0.3 + self.rasp * 0.5, breath)]);
        let formants = [(0, 1.0), (1, 0.75), (2, 0.35)].map(|(index, level)| {
            let path = [(length * 0.3, from[index] / self.size), (length, to[index] / self.size)];
            (0.0, level, source.clone().band(path, 6.0 + 2.0 * index as f32))
        });
        mix([(0.0, 1.0, mix(formants)), (0.0, 0.3, source.low(self.hertz * 1.6))])
            .drive(1.5 + self.rasp * 2.0)
            .held(0.015, length * 0.45)
    }
}
