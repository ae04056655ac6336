//! The stage in a window.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tilecast_platform::settings::{self, SettingsFile};
use tilecast_platform::window::{self, App, Failure, Next};
use tilecast_platform::winit::dpi::LogicalSize;
use tilecast_platform::winit::event::WindowEvent;
use tilecast_platform::winit::keyboard::Key;
use tilecast_platform::winit::window::{Fullscreen, Window};

use crate::art::Pack;
use crate::controls::Action;
use crate::feed::Feed;
use crate::gpu::Screen;
use crate::settings::{Quality, SETTINGS_VERSION, Settings};
use crate::stage::Stage;

/// A still scene is drawn rarely once it has been left alone for this long, which on a software
/// driver gives the processor back to the server and its players.
const REST_AFTER: Duration = Duration::from_secs(3);
const RESTING_INTERVAL: Duration = Duration::from_millis(500);
/// Between attempts to replace a lost device, as a driver takes a while to come back.
const RECOVERY_INTERVAL: Duration = Duration::from_secs(1);

/// What the command line asked for.
pub struct Launch {
    pub feed: Feed,
    pub pack: Pack,
    /// Where the pack came from.
    pub assets: Option<PathBuf>,
    pub size: Option<[u32; 2]>,
    pub quality: Option<Quality>,
    /// With no port, the host is offered on the connect screen.
    pub host: Option<String>,
    pub port: Option<u16>,
    pub demo: bool,
    pub record: Option<PathBuf>,
}

pub fn run(launch: Launch) -> Result<()> {
    let mut attributes = Window::default_attributes()
        .with_title("Zappy")
        .with_min_inner_size(LogicalSize::new(640, 480));
    attributes.inner_size = launch.size.map(|size| LogicalSize::<u32>::from(size).into());
    let start = |window| Windowed::new(window, launch).map_err(|error| format!("{error:#}").into());
    window::run(attributes, start).map_err(|error| anyhow!("{error}"))
}

struct Windowed {
    stage: Stage,
    screen: Screen,
    assets: Option<PathBuf>,
    /// When to try next, while the device is lost.
    next_recovery: Option<Instant>,
    egui: egui_winit::State,
    clipboard: Option<arboard::Clipboard>,
    settings_file: Option<SettingsFile>,
    saved: Settings,
    /// From the command line, which holds for this run only.
    forced_quality: Option<Quality>,
    /// Of the last input or movement, and of the last picture.
    stirred: Instant,
    drawn: Instant,
    /// The source that the title names.
    titled: u32,
    window: Arc<Window>,
}

impl Windowed {
    fn new(window: Arc<Window>, launch: Launch) -> Result<Self> {
        let screen = Screen::open(window.clone())?;
        let mut feed = launch.feed;
        let path = settings::folder("zappy_gui").map(|folder| folder.join("settings.json"));
        let (settings_file, saved) = path.map_or((None, Settings::default()), |path| {
            let (file, settings, warning) = SettingsFile::open(path, SETTINGS_VERSION);
            feed.notice = feed.notice.take().or(warning);
            (Some(file), settings)
        });
        let mut settings = Settings { quality: launch.quality.or(saved.quality), ..saved.clone() };
        // Only now, so that failing to open a window leaves no empty recording behind.
        launch.record.map(|path| feed.record(&path)).transpose()?;
        match (launch.host, launch.port) {
            (host, Some(port)) => feed.connect(host.as_deref().unwrap_or("localhost"), port),
            (Some(host), None) => settings.host = host,
            (None, None) if launch.demo => feed.start_demo()?,
            (None, None) => {}
        }
        let mut stage = Stage::new(&screen.gpu, screen.format(), feed, launch.pack, settings)?;
        stage.viewer.start_watching();
        let (density, max_side) = (window.scale_factor() as f32, screen.gpu.max_side() as usize);
        let root = egui::ViewportId::ROOT;
        let egui = egui_winit::State::new(
            stage.egui.clone(),
            root,
            &window,
            Some(density),
            None,
            Some(max_side),
        );
        Ok(Self {
            stage,
            screen,
            assets: launch.assets,
            next_recovery: None,
            egui,
            clipboard: arboard::Clipboard::new().ok(),
            settings_file,
            saved,
            forced_quality: launch.quality,
            stirred: Instant::now(),
            drawn: Instant::now(),
            titled: 0,
            window,
        })
    }

