//! What is being watched and from where: everything that the panels and the keys act on.

mod framing;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use egui::Rect;
use framing::Framing;
use tilecast_core::approach;
use tilecast_platform::input::Input;
use zappy_protocol::{Id, Request};
use zappy_state::{Game, LineNumber, Micros, Playback, Player, micros};

use crate::art::Atlas;
use crate::controls::Action;
use crate::feed::{Feed, Status};
use crate::scene::{Camera, Moment, Scene, Subject, Surface};
use crate::settings::{Quality, Settings};

const SECONDS_TO_BEND: f32 = 1.4;
/// When the lines stop, motion and effects run on for this long, so as to finish.
const AFTERGLOW_SECONDS: f32 = 3.0;
/// A replay starts slowed down to no more time units a second than this.
const WATCHABLE_FREQUENCY: f32 = 64.0;
/// A file that takes longer than this to read goes on in the background.
const OPENING_PATIENCE: Duration = Duration::from_millis(100);

pub struct Viewer {
    pub feed: Feed,
    pub playback: Playback,
    pub settings: Settings,
    /// Used while the settings name none.
    pub default_quality: Quality,
    pub selected: Option<Subject>,
    pub hovered: Option<Subject>,
    pub torus: bool,
    pub scene: Scene,
    /// How many points on the left of the scene a card covers.
    pub covered: f32,
    pub(crate) atlas: Atlas,
    camera: Camera,
    framing: Framing,
    /// From 0 to 1, before easing.
    bend: f32,
    afterglow: f32,
    /// The line that the last frame showed.
    last_line: LineNumber,
    loop_seconds: f32,
    elapsed: f32,
}

impl Viewer {
    pub fn new(feed: Feed, atlas: Atlas, settings: Settings, default_quality: Quality) -> Self {
        Self {
            feed,
            playback: Playback::default(),
            settings,
            default_quality,
            selected: None,
            hovered: None,
            torus: false,
            scene: Scene::default(),
            covered: 0.0,
            atlas,
            camera: Camera::default(),
            framing: Framing::Whole,
            bend: 0.0,
            afterglow: 0.0,
            last_line: 0,
            loop_seconds: 0.0,
            elapsed: 0.0,
        }
    }

    /// The game at the moment being watched.
    pub fn game(&self) -> &Game {
        self.playback.game(&self.feed.session)
    }

    pub fn quality(&self) -> Quality {
        self.settings.quality.unwrap_or(self.default_quality)
    }

    pub fn selected_id(&self) -> Option<Id> {
        if let Some(Subject::Player(id)) = self.selected { Some(id) } else { None }
    }

    pub fn connect(&mut self, host: &str, port: u16) {
        self.feed.connect(host, port);
        self.start_watching();
    }

    pub fn start_demo(&mut self) -> Result<()> {
        self.feed.start_demo()?;
        self.start_watching();
        Ok(())
    }

    pub fn open(&mut self, path: &Path) -> Result<()> {
        if self.feed.open_within(path, OPENING_PATIENCE)? {
            self.start_watching();
        }
        Ok(())
    }

    /// Forgets the last source. A file plays from its start, slowly enough to be followed.
    pub fn start_watching(&mut self) {
        (self.playback, self.selected, self.framing) = (Playback::default(), None, Framing::Whole);
        if *self.feed.status() == Status::Replay {
            let excess = self.feed.session.latest().frequency() as f32 / WATCHABLE_FREQUENCY;
            self.playback.set_speed(&self.feed.session, 0.5f32.powf(excess.log2().ceil().max(0.0)));
            self.seek(self.feed.start());
        }
    }

    pub fn seek(&mut self, time: Micros) {
        let time = time.min(self.feed.end()).max(self.feed.start());
        self.playback.seek_time(&mut self.feed.session, time);
    }

    /// Pauses on a line, and selects the player that it is about.
    pub fn show_line(&mut self, line: LineNumber) {
        self.playback.show_line(&mut self.feed.session, line);
        let player = self.feed.session.history().entry(line).and_then(|entry| entry.player);
        self.selected = player.map(Subject::Player).or(self.selected);
    }

    /// Asks the server to run at another frequency, and which one it now has.
    pub fn set_frequency(&mut self, frequency: u32) {
        for request in [Request::SetFrequency(frequency), Request::Frequency] {
            self.feed.send(&request.line(Default::default()).to_string());
        }
    }

    pub fn act(&mut self, action: Action) {
        let (has_ended, speed) = (self.has_ended(), self.playback.speed());
        let session = &mut self.feed.session;
        match action {
            Action::ResetCamera => self.framing = Framing::Whole,
            Action::Torus => {
                self.torus = !self.torus;
                self.framing = if self.is_following() { self.framing } else { Framing::Whole };
            }
            Action::NextPlayer | Action::PreviousPlayer => {
                self.cycle(action == Action::NextPlayer, |_| true)
            }
            Action::Follow => self.set_following(!self.is_following()),
            Action::Vision => self.settings.vision = !self.settings.vision,
            Action::SidePanel => self.settings.side_panel = !self.settings.side_panel,
            Action::Dismiss => self.selected = None,
            Action::Pause if has_ended => self.act(Action::ToStart),
            Action::Pause => self.playback.set_paused(session, !self.playback.is_paused()),
            Action::StepBack => self.playback.step(session, false),
            Action::StepForward => self.playback.step(session, true),
            Action::PreviousMark | Action::NextMark => self.go_to_mark(action == Action::NextMark),
            Action::Slower => self.playback.set_speed(session, speed / 2.0),
            Action::Faster => self.playback.set_speed(session, speed * 2.0),
            Action::ToStart => self.seek(0),
            Action::ToEnd => self.playback.go_to_end(),
            _ => {}
        }
    }

