//! One frame: input, the ticks that are due, the picture, and then what the player chose.

use std::time::Duration;

use karakale_render::{View, Workers};
use karakale_save::Slot;
use karakale_ui::{Answer, Choice, Notice, Screen, Screens, TransportOrder, Ui};
use tilecast_core::FixedStep;

use super::Game;
use crate::frame_times::Stage;
use crate::mode::{Match, State};
use crate::online::split_invitation;
use crate::sound::Cue;
use crate::{Action, Mode, Session};

/// What the player did with the frame's interface. It is carried out once the frame is painted.
enum Response {
    Choice(Choice),
    Answer(Answer),
    Transport(TransportOrder),
}

impl Game {
    /// Lets `elapsed` pass, and draws into `pixels`, a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, pixels: &mut [u32], size: [usize; 2]) {
        let seconds = elapsed.min(FixedStep::LONGEST_FRAME).as_secs_f32();
        self.times.begin_frame(seconds);
        self.menus.age(seconds);
        self.follow_notice(seconds);
        self.follow_settings(seconds);
        self.follow_shortcuts();
        self.follow_save_keys();
        self.multiplayer.network.look(&mut self.multiplayer.status);
        self.mode.hear_server(elapsed, &self.own);
        self.advance(elapsed, seconds);
        self.follow_match();
        self.follow_level();
        self.follow_disk();
        self.follow_recording();
        self.times.lap(Stage::Simulate);
        let response = self.draw(pixels, size);
        self.controls.end_frame();
        if matches!(response, Some(Response::Choice(_) | Response::Answer(_))) {
            self.mode.sound.cue(Cue::MenuSelect);
        }
        match response {
            Some(Response::Choice(choice)) => self.request(choice),
            Some(Response::Answer(answer)) => self.answer(answer),
            Some(Response::Transport(order)) => self.obey_transport(order),
            None => {}
        }
        let is_chatting = self.screen().is_none() && self.mode.is_chatting();
        self.controls.typing = is_chatting || self.menus.focus.is_typing();
    }

    /// Whether keys and mouse move the player, or the spectator's camera.
    fn is_in_control(&self) -> bool {
        self.screen().is_none() && !self.mode.is_chatting()
    }

    fn follow_notice(&mut self, seconds: f32) {
        self.notice.age(seconds);
        self.reload_report.age(seconds);
        let warning = &self.menus.warning;
        if !self.has_drawn && self.screen() != Some(Screen::Title) && !warning.is_empty() {
            self.notice = Notice::problem(warning);
        }
        self.has_drawn = true;
    }

    fn follow_settings(&mut self, seconds: f32) {
        self.controls.in_replay = self.mode.as_replay().is_some();
        let focus = self.menus.screen().map(|_| &self.menus.focus);
        self.controls.begin_frame(seconds, &mut self.settings, focus);
        self.mode.session.comfort = self.settings.comfort();
        self.mode.session.hud_style = self.settings.hud_style();
        self.mode.sound.volume = self.settings.effects_volume.powi(2);
        if self.controls.has_lost_pad() {
            self.pause();
            self.notice = Notice::problem("The gamepad is disconnected.");
        }
    }

    fn follow_shortcuts(&mut self) {
        self.times.shows_profiler ^= self.controls.shortcut(Action::Profiler);
        self.settings.show_net_graph ^= self.controls.shortcut(Action::NetGraph);
        self.mode.shows_debug_view ^= self.controls.shortcut(Action::DebugView);
        self.settings.fullscreen ^= self.controls.shortcut(Action::Fullscreen);
        if self.is_in_control() && self.controls.input.pressed(Action::Map) {
            self.mode.map = self.mode.map.next();
        }
        let is_chatting = self.screen().is_none()
            && self.mode.as_match_mut().is_some_and(|it| it.follow_chat(&mut self.controls));
        if !is_chatting && self.controls.input.pressed(Action::Menu) {
            self.pause();
        }
    }

    fn follow_save_keys(&mut self) {
        let is_playing = self.mode.run().is_some();
        let [save, load] =
            [Action::QuickSave, Action::QuickLoad].map(|action| self.controls.shortcut(action));
        match self.screen() {
            _ if self.menus.question.is_some() => {}
            None | Some(Screen::Pause) if is_playing && save => {
                self.request(Choice::Save(Slot::QUICK));
            }
            None | Some(Screen::Pause | Screen::Death) if is_playing && load => {
                self.load(Slot::QUICK);
            }
            Some(Screen::Title) if load => self.load(Slot::QUICK),
            _ => {}
        }
    }

    /// Runs the ticks that are due.
    fn advance(&mut self, elapsed: Duration, seconds: f32) {
        let has_menu = self.screen().is_some();
        if let Mode { state: State::Replay(player), session, sound, map, .. } = &mut self.mode {
            if !has_menu {
                player.fly(&session.world, &mut self.controls, &self.settings, seconds);
            } else if self.controls.shortcut(Action::Map) {
                *map = map.next();
            }
            return (0..player.advance(seconds)).for_each(|_| player.step(session, sound));
        }
        // A menu stops the game, but not a server, nor the level behind the title.
        if has_menu && self.mode.has_begun() && !self.mode.is_on_server() {
            return;
        }
        let (in_control, in_campaign) = (self.is_in_control(), self.mode.run().is_some());
        if in_control {
            self.controls.turn(seconds, &self.settings);
            self.mode.steer(&mut self.controls, seconds);
        }
        for _ in 0..self.step.advance(elapsed) {
            let command =
                if in_control { self.controls.next_command() } else { self.controls.standing() };
            if in_campaign {
                self.follow_recording();
                self.recorder.before_tick(&self.mode);
            }
            self.mode.tick(&mut self.controls, command);
            self.recorder.after_tick(&self.mode, command);
            if in_campaign {
                self.saves.after_tick(&self.mode, &mut self.notice);
            }
        }
    }

    fn draw(&mut self, pixels: &mut [u32], size: [usize; 2]) -> Option<Response> {
        let mut view = self.mode.view(self.step.alpha(), &self.controls, self.menus.clock);
        view.field_of_view = self.settings.field_of_view;
        self.mode.session.aim(view, size, self.settings.render_scale, &self.threads);
        let canvas = &mut self.mode.session.canvas;
        canvas.begin(size);
        canvas.brighten(canvas.screen(), self.settings.brightness);
        self.times.lap(Stage::Camera);

        let response = self.draw_interface(&view);
        let Session { world, renderer, canvas, .. } = &mut self.mode.session;
        self.reload_report.draw(canvas);
        self.notice.draw(canvas);
        let ([width, height], simd, threads) = (size, renderer.simd.name(), self.threads.count());
        self.times
            .draw_profile(canvas, format_args!("{width}x{height}, {simd}, threads: {threads}"));
        self.times.lap(Stage::Interface);

        renderer.paint(world, canvas, pixels, &self.threads);
        self.times.lap(Stage::Paint);
        response
    }

    /// Draws a question, or else the top screen, or else the mode's HUD.
    fn draw_interface(&mut self, view: &View) -> Option<Response> {
        let Self { mode, menus, controls, settings, .. } = self;
        let screen = menus.screen().filter(|it| !(menus.hides_pause_menu && *it == Screen::Pause));
        if screen.is_some() && (!mode.has_begun() || menus.is_telling_story()) {
            mode.session.canvas.show_backdrop();
        }
        if menus.question.is_some() {
            return menus.draw_question(&mut mode.session.canvas, controls).map(Response::Answer);
        }
        if let Some(screen) = screen.filter(|_| mode.as_replay().is_none()) {
            return self.draw_screen(screen).map(Response::Choice);
        }
        mode.draw_hud(view, controls, settings, menus.clock);
        if let State::Replay(player) = &mut mode.state {
            let focus = screen.map(|_| &mut menus.focus);
            return player
                .draw_transport(&mut mode.session, controls, focus)
                .map(Response::Transport);
        }
        if settings.show_frame_rate {
            self.times.draw_frame_rate(&mut mode.session.canvas);
        }
        None
    }

    fn draw_screen(&mut self, screen: Screen) -> Option<Choice> {
        let values = |Self { menus, settings, .. }: &Self| {
            (menus.focus.row, *settings, menus.forms.setup, menus.forms.spectate)
        };
        let (before, input, run) =
            (values(self), self.menus.input(&self.controls), self.mode.run());
        let Session { world, explored, canvas, .. } = &mut self.mode.session;
        let mut screens = Screens {
            settings: &mut self.settings,
            forms: &mut self.menus.forms,
            world,
            explored,
            run,
            in_match: self.mode.state.as_match().map(Match::facts),
            saves: self.saves.view(),
            connection: &self.multiplayer.status,
            replays: &self.replays,
            warning: &self.menus.warning,
            now: self.menus.opened_at,
        };
        let choice = screens.show(screen, &mut Ui::new(canvas, &mut self.menus.focus, input));
        self.menus.stack.set_row(self.menus.focus.row);
        if values(self) != before {
            self.mode.sound.cue(Cue::MenuMove);
            if matches!(screen, Screen::Join | Screen::BotSetup | Screen::HostSetup) {
                self.multiplayer.status.problem.clear();
            }
            if screen == Screen::Join {
                split_invitation(&mut self.settings);
            }
        }
        choice
    }
}
