//! Playing one game: in virtual time, or on loopback if a team is someone's program.

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tilecast_core::Random;
use zappy_ai::{Crew, Match, Nursery};
use zappy_server::{Game, Outbox, Running, Server, Settings, Units};

use crate::options::{Options, Player};
use crate::program::Program;

const POLL: Duration = Duration::from_millis(10);
const TIME_TO_JOIN: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub struct Outcome {
    pub seed: u64,
    pub winner: Option<String>,
    /// From the first drone's birth to the end of the game.
    pub time_units: Units,
    /// Programs that failed after joining.
    pub crashes: Vec<String>,
}

pub fn play(options: &Options, seed: u64) -> Result<Outcome> {
    if options.is_real_time() { play_on_loopback(options, seed) } else { simulate(options, seed) }
}

/// The built-in teams' names and nurseries.
fn built_in(options: &Options, seed: u64) -> impl Iterator<Item = (&str, Nursery)> {
    let mut random = Random::new(!seed);
    options.teams.iter().filter_map(move |team| match team.player {
        Player::BuiltIn(strategy) => {
            Some((team.name.as_str(), strategy.nursery(&team.name, random.next_u64())))
        }
        Player::Program(_) => None,
    })
}

fn simulate(options: &Options, seed: u64) -> Result<Outcome> {
    let game = Game::new(options.config(seed))?;
    let path = options.recording(seed);
    let outbox = if path.is_some() {
        Outbox::recording(&game, options.frequency)
    } else {
        Outbox::default()
    };
    let nurseries = built_in(options, seed).map(|(_, nursery)| nursery).collect();
    let mut contest = Match::new(game, outbox, nurseries);
    contest.run_until(options.limit);
    if let Some((path, bytes)) = path.zip(contest.outbox.into_recording()) {
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let winner = contest.game.winner().map(str::to_owned);
    Ok(Outcome { seed, winner, time_units: contest.game.now(), crashes: Vec::new() })
}

fn play_on_loopback(options: &Options, seed: u64) -> Result<Outcome> {
    let (frequency, record) = (options.frequency, options.recording(seed));
    let settings = Settings { frequency, record, ..Settings::new(options.config(seed)) };
    let server = Server::bind(settings)?.spawn()?;

    let mut programs = Vec::new();
    for (index, team) in options.teams.iter().enumerate() {
        if let Player::Program(command) = &team.player {
            for _ in 0..options.copies {
                programs.push((index, Program::start(&team.name, command, server.address())?));
            }
        }
    }
    let start = wait_for_births(&server, &mut programs)?;
    // Ours start at once, so they go last and get no head start.
    let crews = built_in(options, seed).map(|(team, nursery)| {
        Crew { server: server.address(), team: team.into(), nursery, patience: Duration::ZERO }
            .spawn()
    });
    let crews = crews.collect::<Result<Vec<_>, _>>()?;

    let mut crashes = Vec::new();
    let deadline = start.saturating_add(options.limit);
    let (winner, end) = loop {
        thread::sleep(POLL);
        let failures: Vec<_> = programs.iter_mut().filter_map(|(_, it)| it.new_failure()).collect();
        let (winner, now, is_empty) = look(&server, |game| {
            (game.winner().map(str::to_owned), game.now(), game.players().next().is_none())
        })?;
        // Many programs exit with an error when a victory closes their connection.
        if winner.is_none() {
            crashes.extend(failures);
        }
        let nobody_can_join = || {
            crews.iter().all(|crew| crew.has_ended())
                && programs.iter().all(|(_, program)| program.has_ended())
        };
        if winner.is_some() || now >= deadline || is_empty && nobody_can_join() {
            break (winner.filter(|_| now <= deadline), now.min(deadline));
        }
    };
    drop(programs);
    server.stop()?;
    Ok(Outcome { seed, winner, time_units: end - start, crashes })
}

fn look<T: Send + 'static>(
    server: &Running,
    question: impl FnOnce(&Game) -> T + Send + 'static,
) -> Result<T> {
    server.inspect(question).context("the server stopped")
}

/// Waits until each program's team has a drone, and returns the time of the first.
fn wait_for_births(server: &Running, programs: &mut [(usize, Program)]) -> Result<Units> {
    let (started, mut first_birth) = (Instant::now(), None);
    for (team, program) in programs {
        let team = *team;
        loop {
            let exit = program.exit();
            let (has_joined, now) = look(server, move |game| {
                let has_used_an_egg = game.free_slots(team) < game.config().eggs_per_team;
                (has_used_an_egg || game.players().any(|player| player.team == team), game.now())
            })?;
            if has_joined {
                first_birth.get_or_insert(now);
                break;
            } else if exit.is_some_and(|status| !status.success()) {
                bail!("{}", program.describe("ended before it joined the game"));
            } else if started.elapsed() > TIME_TO_JOIN {
                let seconds = TIME_TO_JOIN.as_secs();
                bail!("{}", program.describe(&format!("did not join the game in {seconds} s")));
            }
            thread::sleep(POLL);
        }
    }
    Ok(first_birth.unwrap_or_default())
}
