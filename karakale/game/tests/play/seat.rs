use std::time::Duration;

use karakale::{Assets, Game, Session, Threads};
use karakale_content::Files;
use tilecast_platform::input::Button;
use tilecast_platform::winit::keyboard::KeyCode;

/// A hair over a tick, so that each frame runs one.
pub const FRAME: Duration = Duration::from_nanos(16_666_667);
const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"}, "g": {"enemy": "guard", "facing": "west"},
    "J": {"enemy": "juggernaut", "facing": "west"}, "s": {"pickup": "shotgun"}, "k": {"pickup": "gold_key"}
}"#;

/// Someone at the keyboard.
pub struct Seat {
    pub game: Game,
    pub size: [usize; 2],
    pub pixels: Vec<u32>,
}

impl Seat {
    /// At the title screen of a campaign of these maps, named `0`, `1` and so on.
    pub fn campaign(maps: &[&str]) -> Self {
        let mut files = Files::builtin();
        for (index, map) in maps.iter().enumerate() {
            files.insert(&format!("maps/{index}.txt"), *map);
            files.insert(
                &format!("levels/{index}.json"),
                format!(r#"{{"map": "{index}.txt", "legend": {LEGEND}}}"#),
            );
        }
        let levels: Vec<_> = (0..maps.len()).map(|index| index.to_string()).collect();
        let chapter = format!(r#"{{"title": "I", "name": "Test", "levels": {levels:?}}}"#);
        files.insert("config.json", format!(r#"{{"campaign": {{"chapters": [{chapter}]}}}}"#));
        Self::new(files, Threads::ONE, [64, 36])
    }

    pub fn new(files: Files, threads: Threads, size: [usize; 2]) -> Self {
        let assets = Assets::from_files(files, None, None).unwrap();
        let (gallery, level) = (assets.gallery().unwrap(), assets.first_level());
        let game = Game::new(Session::new(assets.content, gallery), level, threads, 1);
        Self { game, size, pixels: vec![0; size[0] * size[1]] }
    }

    /// Playing this map, with the weapon up.
    pub fn playing(map: &str) -> Self {
        let mut seat = Self::campaign(&[map]);
        seat.tap(&[KeyCode::Enter; 3]);
        seat.wait(40);
        seat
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
