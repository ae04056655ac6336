//! The game's states, and one frame of it.

#[cfg(target_arch = "wasm32")]
mod browser;
mod campaign;
mod content;
mod draw;
mod loading;
mod matches;
mod menus;
mod questions;
mod recording;
#[cfg(not(target_arch = "wasm32"))]
mod revision;
mod saving;
mod status;
mod transfers;
mod watching;

use std::time::Duration;

use anyhow::Result;
use karakale_content::{Difficulty, Files, Id, Level, Music};
use karakale_render::{Gallery, Renderer};
use karakale_sim::{TICKS_PER_SECOND, World, Zone};
use karakale_ui::{
    Bulletin, ChatLine, Choice, Focus, Journal, Lobby, MapMode, MatchSetup, Notice, Question,
    ReplayList, Screen, Settings,
};
use tilecast_core::{FixedStep, Profiler, Random, lerp};
use tilecast_platform::Instant;
use tilecast_platform::store::Store;

use self::loading::SaveFolders;
use self::matches::Attempt;
#[cfg(not(target_arch = "wasm32"))]
pub use self::revision::Revision;
use self::saving::{Awaited, Saving};
pub use self::status::{MatchStatus, ReplayStatus, ScoreLine, Status};
use self::transfers::Transfers;
pub use self::transfers::{FileRequest, MAX_OPENED_BYTES};
use crate::online::{Match, Network};
use crate::replays::{Recording, Theatre};
use crate::saves::Saves;
use crate::sound::Cue;
use crate::{Action, Assets, Controls, Session, Soundscape, Threads};

/// A screen that the player did not ask for ignores them this long: they may still be firing.
const GUARD_SECONDS: f32 = 0.5;
/// The menus' clock starts again after this long, before it is too large to be smooth.
const CLOCK_SECONDS: f32 = 3600.0;
/// More than there are kinds of [`Screen`].
const SCREENS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Simulate,
    Camera,
    Interface,
    Paint,
    Present,
}

const STAGE_NAMES: [&str; 5] = ["simulate", "rays and queue", "interface", "paint", "present"];

pub struct Game {
    pub session: Session,
    pub controls: Controls,
    pub settings: Settings,
    pub sound: Soundscape,
    pub lobby: Lobby,
    pub network: Network,
    pub journal: Journal,
    /// Shown on the title screen, or as a notice if the game starts past that.
    pub warning: String,
    pub notice: Notice,
    pub bulletin: Bulletin,
    /// So that an author sees the level while they are in their editor.
    pub hides_pause_menu: bool,
    has_drawn: bool,
    saves: Saves,
    save_folders: SaveFolders,
    saving: Saving,
    awaited: Awaited,
    transfers: Transfers,
    /// `None` while there is nowhere to record to.
    recording: Option<Recording>,
    replays: ReplayList,
    /// The replay that is being watched.
    theatre: Option<Theatre>,
    /// The player's own content.
    files: Files,
    /// `None` in single player.
    contest: Option<Match>,
    last_attempt: Option<Attempt>,
    /// The player's own world and pictures, while a server's or a save's are in use.
    set_aside: Option<(World, Renderer)>,
    /// Where the sounds now come from, until the speaker has been told.
    new_sounds: Option<Files>,
    wants_copy: bool,
    threads: Threads,
    step: FixedStep,
    /// `None` during play.
    screen: Option<Screen>,
    focus: Focus,
    /// Shown in place of the screen until it is answered.
    question: Option<Question>,
    /// Agreeing to the question gives up a game that could not be saved.
    gives_up_game: bool,
    /// The row on which each screen was left.
    left_on: [usize; SCREENS],
    guard_seconds: f32,
    clock: f32,
    first_level: Id<Level>,
    seeds: Random,
    map: MapMode,
    show_profiler: bool,
    show_debug_view: bool,
    profiler: Profiler<5>,
    stopwatch: Instant,
    seconds_per_frame: f32,
    quit: bool,
}

impl Game {
    /// At the title screen. Each level started takes its seed from `seed`.
    pub fn open(assets: Assets, threads: Threads, seed: u64) -> Result<Self> {
        let gallery = assets.gallery_on(&threads)?;
        Self::open_with(assets, gallery, threads, seed)
    }

    pub(crate) fn open_with(
        assets: Assets,
        gallery: Gallery,
        threads: Threads,
        seed: u64,
    ) -> Result<Self> {
        let backdrop = assets.title_picture()?;
        let (first_level, mut session) =
            (assets.first_level(), Session::new(assets.content, gallery));
        session.canvas.set_backdrop(backdrop);
        let mut game = Self::of_files(assets.files, session, first_level, threads, seed);
        game.lobby.setup =
            MatchSetup { level: assets.level, difficulty: assets.difficulty, ..game.lobby.setup };
        Ok(game)
    }

