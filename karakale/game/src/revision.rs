//! Going on in content that its author has just changed.

use karakale_content::{Content, Difficulty, Files, Id, Report};
use karakale_render::{Backdrop, Textures};
use karakale_sim::World;

use crate::own_content::OwnContent;
use crate::{Assets, Mode, Session};

const SOUNDS: &[&str] = &[".wav", ".ogg"];

/// Content that is known to be sound.
pub struct Revision {
    pub(crate) assets: Assets,
    /// `None` if the ones before it will do.
    pictures: Option<(Textures, Option<Backdrop>)>,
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
        let is_served = before.is_some_and(|(_, old)| Textures::serves_both(old, &assets.content));
        if !is_served || differ(&[".png"]) {
            pictures = Some((assets.textures()?, assets.title_picture()?));
        }
        Ok(Self { assets, pictures })
    }

    /// Makes this the player's own content, and starts the mode's level again in it.
    pub(crate) fn apply(self, own: &mut OwnContent, mode: &mut Mode) {
        let Self { assets, pictures } = self;
        // Opening the speaker again would restart the music.
        if mode.has_other_content() || differ_in(SOUNDS, &own.files, &assets.files) {
            mode.new_sounds = Some(assets.files.clone());
        }
        let first_level = assets.first_level();
        *own = OwnContent::new(assets.files, assets.content.into(), first_level);
        let (textures, backdrop) = pictures.unzip();
        if let Some(backdrop) = backdrop {
            mode.session.canvas.set_backdrop(backdrop);
        }
        mode.revise(carry_over(mode, own, assets.difficulty), textures, own);
    }
}

fn differ_in(kinds: &[&str], one: &Files, other: &Files) -> bool {
    let mut paths = one.paths().chain(other.paths());
    paths.any(|path| kinds.iter().any(|it| path.ends_with(it)) && one.get(path) != other.get(path))
}

/// The mode's level in `own`, with the player in place. Anything may have a new number, so all
/// goes by name.
fn carry_over(mode: &Mode, own: &OwnContent, usual_difficulty: Id<Difficulty>) -> World {
    let old = &mode.session.world;
    let (was, setup) = (old.content(), old.scene().setup());
    let same_level = own.content.levels.find(was.levels.name(setup.level));
    let difficulty =
        own.content.config.difficulties.find(was.config.difficulties.name(setup.difficulty));
    let mut world = World::new(own.content.clone());
    let level = same_level.unwrap_or(own.first_level);
    world.start_level(level, difficulty.unwrap_or(usual_difficulty), setup.seed);
    if mode.run().is_some() {
        world.join();
        world.adopt_players(old);
        if same_level.is_some() {
            world.take_place_from(old, Session::ME);
        }
    }
    world
}
