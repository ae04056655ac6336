//! Mixes a piece's parts in a hall. Whatever rings past the end comes round to the start, so the
//! loop has no seam.

use std::array;

use tilecast_core::Random;

use super::instruments::Instrument;
use super::score::Note;
use crate::sounds::master::loudness;
use crate::sounds::track::{RATE, Track, samples};

/// The power of every piece, in decibels below full scale.
pub const POWER: f32 = -22.0;
/// Filters and echoes start this long before the loop does, on its end.
const RUN_UP_SECONDS: f32 = 8.0;
/// Players are up to this many seconds late.
const LOOSENESS: f32 = 0.012;

/// Where a part sits in the mix.
#[derive(Clone, Copy)]
pub struct Seat {
    /// Of its loudest moment, in decibels beside the other parts.
    pub level: f32,
    /// From -1 at the left to 1 at the right.
    pub side: f32,
    /// How much of it goes to the hall's echoes.
    pub depth: f32,
}

pub fn seat(level: f32, side: f32, depth: f32) -> Seat {
    Seat { level, side, depth }
}

pub struct Stage {
    ears: [Vec<f32>; 2],
    to_hall: Vec<f32>,
}

impl Stage {
    pub fn new(seconds: f32) -> Self {
        // The files keep every second sample.
        let silence = vec![0.0; samples(seconds).next_multiple_of(2)];
        Self { ears: [silence.clone(), silence.clone()], to_hall: silence }
    }

    pub fn play(&mut self, instrument: Instrument, seat: Seat, passages: &[Vec<Note>]) {
        let length = self.to_hall.len();
        let mut part = Track(vec![0.0; length]);
        for &note in passages.iter().flatten() {
            let (sound, mut random) = (instrument(note), Random::new(note.seed()));
            let start = samples(note.start + random.between(0.0, LOOSENESS));
            assert!(start < length, "a note begins after the end, at {} s", note.start);
            let gain = note.force * random.between(0.85, 1.0) / sound.peak();
            for (at, sample) in (start..).zip(sound.0) {
                part.0[at % length] += sample * gain;
            }
        }
        let gain = 10f32.powf((seat.level - loudness(&part)) / 20.0);
        let shares = [(1.0 - seat.side).sqrt(), (1.0 + seat.side).sqrt(), seat.depth];
        for (bus, share) in self.ears.iter_mut().chain([&mut self.to_hall]).zip(shares) {
            bus.iter_mut().zip(&part.0).for_each(|(sum, sample)| *sum += sample * gain * share);
        }
    }

    /// Left and right at the files' rate, in a hall whose echoes take `tail` seconds to die.
    pub fn finish(self, tail: f32) -> [Vec<f32>; 2] {
        let echoes = hall(run_up(&self.to_hall).high(180.0).low(4500.0), tail);
        let mut ears: [Vec<f32>; 2] = array::from_fn(|ear| {
            let mut sum = run_up(&self.ears[ear]);
            sum.0.iter_mut().zip(&echoes).for_each(|(sum, echo)| *sum += echo[ear]);
            let clean = sum.high(38.0).low(9000.0).low(9500.0).low(10_500.0).0;
            clean.into_iter().skip(samples(RUN_UP_SECONDS)).step_by(2).collect()
        });
        let gain = 10f32.powf((POWER - power(&ears.concat())) / 20.0);
        ears.iter_mut().flatten().for_each(|sample| *sample *= gain);
        ears
    }
}

/// In decibels below full scale.
pub fn power(wave: &[f32]) -> f32 {
    let energy: f64 = wave.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    10.0 * (energy / wave.len() as f64).log10() as f32
}

fn run_up(wave: &[f32]) -> Track {
    Track([&wave[wave.len() - samples(RUN_UP_SECONDS)..], wave].concat())
}

/// Echoes alone: delay lines of unrelated lengths, each of which feeds all the others.
fn hall(mut source: Track, tail: f32) -> Vec<[f32; 2]> {
    const DELAYS: [usize; 12] =
        [1433, 1601, 1867, 2053, 2399, 2687, 3001, 3371, 3779, 4211, 4733, 5309];
    /// Stone takes a little of the treble at each bounce.
    const BRIGHTNESS: f32 = 0.62;
    for delay in [229, 373, 557, 811] {
        scatter(&mut source.0, delay);
    }
    let mut lines = DELAYS.map(|delay| vec![0.0; delay]);
    let keep = DELAYS.map(|delay| 0.001f32.powf(delay as f32 / (tail * RATE)));
    let mut dulled = [0.0; DELAYS.len()];
    let bounce = |(now, input): (usize, &f32)| {
        for (line, echo) in lines.iter().zip(&mut dulled) {
            *echo += (line[now % line.len()] - *echo) * BRIGHTNESS;
        }
        let shared = dulled.iter().sum::<f32>() * 2.0 / DELAYS.len() as f32;
        let mut ears = [0.0; 2];
        for (index, line) in lines.iter_mut().enumerate() {
            let sign = if index % 4 < 2 { 1.0 } else { -1.0 };
            let next = dulled[(index + 1) % DELAYS.len()];
            line[now % DELAYS[index]] = (next - shared + input * sign) * keep[index];
            ears[index % 2] += dulled[index] * 0.25;
        }
        ears
    };
    source.0.iter().enumerate().map(bounce).collect()
}

/// An all-pass filter, which smears a click without colouring a tone.
fn scatter(wave: &mut [f32], delay: usize) {
    const FEEDBACK: f32 = 0.6;
    let mut line = vec![0.0; delay];
    for (now, sample) in wave.iter_mut().enumerate() {
        let before = line[now % delay];
        line[now % delay] = *sample + before * FEEDBACK;
        *sample = before - line[now % delay] * FEEDBACK;
    }
}
