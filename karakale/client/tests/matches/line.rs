//! One direction of a pretend connection.

use std::time::Duration;

use tilecast_core::Random;

#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    /// There and back.
    pub ping_ms: u32,
    /// The most that is added to each message's time.
    pub jitter_ms: u32,
    /// The share of messages that are lost, and that come twice. With any, messages also overtake.
    pub loss: f32,
}

impl Weather {
    pub fn ping(ping_ms: u32) -> Self {
        Self { ping_ms, ..Self::default() }
    }
}

pub struct Line {
    pub weather: Weather,
    /// Nothing arrives before this.
    pub stalled_until: Duration,
    pub bytes_sent: usize,
    /// While there is one, it gets a copy of each message.
    pub tape: Option<Vec<Vec<u8>>>,
    random: Random,
    in_flight: Vec<(Duration, Vec<u8>)>,
}

impl Line {
    pub fn new(weather: Weather, seed: u64) -> Self {
        let random = Random::new(seed);
        Self {
            weather,
            stalled_until: Duration::ZERO,
            bytes_sent: 0,
            tape: None,
            random,
            in_flight: Vec::new(),
        }
    }

    pub fn send(&mut self, bytes: &[u8], now: Duration) {
        let Weather { ping_ms, jitter_ms, loss } = self.weather;
        self.tape.iter_mut().for_each(|tape| tape.push(bytes.to_vec()));
        self.bytes_sent += bytes.len();
        let copies =
            if self.random.chance(loss) { 0 } else { 1 + u32::from(self.random.chance(loss)) };
        for _ in 0..copies {
            let delay = ping_ms / 2 + self.random.below(jitter_ms + 1);
            let last = self.in_flight.last().filter(|_| loss == 0.0).map(|(due, _)| *due);
            let due = (now + Duration::from_millis(delay.into())).max(last.unwrap_or_default());
            let place = self.in_flight.partition_point(|(other, _)| *other <= due);
            self.in_flight.insert(place, (due, bytes.to_vec()));
        }
    }

    pub fn arrivals(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let is_due = |due: Duration| due.max(self.stalled_until) <= now;
        let count = self.in_flight.partition_point(|(due, _)| is_due(*due));
        self.in_flight.drain(..count).map(|(_, bytes)| bytes).collect()
    }

    pub fn cut(&mut self) {
        self.in_flight.clear();
    }
}
