//! How the connection is doing, for a net graph.

use std::collections::VecDeque;
use std::time::Duration;

use karakale_sim::{TICK_SECONDS, TICKS_PER_SECOND};
use tilecast_core::lerp;

use crate::sequence::TICKS_PER_SNAPSHOT;

/// Three seconds.
pub const NET_SAMPLES: usize = 180;

/// The weight of a new figure in a running mean.
const SMOOTHING: f32 = 1.0 / 32.0;

/// One tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetSample {
    pub down_bytes: u16,
    pub up_bytes: u16,
    /// Snapshots that were found to be missing.
    pub lost: u8,
    /// How far the snapshots reach beyond what is shown. At 0 the others stand frozen.
    pub buffer_ms: f32,
    /// How far the server moved the player from where they were predicted to be, in cells.
    pub correction: f32,
}

#[derive(Clone, Debug)]
pub struct NetStats {
    /// There and back, as the server measures it.
    pub ping_ms: f32,
    /// How much the time that a snapshot takes differs from one to the next.
    pub jitter_ms: f32,
    /// How far behind the newest snapshot the others are shown.
    pub delay_ms: f32,
    /// The share of snapshots that are lost or overtaken.
    pub loss: f32,
    /// Payload, over the last second.
    pub down_bytes_s: f32,
    pub up_bytes_s: f32,
    /// How many times the server has moved the player, respawns aside.
    pub corrections: u32,
    /// Since the last message.
    pub seconds_silent: f32,
    /// The tick in progress.
    pub current: NetSample,
    samples: VecDeque<NetSample>,
}

impl Default for NetStats {
    fn default() -> Self {
        let mut samples = VecDeque::with_capacity(NET_SAMPLES);
        samples.resize(NET_SAMPLES, NetSample::default());
        Self {
            ping_ms: 0.0,
            jitter_ms: 0.0,
            delay_ms: 0.0,
            loss: 0.0,
            down_bytes_s: 0.0,
            up_bytes_s: 0.0,
            corrections: 0,
            seconds_silent: 0.0,
            current: NetSample::default(),
            samples,
        }
    }
}

impl NetStats {
    /// The last [`NET_SAMPLES`], oldest first.
    pub fn samples(&self) -> impl Iterator<Item = NetSample> {
        self.samples.iter().copied()
    }

    pub fn count_down(&mut self, bytes: usize) {
        self.current.down_bytes = add(self.current.down_bytes, bytes);
        self.seconds_silent = 0.0;
    }

    pub fn count_up(&mut self, bytes: usize) {
        self.current.up_bytes = add(self.current.up_bytes, bytes);
    }

    /// A snapshot has come `after` the newest before it, and is `ahead` of that in number.
    pub fn count_snapshot(&mut self, ahead: u32, after: Duration) {
        let expected = (u64::from(ahead) * TICKS_PER_SNAPSHOT) as f32 * TICK_SECONDS;
        let deviation = (after.as_secs_f32() - expected).abs() * 1000.0;
        self.jitter_ms = lerp(self.jitter_ms, deviation, SMOOTHING);
        let lost = u8::try_from(ahead - 1).unwrap_or(u8::MAX);
        self.current.lost = self.current.lost.saturating_add(lost);
        (0..lost).for_each(|_| self.loss = lerp(self.loss, 1.0, SMOOTHING));
        self.loss = lerp(self.loss, 0.0, SMOOTHING);
    }

    pub fn end_tick(&mut self) {
        let sample = std::mem::take(&mut self.current);
        let expired = self.samples[NET_SAMPLES - TICKS_PER_SECOND as usize];
        self.down_bytes_s += f32::from(sample.down_bytes) - f32::from(expired.down_bytes);
        self.up_bytes_s += f32::from(sample.up_bytes) - f32::from(expired.up_bytes);
        self.delay_ms = lerp(self.delay_ms, sample.buffer_ms, SMOOTHING);
        self.corrections += u32::from(sample.correction > 0.0);
        self.seconds_silent += TICK_SECONDS;
        self.samples.pop_front();
        self.samples.push_back(sample);
    }
}

fn add(total: u16, bytes: usize) -> u16 {
    total.saturating_add(bytes.try_into().unwrap_or(u16::MAX))
}
