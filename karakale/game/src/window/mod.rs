//! The game in a real window, with a real sound card and a settings file. What differs between a
//! desktop and a browser is in their two [`Shell`]s.

mod settings;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod shell;

use std::time::Duration;

use karakale_ui::Screen;
use tilecast_core::vec2;
use tilecast_platform::Instant;
use tilecast_platform::audio::{Command, Piece, Sample};
use tilecast_platform::input::Gamepads;
use tilecast_platform::window::{App, Failure, Next};
use tilecast_platform::winit::event::WindowEvent;

use self::settings::StoredSettings;
#[cfg(not(target_arch = "wasm32"))]
pub use self::shell::{PlayOptions, play};
use self::shell::{Shell, Speaker};
use crate::frame_times::Stage;
use crate::{Game, Status};

/// How often a menu looks for what other windows have saved.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

fn open_speaker((samples, pieces): (Vec<Sample>, Vec<Option<Piece>>)) -> Option<Speaker> {
    Speaker::open_with_music(samples, pieces)
        .inspect_err(|error| eprintln!("playing without sound: {error}"))
        .ok()
}

struct Windowed {
    game: Game,
    shell: Shell,
    speaker: Option<Speaker>,
    gamepads: Option<Gamepads>,
    /// The keyboard's layout has been read since the window last had play or lacked the focus.
    knows_layout: bool,
    settings: StoredSettings,
    /// The screen of the frame before.
    last_screen: Option<Screen>,
    /// When the saves were last read.
    looked_at: Instant,
    fullscreen: bool,
    focused: bool,
    pointer_held: bool,
}

#[derive(serde::Serialize)]
struct TraceLine<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    pointer_held: bool,
    /// The keys, as the game names them.
    moves_with: String,
}

impl App for Windowed {
    fn window_event(&mut self, event: &WindowEvent) {
        self.game.controls.window_event(event);
        self.game.controls.paste_with(|| self.shell.paste());
        #[cfg(not(target_arch = "wasm32"))]
        if let WindowEvent::DroppedFile(path) = event {
            shell::open_file(&mut self.game, path);
        }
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
            let reports = f32::from(self.shell.reports_per_move());
            self.game.controls.mouse_moved(vec2(x as f32, y as f32) / reports);
        }
    }

    fn frame(&mut self, elapsed: Duration) -> Result<Next, Failure> {
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(|event| self.game.controls.pad_event(event));
        }
        self.shell.show(|pixels, size| self.game.frame(elapsed, pixels, size))?;
        self.game.times.lap(Stage::Present);
        self.follow_game();
        self.shell.trace(|| self.trace_line())?;
        Ok(match self.game.settings.frame_cap {
            _ if self.game.has_quit() => Next::Quit,
            0 => Next::Refresh,
            cap => Next::After(Duration::from_secs(1) / cap),
        })
    }
}

impl Windowed {
    fn new(
        mut game: Game,
        shell: Shell,
        speaker: Option<Speaker>,
        settings: StoredSettings,
    ) -> Self {
        game.controls.read_layout();
        let gamepads = Gamepads::open()
            .inspect_err(|error| eprintln!("playing without gamepads: {error}"))
            .ok();
        let (fullscreen, focused, pointer_held) = (false, false, false);
        Self {
            game,
            shell,
            speaker,
            gamepads,
            knows_layout: false,
            settings,
            last_screen: None,
            looked_at: Instant::now(),
            fullscreen,
            focused,
            pointer_held,
        }
    }

    fn trace_line(&self) -> TraceLine<'_> {
        TraceLine {
            status: self.game.status(),
            pointer_held: self.pointer_held,
            moves_with: self.game.controls.keys().movement().to_string(),
        }
    }

    /// Makes the pointer, the window, the speaker and the settings file agree with the game.
    fn follow_game(&mut self) {
        let settings = self.game.settings;
        // While a browser holds the pointer, Escape would free it instead of cancelling the chat.
        let needs_escape = cfg!(target_arch = "wasm32") && self.game.controls.typing;
        let wants_pointer = self.focused && self.game.screen().is_none() && !needs_escape;
        if wants_pointer != self.pointer_held {
            self.pointer_held = self.shell.hold_pointer(wants_pointer);
        }
        if self.fullscreen != settings.fullscreen {
            self.fullscreen = settings.fullscreen;
            self.shell.set_fullscreen(settings.fullscreen);
        }
        self.follow_layout();
        self.game.multiplayer.copy_with(|text| self.shell.copy(text));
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
        for order in standing.into_iter().chain(self.game.mode.sound.orders()) {
            if let Some(speaker) = &mut self.speaker {
                speaker.send(order);
            }
        }
        // Not while a value may be changing, nor in play, where a slow disk would be felt.
        if !matches!(
            self.game.screen(),
            None | Some(Screen::Settings | Screen::Multiplayer | Screen::Join)
        ) {
            let was_asked = matches!(self.last_screen, Some(Screen::Settings | Screen::Controls));
            self.settings.save_changes(&mut self.game, was_asked);
        }
        self.shell.follow_files(&mut self.game);
        self.follow_other_windows();
        self.last_screen = self.game.screen();
    }

    /// Reads the layout whenever a menu opens or the focus returns to one. That allocates, so a
    /// change during play is learnt key by key.
    fn follow_layout(&mut self) {
        let at_menu = self.focused && self.game.screen().is_some();
        if at_menu && !self.knows_layout {
            self.game.controls.read_layout();
        }
        self.knows_layout = at_menu;
    }

    /// Reads the saves again when a menu opens, and then from time to time.
    fn follow_other_windows(&mut self) {
        let screen = self.game.screen();
        let is_due = screen != self.last_screen || self.looked_at.elapsed() > LOOK_INTERVAL;
        // The menus of a match show no saves, and play goes on behind them.
        if is_due && screen.is_some() && self.game.status().in_match.is_none() {
            self.looked_at = Instant::now();
            self.game.follow_other_windows();
        }
    }

    /// The window is closing, or may be closed with no further word.
    fn save_on_leaving(&mut self) {
        self.game.save_on_leaving();
        self.settings.save_on_leaving(&mut self.game);
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        self.game.finish_recording();
        self.save_on_leaving();
    }
}
