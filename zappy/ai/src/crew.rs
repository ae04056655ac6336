//! Runs a team's drones on one thread, each on a connection of its own.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use zappy_protocol::printable;

use crate::{Link, Nursery, Stage};

/// How often a refused first drone tries again, and a quiet crew checks whether it must stop.
const PULSE: Duration = Duration::from_millis(100);
/// Some servers refuse a drone by saying nothing.
const HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);
/// A team of ours is about 15. Eggs past this number are left unhatched.
const MAX_DRONES: usize = 512;
const MAX_SHOWN_CHARS: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum CrewError {
    #[error("cannot connect to {0}: {1}")]
    Connect(SocketAddr, io::Error),
    #[error("{0} did not say WELCOME; is it a Zappy server?")]
    NoWelcome(SocketAddr),
    #[error("the server refused team \"{}\": it has no such team, or no free slot in it", printable(.0.as_bytes(), MAX_SHOWN_CHARS))]
    Refused(String),
    #[error("cannot wait for the network: {0}")]
    System(#[from] io::Error),
}

pub struct Crew {
    pub server: SocketAddr,
    pub team: String,
    pub nursery: Nursery,
    /// How long the first drone keeps asking for a slot.
    pub patience: Duration,
}

struct Connection {
    stream: TcpStream,
    link: Link,
    opened: Instant,
}

impl Connection {
    /// Reads and answers all that has come. An error means that the connection has ended.
    fn serve(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        loop {
            match self.stream.read(buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(length) => self.link.receive(&buffer[..length]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        while !self.link.output.is_empty() {
            match self.stream.write(&self.link.output) {
                Ok(length) => drop(self.link.output.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn is_stalled(&self) -> bool {
        self.link.stage() != Stage::Playing && self.opened.elapsed() > HANDSHAKE_LIMIT
    }
}

impl Crew {
    /// Plays until no drone is left, or until `stop` is set.
    ///
    /// # Errors
    /// If not even the first drone got into the game.
    pub fn run(&mut self, stop: &AtomicBool) -> Result<(), CrewError> {
        let started = Instant::now();
        loop {
            match self.play(stop) {
                Err(CrewError::Refused(_)) if started.elapsed() < self.patience => {
                    thread::sleep(PULSE);
                }
                outcome => return outcome,
            }
        }
    }

    /// Plays on a new thread.
    pub fn spawn(mut self) -> io::Result<RunningCrew> {
        let stop = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&stop);
        let thread =
            thread::Builder::new().name("zappy-ai".into()).spawn(move || self.run(&flag))?;
        Ok(RunningCrew { stop, thread: Some(thread) })
    }

    fn play(&mut self, stop: &AtomicBool) -> Result<(), CrewError> {
        let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(MAX_DRONES));
        let mut tokens = (1..).map(Token);
        let first = self.connect(&poll, Token(0));
        let first = first.map_err(|error| CrewError::Connect(self.server, error))?;
        let mut drones = HashMap::from([(Token(0), first)]);
        let mut buffer = vec![0; 1 << 16];
        let (mut furthest, mut last_error) = (Stage::AwaitingWelcome, None);

        while !drones.is_empty() {
            if stop.load(Ordering::Relaxed) {
                return Ok(());
            }
            match poll.poll(&mut events, Some(PULSE)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome?,
            }
            for event in &events {
                let Some(drone) = drones.get_mut(&event.token()) else { continue };
                last_error = drone.serve(&mut buffer).err();
                let (stage, hatches) =
                    (drone.link.stage(), std::mem::take(&mut drone.link.hatches));
                if furthest != Stage::Playing {
                    furthest = stage;
                }
                if last_error.is_some() || matches!(stage, Stage::Refused | Stage::Over) {
                    drones.remove(&event.token());
                }
                let room = MAX_DRONES.saturating_sub(drones.len());
                for token in tokens.by_ref().take(room.min(hatches as usize)) {
                    // A birth that fails is noticed by the team, which lays again.
                    drones.extend(self.connect(&poll, token).map(|drone| (token, drone)));
                }
            }
            drones.retain(|_, drone| !drone.is_stalled());
        }
        match (furthest, last_error) {
            (Stage::Playing | Stage::Over, _) => Ok(()),
            (Stage::AwaitingSlot | Stage::Refused, _) => Err(CrewError::Refused(self.team.clone())),
            (_, Some(error)) if error.kind() != ErrorKind::UnexpectedEof => {
                Err(CrewError::Connect(self.server, error))
            }
            _ => Err(CrewError::NoWelcome(self.server)),
        }
    }

    fn connect(&mut self, poll: &Poll, token: Token) -> io::Result<Connection> {
        let mut stream = TcpStream::connect(self.server)?;
        stream.set_nodelay(true)?;
        poll.registry().register(&mut stream, token, Interest::READABLE | Interest::WRITABLE)?;
        let link = Link::new(&self.team, (self.nursery)());
        Ok(Connection { stream, link, opened: Instant::now() })
    }
}

/// Disconnects its drones when dropped.
pub struct RunningCrew {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<(), CrewError>>>,
}

impl RunningCrew {
    pub fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for RunningCrew {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // Whoever runs the server sees there whether the drones joined.
        let _outcome = self.thread.take().map(JoinHandle::join);
    }
}
