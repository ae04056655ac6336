//! What only a page needs: pictures and sounds that come after the start, and links.

use anyhow::{Context, Result};
use karakale_client::Address;
use karakale_render::{Backdrop, Textures};
use karakale_ui::{MatchChoice, Screen};

use super::Game;
use crate::assets::TITLE_PICTURE;

impl Game {
    /// For the content that is in use, from the pictures that have been supplied.
    pub(crate) fn decode_pictures(&mut self) {
        let world = &self.mode.session.world;
        let textures = Textures::by_level(world.content(), self.own.files.clone());
        self.mode.session.renderer.set_textures(textures, world);
    }

    /// Until it has been supplied, the menus stand on the colour of its night sky.
    pub(crate) fn use_title_picture(&mut self) {
        let picture = self.own.files.get(TITLE_PICTURE).and_then(|it| Backdrop::decode(it).ok());
        let backdrop = picture.unwrap_or_else(|| Backdrop::plain(0x0c_1424));
        self.mode.session.canvas.set_backdrop(Some(backdrop));
    }

    /// Those that have not been supplied are silent.
    pub(crate) fn use_sounds(&mut self) {
        self.mode.new_sounds = Some(self.own.files.clone());
    }

    /// Goes where a link leads, and asks for a name on the way if the player has never given one.
    pub(crate) fn follow_link(&mut self, address: Address, choice: MatchChoice) {
        let visit = self.multiplayer.network.visits.find(|visit| visit.answers(&address));
        if visit.is_some() || !self.settings.name.is_empty() {
            return self.play_match_at_once(choice);
        }
        self.multiplayer.postpone(address);
        self.show(Some(Screen::Name));
    }

    /// The match that the player is in, on the way into, or cut off from.
    pub(crate) fn match_address(&self) -> Option<&Address> {
        match (self.mode.as_match(), self.screen()) {
            (Some(in_match), _) => in_match.link.joinable_address(),
            (None, Some(Screen::Name | Screen::Disconnected)) => self.multiplayer.last_address(),
            (None, _) => None,
        }
    }

    pub(crate) fn play_level_at_once(&mut self, level: &str, difficulty: &str) -> Result<()> {
        let content = &self.own.content;
        let difficulty = (content.config.difficulties.find(difficulty))
            .with_context(|| format!("There is no difficulty {difficulty:?}."))?;
        let level =
            content.levels.find(level).with_context(|| format!("There is no level {level:?}."))?;
        self.continue_or_begin(level, difficulty);
        Ok(())
    }
}
