//! The game's states, and one frame of it.

use std::time::Duration;

use karakale_content::{Difficulty, Id, Level};
use karakale_render::{Workers, draw_debug_view};
use karakale_sim::{Outcome, Player, PlayerCommand, TICKS_PER_SECOND};
use karakale_ui::{
    Choice, Feedback, Focus, MapMode, Screen, Screens, Settings, Ui, draw_frame_rate, draw_profile,
};
use serde::Serialize;
use tilecast_core::{Angle, FixedStep, Profiler, Random, lerp};
use tilecast_platform::Instant;

use crate::sound::Cue;
use crate::{Action, Controls, Session, Soundscape, Threads};

/// A screen that the player did not ask for ignores them this long: they may still be firing.
const GUARD_SECONDS: f32 = 0.5;

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Simulate,
    Camera,
    Interface,
    Paint,
    Present,
}

const STAGE_NAMES: [&str; 5] = ["simulate", "rays and queue", "interface", "paint", "present"];

/// How things stand, for `--trace`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status<'a> {
    /// `None` during play.
    pub screen: Option<Screen>,
    pub level: &'a str,
    pub tick: u32,
    pub row: f32,
    pub column: f32,
    pub theta: f32,
    pub slope: f32,
    pub health: f32,
    pub weapon: &'a str,
    pub kills: u32,
}

pub struct Game {
    pub session: Session,
    pub controls: Controls,
    pub settings: Settings,
    pub sound: Soundscape,
    /// Shown on the title screen.
    pub warning: String,
    threads: Threads,
    step: FixedStep,
    /// `None` during play.
    screen: Option<Screen>,
    focus: Focus,
    /// The screen that "Back" returns to.
    opened_from: (Screen, Focus),
    guard_seconds: f32,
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
    pub fn new(session: Session, first_level: Id<Level>, threads: Threads, seed: u64) -> Self {
        let mut game = Self {
            sound: Soundscape::new(session.world.content()),
            session,
            controls: Controls::default(),
            settings: Settings::default(),
            warning: String::new(),
            threads,
            step: FixedStep::new(TICKS_PER_SECOND),
            screen: None,
            focus: Focus::default(),
            opened_from: (Screen::Title, Focus::default()),
            guard_seconds: 0.0,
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
        game.choose(Choice::ToTitle);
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

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn pause(&mut self) {
        if self.screen.is_none() {
            self.show(Some(Screen::Pause));
        }
    }

    pub fn status(&self) -> Status<'_> {
        let (world, player, (yaw, slope)) =
            (&self.session.world, self.session.player(), self.controls.look());
        let position = player.map_or(world.level().start.position, |player| player.motion.position);
        Status {
            screen: self.screen,
            level: world.content().levels.name(world.scene().setup().level),
            tick: world.scene().progress().ticks,
            row: position.x,
            column: position.y,
            theta: yaw.radians(),
            slope,
            health: player.map_or(0.0, |player| player.health),
            weapon: player
                .map_or("", |player| world.content().config.weapons.name(player.arsenal.current)),
            kills: world.scene().progress().kills.count,
        }
    }

    /// Lets `elapsed` pass, and draws into `pixels`, a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, pixels: &mut [u32], size: [usize; 2]) {
        self.profiler.finish_frame();
        self.stopwatch = Instant::now();
        let seconds = elapsed.min(FixedStep::LONGEST_FRAME).as_secs_f32();
        self.seconds_per_frame = lerp(self.seconds_per_frame, seconds, 0.05);
        self.guard_seconds -= seconds;
        self.follow_shortcuts();
        match self.screen {
            None => self.play(elapsed, seconds),
            // Behind the title the castle goes about its business.
            Some(_) if self.session.player().is_none() => {
                (0..self.step.advance(elapsed))
                    .for_each(|_| self.session.tick(PlayerCommand::default()));
            }
            Some(_) => {}
        }
        self.lap(Stage::Simulate);
        let choice = self.draw(pixels, size);
        self.controls.end_frame();
        if let Some(choice) = choice {
            self.sound.cue(Cue::MenuSelect);
            self.choose(choice);
        }
    }

    /// Puts the time since the last lap down to `stage`.
    pub(crate) fn lap(&mut self, stage: Stage) {
        let start = std::mem::replace(&mut self.stopwatch, Instant::now());
        self.profiler.add(stage as usize, self.stopwatch - start);
    }

    fn follow_shortcuts(&mut self) {
        let input = &self.controls.input;
        self.show_profiler ^= input.pressed(Action::Profiler);
        self.show_debug_view ^= input.pressed(Action::DebugView);
        self.settings.fullscreen ^= input.pressed(Action::Fullscreen);
        if self.screen.is_none() && input.pressed(Action::Map) {
            self.map = self.map.next();
        }
        if input.pressed(Action::Escape) {
            self.pause();
        }
    }

