//! Runs a team's drones on one thread, each on a connection of its own.

mod connection;

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use zappy_protocol::printable;
use zappy_protocol::rules::MAX_LEVEL;

use crate::{Ending, Fate, Link, Nursery, Stage};
use connection::Connection;

/// How often a refused first drone tries again, and a quiet crew checks whether it must stop.
const PULSE: Duration = Duration::from_millis(100);
/// How long a server that has disconnected our drones may take to greet a new client.
const TIME_TO_GREET: Duration = Duration::from_secs(5);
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

impl Crew {
    /// Plays until no drone is left, or until `stop` is set. Calls `on_fallback` when the server
    /// first loses or reorders a reply.
    ///
    /// # Errors
    /// If not even the first drone got into the game.
    pub fn run(&mut self, stop: &AtomicBool, on_fallback: fn()) -> Result<Ending, CrewError> {
        let started = Instant::now();
        loop {
            match self.play(stop, on_fallback) {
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
            thread::Builder::new().name("zappy-ai".into()).spawn(move || self.run(&flag, || {}))?;
        Ok(RunningCrew { stop, thread: Some(thread) })
    }

    fn play(&mut self, stop: &AtomicBool, on_fallback: fn()) -> Result<Ending, CrewError> {
        let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(MAX_DRONES));
        let mut tokens = (1..).map(Token);
        let first = self.connect(&poll, Token(0));
        let first = first.map_err(|error| CrewError::Connect(self.server, error))?;
        let mut drones = HashMap::from([(Token(0), first)]);
        let mut buffer = vec![0; 1 << 16];
        let (mut last_stage, mut last_error) = (Stage::AwaitingWelcome, None);
        let (mut ending, mut is_one_at_a_time) = (Ending::default(), false);

        while !drones.is_empty() {
            if stop.load(Ordering::Relaxed) {
                return Ok(Ending { fate: Fate::Stopped, ..ending });
            }
            match poll.poll(&mut events, Some(PULSE)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome?,
            }
            for event in &events {
                let Some(drone) = drones.get_mut(&event.token()) else { continue };
                drone.link.pipeline.is_one_at_a_time |= is_one_at_a_time;
                last_error = drone.serve(&mut buffer).err();
                if drone.link.pipeline.is_one_at_a_time && !is_one_at_a_time {
                    is_one_at_a_time = true;
                    on_fallback();
                }
                let (stage, hatches) =
                    (drone.link.stage(), std::mem::take(&mut drone.link.hatches));
                last_stage = stage;
                if last_error.is_some() || drone.link.is_over() {
                    note_departure(&mut ending, &drone.link);
                    drones.remove(&event.token());
                }
                let room = MAX_DRONES.saturating_sub(drones.len());
                for token in tokens.by_ref().take(room.min(hatches as usize)) {
                    // A birth that fails is noticed by the team, which lays again.
                    drones.extend(self.connect(&poll, token).map(|drone| (token, drone)));
                }
            }
            drones.retain(|_, drone| !drone.is_stalled());
            drones.values_mut().for_each(Connection::probe_if_overdue);
        }
        if ending.fate == Fate::Dismissed && !self.is_greeted() {
            ending.fate = Fate::ServerGone;
        }
        match (last_stage, last_error) {
            _ if ending.births > 0 => Ok(ending),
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
        Ok(Connection::new(stream, link))
    }

    /// Whether the server still says something to a new client.
    fn is_greeted(&self) -> bool {
        let greeting = std::net::TcpStream::connect_timeout(&self.server, TIME_TO_GREET).and_then(
            |mut stream| {
                stream.set_read_timeout(Some(TIME_TO_GREET))?;
                stream.read(&mut [0; "WELCOME\r\n".len()])
            },
        );
        greeting.is_ok_and(|length| length > 0)
    }
}

/// The last drone to go decides the fate, except that a victory stands.
fn note_departure(ending: &mut Ending, link: &Link) {
    let fate = match link.stage() {
        Stage::Playing if link.level == MAX_LEVEL => Fate::Won,
        Stage::Playing => Fate::Dismissed,
        Stage::Starved | Stage::Left => Fate::DiedOut,
        Stage::AwaitingWelcome | Stage::AwaitingSlot | Stage::Refused => return,
    };
    if ending.fate != Fate::Won {
        ending.fate = fate;
    }
    ending.births += 1;
    ending.starved += u32::from(link.stage() == Stage::Starved);
    ending.top_level = ending.top_level.max(link.level);
}

/// Disconnects its drones when dropped.
pub struct RunningCrew {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Ending, CrewError>>>,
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
