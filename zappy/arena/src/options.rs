//! The command line.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use anyhow::ensure;
use clap::{Parser, ValueEnum, value_parser};
use zappy_ai::Strategy;
use zappy_protocol::Size;
use zappy_protocol::rules::MAX_FREQUENCY;
use zappy_server::{Config, Rules, Units};

const MAX_GAMES: i64 = 1_000_000;
const MAX_COPIES: u32 = 200;
const MAX_JOBS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  zappy_arena --games 500
  zappy_arena --team ours --team thieves=@raider --keep games
  zappy_arena --games 20 --team mine='./my_ai' --copies 6
  zappy_arena --games 30 --compare old='./v1/my_ai' new='./v2/my_ai'
  zappy_arena --games 5 --round-robin --team ours --team a=./a_ai --team b=./b_ai --copies b=6";

/// Plays many seeded games of Zappy, and reports who wins, how far each team gets and why.
#[derive(Parser)]
#[command(name = "zappy_arena", version, after_help = EXAMPLES)]
pub struct Options {
    /// How many games to play: for each version with --compare, for each pair with --round-robin
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    pub games: u32,
    /// The map's width
    #[arg(short = 'x', long, default_value_t = 20)]
    width: u32,
    /// The map's height
    #[arg(short = 'y', long, default_value_t = 20)]
    height: u32,
    /// Eggs for each team at the start [default: as many as the most copies]
    #[arg(short = 'c', long)]
    eggs: Option<u32>,
    /// The first game's seed; each later game takes the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// A team, once for each: NAME for our AI, NAME=@raider or NAME=@stalker for a hostile one, or
    /// NAME='COMMAND' for any program, which is given -p, -n and -h [default: our AI]
    #[arg(long = "team", value_name = "TEAM", value_parser = team)]
    pub teams: Vec<Team>,
    /// Play each seed once with each of two versions, written as for --team, against any --team
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, value_parser = team)]
    #[arg(action = clap::ArgAction::Set, conflicts_with = "round_robin")]
    pub compare: Vec<Team>,
    /// Let every two teams meet, and rank them. One that fails to start only loses
    #[arg(long)]
    pub round_robin: bool,
    /// How many processes to start: N of each COMMAND, or NAME=N of one [default: 1]
    #[arg(long, value_name = "[NAME=]N", value_parser = copies)]
    copies: Vec<(Option<String>, u32)>,
    /// Let time pass by the wall's clock, for programs that read it
    #[arg(long)]
    pub real_time: bool,
    /// Time units a second, with --real-time and in recordings
    #[arg(short, long, default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_FREQUENCY)))]
    pub frequency: u32,
    /// A game that is not won in this many time units is lost
    #[arg(long, value_name = "UNITS", default_value_t = 20_000)]
    pub limit: Units,
    /// Whose rules hold where the subject and the school's server differ
    #[arg(long, default_value = "subject", value_parser = ["subject", "reference"])]
    rules: String,
    /// Save each game there as seed-N.zrec, for zappy_gui --replay
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
    /// Games at once [default: one for each core, or one in real time]
    #[arg(short, long, value_parser = value_parser!(u32).range(1..=MAX_JOBS))]
    jobs: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone)]
pub struct Team {
    pub name: String,
    pub player: Player,
    /// In how many games in a row it has failed to join.
    pub forfeits: Arc<AtomicU32>,
}

impl Team {
    pub fn is_program(&self) -> bool {
        matches!(self.player, Player::Program(_))
    }
}

impl fmt::Display for Team {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.player {
            Player::Program(command) => write!(out, "team {}: `{command}`", self.name),
            Player::BuiltIn(_) => write!(out, "team {}", self.name),
        }
    }
}

#[derive(Clone)]
pub enum Player {
    BuiltIn(Strategy),
    Program(String),
}

fn team(text: &str) -> Result<Team, String> {
    let (name, how) = text.split_once('=').unwrap_or((text, "@climber"));
    let player = match how.trim().strip_prefix('@') {
        Some(strategy) => Player::BuiltIn(
            Strategy::from_str(strategy, true)
                .map_err(|_| "the built-in teams are @climber, @raider and @stalker")?,
        ),
        None if how.trim().is_empty() => return Err("there is no command after the =".into()),
        None => Player::Program(how.trim().to_owned()),
    };
    Ok(Team { name: name.trim().to_owned(), player, forfeits: Arc::default() })
}

fn copies(text: &str) -> Result<(Option<String>, u32), String> {
    let (name, count) = text.split_once('=').map_or((None, text), |(name, it)| (Some(name), it));
    let count = count.trim().parse().ok().filter(|count| (1..=MAX_COPIES).contains(count));
    let count = count.ok_or(format!("the number of copies is from 1 to {MAX_COPIES}"))?;
    Ok((name.map(|name| name.trim().to_owned()), count))
}

impl Options {
    /// Fills in the default team, and checks what clap cannot.
    pub fn complete(mut self) -> anyhow::Result<Self> {
        if self.entries().next().is_none() {
            self.teams.extend(team("tilecast"));
        }
        for name in self.copies.iter().filter_map(|(name, _)| name.as_ref()) {
            let is_known = self.entries().any(|team| team.name == *name && team.is_program());
            ensure!(is_known, "--copies names {name:?}, but no team of that name is a command");
        }
        Ok(self)
    }

    /// The versions to compare, if any, and then the teams.
    pub fn entries(&self) -> impl Iterator<Item = &Team> {
        self.compare.iter().chain(&self.teams)
    }

    pub fn has_programs(&self) -> bool {
        self.entries().any(Team::is_program)
    }

    pub fn copies(&self, team: &Team) -> u32 {
        let given_for = |wanted: Option<&String>| {
            self.copies.iter().rfind(|(name, _)| name.as_ref() == wanted).map(|(_, count)| *count)
        };
        given_for(Some(&team.name)).or(given_for(None)).unwrap_or(1)
    }

    pub fn config(&self, seed: u64, teams: &[&Team]) -> Config {
        let names: Vec<&str> = teams.iter().map(|team| team.name.as_str()).collect();
        let size = Size { width: self.width, height: self.height };
        let rules = if self.rules == "reference" { Rules::Reference } else { Rules::Subject };
        let copies = self.entries().filter(|team| team.is_program()).map(|team| self.copies(team));
        let eggs = self.eggs.or(copies.max()).unwrap_or(1);
        Config { rules, ..Config::new(size, &names, eggs, seed) }
    }

    pub fn jobs(&self) -> usize {
        match self.jobs {
            Some(jobs) => jobs as usize,
            // Real-time games that compete for the processor would slow each other's drones.
            None if self.real_time && self.has_programs() => 1,
            None => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        }
    }
}
