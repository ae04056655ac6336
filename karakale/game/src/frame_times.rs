//! How long frames take, for the frame rate and the profiler's overlay.

use std::fmt::Display;

use karakale_render::Canvas;
use karakale_ui::{draw_frame_rate, draw_profile};
use tilecast_core::{Profiler, lerp};
use tilecast_platform::Instant;

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Simulate,
    Camera,
    Interface,
    Paint,
    Present,
}

const STAGE_NAMES: [&str; 5] = ["simulate", "rays and queue", "interface", "paint", "present"];

pub(crate) struct FrameTimes {
    pub shows_profiler: bool,
    profiler: Profiler<5>,
    lap_began: Instant,
    /// A running mean.
    seconds_per_frame: f32,
}

impl FrameTimes {
    pub fn new() -> Self {
        Self {
            shows_profiler: false,
            profiler: Profiler::new(STAGE_NAMES),
            lap_began: Instant::now(),
            seconds_per_frame: 1.0 / 60.0,
        }
    }

    /// The frame before took `seconds`.
    pub fn begin_frame(&mut self, seconds: f32) {
        self.profiler.finish_frame();
        self.lap_began = Instant::now();
        self.seconds_per_frame = lerp(self.seconds_per_frame, seconds, 0.05);
    }

    /// Counts the time since the last lap towards `stage`.
    pub fn lap(&mut self, stage: Stage) {
        let now = Instant::now();
        self.profiler.add(stage as usize, now - self.lap_began);
        self.lap_began = now;
    }

    pub fn draw_frame_rate(&self, canvas: &mut Canvas) {
        draw_frame_rate(canvas, 1.0 / self.seconds_per_frame);
    }

    pub fn draw_profile(&self, canvas: &mut Canvas, footer: impl Display) {
        if self.shows_profiler {
            draw_profile(canvas, &self.profiler, footer);
        }
    }
}
