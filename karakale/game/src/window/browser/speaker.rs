//! The mixer, run once a frame for the page's `speaker.js`.

use std::convert::Infallible;

use tilecast_platform::audio::{Command, Mixer, Piece, Sample};
use wasm_bindgen::prelude::*;

/// The same as in speaker.js.
const RATE: u32 = 48_000;
/// More than the page ever asks for at once.
const MOST_FRAMES: usize = RATE as usize / 10;

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = isAudible)]
    fn is_audible() -> bool;
    #[wasm_bindgen(js_name = framesWanted)]
    fn frames_wanted() -> usize;
    #[wasm_bindgen(js_name = playFrames)]
    fn play_frames(samples: &[f32]);
}

pub struct Speaker {
    mixer: Mixer,
    mixed: Vec<[f32; 2]>,
}

impl Speaker {
    pub fn open_with_music(
        samples: Vec<Sample>,
        pieces: Vec<Option<Piece>>,
    ) -> Result<Self, Infallible> {
        let mixer = Mixer::new(samples, RATE).with_music(pieces);
        Ok(Self { mixer, mixed: vec![[0.0; 2]; MOST_FRAMES] })
    }

    pub fn send(&mut self, command: Command) {
        // Or all that happened in a hidden tab would be heard on coming back.
        if !matches!(command, Command::Play { .. }) || is_audible() {
            self.mixer.obey(command);
        }
    }

    pub fn keep_ahead(&mut self) {
        let frames = &mut self.mixed[..frames_wanted().min(MOST_FRAMES)];
        if !frames.is_empty() {
            self.mixer.mix(frames);
            play_frames(frames.as_flattened());
        }
    }
}
