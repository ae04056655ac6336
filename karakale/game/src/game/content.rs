//! Playing with content that is not the player's own: a server's, a save's or a replay's.

use karakale_content::Files;
use karakale_render::{Gallery, PictureError, Renderer};
use karakale_sim::World;

use super::Game;
use crate::Soundscape;

impl Game {
    /// The player's own, whether or not it is in use.
    pub(super) fn own_world(&self) -> &World {
        self.set_aside.as_ref().map_or(&self.session.world, |(world, _)| world)
    }

    /// Goes on in a `world` whose content is that of `files`. Returns the pictures that grey shapes
    /// stand in for.
    pub(super) fn use_other_content(&mut self, files: Files, world: World) -> Vec<PictureError> {
        let content = world.content();
        let (gallery, missing) = if Gallery::serves_both(self.session.world.content(), content) {
            (self.session.renderer.gallery().clone(), Vec::new())
        } else {
            Gallery::load_with_stand_ins(content, |path| files.get(path))
        };
        self.sound = Soundscape::new(content);
        self.new_sounds = Some(files);
        let renderer = Renderer::new(gallery, &world);
        let before = self.session.exchange((world, renderer));
        // One stranger's content may follow another's.
        self.set_aside.get_or_insert(before);
        missing
    }

    /// Goes back to the player's own world, and gives the one that was in use, if it was another.
    pub(super) fn use_own_content(&mut self) -> Option<World> {
        let (other, _) = self.session.exchange(self.set_aside.take()?);
        self.sound = Soundscape::new(self.session.world.content());
        self.new_sounds = Some(self.files.clone());
        self.lobby.setup.level = None;
        Some(other)
    }
}
