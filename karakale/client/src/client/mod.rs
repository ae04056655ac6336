//! The client's state, and what the game asks of it.

mod receive;
mod tick;

use std::collections::VecDeque;
use std::time::Duration;

use karakale_content::Files;
use karakale_net::{
    Control, History, Line, MAX_CLIENT_MESSAGE, Name, NetStats, PeerId, ReliableChannel, Request,
    RoomState, Token, Welcome,
};
use karakale_netcode::{NetEvent, Prediction, Round};
use karakale_sim::{PlayerId, SharedContent, TICKS_PER_SECOND, World};

use crate::command_buffer::CommandBuffer;
use crate::download::Fetch;
use crate::jitter_buffer::JitterBuffer;
use crate::{Download, Failure, Happening, Status};

/// The most that wait to be read, or to be shown. The oldest makes way.
const MAX_HAPPENINGS: usize = 128;
const MAX_WAITING_EVENTS: usize = 512;
/// Ticks after which a hello or a reliable message that has had no answer is sent again.
const PATIENCE: u32 = TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Identity {
    pub name: Name,
    pub spectate: bool,
    /// From an earlier visit to the same room.
    pub token: Option<Token>,
}

/// What starts afresh with each connection.
#[derive(Default)]
struct Link {
    ticks_to_hello: u32,
    fetch: Option<Fetch>,
    /// The content that was last fetched, whose offer may still be repeated.
    fetched: Option<u64>,
    /// Its seat is the one that the world shows.
    welcome: Option<Welcome>,
    /// The seat in the newest snapshot, which the world shows from the next tick.
    seat: Option<PlayerId>,
    /// The round that the world shows.
    round: Option<Round>,
    /// When the newest snapshot came.
    arrived: Duration,
    /// The newest snapshot has yet to be reconciled with.
    is_behind: bool,
    ticks_to_ping: u32,
    /// When the game last ticked.
    ticked: Duration,
    /// The server is missing commands.
    repeats_commands: bool,
}

/// An event that has yet to be played.
struct PendingEvent {
    event: NetEvent,
    round: Round,
    /// When it happened, which the view must get to. With `None` it is played at once.
    moment: Option<u64>,
}

/// Plays a match in a [`World`] that the game owns.
///
/// It allocates only when it is made and when it fetches content.
pub struct MatchClient {
    identity: Identity,
    content: SharedContent,
    content_hash: u64,
    status: Status,
    link: Link,
    /// What an earlier connection had fetched when it ended.
    unfinished: Option<Fetch>,
    room: RoomState,
    history: History,
    prediction: Prediction,
    command_buffer: CommandBuffer,
    jitter_buffer: JitterBuffer,
    channel: ReliableChannel<Request>,
    events: VecDeque<PendingEvent>,
    happenings: VecDeque<Happening>,
    stats: NetStats,
    buffer: Vec<u8>,
}

fn push_newest<T>(list: &mut VecDeque<T>, limit: usize, item: T) {
    if list.len() == limit {
        list.pop_front();
    }
    list.push_back(item);
}

impl MatchClient {
    /// `content_hash` is that of the files which the world's content was loaded from.
    pub fn new(identity: Identity, content_hash: u64, world: &World) -> Self {
        Self {
            identity,
            content: world.shared_content(),
            content_hash,
            status: Status::Greeting,
            link: Link::default(),
            unfinished: None,
            room: RoomState::default(),
            history: History::new(world.content()),
            prediction: Prediction::new(world.content()),
            command_buffer: CommandBuffer::new(),
            jitter_buffer: JitterBuffer::new(),
            channel: ReliableChannel::new(PATIENCE),
            events: VecDeque::with_capacity(MAX_WAITING_EVENTS),
            happenings: VecDeque::with_capacity(MAX_HAPPENINGS),
            stats: NetStats::default(),
            buffer: Vec::with_capacity(MAX_CLIENT_MESSAGE),
        }
    }

    /// Call it whenever a connection opens. The client says hello, with its token if it has one.
    pub fn reconnected(&mut self) {
        if matches!(self.status, Status::Ended(_)) {
            return;
        }
        self.unfinished = self.link.fetch.take().or(self.unfinished.take());
        (self.status, self.link) = (Status::Greeting, Link::default());
        self.stats.seconds_silent = 0.0;
        self.history.clear();
        self.command_buffer.reset();
        self.jitter_buffer.reset();
        self.channel.reset();
        self.events.clear();
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The server's content, once it has all come. Tick on with a world that is made of it.
    pub fn take_download(&mut self, own: &Files) -> Option<Download> {
        let fetch = self.link.fetch.take_if(|fetch| fetch.is_complete())?;
        match fetch.open(own) {
            Ok(download) => {
                self.reconnected();
                (self.content_hash, self.link.fetched) = (fetch.hash, Some(fetch.hash));
                Some(download)
            }
            Err(failure) => {
                self.fail(failure);
                None
            }
        }
    }

    /// `None` for a spectator, and until the client is let in.
    pub fn me(&self) -> Option<PlayerId> {
        self.link.welcome?.seat
    }

    pub fn peer(&self) -> Option<PeerId> {
        Some(self.link.welcome?.peer)
    }

    pub fn token(&self) -> Option<Token> {
        self.identity.token
    }

    pub fn is_host(&self) -> bool {
        self.peer().is_some_and(|peer| self.room.host == Some(peer))
    }

    pub fn room(&self) -> &RoomState {
        &self.room
    }

    pub fn stats(&self) -> &NetStats {
        &self.stats
    }

    /// Read them all after each tick.
    pub fn next_happening(&mut self) -> Option<Happening> {
        self.happenings.pop_front()
    }

    /// Only what [`Line::clean`] keeps is said.
    pub fn say(&mut self, text: &str) {
        let line = Line::clean(text);
        if !line.is_empty() {
            self.channel.send(Request::Say(line));
        }
    }

    /// Asks to watch, or for a seat. [`Self::me`] changes once the room has agreed.
    pub fn change_seat(&mut self, spectate: bool) {
        self.channel.send(Request::ChangeSeat { spectate });
    }

    pub fn rename(&mut self, name: Name) {
        self.identity.name = name;
        self.channel.send(Request::Rename(name));
    }

    /// The server heeds only the host.
    pub fn control(&mut self, control: Control) {
        self.channel.send(Request::Control(control));
    }

    fn tell(&mut self, happening: Happening) {
        push_newest(&mut self.happenings, MAX_HAPPENINGS, happening);
    }

    fn fail(&mut self, failure: Failure) {
        (self.status, self.link.fetch) = (Status::Ended(failure), None);
    }
}
