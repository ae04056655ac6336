//! Choosing a replay, and watching it.

use anyhow::Result;
use karakale_client::Download;
use karakale_render::View;
use karakale_replay::{MAX_FILE_BYTES, Playback, Replay, ReplayError};
use karakale_sim::World;
use karakale_ui::{MenuInput, Notice, ReplayButton, ReplayChoice, Screen, TransportOrder, Ui};

use super::saving::seconds_since_1970;
use super::{FileRequest, Game};
use crate::online::{FLYING_SPEED, fly};
use crate::replays::{Theatre, files};
use crate::{Action, Session};

/// Any faster, and its sounds would be a din.
const FASTEST_HEARD: f32 = 2.0;

impl Game {
    /// Leaves any game or match, and opens the player on a replay's file.
    ///
    /// # Errors
    /// If it cannot be played. All then goes on as it was.
    pub fn watch(&mut self, file: &[u8]) -> Result<(), ReplayError> {
        let replay = Replay::open(file)?;
        let other = (!self.saves.is_own(replay.content_hash())).then(|| {
            Download::new(replay.files(), (**replay.content()).clone(), &self.files).files
        });
        let mut world = World::new(replay.content().clone());
        let playback = Playback::new(replay, &mut world)?;
        self.leave_match();
        self.leave_campaign();
        match other {
            Some(files) => drop(self.use_other_content(files, world)),
            None => self.session.world = world,
        }
        self.theatre = Some(Theatre::new(playback, &mut self.session));
        self.show(Some(Screen::Replay));
        Ok(())
    }

    /// Back to the player's own first level, with nobody in it.
    pub(super) fn leave_theatre(&mut self) {
        if self.theatre.take().is_some() {
            self.use_own_content();
            self.session.start_afresh(Some(Session::ME));
            let difficulty = self.session.world.scene().setup().difficulty;
            self.session.start_level(self.first_level, difficulty, 0);
        }
    }

    pub(super) fn list_replays(&mut self) {
        self.follow_recording();
        self.flush_recording();
        let store = self.saves.store();
        let known = std::mem::take(&mut self.replays.files);
        self.replays.files = files::list(store, known).unwrap_or_else(|error| {
            self.notice = Notice::problem(format_args!("Cannot list the replays: {error}."));
            Vec::new()
        });
        self.replays.now = seconds_since_1970();
    }

    /// Call when a change to the files has been undone.
    pub(super) fn relist_replays(&mut self) {
        if matches!(self.screen, Some(Screen::Replays | Screen::ReplayPage)) {
            self.return_to(Screen::Replays);
        }
    }

    pub(super) fn choose_replay(&mut self, choice: ReplayChoice) {
        if let ReplayChoice::Open(index) = choice {
            self.replays.chosen = index;
            return self.show(Some(Screen::ReplayPage));
        }
        let Some(file) = self.replays.files.get(self.replays.chosen) else { return };
        let (name, path) = (file.name.clone(), file.path.clone());
        if let Err(cause) = self.act_on_replay(choice, &name) {
            self.notice = Notice::problem(format_args!("Cannot use {path}: {cause}."));
        }
    }

    fn act_on_replay(&mut self, choice: ReplayChoice, name: &str) -> Result<()> {
        match choice {
            ReplayChoice::Open(_) => {}
            ReplayChoice::Watch => self.watch(&self.store().read(name, MAX_FILE_BYTES)?)?,
            ReplayChoice::Keep => {
                let kept = files::keep(self.store(), name)?;
                self.list_replays();
                let place = self.replays.files.iter().position(|file| file.name == kept);
                self.choose_replay(ReplayChoice::Open(place.unwrap_or(usize::MAX)));
                self.awaited.news = Some("This replay stays until you delete it.");
            }
            ReplayChoice::Download => {
                let bytes = self.store().read(name, MAX_FILE_BYTES)?;
                let name = name.rsplit('/').next().unwrap_or(name).to_owned();
                self.transfers.request = Some(FileRequest::Download { name, bytes });
            }
            ReplayChoice::Delete => {
                self.store().remove(name)?;
                self.return_to(Screen::Replays);
                self.awaited.news = Some("The replay is deleted.");
            }
        }
        Ok(())
    }

    /// In place of a game's ticks. With no screen open, the keys and the mouse fly the camera.
    pub(super) fn advance_replay(&mut self, seconds: f32) {
        let Some(theatre) = &mut self.theatre else { return };
        if self.screen.is_some() && self.controls.shortcut(Action::Map) {
            self.map = self.map.next();
        }
        if let Some(position) = theatre.free_camera.as_mut().filter(|_| self.screen.is_none()) {
            self.controls.turn(seconds, &self.settings);
            theatre.transport.is_paused ^= self.controls.input.pressed(Action::Use);
            let travel = self.controls.next_command().heading() * FLYING_SPEED * seconds;
            *position = fly(&self.session.world, *position, travel);
        }
        for _ in 0..theatre.advance(seconds) {
            self.step_replay();
        }
    }

    fn step_replay(&mut self) {
        if let Some(theatre) = &mut self.theatre
            && theatre.step(&mut self.session)
            && theatre.transport.speed() <= FASTEST_HEARD
        {
            self.listen();
        }
    }

    pub(super) fn replay_view(&self, theatre: &Theatre) -> View {
        let mut view = self.session.view(theatre.alpha(), None);
        if let Some(position) = theatre.free_camera {
            (view.position, (view.yaw, view.slope)) = (position, self.controls.look());
        }
        view.field_of_view = self.settings.field_of_view;
        view
    }

    /// Draws all that lies over the world. What the viewer asks for waits for the frame's end.
    pub(super) fn draw_replay(&mut self, view: &View) {
        let Some(theatre) = &mut self.theatre else { return };
        let wants_scores = self.controls.input.held(Action::Scores);
        theatre.draw_hud(&mut self.session, view, self.controls.keys(), (self.map, wants_scores));
        if self.settings.captions {
            self.sound.captions.draw(&mut self.session.canvas, view);
        }
        let Session { world, canvas, .. } = &mut self.session;
        let (transport, showing) = theatre.controls(world);
        if self.screen.is_none() {
            let keys = self.controls.keys();
            let [pause, stop] = [Action::Use, Action::Menu].map(|action| keys.name(action));
            transport.show_in_flight(
                canvas,
                showing,
                format_args!("{pause}: pause      {stop}: stop flying"),
            );
            return;
        }
        let menu = self.controls.menu();
        let input = MenuInput { step: if wants_scores { 0 } else { menu.step }, ..menu };
        let pressed = ReplayButton::all().find(|&button| match button {
            ReplayButton::Step | ReplayButton::StepBack => {
                self.controls.input.repeated(Action::Replay(button))
            }
            _ => self.controls.input.pressed(Action::Replay(button)),
        });
        let order = transport.show(&mut Ui::new(canvas, &mut self.focus, input), pressed, showing);
        theatre.order = order;
    }

    pub(super) fn obey_transport(&mut self) {
        let Some(theatre) = &mut self.theatre else { return };
        let Some(order) = theatre.order.take() else { return };
        match order {
            TransportOrder::Seek(tick) => theatre.seek(&mut self.session, tick),
            TransportOrder::Step => self.step_replay(),
            TransportOrder::Follow(by) => theatre.follow(&mut self.session, by),
            TransportOrder::Fly => {
                theatre.let_go(&mut self.session, &mut self.controls);
                self.show(None);
            }
            TransportOrder::Leave => {
                self.leave_theatre();
                self.return_to(Screen::Replays);
            }
        }
    }
}
