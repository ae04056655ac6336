//! What the music is played on. Each instrument makes the sound of one note.

use std::f32::consts::TAU;

use tilecast_core::{Random, lerp};

use super::score::Note;
use crate::sounds::parts::{AH, OO, partials, waver};
use crate::sounds::track::{Curve, RATE, Track, buzz, glide, mix, noise, samples, sine};

pub type Instrument = fn(Note) -> Track;

/// A plucked string: a burst of noise that goes round a loop one period long, and dulls each time.
/// It dies away in `ring` seconds. `pick` is the highest frequency in the burst.
fn string(hertz: f32, ring: f32, pick: f32, seed: u64) -> Track {
    // Averaging two neighbours adds half a sample to the loop.
    let delay = RATE / hertz - 0.5;
    let (whole, keep) = (delay as usize, 0.003f32.powf(1.0 / (ring * hertz)));
    let pull = Track::from_fn(1.0 / hertz, |time| {
        let along = time * hertz;
        (along / 0.15).min((1.0 - along) / 0.85) - 0.5
    });
    let mut track = mix([(0.0, 1.0, pull), (0.0, 0.8, noise(1.0 / hertz, seed))]);
    track.0.resize(samples(ring), 0.0);
    let mut wave = track.low(pick).0;
    for index in whole + 2..wave.len() {
        let [near, middle, far] = [0, 1, 2].map(|back| wave[index - whole - back]);
        wave[index] += keep * lerp(near + middle, middle + far, delay.fract()) / 2.0;
    }
    Track(wave).high(hertz * 0.6).held(0.001, ring * 0.3)
}

/// Two strings not quite in tune, on a wooden body that rings at `body` hertz.
fn course(note: Note, ring: f32, pick: f32, body: f32) -> Track {
    let strings = mix([(0.0, 0.9991, 1), (0.004, 1.0009, 2)].map(|(late, tuning, seed)| {
        (late, 1.0, string(note.hertz * tuning, ring, pick, note.seed() + seed))
    }));
    mix([(0.0, 0.5, strings.clone().band(body, 2.5)), (0.0, 1.0, strings)])
}

/// The long-necked lute: bright wire, with a string an octave down. Its ornament is a tremolo.
pub fn saz(note: Note) -> Track {
    const STROKE: f32 = 0.095;
    let strokes = if note.ornament { (note.length / STROKE) as u64 } else { 1 };
    mix((0..strokes).map(|stroke| {
        let late = stroke as f32 * STROKE;
        let ring = if strokes > 1 { 0.9 } else { 1.1 + note.length };
        let bright = course(Note { start: note.start + late, ..note }, ring, 4200.0, 620.0);
        let low = string(note.hertz / 2.0, ring, 2400.0, note.seed() + stroke);
        let force = if stroke == 0 { 1.0 } else { [0.42, 0.3][stroke as usize % 2] };
        (late, force, mix([(0.0, 1.0, bright), (0.007, 0.25, low)]))
    }))
}

/// The short-necked lute: gut, dark and quick to die.
pub fn oud(note: Note) -> Track {
    course(note, 1.5, 900.0 + 900.0 * note.force, 210.0)
}

/// The zither, left to ring.
pub fn kanun(note: Note) -> Track {
    course(note, 3.2, 1400.0 + 1400.0 * note.force, 420.0)
}

/// The pitch of a blown or bowed note. It slides in, turns on the note above if it is ornamented,
/// and takes on vibrato as it is held.
fn sung(note: Note, vibrato: f32) -> impl Curve {
    let rate = Random::new(note.seed()).between(4.6, 5.4);
    let above = if note.ornament { 0.07 } else { 0.0 };
    move |time: f32| {
        let turn = above * (-((time - 0.17) / 0.04).powi(2)).exp();
        let shake = vibrato * ((time - 0.25) / 0.7).clamp(0.0, 1.0) * (time * rate * TAU).sin();
        glide(note.from, note.hertz, 0.035).at(time) * (1.0 + turn + shake)
    }
}

/// How long a blown or bowed note overlaps the next.
const SLUR: f32 = 0.16;

/// Swells towards the middle of a note. The first of a phrase starts more gently.
fn breathe(note: Note, tone: Track) -> Track {
    let attack = if note.from == note.hertz { 0.16 } else { 0.07 };
    let swell = [(0.0, 0.75), (note.length * 0.4, 1.0), (note.length, 0.65)];
    tone.shape(waver(swell, 6.0, 0.1)).held(attack, SLUR + note.length * 0.12)
}

/// The reed flute: a few harmonics, and much breath.
pub fn ney(note: Note) -> Track {
    let (length, pitch) = (note.length + SLUR, sung(note, 0.008));
    let harmonic = |number: f32| sine(length, |time| pitch.at(time) * number);
    let air = noise(length, note.seed());
    let tone = mix([
        (0.0, 1.0, harmonic(1.0)),
        (0.0, 0.3, harmonic(2.0)),
        (0.0, 0.24, harmonic(3.0)),
        (0.0, 0.06, harmonic(4.0)),
        (0.0, 0.04, harmonic(5.0)),
        (0.0, 0.3, air.clone().band(note.hertz, 14.0)),
        (0.0, 0.16, air.clone().band(note.hertz * 2.0, 14.0)),
        (0.0, 0.2, air.band(1900.0, 1.2).low(4500.0).shape(glide(1.0, 0.5, 0.15))),
    ]);
    breathe(note, tone)
}

