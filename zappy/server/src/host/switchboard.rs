//! Who is connected, and getting the game's words to them in bounded memory.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::{self, Write as _};
use std::io::Write;

use slab::Slab;
use zappy_protocol::cause::Death;
use zappy_protocol::drone::{MAX_COMMAND_BYTES, Reply, Text};
use zappy_protocol::recording::Micros;
use zappy_protocol::trace::{Listener, Trace};
use zappy_protocol::{Event, Id, IdStyle, LineSplitter};

use super::ClientKey;
use super::recorder::Recorder;
use super::viewers::Viewer;
use super::wire::Wire;
use crate::{Output, Settings, Units};

// A client that leaves more than this unread, beyond what its socket holds, is dropped.
const MAX_DRONE_BACKLOG: usize = 1 << 20;
const MAX_VIEWER_BACKLOG: usize = 32 << 20;
/// Once all backlogs together pass this, each client is held to `SMALL_BACKLOG`.
const MAX_TOTAL_BACKLOG: usize = 256 << 20;
/// Up to this much waits for the end of the turn, so as to leave in one write.
const SMALL_BACKLOG: usize = 16 << 10;
/// How much of a client's text the log shows.
pub(super) const SHOWN_CHARS: usize = 200;

pub(super) enum Role {
    /// It has not named a team yet.
    Stranger,
    Drone(Id),
    Viewer(Viewer),
    /// It is dropped once its backlog has gone.
    Leaving,
}

pub(super) struct Client<S> {
    pub wire: Wire<S>,
    pub splitter: LineSplitter,
    pub role: Role,
    is_unsettled: bool,
}

pub(super) struct Switchboard<S> {
    pub clients: Slab<Client<S>>,
    drones: BTreeMap<Id, ClientKey>,
    viewers: Vec<ClientKey>,
    /// The client that is joining, and so gets the replies to a player not yet known here.
    pub hatching: Option<ClientKey>,
    /// Players whose clients have gone, for the game to hear of.
    pub departed: Vec<(Id, Death)>,
    /// The clients with something to send.
    unsettled: VecDeque<ClientKey>,
    /// The clients whose next piece of a line waits, and until when.
    delayed: BTreeSet<(Micros, ClientKey)>,
    splits_lines: bool,
    total_backlog: usize,
    /// Kept for its memory.
    line: Vec<u8>,
    pub ids: IdStyle,
    pub time: Micros,
    pub recorder: Option<Recorder>,
    pub log: String,
    is_tracing: bool,
}

impl<S: Write> Switchboard<S> {
    pub fn new(settings: &Settings) -> Self {
        Self {
            clients: Slab::new(),
            drones: BTreeMap::new(),
            viewers: Vec::new(),
            hatching: None,
            departed: Vec::new(),
            unsettled: VecDeque::new(),
            delayed: BTreeSet::new(),
            splits_lines: settings.split_lines,
            total_backlog: 0,
            line: Vec::new(),
            ids: settings.ids,
            time: 0,
            recorder: None,
            log: String::new(),
            is_tracing: settings.trace,
        }
    }

    pub fn add(&mut self, socket: S) -> ClientKey {
        let wire = Wire::new(socket, self.splits_lines);
        let splitter = LineSplitter::with_limit(MAX_COMMAND_BYTES);
        self.clients.insert(Client { wire, splitter, role: Role::Stranger, is_unsettled: false })
    }

    pub fn assign(&mut self, key: ClientKey, role: Role) {
        match role {
            Role::Drone(player) => drop(self.drones.insert(player, key)),
            Role::Viewer(_) => self.viewers.push(key),
            Role::Stranger | Role::Leaving => {}
        }
        match std::mem::replace(&mut self.clients[key].role, role) {
            Role::Drone(player) => {
                self.drones.remove(&player);
                self.departed.push((player, Death::Disconnected));
            }
            Role::Viewer(_) => self.viewers.retain(|viewer| *viewer != key),
            Role::Stranger | Role::Leaving => {}
        }
    }

    pub fn dismiss(&mut self, key: ClientKey) {
        self.assign(key, Role::Leaving);
        self.unsettle(key);
    }

    pub fn dismiss_drones(&mut self) {
        while let Some((_, key)) = self.drones.pop_first() {
            self.dismiss(key);
        }
    }

    pub fn viewer_count(&self) -> usize {
        self.viewers.len()
    }

    pub fn unblock(&mut self, key: ClientKey) {
        let Some(client) = self.clients.get_mut(key) else { return };
        if std::mem::take(&mut client.wire.is_blocked) {
            self.unsettle(key);
        }
    }

    fn unsettle(&mut self, key: ClientKey) {
        if !std::mem::replace(&mut self.clients[key].is_unsettled, true) {
            self.unsettled.push_back(key);
        }
    }

    pub fn set_time(&mut self, time: Micros) {
        self.time = time;
        while let Some(&(due, key)) = self.delayed.first().filter(|(due, _)| *due <= time) {
            self.delayed.remove(&(due, key));
            if self.clients.contains(key) {
                self.unsettle(key);
            }
        }
    }

    pub fn next_piece_at(&self) -> Option<Micros> {
        self.delayed.first().map(|(due, _)| *due)
    }

    pub fn unsettled_count(&self) -> usize {
        self.unsettled.len()
    }

