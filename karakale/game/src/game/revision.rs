//! Going on in content that its author has just changed.

use karakale_content::{Content, Files, Report};
use karakale_render::{Backdrop, Gallery, Renderer};
use karakale_sim::World;
use karakale_ui::{Bulletin, Screen};

use super::Game;
use crate::{Assets, Session, Soundscape};

const SOUNDS: &[&str] = &[".wav", ".ogg"];

/// Content that is known to be sound.
pub struct Revision {
    assets: Assets,
    /// `None` if the ones before it will do.
    pictures: Option<(Gallery, Option<Backdrop>)>,
}

impl Revision {
    /// Decoding takes most of the time, so it is skipped for what is as it was `before`.
    ///
    /// # Errors
    /// If a picture, a sound or a piece of music cannot be used.
    pub fn new(assets: Assets, before: Option<&(Files, Content)>) -> Result<Self, Report> {
        let differ = |kinds| before.is_none_or(|(files, _)| differ_in(kinds, files, &assets.files));
        if differ(SOUNDS) {
            assets.samples().and(assets.pieces())?;
        }
        let mut pictures = None;
        let is_served = before.is_some_and(|(_, old)| Gallery::serves_both(old, &assets.content));
        if !is_served || differ(&[".png"]) {
            pictures = Some((assets.gallery()?, assets.title_picture()?));
        }
        Ok(Self { assets, pictures })
    }
}

fn differ_in(kinds: &[&str], one: &Files, other: &Files) -> bool {
    let mut paths = one.paths().chain(other.paths());
    paths.any(|path| kinds.iter().any(|it| path.ends_with(it)) && one.get(path) != other.get(path))
}

impl Game {
    /// A match, a replay and the menus that list levels all keep the content that they began with.
    pub fn can_revise(&self) -> bool {
        self.journal.run.is_some() || self.screen == Some(Screen::Title)
    }

    /// Starts the level again in the new content with the player in place, or shows why not.
    /// Give it every revision in turn, and only while [`Self::can_revise`].
    pub fn revise(&mut self, news: Result<Revision, Report>) {
        let Revision { assets, pictures } = match news {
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

        let own = self.set_aside.take();
        let gallery = match pictures {
            Some((gallery, backdrop)) => {
                self.session.canvas.set_backdrop(backdrop);
                gallery
            }
            None => own.as_ref().map_or(&self.session.renderer, |own| &own.1).gallery().clone(),
        };
        // Opening the speaker again would restart the music.
        if own.is_some() || differ_in(SOUNDS, &self.files, &assets.files) {
            self.new_sounds = Some(assets.files.clone());
        }
        self.files = assets.files;
        self.sound = Soundscape::new(world.content());
        self.saves.use_own_files(&self.files);
        self.saves.make_room(world.content());
        self.journal.records.make_room(world.content());
        let renderer = Renderer::new(gallery, &world);
        self.session.exchange((world, renderer));
        self.world_jumped();
        if !matches!(self.screen, None | Some(Screen::Title | Screen::Pause | Screen::Briefing)) {
            self.show(Some(Screen::Pause));
        }
    }
}
