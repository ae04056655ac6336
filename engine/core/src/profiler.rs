//! Recent times of the stages of a frame. The caller reads the clock.

use std::time::Duration;

const HISTORY: usize = 120;

/// Milliseconds spent in each of `STAGES` named stages, over the last [`Self::HISTORY`] frames.
#[derive(Clone, Debug)]
pub struct Profiler<const STAGES: usize> {
    names: [&'static str; STAGES],
    frames: [[f32; STAGES]; HISTORY],
    current: [f32; STAGES],
    finished: usize,
}

impl<const STAGES: usize> Profiler<STAGES> {
    pub const HISTORY: usize = HISTORY;

    pub fn new(names: [&'static str; STAGES]) -> Self {
        Self { names, frames: [[0.0; STAGES]; HISTORY], current: [0.0; STAGES], finished: 0 }
    }

    pub fn add(&mut self, stage: usize, time: Duration) {
        self.current[stage] += time.as_secs_f32() * 1000.0;
    }

    pub fn finish_frame(&mut self) {
        self.frames[self.finished % HISTORY] = std::mem::replace(&mut self.current, [0.0; STAGES]);
        self.finished += 1;
    }

    /// Oldest first.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &[f32; STAGES]> {
        (self.finished.saturating_sub(HISTORY)..self.finished).map(|at| &self.frames[at % HISTORY])
    }

    /// Each stage's name and mean.
    pub fn means(&self) -> [(&'static str, f32); STAGES] {
        let count = self.frames().len().max(1) as f32;
        std::array::from_fn(|stage| {
            (self.names[stage], self.frames().map(|frame| frame[stage]).sum::<f32>() / count)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn means_cover_recent_frames_only() {
        let mut profiler = Profiler::new(["think", "draw"]);
        for frame in 0..HISTORY + 10 {
            profiler.add(0, Duration::from_secs(if frame < 10 { 9 } else { 1 }));
            profiler.add(1, Duration::from_secs(1));
            profiler.add(1, Duration::from_secs(1));
            profiler.finish_frame();
        }
        assert_eq!(profiler.means(), [("think", 1000.0), ("draw", 2000.0)]);
    }
}
