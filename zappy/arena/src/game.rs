//! Playing one game, and what came of it.

use std::fs;

use anyhow::{Context, Result};
use serde::Serialize;
use tilecast_core::Random;
use zappy_ai::{Match, Nursery};
use zappy_server::{Counts, Game, Outbox, Units};

use crate::options::{Options, Player};
use crate::schedule::Fixture;

#[derive(Serialize)]
pub struct Outcome {
    pub seed: u64,
    pub winner: Option<String>,
    /// From the first drone's birth to the end of the game.
    pub time_units: Units,
    /// Programs that failed, each with its last words.
    pub crashes: Vec<String>,
    /// The same for those that exited with status 0 and so left their team with no drone.
    pub quits: Vec<String>,
    /// The time units that virtual time had to let pass while a program was still thinking.
    pub hurried_units: Units,
    pub teams: Vec<Showing>,
}

/// How one team fared in one game.
#[derive(Serialize)]
pub struct Showing {
    pub name: String,
    /// 0 if it never joined.
    pub top_level: u8,
    /// When it first had each level, from 1 to its top level.
    pub level_times: Vec<Units>,
    pub deaths: Counts,
    pub failed_rituals: Counts,
    /// How long a program's drone stood idle between a reply and its next command, on average.
    pub idle_units: Option<f64>,
}

impl Outcome {
    pub fn new(game: &Game, time_units: Units) -> Self {
        let showing = |(index, name): (usize, &String)| {
            let tally = game.tally(index);
            Showing {
                name: name.clone(),
                top_level: tally.top_level(),
                level_times: tally.levels_reached.iter().map_while(|time| *time).collect(),
                deaths: tally.deaths.clone(),
                failed_rituals: tally.failed_rituals.clone(),
                idle_units: None,
            }
        };
        Self {
            seed: game.config().seed,
            winner: game.winner().map(str::to_owned),
            time_units,
            crashes: Vec::new(),
            quits: Vec::new(),
            hurried_units: 0,
            teams: game.config().teams.iter().enumerate().map(showing).collect(),
        }
    }

    pub fn showing(&self, team: &str) -> Option<&Showing> {
        self.teams.iter().find(|showing| showing.name == team)
    }

    pub fn is_won_by(&self, team: &str) -> bool {
        self.winner.as_deref() == Some(team)
    }
}

/// `watch` is shown a game that takes long, a few times a second.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn play(options: &Options, fixture: &Fixture, watch: &dyn Fn(&Game)) -> Result<Outcome> {
    if !fixture.teams.iter().any(|team| team.is_program()) {
        return simulate(options, fixture);
    }
    #[cfg(unix)]
    return crate::live::play(options, fixture, watch);
    #[cfg(not(unix))]
    anyhow::bail!("programs can be teams only on Unix")
}

/// The built-in teams' names and nurseries. Each has a secret that no rival can guess from its name.
pub fn built_in<'a>(fixture: &Fixture<'a>) -> impl Iterator<Item = (&'a str, Nursery)> {
    let mut random = Random::new(!fixture.seed);
    fixture.teams.iter().filter_map(move |team| match team.player {
        Player::BuiltIn(strategy) => {
            let seed = random.next_u64();
            Some((team.name.as_str(), strategy.nursery(&seed.to_string(), seed)))
        }
        Player::Program(_) => None,
    })
}

fn simulate(options: &Options, fixture: &Fixture) -> Result<Outcome> {
    let game = Game::new(fixture.config(options))?;
    let outbox = match fixture.recording {
        Some(_) => Outbox::recording(&game, options.frequency),
        None => Outbox::default(),
    };
    let nurseries = built_in(fixture).map(|(_, nursery)| nursery).collect();
    let mut contest = Match::new(game, outbox, nurseries);
    contest.run_until(options.limit);
    if let Some((path, bytes)) = fixture.recording.as_ref().zip(contest.outbox.into_recording()) {
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Outcome::new(&contest.game, contest.game.now()))
}
