//! Pictures of sound. Time runs to the right and pitch upwards, with as much room for each octave.
//! The strip at the bottom is the wave's peak, and turns red where it is near to clipping.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use rayon::prelude::*;

use crate::image::{OPAQUE, Pixel};
use crate::{Image, vorbis};

const LOWEST_HERTZ: f64 = 43.0;
const OCTAVES: f64 = 8.0;
/// From black to white.
const DECIBELS: [f64; 2] = [-76.0, -8.0];
const STRIP_HEIGHT: usize = 24;
/// Room for a name.
const LEAST_WIDTH: usize = 152;

struct Scale {
    columns_per_second: f64,
    rows: usize,
    /// A longer one shows pitch better and time worse.
    window_seconds: f64,
}

pub fn of_sound(file: &[u8]) -> Result<Image> {
    let (rate, channels) = vorbis::decode(file)?;
    let scale = Scale { columns_per_second: 150.0, rows: 112, window_seconds: 0.025 };
    Ok(draw(&channels[0], rate.into(), &scale))
}

/// The left channel, with its first seconds again at the end, to show the loop's join.
pub fn of_music(file: &[u8]) -> Result<Image> {
    let (rate, channels) = vorbis::decode(file)?;
    let length = channels[0].len() + 3 * rate as usize;
    let wave: Vec<_> = channels[0].iter().copied().cycle().take(length).collect();
    let scale = Scale { columns_per_second: 23.0, rows: 352, window_seconds: 0.1 };
    Ok(draw(&wave, rate.into(), &scale))
}

fn draw(wave: &[f32], rate: f64, scale: &Scale) -> Image {
    let hop = (rate / scale.columns_per_second) as usize;
    let window = (rate * scale.window_seconds) as usize;
    let hertz = |row| LOWEST_HERTZ * (OCTAVES * (1.0 - row as f64 / scale.rows as f64)).exp2();
    let tunings: Vec<_> =
        (0..scale.rows).map(|row| 2.0 * (TAU * hertz(row) / rate).cos()).collect();
    let padded = [&vec![0.0; window / 2], wave, &vec![0.0; window]].concat();
    let column = |(index, own): (usize, &[f32])| {
        let heights = spectrum(&padded[index * hop..][..window], &tunings);
        let peak = own.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let bar = if peak > 0.95 { [255, 40, 40, OPAQUE] } else { [110, 190, 230, OPAQUE] };
        let filled = |row: usize| (row as f32) < peak * STRIP_HEIGHT as f32;
        let strip = (0..STRIP_HEIGHT).rev().map(|row| if filled(row) { bar } else { heat(0.0) });
        heights.into_iter().map(heat).chain(strip).collect()
    };
    let columns: Vec<Vec<Pixel>> = wave.par_chunks(hop).enumerate().map(column).collect();
    Image::from_fn(columns.len().max(LEAST_WIDTH), scale.rows + STRIP_HEIGHT, |x, y| {
        columns.get(x).map_or([0; 4], |column| column[y])
    })
}

/// The amplitude at each tuning, by Goertzel's method, which allows any spacing of pitches.
fn spectrum(wave: &[f32], tunings: &[f64]) -> Vec<f64> {
    let length = wave.len() as f64;
    let mut states = vec![(0.0, 0.0); tunings.len()];
    for (index, &sample) in wave.iter().enumerate() {
        let input = f64::from(sample) * (PI * index as f64 / length).sin().powi(2);
        for ((last, before), tuning) in states.iter_mut().zip(tunings) {
            (*last, *before) = (input + tuning * *last - *before, *last);
        }
    }
    let amplitude = |(&(last, before), tuning): (&(f64, f64), &f64)| {
        (last * last + before * before - tuning * last * before).abs().sqrt() * 4.0 / length
    };
    states.iter().zip(tunings).map(amplitude).collect()
}

/// Black through red and yellow to white.
fn heat(amplitude: f64) -> Pixel {
    let share = (20.0 * amplitude.log10() - DECIBELS[0]) / (DECIBELS[1] - DECIBELS[0]);
    let [red, green, blue] = [0.0, 1.0, 2.0].map(|from| ((share * 3.0 - from) * 255.0) as u8);
    [red, green, blue, OPAQUE]
}
