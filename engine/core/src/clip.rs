//! Animation clips: which frame shows at a given moment.

/// A run of frames at a steady rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub frames: u32,
    pub frames_per_second: f32,
}

impl Clip {
    pub fn seconds(self) -> f32 {
        self.frames as f32 / self.frames_per_second
    }

    /// The frame after `seconds`, starting over at the end.
    pub fn looped(self, seconds: f32) -> u32 {
        (seconds * self.frames_per_second) as u32 % self.frames.max(1)
    }

    /// The frame after `seconds`, holding the last one.
    pub fn once(self, seconds: f32) -> u32 {
        Self::frame_at_phase(self.frames, seconds / self.seconds())
    }

    /// The frame when `frames` are stretched over an action that is `phase` (0 to 1) done.
    pub fn frame_at_phase(frames: u32, phase: f32) -> u32 {
        ((phase * frames as f32) as u32).min(frames.saturating_sub(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_loops_or_holds_its_last_frame() {
        let clip = Clip { frames: 4, frames_per_second: 2.0 };
        let times = [-1.0, 0.0, 0.6, 1.9, 2.0, 2.6];
        assert_eq!(times.map(|time| clip.looped(time)), [0, 0, 1, 3, 0, 1]);
        assert_eq!(times.map(|time| clip.once(time)), [0, 0, 1, 3, 3, 3]);
    }
}
