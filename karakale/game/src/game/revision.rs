//! Going on in content that its author has just changed.

use karakale_content::{Files, Report};
use karakale_render::{Backdrop, Gallery, Renderer};
use karakale_sim::World;
use karakale_ui::{Bulletin, Screen};

use super::Game;
use crate::{Assets, Session, Soundscape};

/// Content that is known to be sound, with its pictures decoded.
pub struct Revision {
    assets: Assets,
    gallery: Gallery,
    backdrop: Option<Backdrop>,
}

impl Revision {
    /// # Errors
    /// If a picture, a sound or a piece of music cannot be used.
    pub fn new(assets: Assets) -> Result<Self, Report> {
        assets.samples().and(assets.pieces())?;
        Ok(Self { gallery: assets.gallery()?, backdrop: assets.title_picture()?, assets })
    }
}

fn sounds(files: &Files) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
    let paths = files.paths().filter(|path| path.ends_with(".wav") || path.ends_with(".ogg"));
    paths.map(|path| (path, files.get(path)))
}

impl Game {
    /// A match, a replay and the menus that list levels all keep the content that they began with.
    pub fn can_revise(&self) -> bool {
        self.journal.run.is_some() || self.screen == Some(Screen::Title)
    }

    /// Starts the level again in the new content with the player in place, or shows why not.
    /// Call it only if [`Self::can_revise`].
    pub fn revise(&mut self, news: Result<Revision, Report>) {
        let Revision { assets, gallery, backdrop } = match news {
            Ok(revision) => revision,
            Err(report) => return self.bulletin = Bulletin::of(&report),
        };
        self.bulletin = Bulletin::of(&assets.warnings);
        self.first_level = assets.first_level();
        (self.lobby.setup.level, self.lobby.setup.difficulty) = (assets.level, assets.difficulty);
        self.journal.difficulty = None;

        // Anything may have a new number, so all goes by name.
        let (old, content) = (&self.session.world, assets.content);
        let (was, setup) = (old.content(), old.scene().setup());
        let same_level = content.levels.find(was.levels.name(setup.level));
        let difficulty =
            content.config.difficulties.find(was.config.difficulties.name(setup.difficulty));
        let mut world = World::new(content);
        let level = same_level.unwrap_or(self.first_level);
        world.start_level(level, difficulty.unwrap_or(assets.difficulty), setup.seed);
        if self.journal.run.is_some() {
            world.join();
            world.adopt_players(old);
            if same_level.is_some() {
                world.take_place_from(old, Session::ME);
            }
        }

        // Opening the speaker again would restart the music.
        if self.set_aside.take().is_some() || sounds(&assets.files).ne(sounds(&self.files)) {
            self.new_sounds = Some(assets.files.clone());
        }
        self.files = assets.files;
        self.sound = Soundscape::new(world.content());
        self.saves.use_own_files(&self.files);
        self.saves.make_room(world.content());
        self.journal.records.make_room(world.content());
        let renderer = Renderer::new(gallery, &world);
        self.session.exchange((world, renderer));
        self.session.canvas.set_backdrop(backdrop);
        self.world_jumped();
        if !matches!(self.screen, None | Some(Screen::Title | Screen::Pause | Screen::Briefing)) {
            self.show(Some(Screen::Pause));
        }
    }
}
