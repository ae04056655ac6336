//! Sockets and real time, in one thread.

mod alarm;
mod door;
mod log;
mod remote;
mod settings;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

pub use door::raise_file_limit;
pub use remote::{Remote, Running};
pub use settings::{ServerError, Settings};

use crate::{ClientKey, Game, Host};
use alarm::Alarm;
use door::Door;
use log::Log;
use remote::Job;

// Any other token is a client's key.
const DOOR: Token = Token(usize::MAX);
const ALARM: Token = Token(usize::MAX - 1);
const REMOTE: Token = Token(usize::MAX - 2);

/// How long one kind of work may go on while the others wait.
const SLICE: Duration = Duration::from_millis(1);
/// A write costs as much as a hundred lines put in a backlog. So with many clients to write to, work
/// that is due goes on for this long for each of them, up to `LONGEST_SLICE`, to share the writes.
const SLICE_PER_CLIENT: Duration = Duration::from_micros(30);
const LONGEST_SLICE: Duration = Duration::from_millis(250);
/// How much is read from one client while the others wait.
const READ_BYTES: usize = 4096;
const EVENTS_PER_TURN: usize = 1024;

/// What the system last said of a client's socket. It tells of changes only.
#[derive(Clone, Copy, Default)]
struct Inlet {
    is_queued: bool,
    has_hung_up: bool,
}

pub struct Server {
    host: Host<TcpStream>,
    poll: Poll,
    door: Door,
    alarm: Alarm,
    began: Instant,
    remote: Remote,
    jobs: Receiver<Job>,
    /// By client key.
    inlets: Vec<Inlet>,
    /// The clients that may have bytes to read.
    readable: VecDeque<ClientKey>,
    /// The same, for those whose bytes the host does not want yet.
    held_back: Vec<ClientKey>,
}

impl Server {
    /// Makes the world and listens. Clients may connect from now on.
    pub fn bind(settings: Settings) -> Result<Self, ServerError> {
        let (mut host, poll) = (Host::new(&settings)?, Poll::new()?);
        let door = Door::open(settings.address, poll.registry())
            .map_err(|cause| ServerError::Listen { address: settings.address, cause })?;
        if let Some(path) = settings.record {
            File::create_new(&path)
                .and_then(|file| host.record(Box::new(file)))
                .map_err(|cause| ServerError::Record { path, cause })?;
        }
        let (remote, jobs) = Remote::new(poll.registry())?;
        Ok(Self {
            alarm: Alarm::new(poll.registry())?,
            began: Instant::now(),
            inlets: Vec::new(),
            readable: VecDeque::new(),
            held_back: Vec::new(),
            host,
            poll,
            door,
            remote,
            jobs,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.door.address
    }

    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    /// Serves until the console says `quit`, and gives the game as it then stands.
    pub fn run(mut self) -> Result<Game, ServerError> {
        let (mut events, mut log) = (Events::with_capacity(EVENTS_PER_TURN), Log::default());
        while !self.host.has_quit() {
            self.wait(&mut events)?;
            self.catch_up(Instant::now());
            self.host.settle();
            if let Ok(job) = self.jobs.try_recv() {
                job(&mut self.host);
                // One wake-up may stand for several jobs.
                self.remote.wake()?;
            }
            self.admit();
            self.read();
            // What was answered at once must not wait for a slice of a viewer's map.
            self.host.settle();
            let deadline = Instant::now() + SLICE;
            while self.host.attend_viewer() && Instant::now() < deadline {}
            self.host.settle();
            log.add(&self.host.take_log());
            log.add(&std::mem::take(&mut self.door.warning));
        }
        Ok(self.host.into_game())
    }

    fn wait(&mut self, events: &mut Events) -> io::Result<()> {
        let released = self
            .held_back
            .extract_if(.., |key| self.host.wants_input(*key) || self.host.socket(*key).is_none());
        self.readable.extend(released);
        let game_wakes = self.host.wake_time().map(|time| self.began + Duration::from_micros(time));
        let timeout = if self.readable.is_empty() {
            self.alarm.set(game_wakes.into_iter().chain(self.door.next_try).min())?
        } else {
            Some(Duration::ZERO)
        };
        match self.poll.poll(events, timeout) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            outcome => outcome?,
        }
        for event in events.iter() {
            match event.token() {
                DOOR => self.door.next_try = Some(self.began),
                ALARM | REMOTE => {}
                Token(key) => {
                    self.host.unblock(key);
                    let inlet = &mut self.inlets[key];
                    inlet.has_hung_up |= event.is_read_closed() || event.is_error();
                    if (event.is_readable() || inlet.has_hung_up) && !inlet.is_queued {
                        inlet.is_queued = true;
                        self.readable.push_back(key);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether work that `began` then must give way.
    fn is_slice_over(&self, began: Instant) -> bool {
        let slice = SLICE_PER_CLIENT * self.host.clients_to_write() as u32;
        began.elapsed() >= slice.clamp(SLICE, LONGEST_SLICE)
    }

    /// Runs what is due by now, or as much of it as fits in the slice that `began` then.
    fn catch_up(&mut self, began: Instant) {
        self.host.set_time(self.began.elapsed().as_micros() as u64);
        while self.host.run_due() && !self.is_slice_over(began) {}
    }

    fn admit(&mut self) {
        let deadline = Instant::now() + SLICE;
        while let Some(socket) = self.door.accept(self.poll.registry()) {
            let key = self.host.connect(socket);
            self.inlets.resize(self.inlets.len().max(key + 1), Inlet::default());
            self.inlets[key].has_hung_up = false;
            let socket = self.host.socket(key).expect("it has just connected");
            let interest = Interest::READABLE | Interest::WRITABLE;
            if self.poll.registry().register(socket, Token(key), interest).is_err() {
                self.host.disconnect(key);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
    }

    fn read(&mut self) {
        let (began, mut buffer) = (Instant::now(), [0; READ_BYTES]);
        for _ in 0..self.readable.len() {
            let Some(key) = self.readable.pop_front() else { break };
            // A command must not start in a unit that has already passed.
            self.catch_up(began);
            if !self.host.wants_input(key) && self.host.socket(key).is_some() {
                self.held_back.push(key);
            } else if self.read_from(key, &mut buffer) {
                self.readable.push_back(key);
            } else {
                self.inlets[key].is_queued = false;
            }
            if self.is_slice_over(began) {
                break;
            }
        }
    }

    /// Returns whether there may be more.
    fn read_from(&mut self, key: ClientKey, buffer: &mut [u8]) -> bool {
        let Some(socket) = self.host.socket(key) else { return false };
        match socket.read(buffer) {
            Ok(length @ 1..) => {
                self.host.receive(key, &buffer[..length]);
                // On Linux a short read has emptied the socket, which saves asking again.
                length == buffer.len() || self.inlets[key].has_hung_up || !cfg!(target_os = "linux")
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => true,
            Err(error) if error.kind() == ErrorKind::WouldBlock => false,
            Ok(0) | Err(_) => {
                self.host.disconnect(key);
                false
            }
        }
    }
}