    /// Sends what the next unsettled client can take, and drops it if it is done with.
    pub fn flush_next(&mut self) -> Option<ClientKey> {
        let key = self.unsettled.pop_front()?;
        self.flush(key);
        let client = &mut self.clients[key];
        client.is_unsettled = false;
        self.delayed.extend(client.wire.next_piece_at().map(|due| (due, key)));
        if matches!(client.role, Role::Leaving) && client.wire.unsent() == 0 {
            self.clients.remove(key);
        }
        Some(key)
    }

    fn flush(&mut self, key: ClientKey) {
        let wire = &mut self.clients[key].wire;
        let before = wire.unsent();
        let outcome = wire.flush(self.time);
        self.total_backlog -= before - wire.unsent();
        if outcome.is_err() {
            self.cut_off(key);
        }
    }

    fn cut_off(&mut self, key: ClientKey) {
        self.total_backlog -= self.clients[key].wire.unsent();
        self.clients[key].wire.discard();
        self.dismiss(key);
    }

    fn send(&mut self, key: ClientKey, line: &[u8]) {
        let (limit, who) = match self.clients[key].role {
            Role::Leaving => return,
            Role::Viewer(_) => (MAX_VIEWER_BACKLOG, "viewer"),
            Role::Stranger | Role::Drone(_) => (MAX_DRONE_BACKLOG, "drone"),
        };
        self.clients[key].wire.push(line);
        self.total_backlog += line.len();
        self.unsettle(key);
        if self.clients[key].wire.unsent() > SMALL_BACKLOG {
            self.flush(key);
        }
        let unsent = self.clients[key].wire.unsent();
        if unsent > if self.total_backlog > MAX_TOTAL_BACKLOG { SMALL_BACKLOG } else { limit } {
            self.warn(format_args!("dropped a {who} that left {unsent} bytes unread"));
            let was_drone = matches!(self.clients[key].role, Role::Drone(_));
            self.cut_off(key);
            if let Some((_, cause)) = self.departed.last_mut().filter(|_| was_drone) {
                *cause = Death::NotReading;
            }
        }
    }

    pub fn send_reply(&mut self, key: ClientKey, reply: &Reply) {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        reply.write(&mut line);
        self.send(key, &line);
        self.line = line;
    }

    pub fn send_event(&mut self, key: ClientKey, event: &Event) {
        let line = self.event_line(event);
        self.send(key, &line);
        self.line = line;
    }

    fn event_line(&mut self, event: &Event) -> Vec<u8> {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        writeln!(line, "{}", event.line(self.ids)).expect("a vector takes any bytes");
        line
    }

    pub fn flush_recording(&mut self) {
        if let Some(Err(error)) = self.recorder.as_mut().map(Recorder::flush) {
            self.warn(format_args!("the recording stops here, and the game goes on: {error}"));
            self.recorder = None;
        }
    }

    fn warn(&mut self, text: fmt::Arguments) {
        writeln!(self.log, "warning: {text}").expect("a string takes any text");
    }

    /// Adds a line to the trace.
    pub fn note(&mut self, now: Units, text: fmt::Arguments) {
        if self.is_tracing {
            writeln!(self.log, "{now:>6} {text}").expect("a string takes any text");
        }
    }
}

impl<S: Write> Output for Switchboard<S> {
    fn reply(&mut self, player: Id, reply: Reply) {
        let Some(key) = self.drones.get(&player).copied().or(self.hatching) else { return };
        self.send_reply(key, &reply);
        if reply == Reply::Dead {
            self.dismiss(key);
        }
    }

    /// A line is written once for each direction. Both lists are in the order of ids, so no drone
    /// is looked up.
    fn broadcast(&mut self, text: &Text, listeners: &[Listener]) {
        let mut drones = self.drones.iter().peekable();
        let mut keys = Vec::with_capacity(listeners.len());
        for listener in listeners {
            while drones.next_if(|(id, _)| **id < listener.player).is_some() {}
            let drone = drones.next_if(|(id, _)| **id == listener.player);
            keys.extend(drone.map(|(_, key)| (*key, listener.direction)));
        }
        let mut lines: [Vec<u8>; 9] = Default::default();
        for (key, direction) in keys {
            let line = &mut lines[usize::from(direction)];
            if line.is_empty() {
                Reply::Message { direction, text: text.clone() }.write(line);
            }
            self.send(key, line);
        }
    }

    fn is_watched(&self) -> bool {
        !self.viewers.is_empty() || self.recorder.is_some()
    }

    fn event(&mut self, now: Units, event: &Event) {
        let line = self.event_line(event);
        if let Some(recorder) = &mut self.recorder {
            recorder.add(self.time, &line[..line.len() - 1]);
        }
        // Backwards, since a viewer that is cut off leaves the list.
        for index in (0..self.viewers.len()).rev() {
            let key = self.viewers[index];
            if let Role::Viewer(viewer) = &mut self.clients[key].role
                && viewer.follows(now, event)
            {
                self.send(key, &line);
            }
        }
        self.line = line;
    }

    fn trace(&mut self, now: Units, player: Id, trace: Trace) {
        if let Some(recorder) = &mut self.recorder {
            recorder.add_trace(self.time, player, trace);
        }
        if self.is_tracing {
            super::trace::in_words(player, trace, |line| self.note(now, line));
        }
    }
}
