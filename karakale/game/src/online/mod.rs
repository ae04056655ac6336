//! A match, and the line to its server: a socket, or a server in memory.

mod camera;
#[cfg_attr(target_arch = "wasm32", path = "no_neighbours.rs")]
mod neighbours;
mod network;
mod typed;
#[cfg_attr(target_arch = "wasm32", path = "visit_store_web.rs")]
mod visit_store;
mod visits;

use std::time::Duration;

use arrayvec::ArrayVec;
use karakale_client::{Address, Failure, Happening, Identity, LocalMatch, MatchClient, Status};
use karakale_net::{News, Reason};
use karakale_room::{RoomConfig, Served};
use karakale_sim::{PlayerCommand, PlayerId, TICKS_PER_SECOND};
use karakale_ui::{ChatLine, Contest, Dialling, Feed};

pub(crate) use self::camera::{FLYING_SPEED, SpectatorCamera, fly};
pub use self::network::Network;
use self::network::Remote;
pub(crate) use self::typed::{split_invitation, typed_room, typed_server};
pub(crate) use self::visits::{Details, Visit};
use crate::sound::Cue;
use crate::{Controls, Session};

/// A server in memory has obeyed an order, and said so, within this many ticks. It takes orders
/// no faster than that.
const ANSWER_TICKS: u32 = TICKS_PER_SECOND / 5;
/// Of one tick. The rest is shown, but not recorded.
const MAX_NEWS: usize = 16;

pub(crate) enum Link {
    Offline(Box<LocalMatch>),
    Online(Box<Remote>),
}

impl Link {
    pub fn offline(served: &Served, room: RoomConfig) -> Result<Self, String> {
        let local = LocalMatch::new(served, room).map_err(|error| error.to_string())?;
        Ok(Self::Offline(Box::new(local)))
    }

    fn remote(&self) -> Option<&Remote> {
        match self {
            Self::Offline(_) => None,
            Self::Online(remote) => Some(remote),
        }
    }

    pub fn is_offline(&self) -> bool {
        self.remote().is_none()
    }

    pub fn is_hosting(&self) -> bool {
        self.remote().is_some_and(Remote::is_hosting)
    }

    /// Where the match is, if it would outlast this player's leaving.
    pub fn joinable_address(&self) -> Option<&Address> {
        self.remote().filter(|remote| !remote.is_hosting()).map(Remote::address)
    }

    /// Returns whether a server has been told to keep no place for this player.
    pub fn leave(&mut self) -> bool {
        match self {
            Self::Offline(_) => false,
            Self::Online(remote) => !remote.is_hosting() && remote.leave(),
        }
    }

    pub fn invitation(&self) -> String {
        self.remote().map(Remote::invitation).unwrap_or_default()
    }
}

pub(crate) enum Standing {
    Entering(Dialling),
    Playing,
    Ended { reason: String, full: bool },
}

pub(crate) struct Match {
    pub client: MatchClient,
    pub link: Link,
    pub feed: Feed,
    /// Of the last tick.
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
        let mut contest = Self {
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
                (&contest.link, contest.client.status()),
                (Link::Offline(_), Status::Greeting)
            ) {
                contest.tick(session, controls, PlayerCommand::default());
            }
        }
        contest
    }

    pub fn facts(&self) -> Contest<'_> {
        Contest { room: self.client.room(), me: self.client.me(), peer: self.client.peer() }
    }

    /// Whether the host, or another window with the same token, has taken the player's place away.
    pub fn has_lost_place(&self) -> bool {
        let Status::Ended(Failure::Refused(reason)) = self.client.status() else { return false };
        matches!(reason, Reason::Kicked | Reason::Replaced)
    }

    /// Whether the player is in another seat, or none, than when this was last asked.
    pub fn take_change_of_seat(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seat, self.client.me());
        before != self.seat
    }

    pub fn standing(&self) -> Standing {
        match (self.client.status(), self.link.remote().and_then(Remote::trouble)) {
            // The room's own reason says more than the closing of the connection that follows it.
            (Status::Ended(failure), _) => {
                let full = matches!(failure, Failure::Refused(Reason::Full));
                Standing::Ended { reason: failure.to_string(), full }
            }
            (_, Some(trouble)) => trouble,
            (Status::Greeting, None) => Standing::Entering(Dialling::Greeting),
            (&Status::Downloading { got, total }, None) => {
                Standing::Entering(Dialling::Downloading { got, total })
            }
            (Status::Playing, None) => Standing::Playing,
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
                    self.camera.position = session.world.level().start.position;
                }
                Happening::Spawned { facing } => controls.face(facing),
                Happening::News(news) => {
                    let client = &self.client;
                    let facts =
                        Contest { room: client.room(), me: client.me(), peer: client.peer() };
                    self.cue = Cue::of_news(&news, client.me()).or(self.cue);
                    self.feed.post(news, facts, &session.world);
                    let _ = self.news.try_push(news);
                }
            }
        }
        let ending = Cue::of_ending(&self.client.room().standings, self.client.me());
        if !std::mem::replace(&mut self.was_over, ending.is_some()) {
            self.cue = ending.or(self.cue);
        }
        session.look_through(self.client.me().or_else(|| self.camera.followed(&session.world)));
        session.dress_players(self.facts());
        session.observe();
    }
}
