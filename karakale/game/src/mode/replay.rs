//! A replay that is being watched: its clock, its camera, and what is drawn over it.

use karakale_render::View;
use karakale_replay::{Playback, ReplayError, Step};
use karakale_rules::Phase;
use karakale_settings::{ReplayButton, Settings};
use karakale_sim::{MAX_PLAYERS, Motion, PlayerId, TICKS_PER_SECOND, World};
use karakale_ui::{
    Feed, Focus, MapMode, MatchHud, MatchView, MenuInput, Showing, Transport, TransportOrder, Ui,
};
use tilecast_core::Vec3;

use super::camera::{SpectatorCamera, fly, steered_flight};
use crate::menus::ScreenStack;
use crate::{Action, Controls, Session, Soundscape};

/// A camera that is let go starts this far behind the player, in cells, if there is room.
const STAND_BACK: f32 = 1.6;
/// The highest speed at which sounds are played.
const FASTEST_HEARD: f32 = 2.0;
const OLDER_RULES: &str =
    "Recorded under other rules: it may stray, and is put right every ten seconds.";
const DAMAGED: &str = "The file is damaged from here on.";
const CUT_SHORT: &str = "The recording was cut short here.";

pub(crate) struct ReplayPlayer {
    pub playback: Playback,
    pub transport: Transport,
    /// The menus to go back to.
    pub opened_from: ScreenStack,
    /// Where the camera is, unless it is behind a player's eyes.
    pub free_camera: Option<Vec3>,
    /// The first taken seat from this one on is followed.
    seat: usize,
    feed: Feed,
    /// How far the clock has got from the last tick but one, in ticks.
    owed: f32,
    /// Why it cannot go on from here, or nothing.
    problem: String,
}

impl ReplayPlayer {
    /// The session's world is `playback`'s.
    pub fn new(playback: Playback, opened_from: ScreenStack, session: &mut Session) -> Self {
        let mut player = Self {
            seat: playback.replay().summary().about.seat.map_or(0, PlayerId::index),
            playback,
            transport: Transport::default(),
            opened_from,
            free_camera: None,
            feed: Feed::default(),
            owed: 1.0,
            problem: String::new(),
        };
        player.dress(session);
        player
    }

    fn followed(&self, world: &World) -> Option<PlayerId> {
        SpectatorCamera::first_from(world, self.seat, 1)
    }

    /// Flies a free camera by the keys and the mouse. Call once a frame, while no screen is open.
    pub fn fly(
        &mut self,
        world: &World,
        controls: &mut Controls,
        settings: &Settings,
        seconds: f32,
    ) {
        let Some(position) = &mut self.free_camera else { return };
        controls.turn(seconds, settings);
        self.transport.is_paused ^= controls.input.pressed(Action::Use);
        *position = fly(world, *position, steered_flight(controls, seconds));
    }