    /// Like [`Self::open`], for a session of the built-in content, and with no title picture.
    pub fn new(session: Session, first_level: Id<Level>, threads: Threads, seed: u64) -> Self {
        Self::of_files(Files::builtin().with_media(), session, first_level, threads, seed)
    }

    fn of_files(
        files: Files,
        session: Session,
        first_level: Id<Level>,
        threads: Threads,
        seed: u64,
    ) -> Self {
        let mut game = Self {
            sound: Soundscape::new(session.world.content()),
            session,
            controls: Controls::default(),
            settings: Settings::default(),
            lobby: Lobby::default(),
            network: Network::default(),
            warning: String::new(),
            journal: Journal::default(),
            notice: Notice::default(),
            bulletin: Bulletin::default(),
            hides_pause_menu: false,
            has_drawn: false,
            saves: Saves::new(&files),
            save_folders: SaveFolders::default(),
            saving: Saving::default(),
            awaited: Awaited::default(),
            transfers: Transfers::default(),
            recording: None,
            replays: ReplayList::default(),
            theatre: None,
            files,
            contest: None,
            last_attempt: None,
            set_aside: None,
            new_sounds: None,
            wants_copy: false,
            threads,
            step: FixedStep::new(TICKS_PER_SECOND),
            screen: None,
            focus: Focus::default(),
            question: None,
            gives_up_game: false,
            left_on: [0; SCREENS],
            guard_seconds: 0.0,
            clock: 0.0,
            first_level,
            seeds: Random::new(seed),
            map: MapMode::default(),
            show_profiler: false,
            show_debug_view: false,
            profiler: Profiler::new(STAGE_NAMES),
            stopwatch: Instant::now(),
            seconds_per_frame: 1.0 / 60.0,
            quit: false,
        };
        game.keep_files_in(Store::memory());
        let difficulty = game.session.world.scene().setup().difficulty;
        game.session.world.leave(Session::ME);
        game.session.start_level(first_level, difficulty, game.seeds.next_u64());
        game.controls.face(game.session.world.level().start.facing);
        game.show(Some(Screen::Title));
        game
    }

    /// Skips the menus.
    pub fn play_at_once(&mut self, difficulty: Id<Difficulty>) {
        self.choose(Choice::NewGame(difficulty));
        self.show(None);
    }

    pub fn screen(&self) -> Option<Screen> {
        self.screen
    }

    /// What should be playing: the level's music for as long as the player is in a level.
    pub fn music(&self) -> Option<Id<Music>> {
        let in_level = match &self.contest {
            Some(contest) => contest.has_begun,
            None if self.theatre.is_some() => true,
            None => self.session.player().is_some() && !self.is_telling_story(),
        };
        let world = &self.session.world;
        if in_level { world.level().music } else { world.content().config.menu_music }
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Opens the menu, which stops the game unless it is on a server.
    pub fn pause(&mut self) {
        if self.screen.is_none() {
            self.show(Some(self.home()));
        }
    }

    /// Lets `elapsed` pass, and draws into `pixels`, a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, pixels: &mut [u32], size: [usize; 2]) {
        self.profiler.finish_frame();
        self.stopwatch = Instant::now();
        let seconds = elapsed.min(FixedStep::LONGEST_FRAME).as_secs_f32();
        self.seconds_per_frame = lerp(self.seconds_per_frame, seconds, 0.05);
        self.guard_seconds -= seconds;
        self.clock = (self.clock + seconds) % CLOCK_SECONDS;
        self.follow_notice(seconds);
        self.follow_settings(seconds);
        self.follow_shortcuts();
        self.follow_save_keys();
        self.network.look(&mut self.lobby);
        self.hear_server(elapsed);
        self.advance(elapsed, seconds);
        match self.contest {
            Some(_) => self.follow_match(),
            None => self.follow_level(),
        }
        self.follow_disk();
        self.follow_recording();
        self.lap(Stage::Simulate);
        let (choice, answer) = self.draw(pixels, size);
        self.controls.end_frame();
        self.obey_transport();
        if let Some(answer) = answer {
            self.sound.cue(Cue::MenuSelect);
            self.answer(answer);
        }
        if let Some(choice) = choice {
            self.sound.cue(Cue::MenuSelect);
            self.request(choice);
        }
        self.controls.typing = self.is_chatting() || self.focus.is_typing();
    }

    /// Puts the time since the last lap down to `stage`.
    pub(crate) fn lap(&mut self, stage: Stage) {
        let start = std::mem::replace(&mut self.stopwatch, Instant::now());
        self.profiler.add(stage as usize, self.stopwatch - start);
    }

