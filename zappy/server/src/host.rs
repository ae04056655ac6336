//! A game and its conversations, with no socket or clock of its own.

mod clock;
mod console;
mod recorder;
mod switchboard;
mod trace;
mod viewers;
mod wire;

use std::collections::VecDeque;
use std::io::Write;

use zappy_protocol::drone::Reply;
use zappy_protocol::recording::Micros;
use zappy_protocol::rules::MAX_FREQUENCY;
use zappy_protocol::{Event, Request, printable};

pub use console::ConsoleError;

use crate::{Game, Output, Player, ServerError, Settings};
use clock::Clock;
use recorder::Recorder;
use switchboard::{Role, SHOWN_CHARS, Switchboard};

/// Names a client until [`Host::settle`] has dropped it, and may then name another.
pub type ClientKey = usize;

/// Each turn, tell it the time, let it [`run_due`](Self::run_due), give it what clients sent, let
/// it [`attend_viewer`](Self::attend_viewer), and have it [`settle`](Self::settle). `S` is where a
/// client's bytes go, and may refuse them with `WouldBlock`.
pub struct Host<S> {
    game: Game,
    clock: Clock,
    board: Switchboard<S>,
    /// Viewers that are owed answers and can take them.
    waiting_viewers: VecDeque<ClientKey>,
    has_quit: bool,
}

impl<S: Write> Host<S> {
    /// Its time starts at 0.
    pub fn new(settings: &Settings) -> Result<Self, ServerError> {
        if !(1..=MAX_FREQUENCY).contains(&settings.frequency) {
            return Err(ServerError::Frequency(settings.frequency));
        }
        Ok(Self {
            game: Game::new(settings.game.clone())?,
            clock: Clock::new(settings.frequency, settings.paused),
            board: Switchboard::new(settings),
            waiting_viewers: VecDeque::new(),
            has_quit: false,
        })
    }

    /// From now on, writes what a viewer would be told, and the trace, to `file`.
    pub fn record(&mut self, file: Box<dyn Write + Send>) -> std::io::Result<()> {
        let mut recorder = Recorder::new(file)?;
        let (time, ids) = (self.board.time, self.board.ids);
        let mut add = |event: Event| recorder.add(time, event.line(ids).to_string().as_bytes());
        add(Event::Welcome);
        self.game.introduce(self.clock.frequency(), add);
        recorder.flush()?;
        self.board.recorder = Some(recorder);
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn into_game(self) -> Game {
        self.game
    }

    pub fn set_time(&mut self, time: Micros) {
        self.clock.set_time(time);
        self.board.set_time(time);
    }

    /// Runs one thing that is due, if there is one.
    pub fn run_due(&mut self) -> bool {
        self.game.run_one(self.clock.units(), &mut self.board)
    }

    /// When it next has work, if no client stirs.
    pub fn wake_time(&self) -> Option<Micros> {
        if self.waiting_viewers.is_empty() {
            let due = self.game.next_due().and_then(|units| self.clock.time_of(units));
            due.into_iter().chain(self.board.next_piece_at()).min()
        } else {
            Some(self.board.time)
        }
    }

    pub fn connect(&mut self, socket: S) -> ClientKey {
        let key = self.board.add(socket);
        self.board.send_reply(key, &Reply::Welcome);
        key
    }

    /// False while a viewer is owed answers, so that its requests wait in its own socket.
    pub fn wants_input(&self, key: ClientKey) -> bool {
        self.board.clients.get(key).is_some_and(|client| match &client.role {
            Role::Viewer(viewer) => !viewer.is_owed(),
            Role::Stranger | Role::Drone(_) => true,
            Role::Leaving => false,
        })
    }

    /// The player of a client that is a drone.
    pub fn player(&self, key: ClientKey) -> Option<&Player> {
        match self.board.clients.get(key)?.role {
            Role::Drone(player) => self.game.player(player),
            _ => None,
        }
    }

    /// Takes in a client's bytes, however they are cut.
    pub fn receive(&mut self, key: ClientKey, bytes: &[u8]) {
        let Some(client) = self.board.clients.get_mut(key) else { return };
        let mut splitter = std::mem::take(&mut client.splitter);
        splitter.feed(bytes, |line| match self.board.clients[key].role {
            Role::Stranger => self.greet(key, line.trim_ascii()),
            Role::Drone(player) => self.game.submit_line(player, line, &mut self.board),
            Role::Viewer(_) => self.take_request(key, line),
            Role::Leaving => {}
        });
        self.board.clients[key].splitter = splitter;
    }

    fn greet(&mut self, key: ClientKey, name: &[u8]) {
        if Request::read(name) == Ok(Request::Join) {
            return self.admit_viewer(key);
        }
        self.board.hatching = Some(key);
        let joined = self.game.join(&String::from_utf8_lossy(name), &mut self.board);
        self.board.hatching = None;
        match joined {
            Ok(player) => self.board.assign(key, Role::Drone(player)),
            Err(why) => {
                self.board.send_reply(key, &Reply::Ko);
                let (now, name) = (self.game.now(), printable(name, SHOWN_CHARS));
                self.board.note(now, format_args!("a client asks for \"{name}\" -> ko: {why}"));
            }
        }
    }

    /// Ends the game with no winner. Drones are disconnected without dying, and viewers stay.
    pub fn end_game(&mut self) {
        self.game.end(&mut self.board);
    }

    /// The client will send no more. It still gets what was already written for it.
    pub fn disconnect(&mut self, key: ClientKey) {
        if self.board.clients.contains(key) {
            self.board.dismiss(key);
        }
    }

    /// The client's socket can take bytes again.
    pub fn unblock(&mut self, key: ClientKey) {
        self.board.unblock(key);
    }

    /// Sends what has been written, and drops the clients that are done with.
    pub fn settle(&mut self) {
        if self.game.is_over() {
            self.board.dismiss_drones();
        }
        loop {
            if let Some((player, cause)) = self.board.departed.pop() {
                self.game.die(player, cause, &mut self.board);
            } else if let Some(key) = self.board.flush_next() {
                self.schedule_viewer(key);
            } else {
                return self.board.flush_recording();
            }
        }
    }

    /// Whole lines of warnings and of the trace, since the last call.
    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.board.log)
    }

    pub(crate) fn socket(&mut self, key: ClientKey) -> Option<&mut S> {
        self.board.clients.get_mut(key).map(|client| &mut client.wire.socket)
    }

    /// How many clients the next [`Self::settle`] will write to.
    pub(crate) fn clients_to_write(&self) -> usize {
        self.board.unsettled_count()
    }

    pub(crate) fn quit(&mut self) {
        self.has_quit = true;
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn announce(&mut self, event: &Event) {
        self.board.event(self.game.now(), event);
    }

    fn set_frequency(&mut self, frequency: u32) {
        self.clock.set_frequency(frequency);
        self.announce(&Event::Frequency(frequency));
    }
}
