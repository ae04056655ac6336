//! What only a page needs: pictures and sounds that come after the start, and links into a level.

use anyhow::{Context, Result};
use karakale_content::Files;
use karakale_render::Gallery;

use super::Game;

impl Game {
    pub(crate) fn own_files(&self) -> &Files {
        &self.files
    }

    pub(crate) fn supply(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
    }

    pub(crate) fn lacks_pictures(&self) -> bool {
        self.session.renderer.gallery().is_provisional()
    }

    /// For the content that is in use, from the pictures that have been supplied.
    pub(crate) fn decode_pictures(&mut self) {
        let world = &self.session.world;
        let (gallery, _) = Gallery::load_with_stand_ins(world.content(), |it| self.files.get(it));
        self.session.renderer.set_gallery(gallery, world);
    }

    /// Those that have not been supplied are silent.
    pub(crate) fn use_sounds(&mut self) {
        self.new_sounds = Some(self.files.clone());
    }

    pub(crate) fn is_in_level(&self) -> bool {
        self.has_begun()
    }

    pub(crate) fn is_on_server(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| !contest.link.is_offline())
    }

    pub(crate) fn play_level_at_once(&mut self, level: &str, difficulty: &str) -> Result<()> {
        let content = self.session.world.content();
        let difficulty = (content.config.difficulties.find(difficulty))
            .with_context(|| format!("There is no difficulty {difficulty:?}."))?;
        let level =
            content.levels.find(level).with_context(|| format!("There is no level {level:?}."))?;
        self.continue_or_begin(level, difficulty);
        Ok(())
    }
}
