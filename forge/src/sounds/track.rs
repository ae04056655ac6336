//! A small synthesiser: sources, filters and a mixer, on whole buffers. Times are in seconds.

use std::f32::consts::{PI, TAU};

use tilecast_core::{Random, lerp};

/// Twice the rate of the files, which leaves room for what distortion adds.
pub const RATE: f32 = 44_100.0;

/// A value that may change with time.
pub trait Curve {
    fn at(&self, time: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32) -> f32 {
        *self
    }
}

/// Straight lines between `(time, value)` points, level beyond the ends.
impl<const N: usize> Curve for [(f32, f32); N] {
    fn at(&self, time: f32) -> f32 {
        let next = self.partition_point(|point| point.0 < time).clamp(1, N - 1);
        let ((start, from), (end, to)) = (self[next - 1], self[next]);
        lerp(from, to, ((time - start) / (end - start)).clamp(0.0, 1.0))
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, time: f32) -> f32 {
        self(time)
    }
}

/// Goes from `from` towards `to`, most of the way within `time`.
pub fn glide(from: f32, to: f32, time: f32) -> impl Curve {
    move |now: f32| to + (from - to) * (-2.0 * now / time).exp()
}

#[derive(Clone, Default)]
pub struct Track(pub Vec<f32>);

pub fn samples(time: f32) -> usize {
    (time * RATE) as usize
}

impl Track {
    pub fn from_fn(length: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples(length)).map(|index| sample(index as f32 / RATE)).collect())
    }

    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(1e-9, |peak, sample| sample.abs().max(peak))
    }

    pub fn shape(self, level: impl Curve) -> Self {
        self.map(|time, sample| sample * level.at(time))
    }

    /// Rises over `attack`, then dies away to nothing by the end of the track.
    pub fn struck(self, attack: f32) -> Self {
        let length = self.0.len() as f32 / RATE;
        self.shape(|time: f32| {
            (time / attack).min(1.0) * (-3.0 * time / length).exp() * (1.0 - time / length)
        })
    }

    /// Rises over `attack`, holds, and falls over the last `release`.
    pub fn held(self, attack: f32, release: f32) -> Self {
        let length = self.0.len() as f32 / RATE;
        self.shape(|time: f32| {
            (time / attack).min(1.0) * ((length - time) / release).min(1.0).powi(2)
        })
    }

    /// Pulses `rate` times a second; `depth` 1 reaches silence.
    pub fn flutter(self, rate: impl Curve, depth: f32) -> Self {
        let mut phase = 0.0f32;
        self.map(|time, sample| {
            phase += rate.at(time) / RATE;
            sample * (1.0 - depth * (0.5 - 0.5 * (phase * TAU).cos()))
        })
    }

    /// A state-variable filter, which stays stable while it sweeps. `blend` weighs its low, band
    /// and high outputs.
    fn filter(self, hertz: impl Curve, sharpness: f32, blend: [f32; 3]) -> Self {
        let (mut first, mut second) = (0.0, 0.0);
        self.map(|time, input| {
            let gain = (PI * hertz.at(time) / RATE).tan();
            let damping = 1.0 / sharpness;
            let high =
                (input - (damping + gain) * first - second) / (1.0 + gain * (damping + gain));
            let band = gain * high + first;
            let low = gain * band + second;
            (first, second) = (band + gain * high, low + gain * band);
            low * blend[0] + band * damping * blend[1] + high * blend[2]
        })
    }

    pub fn low(self, hertz: impl Curve) -> Self {
        self.filter(hertz, 0.707, [1.0, 0.0, 0.0])
    }

    pub fn band(self, hertz: impl Curve, sharpness: f32) -> Self {
        self.filter(hertz, sharpness, [0.0, 1.0, 0.0])
    }

    pub fn high(self, hertz: impl Curve) -> Self {
        self.filter(hertz, 0.707, [0.0, 0.0, 1.0])
    }

    /// Saturates: 1 is warm and 6 is torn.
    pub fn drive(self, amount: f32) -> Self {
        let gain = amount / self.peak();
        self.map(|_, sample| (sample * gain).tanh())
    }

    /// Feeds back after `delay`. A few milliseconds sound like a helmet or a pipe.
    pub fn comb(mut self, delay: f32, feedback: f32) -> Self {
        let delay = samples(delay);
        self.0.resize(self.0.len() + delay * 12, 0.0);
        for index in delay..self.0.len() {
            self.0[index] += self.0[index - delay] * feedback;
        }
        self
    }

    /// Adds the echoes of a stone room, which take `tail` to die.
    pub fn room(self, wet: f32, tail: f32) -> Self {
        const ECHOES: usize = 500;
        let mut random = Random::new(1);
        let dull = self.clone().low(2600.0).high(140.0);
        let mut echoes = vec![0.0; self.0.len() + samples(tail + 0.02)];
        for _ in 0..ECHOES {
            let late = random.unit();
            let gain = (-5.0 * late).exp() * random.between(-1.0, 1.0) * wet * 0.25;
            let delayed = &mut echoes[samples(0.015 + late * tail)..];
            delayed.iter_mut().zip(&dull.0).for_each(|(echo, sample)| *echo += sample * gain);
        }
        echoes.iter_mut().zip(&self.0).for_each(|(echo, sample)| *echo += sample);
        Self(echoes)
    }
}

/// Layers `(start, peak level, track)`s.
pub fn mix(layers: impl IntoIterator<Item = (f32, f32, Track)>) -> Track {
    let mut sum = Vec::new();
    for (start, level, track) in layers {
        let (start, gain) = (samples(start), level / track.peak());
        sum.resize(sum.len().max(start + track.0.len()), 0.0);
        sum[start..].iter_mut().zip(track.0).for_each(|(total, sample)| *total += sample * gain);
    }
    Track(sum)
}

pub fn noise(length: f32, seed: u64) -> Track {
    let mut random = Random::new(seed);
    Track::from_fn(length, |_| random.between(-1.0, 1.0))
}

/// Single ticks at random, about `rate` a second.
pub fn crackle(length: f32, rate: impl Curve, seed: u64) -> Track {
    let mut random = Random::new(seed);
    Track::from_fn(length, |time| {
        if random.chance(rate.at(time) / RATE) { random.between(-1.0, 1.0) } else { 0.0 }
    })
}

/// Calls `wave` with the phase, from 0 to 1, and its step for each sample.
fn oscillate(length: f32, hertz: impl Curve, wave: impl Fn(f32, f32) -> f32) -> Track {
    let mut phase = 0.0f32;
    Track::from_fn(length, |time| {
        let step = hertz.at(time) / RATE;
        phase = (phase + step).fract();
        wave(phase, step)
    })
}

pub fn sine(length: f32, hertz: impl Curve) -> Track {
    oscillate(length, hertz, |phase, _| (phase * TAU).sin())
}

/// A sawtooth, with its jump rounded so that it does not alias.
pub fn buzz(length: f32, hertz: impl Curve) -> Track {
    oscillate(length, hertz, |phase, step| {
        let after = (1.0 - phase / step).max(0.0).powi(2);
        let before = (1.0 - (1.0 - phase) / step).max(0.0).powi(2);
        2.0 * phase - 1.0 + after - before
    })
}
