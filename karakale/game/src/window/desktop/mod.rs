//! The way in from a command line, and a desktop's window.

mod clipboard;
mod files;
mod matches;
mod watching;

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use karakale_render::MAX_FRAME_SIDE;
use softbuffer::{Context, Surface};
pub use tilecast_platform::audio::Speaker;
use tilecast_platform::store::Store;
use tilecast_platform::window::{self, Failure};
use tilecast_platform::winit::dpi::PhysicalSize;
use tilecast_platform::winit::window::{Fullscreen, Window};

use self::clipboard::Clipboard;
use self::files::UserFiles;
pub(super) use self::files::open as open_file;
use self::matches::MatchOptions;
use self::watching::Watching;
use super::{StoredSettings, TraceLine, Windowed, open_speaker};
use crate::clock::since_1970;
use crate::modding::Watcher;
use crate::tools::{parse_size, parse_threads};
use crate::{Assets, ContentOptions, Game, Network, Threads};

#[derive(Debug, Default, clap::Args)]
pub struct PlayOptions {
    #[command(flatten)]
    content: ContentOptions,
    /// Load the files of --level and --assets again whenever one is saved
    #[arg(long)]
    watch: bool,
    /// The window's size [default: 1280x720, or less on a small screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[usize; 2]>,
    /// Threads that draw [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Seeds the game [default: the time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print how the game stands after each frame, as a line of JSON
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    multiplayer: MatchOptions,
    /// A replay's file, to begin with.
    #[arg(skip)]
    replay: Option<Vec<u8>>,
}

impl PlayOptions {
    /// For `karakale replay`, whose other arguments are as here.
    pub(crate) fn watching(
        replay: Vec<u8>,
        assets: Option<PathBuf>,
        size: Option<[usize; 2]>,
        trace: bool,
    ) -> Self {
        let content = ContentOptions { assets, ..ContentOptions::default() };
        Self { replay: Some(replay), content, size, trace, ..Self::default() }
    }
}

pub fn play(options: &PlayOptions) -> Result<()> {
    let watcher = options.watch.then(|| Watcher::new(&options.content)).transpose()?;
    let assets = Assets::load(&options.content)?;
    let (sounds, difficulty) = ((assets.samples()?, assets.pieces()?), assets.difficulty);
    let threads = Threads::new(options.threads.unwrap_or_else(Threads::default_count))?;
    let seed = options.seed.unwrap_or_else(|| since_1970().as_nanos() as u64);
    let level = assets.level;
    let mut game = Game::open(assets, threads, seed)?;
    game.multiplayer.network = Network::whole();
    let settings = StoredSettings::open(&mut game, Store::for_settings("karakale"));
    match Store::for_data("karakale") {
        // Trying out a level must not take the place of a real game's saves and replays.
        _ if options.watch => {}
        Some(store) => {
            game.multiplayer.network.keep_visits_in(store.path("visits"));
            game.open_saves(store, options.content.assets.as_deref(), level);
            game.record_replays();
        }
        None => game.warn("There is no home folder, so saves last only until you quit."),
    }
    if let Some(file) = &options.replay {
        game.watch(file)?;
    } else if let Some(choice) = options.multiplayer.fill_in(&mut game)? {
        game.play_match_at_once(choice);
    } else if options.watch
        || options.content.level.is_some()
        || options.content.difficulty.is_some()
    {
        game.play_at_once(difficulty);
    }
    let mut attributes = Window::default_attributes()
        .with_title("karakale")
        .with_min_inner_size(PhysicalSize::new(320, 180));
    attributes.inner_size =
        options.size.map(|[width, height]| PhysicalSize::new(width as u32, height as u32).into());
    let news = watcher.map(Watcher::spawn).transpose()?;
    Ok(window::run(attributes, |window| {
        let shell = Shell::new(window, options.trace)?;
        Ok(Watching { window: Windowed::new(game, shell, open_speaker(sounds), settings), news })
    })?)
}

pub struct Shell {
    window: Arc<Window>,
    surface: Surface<Arc<Window>, Arc<Window>>,
    clipboard: Clipboard,
    files: UserFiles,
    trace: bool,
}

impl Shell {
    fn new(window: Arc<Window>, trace: bool) -> Result<Self, Failure> {
        let cannot_draw = |error| format!("cannot draw in the window: {error}");
        let context = Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        Ok(Self {
            window,
            surface,
            clipboard: Clipboard::default(),
            files: UserFiles::default(),
            trace,
        })
    }

    /// Calls `draw` with a frame's pixels and size, unless the window has no area.
    pub fn show(&mut self, draw: impl FnOnce(&mut [u32], [usize; 2])) -> Result<(), Failure> {
        let PhysicalSize { width, height } = self.window.inner_size();
        let [Some(width), Some(height)] =
            [width, height].map(|side| NonZeroU32::new(side.min(MAX_FRAME_SIDE as u32)))
        else {
            return Ok(());
        };
        let cannot_show = |error| format!("cannot show a frame: {error}");
        self.surface.resize(width, height).map_err(cannot_show)?;
        let mut pixels = self.surface.buffer_mut().map_err(cannot_show)?;
        draw(&mut pixels, [width, height].map(|side| side.get() as usize));
        Ok(pixels.present().map_err(cannot_show)?)
    }

    pub(super) fn trace<'a>(&self, line: impl FnOnce() -> TraceLine<'a>) -> Result<(), Failure> {
        if self.trace {
            let mut output = std::io::stdout().lock();
            serde_json::to_writer(&mut output, &line())?;
            writeln!(output)?;
        }
        Ok(())
    }

    /// Returns whether it is now held.
    pub fn hold_pointer(&self, hold: bool) -> bool {
        window::hold_pointer(&self.window, hold)
    }

    pub fn reports_per_move(&self) -> u8 {
        window::reports_per_held_move(&self.window)
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    pub fn follow_files(&mut self, game: &mut Game) {
        self.files.follow(game);
    }

    pub fn paste(&mut self) -> Option<String> {
        self.clipboard.paste()
    }

    /// Returns whether it could.
    pub fn copy(&mut self, text: &str) -> bool {
        self.clipboard.copy(text)
    }
}
