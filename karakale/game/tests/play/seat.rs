use std::time::Duration;

use karakale::{Assets, Game, Threads};
use karakale_content::Files;
use tilecast_platform::input::Button;
use tilecast_platform::winit::keyboard::KeyCode;

/// A hair over a tick, so that each frame runs one.
pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Someone at the keyboard.
pub struct Seat {
    pub game: Game,
    pub size: [usize; 2],
    pub pixels: Vec<u32>,
}

impl Seat {
    pub fn new(files: Files, threads: Threads, size: [usize; 2]) -> Self {
        let assets = Assets::from_files(files, None, None).unwrap();
        let game = Game::open(assets, threads, 1).unwrap();
        Self { game, size, pixels: vec![0; size[0] * size[1]] }
    }

    pub fn frame(&mut self, elapsed: Duration) {
        self.game.frame(elapsed, &mut self.pixels, self.size);
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(FRAME));
    }

    pub fn set(&mut self, key: KeyCode, down: bool) {
        self.game.controls.input.set(Button::Key(key), down);
    }

    pub fn hold(&mut self, key: KeyCode, frames: u32) {
        self.set(key, true);
        self.wait(frames);
        self.set(key, false);
        self.wait(1);
    }

    pub fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|key| self.hold(*key, 1));
    }
}
