//! The players of the bench: the game's own client and connection, with a script at the keys.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use karakale_client::{Arrival, Connection, ConnectionState, ScriptedPlayer, Status};
use karakale_sim::MAX_PLAYERS;
use serde::{Deserialize, Serialize};
use tilecast_core::FixedStep;

use super::Scenario;
use super::delay::DelayLine;
use crate::rooms::TICK;
use crate::server::prepare;

/// The players stand in for other computers, so they make way for the server.
#[cfg(unix)]
const NICENESS: i32 = 10;
/// Fewer are not worth another thread.
const SEATS_PER_THREAD: usize = 256;

#[derive(Debug, clap::Args)]
pub struct DriveOptions {
    /// Of 127.0.0.1
    #[arg(long)]
    port: u16,
    #[command(flatten)]
    scenario: Scenario,
}

/// What the players have seen so far.
#[derive(Serialize, Deserialize)]
pub(super) struct Tally {
    pub kills: u64,
    /// The mean of all players.
    pub ping_ms: f32,
}

impl Tally {
    fn of(seats: &[Seat]) -> Self {
        let pings = seats.iter().map(|seat| seat.player.client().stats().ping_ms);
        Self {
            kills: seats.iter().map(|seat| seat.kills).sum(),
            ping_ms: pings.sum::<f32>() / seats.len() as f32,
        }
    }
}

struct Seat {
    connection: Connection,
    player: ScriptedPlayer,
    uplink: DelayLine,
    downlink: DelayLine,
    /// As the scoreboard last showed them, and in all rounds.
    round_kills: u16,
    kills: u64,
}

/// Reads a number of rooms from each line of its input. Once that many are full and playing, it
/// answers with a [`Tally`] in JSON. Any player's losing the connection is an error.
pub fn drive(options: &DriveOptions) -> Result<()> {
    #[cfg(unix)]
    rustix::process::nice(NICENESS)?;
    let scenario = &options.scenario;
    let (served, _) = prepare(&scenario.rules(), scenario.files()?)?;
    let one_way = Duration::from_millis(scenario.ping.into()) / 2;
    let server = SocketAddr::from((Ipv4Addr::LOCALHOST, options.port));
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let (mut seats, mut wanted) = (Vec::<Seat>::new(), None);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let started = Instant::now();
    let mut due = started;
    loop {
        match requests.try_recv() {
            Ok(rooms) => wanted = Some(rooms.trim().parse::<usize>()? * MAX_PLAYERS),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        tick_all(&mut seats, threads, started)?;
        if let Some(count) = wanted.filter(|_| seats.iter().all(Seat::is_playing)) {
            if seats.len() >= count {
                writeln!(io::stdout(), "{}", serde_json::to_string(&Tally::of(&seats))?)?;
                wanted = None;
            }
            // Several rooms at a time, but not so many as to overflow the server's accept queue.
            for seed in (seats.len()..count).take(4 * MAX_PLAYERS) {
                seats.push(Seat {
                    connection: Connection::open(server.into()),
                    player: ScriptedPlayer::new(&served, seed as u64),
                    uplink: DelayLine::new(one_way),
                    downlink: DelayLine::new(one_way),
                    round_kills: 0,
                    kills: 0,
                });
            }
        }
        due += TICK;
        if due.elapsed() > FixedStep::LONGEST_FRAME {
            due = Instant::now();
        }
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

fn tick_all(seats: &mut [Seat], threads: usize, started: Instant) -> Result<()> {
    let tick =
        |seats: &mut [Seat]| seats.iter_mut().try_for_each(|seat| seat.tick(started.elapsed()));
    let share = seats.len().div_ceil(threads).max(SEATS_PER_THREAD);
    let mut shares = seats.chunks_mut(share);
    let own = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(move || tick(share))).collect();
        tick(own)?;
        others.into_iter().try_for_each(|other| other.join().expect("a player panicked"))
    })
}

impl Seat {
    fn is_playing(&self) -> bool {
        self.player.client().me().is_some()
    }

    fn tick(&mut self, now: Duration) -> Result<()> {
        while let Some(arrival) = self.connection.poll() {
            if let Arrival::Message(bytes) = arrival {
                self.downlink.push(bytes, now);
            }
        }
        while let Some(message) = self.downlink.pop_due(now) {
            self.player.receive(&message, now);
        }
        match self.connection.state() {
            ConnectionState::Connecting => return Ok(()),
            ConnectionState::Open => self.player.tick(now, |bytes| self.uplink.push(bytes, now)),
            ConnectionState::Reconnecting { .. } => bail!("a player lost the connection"),
            ConnectionState::Closed(why) => bail!("a player was turned away: {why}"),
        }
        while let Some(message) = self.uplink.pop_due(now) {
            self.connection.send(&message);
        }
        let client = self.player.client();
        if let Status::Ended(why) = client.status() {
            bail!("a player's match ended: {why}");
        }
        let score = client.me().and_then(|me| client.room().standings.score(me));
        let kills = score.map_or(0, |score| score.kills);
        self.kills += u64::from(kills.saturating_sub(self.round_kills));
        self.round_kills = kills;
        Ok(())
    }
}
