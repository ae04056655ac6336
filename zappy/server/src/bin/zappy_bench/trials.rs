//! Throughput, a crowd, a large map and idleness.

use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use mio::{Events, Interest, Poll, Token};
use serde::Serialize;
use zappy_protocol::LineSplitter;
use zappy_protocol::drone::Reply;
use zappy_protocol::rules::{FOOD_UNITS, NEWBORN_FOOD};

use crate::subject::{PATIENCE, Subject};

const INVENTORY: &[u8] = b"Inventory\n";
pub const SMALL_SIDE: u32 = 20;
const BUSY_DRONES: u32 = 50;
const BUSY_FREQUENCY: u32 = 1000;
const IN_FLIGHT: usize = 5;
/// At this pace a drone outlives any trial.
const SLOW_FREQUENCY: u32 = 10;
const LIFE_UNITS: u32 = (NEWBORN_FOOD + 1) * FOOD_UNITS;

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[derive(Serialize)]
pub struct Throughput {
    replies_per_second: f64,
    /// How much longer than it should a life lasts in real time.
    drift_percent: f64,
}

impl fmt::Display for Throughput {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self { replies_per_second, drift_percent }, ideal) =
            (self, BUSY_DRONES * BUSY_FREQUENCY);
        write!(
            out,
            "{replies_per_second:.0} replies a second of {ideal}, drift {drift_percent:+.2}%"
        )
    }
}

pub fn throughput(command: &[String], rounds: u32) -> Result<Throughput> {
    let mut subject = Subject::start(command, SMALL_SIDE, BUSY_FREQUENCY, rounds * BUSY_DRONES)?;
    let rounds = (0..rounds).map(|_| busy_lifetime(&mut subject)).collect::<Result<Vec<_>>>()?;
    Ok(Throughput {
        replies_per_second: median(rounds.iter().map(|round| round.replies_per_second).collect()),
        drift_percent: median(rounds.iter().map(|round| round.drift_percent).collect()),
    })
}

struct BusyDrone {
    socket: mio::net::TcpStream,
    splitter: LineSplitter,
    born: Instant,
    died: Option<Instant>,
    replies: u32,
}

impl BusyDrone {
    /// Asks again for each reply that has come.
    fn keep_busy(&mut self, buffer: &mut [u8]) -> Result<()> {
        let mut answered = 0;
        while self.died.is_none() {
            let length = match self.socket.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // A server that closes on unread commands resets the connection.
                Ok(0) | Err(_) => {
                    self.died = Some(Instant::now());
                    break;
                }
                Ok(length) => length,
            };
            self.splitter.feed(&buffer[..length], |line| match line {
                [b'[', ..] => answered += 1,
                b"dead" => self.died = Some(Instant::now()),
                _ => {}
            });
        }
        self.replies += answered as u32;
        match self.socket.write_all(&INVENTORY.repeat(answered)) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(error.into()),
            _ => Ok(()),
        }
    }
}

/// Drones ask from now until they starve, which also times the server's clock.
fn busy_lifetime(subject: &mut Subject) -> Result<Throughput> {
    let (mut poll, mut drones) = (Poll::new()?, Vec::new());
    for index in 0..BUSY_DRONES as usize {
        let (mut socket, born) = (subject.drone()?.into_polled()?, Instant::now());
        poll.registry().register(&mut socket, Token(index), Interest::READABLE)?;
        let splitter = LineSplitter::default();
        drones.push(BusyDrone { socket, splitter, born, died: None, replies: 0 });
    }
    let began = Instant::now();
    for drone in &mut drones {
        drone.socket.write_all(&INVENTORY.repeat(IN_FLIGHT))?;
    }
    let (mut events, mut buffer) = (Events::with_capacity(drones.len()), [0; 4096]);
    while drones.iter().any(|drone| drone.died.is_none()) {
        ensure!(began.elapsed() < 3 * PATIENCE, "its drones do not starve");
        poll.poll(&mut events, Some(PATIENCE))?;
        for event in &events {
            drones[event.token().0].keep_busy(&mut buffer)?;
        }
    }
    let lasted = |drone: &BusyDrone, since| (drone.died.unwrap_or(since) - since).as_secs_f64();
    let life = median(drones.iter().map(|drone| lasted(drone, drone.born)).collect());
    let rates = drones.iter().map(|drone| f64::from(drone.replies) / lasted(drone, began));
    Ok(Throughput {
        replies_per_second: rates.sum(),
        drift_percent: 100.0 * (life * f64::from(BUSY_FREQUENCY) / f64::from(LIFE_UNITS) - 1.0),
    })
}

