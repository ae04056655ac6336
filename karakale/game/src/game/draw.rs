//! A frame's picture: the world, and the HUD or a menu over it.

use karakale_render::{View, Workers, draw_debug_view};
use karakale_rules::Phase;
use karakale_ui::{
    Answer, Choice, MapMode, MatchHud, MenuInput, Screen, Screens, Ui, draw_frame_rate,
    draw_net_graph, draw_profile,
};
use tilecast_core::Angle;

use super::{Game, Stage};
use crate::online::Match;
use crate::sound::Cue;
use crate::{Action, Session};

impl Game {
    pub(super) fn draw(
        &mut self,
        pixels: &mut [u32],
        size: [usize; 2],
    ) -> (Option<Choice>, Option<Answer>) {
        let view = self.view();
        let Session { world, renderer, canvas, .. } = &mut self.session;
        renderer.aim(world, view, size, self.settings.render_scale, &self.threads);
        canvas.begin(size);
        canvas.brighten(canvas.screen(), self.settings.brightness);
        self.lap(Stage::Camera);

        let screen = self.screen.filter(|it| !(self.hides_pause_menu && *it == Screen::Pause));
        let (mut choice, mut answer) = (None, None);
        match screen {
            _ if self.question.is_some() => answer = self.draw_question(),
            _ if self.theatre.is_some() => self.draw_replay(&view),
            Some(screen) => choice = self.draw_screen(screen),
            None => self.draw_play(&view),
        }
        self.bulletin.draw(&mut self.session.canvas);
        self.notice.draw(&mut self.session.canvas);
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
        (choice, answer)
    }

    /// Whether a game or a match is under way, behind any menu.
    pub(super) fn has_begun(&self) -> bool {
        self.contest.as_ref().map_or(self.session.player().is_some(), |contest| contest.has_begun)
    }

    fn view(&self) -> View {
        if let Some(theatre) = &self.theatre {
            return self.replay_view(theatre);
        }
        let (mut alpha, mut look) = (self.step.alpha(), Some(self.controls.look()));
        if let Some(Match { client, .. }) = &self.contest {
            alpha = if client.room().paused { 1.0 } else { alpha };
            // A followed player does the looking.
            look = look.filter(|_| client.me().is_some());
        }
        let mut view = self.session.view(alpha, look);
        view.field_of_view = self.settings.field_of_view;
        if let Some(contest) =
            self.contest.as_ref().filter(|it| it.has_begun && view.player.is_none())
        {
            (view.position, (view.yaw, view.slope)) =
                (contest.camera.position, self.controls.look());
        } else if view.player.is_none() {
            view.yaw += Angle::from_radians((self.clock * 0.15).sin() * 0.25);
            view.slope = 0.2;
        }
        view
    }

    fn draw_play(&mut self, view: &View) {
        match &self.contest {
            // In a match it would show the others through the walls.
            None if self.show_debug_view => {
                draw_debug_view(
                    &mut self.session.canvas,
                    &self.session.world,
                    &self.session.renderer,
                );
            }
            None => self.session.draw_hud_for(self.controls.keys(), view, self.map),
            Some(contest) => {
                let show_scores = contest.client.room().standings.phase != Phase::Playing
                    || self.controls.input.held(Action::Scores);
                if !show_scores {
                    self.session.draw_hud_for(self.controls.keys(), view, self.map);
                }
                let Session { world, renderer, canvas, .. } = &mut self.session;
                let hud = MatchHud {
                    world,
                    contest: contest.facts(),
                    view,
                    renderer,
                    feed: &contest.feed,
                    keys: self.controls.keys(),
                    chat: contest.chat.as_ref(),
                    show_scores,
                    over_map: self.map == MapMode::Large,
                    seconds_silent: contest.client.stats().seconds_silent,
                    seconds: self.clock,
                };
                hud.draw(canvas);
                if self.settings.show_net_graph && !show_scores {
                    draw_net_graph(canvas, contest.client.stats());
                }
            }
        }
        if self.settings.captions {
            self.sound.captions.draw(&mut self.session.canvas, view);
        }
        if self.settings.show_frame_rate {
            draw_frame_rate(&mut self.session.canvas, 1.0 / self.seconds_per_frame);
        }
    }

    fn draw_backdrop(&mut self) {
        if !self.has_begun() || self.is_telling_story() {
            self.session.canvas.show_backdrop();
        }
    }

    fn draw_question(&mut self) -> Option<Answer> {
        self.draw_backdrop();
        let input = MenuInput { seconds: self.clock, ..self.controls.menu() };
        self.question.as_mut()?.show(&mut self.session.canvas, input)
    }

    fn draw_screen(&mut self, screen: Screen) -> Option<Choice> {
        self.draw_backdrop();
        let idle = MenuInput { keys: self.controls.keys(), ..MenuInput::default() };
        let input = if self.guard_seconds > 0.0 { idle } else { self.controls.menu() };
        let input = MenuInput { seconds: self.clock, ..input };
        let Session { world, renderer, canvas, .. } = &mut self.session;
        let before = (self.focus.row, self.settings, self.lobby.setup, self.lobby.spectate);
        let mut screens = Screens {
            world,
            explored: renderer.explored(),
            settings: &mut self.settings,
            lobby: &mut self.lobby,
            journal: &mut self.journal,
            replays: &mut self.replays,
            contest: self.contest.as_ref().map(Match::facts),
            warning: &self.warning,
        };
        let choice = screens.show(screen, &mut Ui::new(canvas, &mut self.focus, input));
        if (self.focus.row, self.settings, self.lobby.setup, self.lobby.spectate) != before {
            self.sound.cue(Cue::MenuMove);
            self.menu_changed(screen);
        }
        choice
    }
}