    /// Lets `seconds` of the viewer's time pass, and returns how many ticks are due.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.transport.is_paused |= self.playback.has_ended() && self.transport.is_playing();
        self.transport.age(seconds);
        if !self.transport.is_playing() {
            self.owed = 1.0;
            return 0;
        }
        self.owed += seconds * self.transport.speed() * TICKS_PER_SECOND as f32;
        let due = self.owed.ceil() - 1.0;
        self.owed -= due;
        due as u32
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self, session: &mut Session, sound: &mut Soundscape) {
        let level = session.world.scene().setup().level;
        let step = self.problem.is_empty().then(|| self.playback.step(&mut session.world));
        match step {
            None | Some(Ok(Step::Ended)) => {
                self.transport.is_paused = true;
                return;
            }
            Some(Err(error)) => self.fail(&error, session),
            Some(Ok(Step::Jumped)) => {
                self.start_over(session, session.world.scene().setup().level == level)
            }
            Some(Ok(Step::Ticked)) => {}
        }
        self.feed.tick();
        self.dress(session);
        if let Some(room) = self.playback.room() {
            let in_match = MatchView { room, me: session.eyes(), peer: None };
            self.playback
                .news()
                .iter()
                .for_each(|news| self.feed.post(*news, in_match, &session.world));
        }
        session.observe();
        if self.transport.speed() <= FASTEST_HEARD {
            session.play_sounds(sound);
        }
    }

    pub fn seek(&mut self, session: &mut Session, tick: u32) {
        let level = session.world.scene().setup().level;
        self.problem.clear();
        if let Err(error) = self.playback.seek(&mut session.world, tick) {
            self.fail(&error, session);
        }
        self.start_over(session, session.world.scene().setup().level == level);
        self.feed = Feed::default();
        self.owed = 1.0;
        self.dress(session);
    }

    fn fail(&mut self, error: &ReplayError, session: &mut Session) {
        self.problem = format!("This replay cannot be played from here: {error}.");
        self.transport.is_paused = true;
        self.start_over(session, false);
    }

    fn start_over(&mut self, session: &mut Session, is_same_level: bool) {
        session.forget_level();
        self.feed.start_level();
        // It might be in a wall of another map, or off it.
        if !is_same_level && let Some(position) = &mut self.free_camera {
            *position = Motion::at_rest(session.world.level().start).eye();
        }
    }

    /// Follows the player who is `by` seats on. A free camera first goes back to its own.
    pub fn follow(&mut self, session: &mut Session, by: i32) {
        if self.free_camera.take().is_none() {
            let step = by.rem_euclid(MAX_PLAYERS as i32) as usize;
            let from = self.followed(&session.world).map_or(0, PlayerId::index) + step;
            let next = SpectatorCamera::first_from(&session.world, from, step);
            self.seat = next.map_or(0, PlayerId::index);
        }
        self.dress(session);
    }

    pub fn let_go(&mut self, session: &mut Session, controls: &mut Controls) {
        if self.free_camera.is_none() {
            let View { position, eye_height, yaw, .. } = session.view(1.0, None);
            controls.face(yaw);
            let back = yaw.direction().extend(0.0) * -STAND_BACK;
            self.free_camera = Some(fly(&session.world, position.extend(eye_height), back));
            self.dress(session);
        }
    }

    /// Gives the session its eyes, and the players their colours.
    fn dress(&mut self, session: &mut Session) {
        session.look_through(self.followed(&session.world).filter(|_| self.free_camera.is_none()));
        if let Some(room) = self.playback.room() {
            session.dress_players(MatchView { room, me: None, peer: None });
        }
    }

    pub fn view(&self, session: &Session, controls: &Controls) -> View {
        let mut view = session.view(self.owed.min(1.0), None);
        if let Some(position) = self.free_camera {
            view.position = position.truncate();
            view.eye_height = position.z;
            (view.yaw, view.slope) = controls.look();
        }
        view
    }

    /// The HUD of whoever is followed, and that of a match.
    pub fn draw_hud(&self, session: &mut Session, view: &View, controls: &Controls, map: MapMode) {
        let (keys, wants_scores) = (controls.keys(), controls.input.held(Action::Scores));
        let room = self.playback.room();
        let show_scores =
            room.is_some_and(|it| wants_scores || it.standings.phase != Phase::Playing);
        if !show_scores {
            session.draw_hud_for(keys, view, map);
        }
        let Session { world, renderer, canvas, hud_style, .. } = session;
        if let Some(room) = room {
            let hud = MatchHud {
                world,
                in_match: MatchView { room, me: None, peer: None },
                view,
                renderer,
                feed: &self.feed,
                keys,
                chat: None,
                show_scores,
                scale: hud_style.scale,
                over_map: map == MapMode::Large,
                seconds_silent: 0.0,
                seconds: 0.0,
            };
            hud.draw_without_cues(canvas);
        }
    }

    /// What the viewer must know, or nothing.
    pub fn caveat(&self) -> &str {
        caveat(&self.playback, &self.problem)
    }

    /// Draws the bar of buttons, and returns what the viewer asks for. While they fly the camera
    /// there is no `focus`, and the bar takes no input.
    pub fn draw_transport(
        &mut self,
        session: &mut Session,
        controls: &Controls,
        focus: Option<&mut Focus>,
    ) -> Option<TransportOrder> {
        let (followed, playback) = (self.followed(&session.world), &self.playback);
        let showing = Showing {
            replay: playback.replay(),
            tick: playback.tick(),
            followed,
            name: playback.room().zip(followed).map_or("First person", |(room, id)| room.name(id)),
            is_free: self.free_camera.is_some(),
            caveat: caveat(playback, &self.problem),
        };
        let Some(focus) = focus else {
            let keys = controls.keys();
            let [pause, stop] = [Action::Use, Action::Menu].map(|action| keys.name(action));
            let hint = format_args!("{pause}: pause      {stop}: stop flying");
            self.transport.show_in_flight(&mut session.canvas, showing, hint);
            return None;
        };
        let (menu, wants_scores) = (controls.menu(), controls.input.held(Action::Scores));
        let input = MenuInput { step: if wants_scores { 0 } else { menu.step }, ..menu };
        let pressed = Transport::buttons().find(|&button| match button {
            ReplayButton::Step | ReplayButton::StepBack => {
                controls.input.repeated(Action::Replay(button))
            }
            _ => controls.input.pressed(Action::Replay(button)),
        });
        self.transport.show(&mut Ui::new(&mut session.canvas, focus, input), pressed, showing)
    }
}

fn caveat<'a>(playback: &Playback, problem: &'a str) -> &'a str {
    let summary = playback.replay().summary();
    match problem {
        "" if playback.has_ended() && summary.damaged_at.is_some() => DAMAGED,
        "" if playback.has_ended() && !summary.complete => CUT_SHORT,
        "" if playback.first_difference().is_some() => OLDER_RULES,
        problem => problem,
    }
}