    /// Whether the last line is showing and the game has stopped.
    pub fn has_ended(&self) -> bool {
        self.playback.is_at_end() && !self.feed.is_running()
    }

    /// Whether the scene stays as it is until the user does something or a map comes.
    pub fn is_still(&self) -> bool {
        self.feed.opening.is_none() && (self.playback.is_paused() || self.game().size().is_none())
    }

    /// Selects the next or the previous of the players that are `wanted`.
    pub fn cycle(&mut self, forwards: bool, wanted: impl Fn(&Player) -> bool) {
        let players = self.game().players().filter(|player| wanted(player));
        let (current, ids) = (self.selected_id(), players.map(|player| player.id));
        let next = if forwards {
            ids.clone().find(|id| Some(*id) > current).or(ids.min())
        } else {
            ids.clone().rfind(|id| Some(*id) < current).or(ids.max())
        };
        self.selected = next.map(Subject::Player).or(self.selected);
    }

    fn go_to_mark(&mut self, forwards: bool) {
        let (here, marks) = (self.game().line(), &self.feed.session.chronicle().marks);
        let mut lines = marks.iter().map(|mark| mark.line);
        let line = if forwards {
            lines.find(|line| *line > here)
        } else {
            lines.rfind(|line| *line < here)
        };
        if let Some(line) = line {
            self.show_line(line);
        }
    }

    /// The first steps of a frame: take in lines, advance time, and obey the camera keys.
    pub fn update(&mut self, elapsed: f32, input: &Input<Action>) {
        self.elapsed = elapsed;
        match self.feed.finish_opening(Duration::ZERO) {
            Ok(true) => self.start_watching(),
            Ok(false) => {}
            Err(error) => self.feed.notice = Some(format!("{error:#}")),
        }
        self.feed.poll(self.selected_id());
        let end = self.feed.end();
        self.playback.advance(&mut self.feed.session, elapsed, end);
        if self.playback.is_at_end() && *self.feed.status() != Status::Replay {
            self.playback.set_speed(&self.feed.session, 1.0);
        }
        let still = self.has_ended() && self.game().line() == self.last_line;
        self.afterglow =
            if still { (self.afterglow + elapsed).min(AFTERGLOW_SECONDS) } else { 0.0 };
        self.last_line = self.game().line();
        if !self.playback.is_paused() {
            // Wrapped before an f32 grows too coarse.
            self.loop_seconds = (self.loop_seconds + elapsed) % 3600.0;
        }
        self.bend = approach(self.bend, self.torus.into(), elapsed / SECONDS_TO_BEND);
        self.obey_held_keys(input, elapsed.min(0.1));
    }

    /// Does what the keys that have just gone down ask for.
    pub fn obey_presses(&mut self, input: &Input<Action>) {
        use Action::*;
        let once = [
            ResetCamera,
            Torus,
            Follow,
            Vision,
            SidePanel,
            Dismiss,
            Pause,
            Slower,
            Faster,
            ToStart,
            ToEnd,
        ];
        let repeating = [NextPlayer, PreviousPlayer, StepBack, StepForward, PreviousMark, NextMark];
        let once = once.into_iter().filter(|action| input.pressed(*action));
        for action in once.chain(repeating.into_iter().filter(|action| input.repeated(*action))) {
            self.act(action);
        }
    }

    /// Moves the camera and lays the scene out in `viewport`.
    pub fn compose(&mut self, viewport: Rect) {
        let picture_time = self.playback.picture_time(&self.feed.session)
            + micros(self.afterglow * self.playback.speed());
        let bend = self.bend * self.bend * (3.0 - 2.0 * self.bend);
        let surface = self.game().size().map(|size| Surface { size, bend });
        if let Some(surface) = &surface {
            self.aim(surface, viewport, picture_time);
        }
        self.camera
            .clamp(surface.map_or(10.0, |surface| surface.extent().max_element()), self.torus);
        let elapsed = std::mem::take(&mut self.elapsed);
        let moment = Moment {
            game: self.playback.game(&self.feed.session),
            time: self.playback.time(),
            picture_time,
            rate: self.playback.speed(),
            loop_seconds: self.loop_seconds,
            elapsed,
            selected: self.selected,
            hovered: self.hovered,
            settings: &self.settings,
            quality: self.quality(),
        };
        let layout = surface.map(|surface| (self.camera.view(viewport), surface));
        self.scene.compose(&moment, layout, &self.atlas);
    }
}
