//! The whole game but its window. [`Game`] owns the parts and passes work between them:
//!
//! - `frame` runs one frame,
//! - `choices` carries out what the player chose in a menu,
//! - `transitions` goes from one mode or level to another,
//! - `storage` waits for the disk where a game must be saved before it is left.

#[cfg(target_arch = "wasm32")]
mod browser;
mod choices;
mod frame;
mod questions;
mod status;
mod storage;
mod transitions;

use anyhow::Result;
use karakale_content::{Id, Music};
use karakale_render::Textures;
use karakale_settings::Settings;
use karakale_sim::TICKS_PER_SECOND;
use karakale_ui::{Notice, ReloadReport, ReplayFile, Screen};
use tilecast_core::{FixedStep, Random};
use tilecast_platform::audio::{Piece, Sample};
use tilecast_platform::store::Store;

pub use self::status::{MatchStatus, ReplayStatus, ScoreLine, Status};
use crate::assets::{decode_sounds, open_music};
use crate::frame_times::FrameTimes;
use crate::own_content::OwnContent;
use crate::replays::GameRecorder;
use crate::transfers::Transfers;
use crate::{
    Assets, Controls, FileRequest, Menus, Mode, Multiplayer, SaveManager, Session, Threads,
};

pub struct Game {
    pub mode: Mode,
    pub menus: Menus,
    pub controls: Controls,
    pub settings: Settings,
    pub saves: SaveManager,
    pub multiplayer: Multiplayer,
    pub notice: Notice,
    pub reload_report: ReloadReport,
    pub(crate) own: OwnContent,
    pub(crate) times: FrameTimes,
    recorder: GameRecorder,
    /// The replays that the menu lists, the newest first.
    replays: Vec<ReplayFile>,
    transfers: Transfers,
    threads: Threads,
    step: FixedStep,
    seeds: Random,
    has_drawn: bool,
    has_quit: bool,
}

impl Game {
    /// At the title screen. Each level started takes its seed from `seed`.
    pub fn open(assets: Assets, threads: Threads, seed: u64) -> Result<Self> {
        let textures = assets.textures()?;
        Self::open_with(assets, textures, threads, seed)
    }

    pub(crate) fn open_with(
        assets: Assets,
        textures: Textures,
        threads: Threads,
        seed: u64,
    ) -> Result<Self> {
        let (backdrop, first_level) = (assets.title_picture()?, assets.first_level());
        let mut session = Session::new(assets.content, textures);
        session.canvas.set_backdrop(backdrop);
        let own = OwnContent::new(assets.files, session.world.shared_content(), first_level);
        let mut seeds = Random::new(seed);
        let mut game = Self {
            mode: Mode::new(session, &own, seeds.next_u64()),
            menus: Menus::default(),
            controls: Controls::default(),
            settings: Settings::default(),
            saves: SaveManager::new(),
            multiplayer: Multiplayer::default(),
            notice: Notice::default(),
            reload_report: ReloadReport::default(),
            own,
            times: FrameTimes::new(),
            recorder: GameRecorder::default(),
            replays: Vec::new(),
            transfers: Transfers::default(),
            threads,
            step: FixedStep::new(TICKS_PER_SECOND),
            seeds,
            has_drawn: false,
            has_quit: false,
        };
        game.menus.forms.setup.level = assets.level;
        game.menus.forms.setup.difficulty = assets.difficulty;
        game.keep_files_in(Store::memory());
        game.controls.face(game.mode.session.world.level().start.facing);
        game.show(Some(Screen::Title));
        Ok(game)
    }

    /// `None` during play.
    pub fn screen(&self) -> Option<Screen> {
        self.menus.screen()
    }

    pub fn status(&self) -> Status<'_> {
        Status::of(self)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// What should be playing: the level's music for as long as the player is in a level.
    pub fn music(&self) -> Option<Id<Music>> {
        let world = &self.mode.session.world;
        let in_level = self.mode.has_begun() && !self.menus.is_telling_story();
        if in_level { world.level().music } else { world.content().config.menu_music }
    }

    /// The sounds and music that the speaker is to hold from now on, if they have changed.
    pub fn take_new_sounds(&mut self) -> Option<(Vec<Sample>, Vec<Option<Piece>>)> {
        let (content, files) = (self.mode.session.world.content(), self.mode.new_sounds.take()?);
        Some((decode_sounds(content, &files).0, open_music(content, &files).0))
    }

    pub fn take_file_request(&mut self) -> Option<FileRequest> {
        self.transfers.request.take()
    }

    /// Adds to what the title screen says.
    pub(crate) fn warn(&mut self, message: &str) {
        eprintln!("{message}");
        self.menus.warning = format!("{} {message}", self.menus.warning).trim_start().to_owned();
    }
}