#[derive(Serialize)]
pub struct Crowd {
    tried: u32,
    joined: usize,
    /// Of those, how many then had an `Inventory` answered.
    answered: usize,
    resident_mb: Option<f64>,
}

impl fmt::Display for Crowd {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tried, joined, answered, resident_mb } = self;
        write!(out, "{joined} of {tried} clients joined, and {answered} were then answered")?;
        resident_mb.iter().try_for_each(|memory| write!(out, ", in {memory:.0} MB"))
    }
}

pub fn crowd(command: &[String], tried: u32) -> Result<Crowd> {
    let mut subject = Subject::start(command, SMALL_SIDE, SLOW_FREQUENCY, tried)?;
    let (mut drones, began) = (Vec::new(), Instant::now());
    while drones.len() < tried as usize && began.elapsed() < 10 * PATIENCE {
        let Ok(drone) = subject.drone() else { break };
        drones.push(drone);
    }
    let joined = drones.len();
    drones.retain_mut(|drone| drone.send(INVENTORY).is_ok());
    let replies = drones.iter_mut().map_while(|drone| drone.reply().ok());
    let answered = replies.filter(|reply| matches!(reply, Some(Reply::Inventory(_)))).count();
    Ok(Crowd { tried, joined, answered, resident_mb: subject.resident_mb() })
}

#[derive(Serialize)]
pub struct LargeMap {
    side: u32,
    viewer_join_ms: f64,
    /// The longest that a drone waited for `Connect_nbr` meanwhile.
    worst_wait_ms: f64,
    resident_mb: Option<f64>,
}

impl fmt::Display for LargeMap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { side, viewer_join_ms, worst_wait_ms, resident_mb } = self;
        write!(out, "{side}x{side} reaches a viewer in {viewer_join_ms:.0} ms, ")?;
        write!(out, "while a drone waits at most {worst_wait_ms:.1} ms")?;
        resident_mb.iter().try_for_each(|memory| write!(out, ", in {memory:.0} MB"))
    }
}

pub fn large_map(command: &[String], side: u32) -> Result<LargeMap> {
    let mut subject = Subject::start(command, side, SLOW_FREQUENCY, 1)?;
    let (mut drone, mut viewer) = (subject.drone()?, subject.connect()?);
    let watching = thread::spawn(move || -> Result<Duration> {
        let (began, mut tiles) = (Instant::now(), 0);
        viewer.send(b"GRAPHIC\n")?;
        while tiles < u64::from(side).pow(2) {
            tiles += u64::from(viewer.read()?.starts_with(b"bct"));
        }
        Ok(began.elapsed())
    });
    let mut worst = Duration::ZERO;
    while !watching.is_finished() {
        let asked = Instant::now();
        drone.send(b"Connect_nbr\n")?;
        drone.read()?;
        worst = worst.max(asked.elapsed());
    }
    let joined = watching.join().ok().context("the viewer's thread failed")??;
    let (viewer_join_ms, worst_wait_ms) = (milliseconds(joined), milliseconds(worst));
    Ok(LargeMap { side, viewer_join_ms, worst_wait_ms, resident_mb: subject.resident_mb() })
}

#[derive(Serialize)]
pub struct Idle {
    cpu_percent: f64,
}

impl fmt::Display for Idle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1}% of a core with no clients", self.cpu_percent)
    }
}

pub fn idle(command: &[String]) -> Result<Idle> {
    const WATCHED: Duration = Duration::from_secs(2);
    let subject = Subject::start(command, SMALL_SIDE, BUSY_FREQUENCY, 1)?;
    let before = subject.cpu_time()?;
    thread::sleep(WATCHED);
    Ok(Idle { cpu_percent: 100.0 * (subject.cpu_time()? - before).div_duration_f64(WATCHED) })
}
