//! The game in a real window, with a real sound card and a settings file.

mod clipboard;
mod matches;

use std::io::Write;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use karakale_render::MAX_FRAME_SIDE;
use karakale_ui::{Screen, Settings};
use softbuffer::{Context, Surface};
use tilecast_core::vec2;
use tilecast_platform::audio::{Command, Piece, Sample, Speaker};
use tilecast_platform::settings::{self, SettingsFile};
use tilecast_platform::window::{self, App, Failure, Next, hold_pointer, reports_per_held_move};
use tilecast_platform::winit::dpi::{LogicalSize, PhysicalSize, Size};
use tilecast_platform::winit::event::WindowEvent;
use tilecast_platform::winit::window::{Fullscreen, Window};

use self::clipboard::Clipboard;
use self::matches::MatchOptions;
use crate::game::Stage;
use crate::tools::{parse_size, parse_threads};
use crate::{Assets, ContentOptions, Game, Network, Status, Threads};

#[derive(Debug, clap::Args)]
pub struct PlayOptions {
    #[command(flatten)]
    content: ContentOptions,
    /// The window's size [default: 1280x720]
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
}

pub fn play(options: &PlayOptions) -> Result<()> {
    let assets = Assets::load(&options.content)?;
    let (sounds, difficulty) = ((assets.samples()?, assets.pieces()?), assets.difficulty);
    let threads = Threads::new(options.threads.unwrap_or_else(Threads::default_count))?;
    let seed = options
        .seed
        .unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
    let mut game = Game::open(assets, threads, seed)?;
    game.network = Network::whole();
    let (settings_file, saved) = (open_settings(&mut game), game.settings);
    if let Some(choice) = options.multiplayer.fill_in(&mut game)? {
        game.play_match_at_once(choice);
    } else if options.content.level.is_some() || options.content.difficulty.is_some() {
        game.play_at_once(difficulty);
    }
    let size: Size = match options.size {
        Some([width, height]) => PhysicalSize::new(width as u32, height as u32).into(),
        None => LogicalSize::new(1280, 720).into(),
    };
    let attributes = Window::default_attributes()
        .with_title("karakale")
        .with_inner_size(size)
        .with_min_inner_size(PhysicalSize::new(320, 180));
    Ok(window::run(attributes, |window| {
        let cannot_draw = |error| format!("cannot draw in the window: {error}");
        let context = Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        Ok(Windowed {
            game,
            window,
            surface,
            speaker: open_speaker(sounds),
            clipboard: Clipboard::default(),
            settings_file,
            saved,
            fullscreen: false,
            focused: false,
            pointer_held: false,
            trace: options.trace,
        })
    })?)
}

fn open_speaker((samples, pieces): (Vec<Sample>, Vec<Option<Piece>>)) -> Option<Speaker> {
    Speaker::open_with_music(samples, pieces)
        .inspect_err(|error| eprintln!("playing without sound: {error}"))
        .ok()
}

fn open_settings(game: &mut Game) -> Option<SettingsFile> {
    let path = settings::folder("karakale")?.join("settings.json");
    let (file, settings, warning) = SettingsFile::open(path, Settings::VERSION);
    (game.settings, game.warning) = (settings, warning.unwrap_or_default());
    game.settings.keep_in_range(|name, range| {
        game.warning +=
            &format!("The setting {name} must be from {} to {}. ", range.start(), range.end());
    });
    if !game.warning.is_empty() {
        eprintln!("{}", game.warning);
    }
    Some(file)
}

struct Windowed {
    game: Game,
    window: Arc<Window>,
    surface: Surface<Arc<Window>, Arc<Window>>,
    speaker: Option<Speaker>,
    clipboard: Clipboard,
    settings_file: Option<SettingsFile>,
    saved: Settings,
    fullscreen: bool,
    focused: bool,
    pointer_held: bool,
    trace: bool,
}

#[derive(serde::Serialize)]
struct TraceLine<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    pointer_held: bool,
}

impl App for Windowed {
    fn window_event(&mut self, event: &WindowEvent) {
        self.game.controls.window_event(event);
        self.game.controls.paste_with(|| self.clipboard.paste());
        // X11 reports a new window as unfocused before it has ever had the focus.
        if let WindowEvent::Focused(focused) = *event
            && std::mem::replace(&mut self.focused, focused)
            && !focused
        {
            self.game.pause();
            // A hidden window may get no further frame.
            self.follow_game();
        }
    }

    fn mouse_moved(&mut self, (x, y): (f64, f64)) {
        if self.pointer_held {
            let reports = f32::from(reports_per_held_move(&self.window));
            self.game.controls.mouse_moved(vec2(x as f32, y as f32) / reports);
        }
    }

    fn frame(&mut self, elapsed: Duration) -> Result<Next, Failure> {
        let PhysicalSize { width, height } = self.window.inner_size();
        let [Some(width), Some(height)] =
            [width, height].map(|side| NonZeroU32::new(side.min(MAX_FRAME_SIDE as u32)))
        else {
            return Ok(Next::Refresh);
        };
        let cannot_show = |error| format!("cannot show a frame: {error}");
        self.surface.resize(width, height).map_err(cannot_show)?;
        let mut pixels = self.surface.buffer_mut().map_err(cannot_show)?;
        self.game.frame(elapsed, &mut pixels, [width, height].map(|side| side.get() as usize));
        pixels.present().map_err(cannot_show)?;
        self.game.lap(Stage::Present);
        self.follow_game();
        if self.trace {
            let mut output = std::io::stdout().lock();
            serde_json::to_writer(
                &mut output,
                &TraceLine { status: self.game.status(), pointer_held: self.pointer_held },
            )?;
            writeln!(output)?;
        }
        Ok(if self.game.has_quit() { Next::Quit } else { Next::Refresh })
    }
}

impl Windowed {
    /// Makes the pointer, the window, the speaker and the settings file agree with the game.
    fn follow_game(&mut self) {
        let (settings, wants_pointer) =
            (self.game.settings, self.focused && self.game.screen().is_none());
        if wants_pointer != self.pointer_held {
            self.pointer_held = hold_pointer(&self.window, wants_pointer);
        }
        if std::mem::replace(&mut self.fullscreen, settings.fullscreen) != settings.fullscreen {
            self.window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.game.copy_with(|text| self.clipboard.copy(text));
        // The old one lets go of the sound card first.
        if let Some(sounds) = self.game.take_new_sounds()
            && self.speaker.take().is_some()
        {
            self.speaker = open_speaker(sounds);
        }
        let standing = [
            Command::Volume(settings.volume.powi(2)),
            Command::MusicVolume(settings.music_volume.powi(2)),
            Command::Music(self.game.music().map(|piece| piece.index())),
        ];
        for order in standing.into_iter().chain(self.game.sound.orders()) {
            if let Some(speaker) = &mut self.speaker {
                speaker.send(order);
            }
        }
        // Not while a value may be changing, nor in play, where a slow disk would be felt.
        if !matches!(
            self.game.screen(),
            None | Some(Screen::Settings | Screen::Multiplayer | Screen::Join)
        ) {
            self.save_settings();
        }
    }

    fn save_settings(&mut self) {
        if std::mem::replace(&mut self.saved, self.game.settings) != self.saved
            && let Some(file) = &mut self.settings_file
            && let Err(error) = file.save(&self.saved)
        {
            self.game.warning = format!("Cannot save {}: {error}.", file.path().display());
            eprintln!("{}", self.game.warning);
        }
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        self.save_settings();
    }
}
