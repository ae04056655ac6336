//! The player's settings file.

use std::io;

use karakale_settings::{Bindings, Settings};
use tilecast_platform::settings::SettingsFile;
use tilecast_platform::store::{Failure, Store};

use crate::Game;

const NAME: &str = "settings.json";

pub struct StoredSettings {
    /// `None` where there is nowhere to keep one.
    file: Option<SettingsFile>,
    saved: Settings,
    /// The file lacks what is in `saved`.
    save_failed: bool,
    /// The last save was of changes that the player made in the menus for them.
    was_asked: bool,
}

impl StoredSettings {
    /// Gives the game its settings, and a warning of each mistake in them.
    pub fn open(game: &mut Game, store: Option<Store>) -> Self {
        let file = store.map(|store| {
            let (file, settings, mistakes) = SettingsFile::open_in(store, NAME, Settings::VERSION);
            game.settings = settings;
            game.settings.upgrade(&file);
            let mut warnings = Vec::from_iter(mistakes);
            game.settings.keep_in_range(|name, range| {
                let (low, high) = range.into_inner();
                warnings.push(format!("The setting {name} must be from {low} to {high}."));
            });
            warnings.extend(file.value("bindings").and_then(mistakes_in_bindings));
            warnings.iter().for_each(|warning| game.warn(warning));
            file
        });
        Self { file, saved: game.settings, save_failed: false, was_asked: false }
    }

    pub fn save_changes(&mut self, game: &mut Game, was_asked: bool) {
        if self.saved != game.settings {
            self.was_asked = was_asked;
            self.save(game);
        }
    }

    /// Also tries again a save that has failed.
    pub fn save_on_leaving(&mut self, game: &mut Game) {
        if self.save_failed || self.saved != game.settings {
            self.save(game);
        }
    }

    fn save(&mut self, game: &mut Game) {
        self.saved = game.settings;
        self.save_failed = false;
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.save(&self.saved)) {
            self.fail(game, &error);
        }
    }

    /// Deals with a write that a browser has refused, unless it is of another file.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    pub fn note_failure(&mut self, game: &mut Game, failure: Failure) -> Option<Failure> {
        let Some(file) = self.file.as_mut().filter(|_| failure.name == NAME) else {
            return Some(failure);
        };
        file.note_undone();
        self.fail(game, &failure.error);
        None
    }

    fn fail(&mut self, game: &mut Game, error: &io::Error) {
        self.save_failed = true;
        if let Some(file) = &self.file {
            game.tell_of_failure(
                format!("Cannot save {}: {error}.", file.path().display()),
                self.was_asked,
            );
        }
    }
}

fn mistakes_in_bindings(bindings: &serde_json::Value) -> Option<String> {
    let mut mistakes: Vec<String> = Vec::new();
    // They have been read once already, so this cannot fail.
    let _ = Bindings::read(bindings, |mistake| mistakes.push(mistake));
    (!mistakes.is_empty()).then(|| format!("Passed over in the bindings: {}.", mistakes.join("; ")))
}
