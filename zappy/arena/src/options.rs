//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, ValueEnum, value_parser};
use zappy_ai::Strategy;
use zappy_protocol::Size;
use zappy_protocol::rules::MAX_FREQUENCY;
use zappy_server::{Config, Rules, Units};

const MAX_GAMES: i64 = 1_000_000;
const MAX_COPIES: i64 = 200;
const MAX_JOBS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  zappy_arena --games 500
  zappy_arena --team ours --team thieves=@raider --keep games
  zappy_arena --games 3 --team ours --team mine='./my_ai'";

/// Plays many seeded games of Zappy, and reports win rates and times.
#[derive(Parser)]
#[command(name = "zappy_arena", version, after_help = EXAMPLES)]
pub struct Options {
    /// How many games to play
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    pub games: u32,
    /// The map's width
    #[arg(short = 'x', long, default_value_t = 20)]
    width: u32,
    /// The map's height
    #[arg(short = 'y', long, default_value_t = 20)]
    height: u32,
    /// Eggs for each team at the start
    #[arg(short = 'c', long, default_value_t = 1)]
    eggs: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// A team, once for each: NAME for our AI, NAME=@raider or NAME=@stalker for a hostile one, or
    /// NAME='COMMAND' for any program, which is given -p, -n and -h and plays in real time
    #[arg(long = "team", value_name = "TEAM", default_value = "tilecast", value_parser = team)]
    pub teams: Vec<Team>,
    /// How many processes of each COMMAND to start
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_COPIES))]
    pub copies: u32,
    /// Time units a second, in real-time games and in recordings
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
    Ok(Team { name: name.trim().to_owned(), player })
}

impl Options {
    pub fn config(&self, seed: u64) -> Config {
        let names: Vec<&str> = self.teams.iter().map(|team| team.name.as_str()).collect();
        let size = Size { width: self.width, height: self.height };
        let rules = if self.rules == "reference" { Rules::Reference } else { Rules::Subject };
        Config { rules, ..Config::new(size, &names, self.eggs, seed) }
    }

    pub fn seeds(&self) -> Vec<u64> {
        (0..self.games).map(|game| self.seed.wrapping_add(game.into())).collect()
    }

    pub fn recording(&self, seed: u64) -> Option<PathBuf> {
        self.keep.as_ref().map(|folder| folder.join(format!("seed-{seed}.zrec")))
    }

    pub fn is_real_time(&self) -> bool {
        self.teams.iter().any(|team| matches!(team.player, Player::Program(_)))
    }

    pub fn jobs(&self) -> usize {
        match self.jobs {
            Some(jobs) => jobs as usize,
            // Real-time games that compete for the processor would slow each other's drones.
            None if self.is_real_time() => 1,
            None => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        }
    }
}
