//! A match that the player is in, or on the way into.

use std::time::Duration;

use arrayvec::ArrayVec;
use karakale_client::{Failure, Happening, Identity, MatchClient, Status};
use karakale_net::{Line, News, Reason};
use karakale_render::{PictureError, View};
use karakale_rules::Phase;
use karakale_settings::Settings;
use karakale_sim::{Motion, PlayerCommand, PlayerId, TICKS_PER_SECOND};
use karakale_ui::{ChatLine, Dialling, Feed, MapMode, MatchHud, MatchView, draw_net_graph};

use super::camera::SpectatorCamera;
use crate::online::{Link, LinkState};
use crate::sound::Cue;
use crate::{Action, Controls, Session};

/// A server in memory has obeyed an order, and said so, within this many ticks. It takes orders
/// no faster than that.
const ANSWER_TICKS: u32 = TICKS_PER_SECOND / 5;
/// The most news that one tick records. Any more is only shown.
const MAX_NEWS: usize = 16;

pub(crate) struct Match {
    pub client: MatchClient,
    pub link: Link,
    pub feed: Feed,
    /// The news of the last tick.
    pub news: ArrayVec<News, MAX_NEWS>,
    /// What is being typed.
    pub chat: Option<ChatLine>,
    pub camera: SpectatorCamera,
    /// The player has been in it, even if the connection has since been lost.
    pub has_begun: bool,
    /// The latest news that has a sound, until it is played.
    pub cue: Option<Cue>,
    /// As [`Self::take_change_of_seat`] last found it.
    seat: Option<PlayerId>,
    was_over: bool,
    clock: Duration,
}

impl Match {
    pub fn new(
        link: Link,
        identity: Identity,
        content_hash: u64,
        session: &mut Session,
        controls: &mut Controls,
    ) -> Self {
        let mut in_match = Self {
            client: MatchClient::new(identity, content_hash, &session.world),
            link,
            feed: Feed::default(),
            news: ArrayVec::new(),
            chat: None,
            camera: SpectatorCamera::default(),
            has_begun: false,
            cue: None,
            seat: None,
            was_over: false,
            clock: Duration::ZERO,
        };
        // A server in memory answers within a few ticks, which are not worth a screen.
        for _ in 0..TICKS_PER_SECOND {
            if matches!(
                (&in_match.link, in_match.client.status()),
                (Link::Offline(_), Status::Greeting)
            ) {
                in_match.tick(session, controls, PlayerCommand::default());
            }
        }
        in_match
    }