    fn is_chatting(&self) -> bool {
        self.screen.is_none() && self.contest.as_ref().is_some_and(|it| it.chat.is_some())
    }

    /// Whether keys and mouse move the player, or the spectator's camera.
    fn is_in_control(&self) -> bool {
        self.screen.is_none() && !self.is_chatting()
    }

    fn follow_settings(&mut self, seconds: f32) {
        self.controls.in_replay = self.theatre.is_some();
        self.controls.begin_frame(seconds, &mut self.settings, self.screen.map(|_| &self.focus));
        self.session.comfort = self.settings.comfort();
        self.sound.volume = self.settings.effects_volume.powi(2);
        if self.controls.has_lost_pad() {
            self.pause();
            self.notice = Notice::problem("The gamepad is disconnected.");
        }
    }

    fn follow_shortcuts(&mut self) {
        let (in_control, input) = (self.is_in_control(), &self.controls.input);
        self.show_profiler ^= self.controls.shortcut(Action::Profiler);
        self.settings.show_net_graph ^= self.controls.shortcut(Action::NetGraph);
        self.show_debug_view ^= self.controls.shortcut(Action::DebugView);
        self.settings.fullscreen ^= self.controls.shortcut(Action::Fullscreen);
        if in_control && input.pressed(Action::Map) {
            self.map = self.map.next();
        }
        let (escape, opens_chat) = (input.pressed(Action::Escape), input.pressed(Action::Chat));
        if let Some(contest) = self.contest.as_mut().filter(|_| self.screen.is_none()) {
            let sent = input.pressed(Action::Enter) && contest.chat.is_some();
            if opens_chat || !in_control {
                let line = contest.chat.get_or_insert_with(ChatLine::default);
                line.edit(self.controls.edits());
                if sent && !line.text().trim().is_empty() {
                    contest.client.say(line.text());
                }
                contest.chat.take_if(|_| sent || escape);
                return self.controls.release();
            }
        }
        if input.pressed(Action::Menu) {
            self.pause();
        }
    }

    /// Runs the ticks that are due, in single player and in a match alike.
    fn advance(&mut self, elapsed: Duration, seconds: f32) {
        if self.theatre.is_some() {
            return self.advance_replay(seconds);
        }
        let in_control = self.is_in_control();
        let is_alone = self.contest.as_ref().is_none_or(|contest| contest.link.is_offline());
        // Behind the title the castle goes about its business.
        if self.screen.is_some() && is_alone && self.has_begun() {
            return;
        }
        if in_control {
            self.controls.turn(seconds, &self.settings);
            match (&mut self.contest, self.session.player()) {
                (Some(contest), _) if contest.client.me().is_none() => {
                    contest.camera.steer(&mut self.controls, &self.session, seconds);
                }
                (_, Some(player)) => self
                    .controls
                    .note_presses(&player.arsenal, &self.session.world.content().config),
                _ => {}
            }
        }
        for _ in 0..self.step.advance(elapsed) {
            let command =
                if in_control { self.controls.next_command() } else { self.controls.standing() };
            match &mut self.contest {
                Some(contest) => contest.tick(&mut self.session, &mut self.controls, command),
                None => self.tick_alone(command),
            }
            self.witness_tick();
            self.listen();
        }
    }

    fn listen(&mut self) {
        if let Some(cue) = self.contest.as_mut().and_then(|contest| contest.cue.take()) {
            self.sound.cue(cue);
        }
        let Some(ears) = self.session.eyes() else { return };
        self.sound.observe(&self.session.world, ears);
        match self.session.hit_on_player() {
            Some(Zone::Head) => self.sound.cue(Cue::Headshot),
            Some(_) => self.sound.cue(Cue::HitMarker),
            None => {}
        }
    }

    fn follow_notice(&mut self, seconds: f32) {
        self.notice.age(seconds);
        self.bulletin.age(seconds);
        if let Some(question) = &mut self.question {
            question.age(seconds);
        }
        let is_first_frame = !std::mem::replace(&mut self.has_drawn, true);
        if is_first_frame && self.screen != Some(Screen::Title) && !self.warning.is_empty() {
            self.notice = Notice::problem(&self.warning);
        }
    }

    /// Whether the screen is one from before the first level or after the last.
    fn is_telling_story(&self) -> bool {
        matches!(self.screen, Some(Screen::Opening | Screen::Ending | Screen::Victory))
    }

    fn interrupt(&mut self, screen: Screen) {
        self.show(Some(screen));
        self.guard_seconds = GUARD_SECONDS;
    }
}
