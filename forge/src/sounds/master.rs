//! From a raw mix to a file: level, limiting, the file's rate, and clean ends.

use super::track::{RATE, Track, samples};

pub const FILE_RATE: u32 = RATE as u32 / 2;
/// The highest peak, which leaves room for the game's resampling.
const CEILING: f32 = 0.89;
/// The tail is cut once it stays under this share of the peak.
const INAUDIBLE: f32 = 0.006;

/// The power of the loudest 150 ms in decibels, leaving out the bass that ears hardly count.
pub fn loudness(track: &Track) -> f32 {
    let window = samples(0.15);
    let heard = track.clone().high(110.0).0;
    let power = |start: usize| heard[start..].iter().take(window).map(|s| s * s).sum::<f32>();
    let loudest = (0..heard.len()).step_by(window / 16).map(power).fold(0.0, f32::max);
    10.0 * (loudest / window as f32).log10()
}

pub fn finish(mix: Track, target: f32) -> Vec<f32> {
    let clean = mix.high(32.0).low(9500.0).low(9500.0).low(10_500.0);
    let limited = |gain: f32| clean.clone().map(|_, s| (s * gain / CEILING).tanh() * CEILING);
    // Limiting takes away some of each gain, so the right one is found in steps.
    let mut gain = 0.1 / clean.peak();
    for _ in 0..6 {
        gain *= 10f32.powf((target - loudness(&limited(gain))) / 20.0);
    }
    let mut track = limited(gain);
    let floor = track.peak() * INAUDIBLE;
    let end = track.0.iter().rposition(|sample| sample.abs() > floor).unwrap_or(0);
    track.0.resize(end + samples(0.01), 0.0);
    let faded = track.held(0.0004, 0.03);
    faded.0.into_iter().step_by(2).collect()
}