    fn play(&mut self, elapsed: Duration, seconds: f32) {
        if let Some(player) = self.session.player() {
            self.controls.play(
                seconds,
                &self.settings,
                &player.arsenal,
                &self.session.world.content().config,
            );
        }
        for _ in 0..self.step.advance(elapsed) {
            self.session.tick(self.controls.next_command());
            self.sound.observe(&self.session.world, Session::ME);
        }
        let seconds_dead = self.session.player().and_then(Player::seconds_dead);
        let ending = match self.session.world.outcome() {
            Outcome::Complete => Screen::LevelComplete,
            Outcome::Defeat if seconds_dead > Some(Feedback::FALL_SECONDS + 0.3) => Screen::Death,
            Outcome::Defeat | Outcome::Playing => return,
        };
        self.show(Some(ending));
        self.guard_seconds = GUARD_SECONDS;
    }

    fn draw(&mut self, pixels: &mut [u32], size: [usize; 2]) -> Option<Choice> {
        let mut view = self.session.view(self.step.alpha(), Some(self.controls.look()));
        view.field_of_view = self.settings.field_of_view;
        if view.player.is_none() {
            let ticks = self.session.world.scene().progress().ticks as f32 + view.alpha;
            view.yaw += Angle::from_radians((ticks / 400.0).sin() * 0.25);
            view.slope = 0.2;
        }
        let Session { world, renderer, canvas, .. } = &mut self.session;
        renderer.aim(world, view, size, self.settings.render_scale, &self.threads);
        canvas.begin(size);
        self.lap(Stage::Camera);

        let choice = self.screen.and_then(|screen| self.draw_screen(screen));
        if self.screen.is_none() && self.show_debug_view {
            draw_debug_view(&mut self.session.canvas, &self.session.world, &self.session.renderer);
        } else if self.screen.is_none() {
            self.session.draw_hud(&view, self.map);
        }
        if self.settings.show_frame_rate && self.screen.is_none() {
            draw_frame_rate(&mut self.session.canvas, 1.0 / self.seconds_per_frame);
        }
        if self.show_profiler {
            let ([width, height], simd, threads) =
                (size, self.session.renderer.simd.name(), self.threads.count());
            let footer = format_args!("{width}x{height}, {simd}, threads: {threads}");
            draw_profile(&mut self.session.canvas, &self.profiler, footer);
        }
        self.lap(Stage::Interface);

        let Session { world, renderer, canvas, .. } = &mut self.session;
        renderer.paint(world, canvas, pixels, &self.threads);
        self.lap(Stage::Paint);
        choice
    }

    fn draw_screen(&mut self, screen: Screen) -> Option<Choice> {
        let input =
            if self.guard_seconds > 0.0 { Default::default() } else { self.controls.menu() };
        let (Session { world, renderer, canvas, .. }, before) =
            (&mut self.session, (self.focus.row, self.settings));
        let mut screens = Screens {
            world,
            explored: renderer.explored(),
            settings: &mut self.settings,
            warning: &self.warning,
        };
        let choice = screens.show(screen, &mut Ui::new(canvas, &mut self.focus, input));
        if (self.focus.row, self.settings) != before {
            self.sound.cue(Cue::MenuMove);
        }
        choice
    }

    fn show(&mut self, screen: Option<Screen>) {
        self.screen = screen;
        self.focus = match screen {
            Some(Screen::Difficulty) => {
                Focus::on(self.session.world.scene().setup().difficulty.index())
            }
            _ => Focus::default(),
        };
        self.controls.release();
    }

    fn choose(&mut self, choice: Choice) {
        let setup = self.session.world.scene().setup();
        match choice {
            Choice::Open(screen) => {
                self.opened_from = (self.screen.unwrap_or(Screen::Pause), self.focus);
                self.show(Some(screen));
            }
            Choice::Back => {
                self.show(Some(self.opened_from.0));
                self.focus = self.opened_from.1;
            }
            Choice::NewGame(difficulty) => {
                self.session.world.join();
                self.enter(self.first_level, difficulty, Screen::Briefing);
            }
            Choice::Play => self.show(None),
            Choice::Retry => {
                self.session.retry_level();
                self.controls.face(self.session.world.level().start.facing);
                self.show(None);
            }
            Choice::NextLevel => {
                match self.session.world.content().config.campaign.level_after(setup.level) {
                    Some(level) => self.enter(level, setup.difficulty, Screen::Briefing),
                    None => self.show(Some(Screen::Victory)),
                }
            }
            Choice::ToTitle => {
                self.session.world.leave(Session::ME);
                self.enter(self.first_level, setup.difficulty, Screen::Title);
            }
            Choice::Quit => self.quit = true,
        }
    }

    fn enter(&mut self, level: Id<Level>, difficulty: Id<Difficulty>, screen: Screen) {
        self.session.start_level(level, difficulty, self.seeds.next_u64());
        self.controls.face(self.session.world.level().start.facing);
        self.show(Some(screen));
    }
}