/// A sawtooth through resonances, given as `(hertz, level)`.
fn voiced(source: Track, resonances: [(f32, f32); 3], sharpness: f32) -> Track {
    mix(resonances.map(|(hertz, level)| (0.0, level, source.clone().band(hertz, sharpness))))
}

/// The double reed: soft and nasal.
pub fn mey(note: Note) -> Track {
    let reed = buzz(note.length + SLUR, sung(note, 0.006)).low(2200.0);
    breathe(note, voiced(reed, [(380.0, 1.0), (1050.0, 0.45), (1900.0, 0.1)], 2.0))
}

/// The small fiddle.
pub fn kemence(note: Note) -> Track {
    let length = note.length + SLUR;
    let string = buzz(length, waver(sung(note, 0.009), 60.0, 0.002));
    let bowed = mix([(0.0, 1.0, string), (0.0, 0.12, noise(length, note.seed()))]).low(3600.0);
    breathe(note, voiced(bowed, [(460.0, 1.0), (1150.0, 0.5), (2500.0, 0.22)], 2.5))
}

/// How long a held chord takes to come, and to go under the next.
const SWELL: f32 = 1.1;

/// Three players on one note, each drifting in their own time.
fn section(note: Note) -> Track {
    let mut random = Random::new(note.seed());
    let players = [0.997, 1.0, 1.003].map(|tuning| {
        let rate = random.between(3.0, 5.5);
        let pitch = |time: f32| note.hertz * (tuning + 0.0025 * (time * rate * TAU).sin());
        (random.between(0.0, 0.05), 1.0, buzz(note.length + SWELL, pitch))
    });
    mix(players).held(SWELL * 0.7, SWELL * 1.3)
}

pub fn strings(note: Note) -> Track {
    section(note).low([(0.0, 500.0), (note.length * 0.5, 1000.0), (note.length, 550.0)])
}

pub fn choir(note: Note) -> Track {
    let formant = |index: usize| lerp(OO[index], AH[index], 0.3);
    voiced(section(note), [(formant(0), 1.0), (formant(1), 0.45), (formant(2), 0.06)], 4.0)
        .low(3000.0)
}

pub fn drone(note: Note) -> Track {
    buzz(note.length + SWELL, note.hertz)
        .low(waver(note.hertz * 2.6, 0.4, 0.3))
        .held(SWELL * 0.7, SWELL * 1.3)
}

/// A frame drum struck in the middle. The skin is tighter, and so higher, at first.
pub fn drum(note: Note) -> Track {
    let modes = [(1.0, 1.0), (1.59, 0.5), (2.14, 0.35), (2.65, 0.2), (3.6, 0.12)];
    let skin = mix(modes.map(|(ratio, level)| {
        let pitch = glide(note.hertz * ratio * 1.3, note.hertz * ratio, 0.04);
        (0.0, level, sine(0.8 / ratio, pitch).struck(0.002))
    }));
    mix([(0.0, 1.0, skin), (0.0, 0.3, noise(0.07, note.seed()).low(900.0).struck(0.001))])
}

/// The same drum, struck at its rim with a finger.
pub fn rim(note: Note) -> Track {
    let slap = noise(0.08, note.seed()).band(1400.0 + 1200.0 * note.force, 1.1).low(6000.0);
    let skin = partials(0.16, note.hertz, &[1.0, 1.35, 1.68, 2.2, 2.9]);
    mix([(0.0, 1.0, slap.struck(0.001)), (0.0, 0.8, skin)])
}

pub fn anvil(note: Note) -> Track {
    let ring = partials(0.5 + note.force, note.hertz, &[1.0, 1.003, 2.76, 2.79, 4.1, 5.4]);
    mix([(0.0, 1.0, ring), (0.0, 0.5, noise(0.02, note.seed()).band(3000.0, 1.0).struck(0.0005))])
}

/// A tower bell, with its hum an octave down and its minor third.
pub fn bell(note: Note) -> Track {
    let ratios = [1.0, 2.0, 2.006, 2.38, 3.0, 4.0, 4.013, 5.04, 5.34, 6.02, 8.2];
    partials(7.0, note.hertz / 2.0, &ratios)
}

/// A gust, or the breath of a bellows, that rises to the note's pitch.
pub fn wind(note: Note) -> Track {
    let (length, top) = (note.length, note.hertz);
    let pitch = [(0.0, top * 0.5), (length * 0.5, top), (length, top * 0.6)];
    noise(length, note.seed())
        .band(waver(pitch, 1.3, 0.2), 3.0)
        .low(top * 3.0)
        .held(length * 0.5, length * 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_in_tune() {
        for hertz in [73.4, 293.7, 880.0] {
            let wave = string(hertz, 2.0, 3000.0, 1).0;
            let strength = |cents: &i32| {
                let step = TAU * hertz * (*cents as f32 / 1200.0).exp2() / RATE;
                let turned = wave
                    .iter()
                    .zip(0..)
                    .map(|(s, at)| glam::Vec2::from_angle(at as f32 * step) * s);
                turned.sum::<glam::Vec2>().length() as u32
            };
            assert_eq!((-20..=20).step_by(5).max_by_key(strength), Some(0), "{hertz} Hz");
        }
    }
}