    pub fn facts(&self) -> MatchView<'_> {
        facts(&self.client)
    }

    /// Whether the host, or another window with the same token, has taken the player's place away.
    pub fn has_lost_place(&self) -> bool {
        let Status::Ended(Failure::Refused(reason)) = self.client.status() else { return false };
        matches!(reason, Reason::Kicked | Reason::Replaced)
    }

    /// Whether the player is in another seat, or none, than when this was last asked.
    pub fn take_change_of_seat(&mut self) -> bool {
        let has_changed = self.seat != self.client.me();
        self.seat = self.client.me();
        has_changed
    }

    pub fn link_state(&self) -> LinkState {
        match (self.client.status(), self.link.trouble()) {
            // The room's own reason says more than the closing of the connection that follows it.
            (Status::Ended(failure), _) => {
                let full = matches!(failure, Failure::Refused(Reason::Full));
                LinkState::Ended { reason: failure.to_string(), full }
            }
            (_, Some(trouble)) => trouble,
            (Status::Greeting, None) => LinkState::Entering(Dialling::Greeting),
            (&Status::Downloading { got, total }, None) => {
                LinkState::Entering(Dialling::Downloading { got, total })
            }
            (Status::Playing, None) => LinkState::Playing,
        }
    }

    /// An offline match stands still behind its menus, so it is run until the room has answered.
    pub fn ask(
        &mut self,
        request: impl FnOnce(&mut MatchClient),
        session: &mut Session,
        controls: &mut Controls,
    ) {
        request(&mut self.client);
        if self.link.is_offline() {
            for _ in 0..ANSWER_TICKS {
                let command = controls.standing();
                self.tick(session, controls, command);
            }
        }
    }

    /// Call once a frame, before its ticks.
    pub fn receive(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        if let Link::Online(remote) = &mut self.link {
            remote.receive(&mut self.client, self.clock);
        }
    }

    /// In place of [`Session::tick`].
    pub fn tick(&mut self, session: &mut Session, controls: &mut Controls, command: PlayerCommand) {
        let (client, world) = (&mut self.client, &mut session.world);
        match &mut self.link {
            Link::Offline(local) => local.tick(client, world, command),
            Link::Online(remote) => {
                client.tick(world, command, self.clock, |bytes| remote.send(bytes))
            }
        }
        self.feed.tick();
        self.news.clear();
        while let Some(happening) = self.client.next_happening() {
            match happening {
                Happening::LevelStarted => {
                    session.forget_level();
                    self.feed.start_level();
                    self.cue = Some(Cue::RoundStart);
                    self.camera.position = Motion::at_rest(session.world.level().start).eye();
                }
                Happening::Spawned { facing } => controls.face(facing),
                Happening::News(news) => {
                    self.cue = Cue::of_news(&news, self.client.me()).or(self.cue);
                    self.feed.post(news, facts(&self.client), &session.world);
                    let _ = self.news.try_push(news);
                }
            }
        }
        let ending = Cue::of_ending(&self.client.room().standings, self.client.me());
        if !self.was_over {
            self.cue = ending.or(self.cue);
        }
        self.was_over = ending.is_some();
        session.look_through(self.client.me().or_else(|| self.camera.followed(&session.world)));
        session.dress_players(self.facts());
        session.observe();
    }

    /// Tells the player that the server has sent content, of which these pictures are `missing`.
    pub fn note_download(&mut self, missing: &[PictureError]) {
        self.feed.note("This server has its own levels or rules.");
        if let Some(first) = missing.first() {
            let (count, path) = (missing.len(), Line::clean(&first.path));
            self.feed.note(format_args!(
                "Grey shapes stand in for {count} of its pictures, such as {path}."
            ));
        }
    }

    /// Opens, edits, sends or cancels the chat line. Returns whether it has taken the frame's keys.
    pub fn follow_chat(&mut self, controls: &mut Controls) -> bool {
        let input = &controls.input;
        if self.chat.is_none() && !input.pressed(Action::Chat) {
            return false;
        }
        let sent = input.pressed(Action::Enter) && self.chat.is_some();
        let line = self.chat.get_or_insert_with(ChatLine::default);
        line.edit(controls.edits());
        if sent && !line.text().trim().is_empty() {
            self.client.say(line.text());
        }
        if sent || controls.input.pressed(Action::Escape) {
            self.chat = None;
        }
        controls.release();
        true
    }

    pub fn view(&self, session: &Session, alpha: f32, controls: &Controls) -> View {
        let alpha = if self.client.room().paused { 1.0 } else { alpha };
        // A followed player does the looking.
        let mut view = session.view(alpha, self.client.me().map(|_| controls.look()));
        if view.player.is_none() {
            view.position = self.camera.position.truncate();
            view.eye_height = self.camera.position.z;
            (view.yaw, view.slope) = controls.look();
        }
        view
    }

    pub fn draw_hud(
        &self,
        session: &mut Session,
        view: &View,
        controls: &Controls,
        map: MapMode,
        settings: &Settings,
        clock: f32,
    ) {
        let show_scores = self.client.room().standings.phase != Phase::Playing
            || controls.input.held(Action::Scores);
        if !show_scores {
            session.draw_hud_for(controls.keys(), view, map);
        }
        let Session { world, renderer, canvas, hud_style, .. } = session;
        let hud = MatchHud {
            world,
            in_match: self.facts(),
            view,
            renderer,
            feed: &self.feed,
            keys: controls.keys(),
            chat: self.chat.as_ref(),
            show_scores,
            scale: hud_style.scale,
            over_map: map == MapMode::Large,
            seconds_silent: self.client.stats().seconds_silent,
            seconds: clock,
        };
        hud.draw(canvas);
        if settings.show_net_graph && !show_scores {
            draw_net_graph(canvas, self.client.stats());
        }
    }
}

fn facts(client: &MatchClient) -> MatchView<'_> {
    MatchView { room: client.room(), me: client.me(), peer: client.peer() }
}
