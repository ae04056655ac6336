//! The processes that play one team, and how they end.

use std::net::SocketAddr;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zappy_launch::Program;
use zappy_protocol::cause::Death;
use zappy_server::Game;

use crate::options::{Player, Team};

const TIME_TO_JOIN: Duration = Duration::from_secs(30);
/// After so many forfeits in a row, an entry is not started again.
const MAX_FORFEITS: u32 = 3;

pub struct Entrant<'a> {
    /// An index into the game's teams.
    pub team: usize,
    pub crashes: Vec<String>,
    pub quits: Vec<String>,
    entry: &'a Team,
    /// Each with whether its end has been noted.
    copies: Vec<(Program, bool)>,
    started: Instant,
}

impl<'a> Entrant<'a> {
    pub fn start(team: usize, entry: &'a Team, copies: u32, server: SocketAddr) -> Result<Self> {
        let (crashes, quits, started) = (Vec::new(), Vec::new(), Instant::now());
        let mut entrant = Self { team, crashes, quits, entry, copies: Vec::new(), started };
        let (port, host) = (server.port().to_string(), server.ip().to_string());
        if let Player::Program(command) = &entry.player
            && entry.forfeits.load(Ordering::Relaxed) < MAX_FORFEITS
        {
            for _ in 0..copies {
                let program =
                    Program::start(command, &["-p", &port, "-n", &entry.name, "-h", &host]);
                let program = program.with_context(|| format!("{entry} cannot start"))?;
                entrant.copies.push((program, false));
            }
        }
        Ok(entrant)
    }

    pub fn process_ids(&self) -> impl Iterator<Item = u32> {
        self.copies.iter().map(|(program, _)| program.id())
    }

    /// An entrant that has forfeited is not waited for either.
    ///
    /// # Errors
    /// Why it will never join.
    pub fn has_joined(&mut self, game: &Game) -> Result<bool, String> {
        if self.copies.is_empty() {
            return Ok(true);
        } else if game.tally(self.team).top_level() > 0 {
            self.entry.forfeits.store(0, Ordering::Relaxed);
            return Ok(true);
        }
        // One that exits with 0 may have left children to play.
        let is_hopeless = self.copies.iter_mut().all(|(program, _)| {
            program.has_ended() || program.exit().is_some_and(|status| !status.success())
        });
        let what_happened = if is_hopeless {
            "ended before it joined the game".into()
        } else if self.started.elapsed() > TIME_TO_JOIN {
            format!("did not join the game in {} s", TIME_TO_JOIN.as_secs())
        } else {
            return Ok(false);
        };
        Err(describe(self.entry, &mut self.copies[0].0, &what_happened))
    }

    pub fn forfeit(&mut self, failure: String) {
        self.entry.forfeits.fetch_add(1, Ordering::Relaxed);
        self.crashes.push(failure);
        self.copies.clear();
    }

    pub fn has_ended(&mut self) -> bool {
        self.copies.iter_mut().all(|(program, _)| program.has_ended())
    }

    pub fn note_exits(&mut self, game: &Game) {
        let has_walked_out = game.tally(self.team).deaths.contains_key(Death::Disconnected.name())
            && game.players().all(|player| player.team != self.team);
        for (program, is_noted) in self.copies.iter_mut().filter(|(_, is_noted)| !is_noted) {
            let (list, what_happened) = match program.exit() {
                Some(status) if !status.success() => (&mut self.crashes, "failed during the game"),
                Some(_) if has_walked_out && self.quits.is_empty() => (&mut self.quits, "quit"),
                _ => continue,
            };
            list.push(describe(self.entry, program, what_happened));
            *is_noted = true;
        }
    }
}

fn describe(entry: &Team, program: &mut Program, what_happened: &str) -> String {
    let mut text = format!("{entry} {what_happened}");
    text.extend(program.exit().map(|status| format!(" ({status})")));
    text.extend(program.last_words().iter().map(|line| format!("\n  | {line}")));
    text
}
