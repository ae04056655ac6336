//! The command line.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, ArgGroup, Parser, ValueEnum, value_parser};
use zappy_protocol::rules::{DEFAULT_FREQUENCY, MAX_FREQUENCY};
use zappy_protocol::{IdStyle, Size};
use zappy_server::{
    Config, MAX_EGGS, MAX_SIDE, Recording, ReplaySettings, Rules, Settings, showcase,
};

#[derive(Clone, Copy, ValueEnum)]
enum Edition {
    /// The written rules
    Subject,
    /// The school's server 3.0.1, where it departs from them
    Reference,
}

const EXAMPLES: &str = "\
Examples:
  zappy_server -p 4242 -x 20 -y 20 -n red blue -c 3
  zappy_server -p 4242 -x 10 -y 10 -n red -c 1 -f 10 --seed 7 --trace --record game.zrec
  zappy_server -p 4242 --serve game.zrec
  zappy_server -p 4242 --showcase --split-lines";

/// What makes a game of its own, and so has no meaning for a recording.
const GAME_OPTIONS: [&str; 9] =
    ["width", "height", "teams", "slots", "seed", "rules", "record", "auto_start", "display_eggs"];

pub enum Mode {
    Game(Settings),
    Replay(ReplaySettings),
}

/// A Zappy server. While it runs, type help for the commands that stage a situation.
#[derive(Parser)]
#[command(name = "zappy_server", version, allow_negative_numbers = true, disable_help_flag = true)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("replay").conflicts_with_all(GAME_OPTIONS)))]
#[command(
    override_usage = "zappy_server -p PORT -x WIDTH -y HEIGHT -n TEAM... -c SLOTS [OPTIONS]\n       \
    zappy_server -p PORT --serve FILE [OPTIONS]\n       \
    zappy_server -p PORT --showcase [OPTIONS]"
)]
pub struct Cli {
    /// The port to listen on; 0 for any free one
    #[arg(short)]
    port: u16,
    /// The map's width
    #[arg(short = 'x', value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    #[arg(required_unless_present = "replay")]
    width: Option<u32>,
    /// The map's height
    #[arg(short = 'y', value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    #[arg(required_unless_present = "replay")]
    height: Option<u32>,
    /// The teams' names
    #[arg(short = 'n', value_name = "TEAM", num_args = 1.., required_unless_present = "replay")]
    teams: Vec<String>,
    /// Eggs for each team at the start
    #[arg(short = 'c', value_parser = value_parser!(u32).range(1..=MAX_EGGS as i64))]
    #[arg(required_unless_present = "replay")]
    slots: Option<u32>,
    /// Time units a second [default: 100, or a recording's own]
    #[arg(short, value_parser = value_parser!(u32).range(1..=i64::from(MAX_FREQUENCY)))]
    frequency: Option<u32>,
    /// The address to listen on; 127.0.0.1 keeps the game on this machine
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::UNSPECIFIED.into())]
    bind: IpAddr,
    /// Decides the map, the eggs and every refill [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Whom to follow where the subject and the school's server disagree
    #[arg(long, value_enum, default_value_t = Edition::Subject, ignore_case = true)]
    rules: Edition,
    /// Write ids without #, for older viewers
    #[arg(long)]
    bare_ids: bool,
    /// Save the game in a new file, for zappy_gui --replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording or a raw capture to each viewer that connects, and answer its requests
    #[arg(long, value_name = "FILE", group = "replay")]
    serve: Option<PathBuf>,
    /// The same with a short captioned scene that has every event and crosses every edge
    #[arg(long, group = "replay")]
    showcase: bool,
    /// Cut what clients are sent in the middle of lines, as a real network may
    #[arg(long)]
    split_lines: bool,
    /// Show each command, reply and message on standard error, with the cause of each ko and death
    #[arg(long, short = 'v', alias = "verbose")]
    trace: bool,
    /// With off, the game starts paused
    #[arg(long, value_name = "on|off", default_value = "on", hide_possible_values = true)]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    auto_start: bool,
    /// Show eggs in Look
    #[arg(long, value_name = "true|false", default_value = "false", hide_possible_values = true)]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    display_eggs: bool,
    /// Print this
    #[arg(long, action = ArgAction::HelpShort)]
    help: Option<bool>,
}

impl Cli {
    pub fn mode(self) -> Mode {
        let Self { frequency, split_lines, trace, .. } = self;
        let address = (self.bind, self.port).into();
        let ids = if self.bare_ids { IdStyle::Bare } else { IdStyle::Hash };
        let (Some(width), Some(height), Some(slots)) = (self.width, self.height, self.slots) else {
            let recording =
                self.serve.map_or_else(|| Recording::Bytes(showcase().into()), Recording::File);
            return Mode::Replay(ReplaySettings {
                recording,
                address,
                frequency,
                ids,
                split_lines,
                trace,
            });
        };
        // Short enough to type again.
        let fresh_seed = || u64::from(RandomState::new().hash_one(()) as u32);
        let game = Config {
            size: Size { width, height },
            teams: self.teams,
            eggs_per_team: slots,
            seed: self.seed.unwrap_or_else(fresh_seed),
            rules: match self.rules {
                Edition::Subject => Rules::Subject,
                Edition::Reference => Rules::Reference,
            },
            visible_eggs: self.display_eggs,
        };
        Mode::Game(Settings {
            game,
            address,
            frequency: frequency.unwrap_or(DEFAULT_FREQUENCY),
            paused: !self.auto_start,
            ids,
            split_lines,
            record: self.record,
            trace,
        })
    }
}