    /// Replaces the device if it is lost, and returns whether there is one to draw with. The game
    /// goes on being received and recorded meanwhile.
    fn has_device(&mut self) -> bool {
        if self.next_recovery.is_none() && self.screen.gpu.is_lost() {
            eprintln!("zappy_gui: the graphics device was lost, and is being replaced");
            self.next_recovery = Some(Instant::now());
        }
        if self.next_recovery.is_some_and(|time| time <= Instant::now()) {
            self.next_recovery = self.replace_device().err().map(|error| {
                eprintln!("zappy_gui: {error:#}");
                Instant::now() + RECOVERY_INTERVAL
            });
        }
        self.next_recovery.is_none()
    }

    fn replace_device(&mut self) -> Result<()> {
        self.screen.replace_device()?;
        let pack = Pack::load(self.assets.as_deref())?;
        self.stage.move_to(&self.screen.gpu, self.screen.format(), &pack)
    }

    /// Whether this frame can go without a picture.
    fn rests(&mut self) -> bool {
        if !self.stage.viewer.is_still()
            || self.stage.egui.input(|input| !input.keys_down.is_empty())
        {
            self.stirred = Instant::now();
        }
        self.stage.panels.resting = self.stirred.elapsed() > REST_AFTER;
        self.stage.panels.resting && self.drawn.elapsed() < RESTING_INTERVAL
    }

    fn update_title(&mut self) {
        let feed = &self.stage.viewer.feed;
        if std::mem::replace(&mut self.titled, feed.sources_opened()) != self.titled {
            self.window.set_title(&format!("{} - Zappy", feed.name));
        }
    }

    fn save_settings(&mut self) {
        let mut settings = self.stage.viewer.settings.clone();
        self.forced_quality.take_if(|forced| settings.quality != Some(*forced));
        if self.forced_quality.is_some() {
            settings.quality = self.saved.quality;
        }
        if settings != self.saved
            && let Some(file) = &mut self.settings_file
            && let Err(error) = file.save(&settings)
        {
            self.stage.viewer.feed.notice =
                Some(format!("Cannot save {}: {error}.", file.path().display()));
        }
        self.saved = settings;
    }
}

impl App for Windowed {
    fn window_event(&mut self, event: &WindowEvent) {
        self.stirred = Instant::now();
        let shortcut = self.stage.egui.input(|input| input.modifiers.command);
        let mut typing = false;
        match event {
            WindowEvent::KeyboardInput { event: key, .. } if key.state.is_pressed() => {
                typing = shortcut || self.stage.egui.egui_wants_keyboard_input();
                if shortcut
                    && key.logical_key == Key::Character("v".into())
                    && let Some(text) =
                        self.clipboard.as_mut().and_then(|clipboard| clipboard.get_text().ok())
                {
                    self.egui.set_clipboard_text(text);
                }
            }
            WindowEvent::DroppedFile(path) => {
                self.stage.panels.open_file(&mut self.stage.viewer, path)
            }
            _ => {}
        }
        if !typing {
            self.stage.input.window_event(event);
            if self.stage.input.pressed(Action::Fullscreen) {
                let windowed = self.window.fullscreen().is_none();
                self.window.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
            }
            self.stage.obey_presses();
        }
        // Every frame is drawn anyway, and which keys egui wants was settled above.
        let _ = self.egui.on_window_event(&self.window, event);
    }

    fn frame(&mut self, elapsed: Duration) -> Result<Next, Failure> {
        let picture =
            if self.rests() || !self.has_device() { None } else { self.screen.next_picture() };
        let Some(picture) = picture else {
            self.stage.viewer.update(elapsed.as_secs_f32(), &self.stage.input);
            return Ok(Next::Refresh);
        };
        let events = self.egui.take_egui_input(&self.window);
        let output = self.stage.frame(elapsed.as_secs_f32(), events, &picture.texture);
        self.screen.gpu.queue.present(picture);
        self.drawn = Instant::now();
        for command in &output.commands {
            if let (egui::OutputCommand::CopyText(text), Some(clipboard)) =
                (command, &mut self.clipboard)
                && let Err(error) = clipboard.set_text(text)
            {
                self.stage.viewer.feed.notice = Some(format!("Cannot copy: {error}."));
            }
        }
        self.egui.handle_platform_output(&self.window, output);
        self.save_settings();
        self.update_title();
        Ok(Next::Refresh)
    }
}
