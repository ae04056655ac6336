mod secret;

use std::net::ToSocketAddrs;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{ArgAction, Parser};
use zappy_ai::{Crew, CrewError, Ending, Fate, Strategy};

/// The exit status that Zappy programs give for any error.
const FAILURE: u8 = 84;

const EXAMPLES: &str = "\
Examples:
  zappy_ai -p 4242 -n red
  zappy_ai -p 4242 -n blue -h 192.168.1.20 --strategy raider";

/// Plays a team in a game of Zappy. It starts with one drone, and connects more to the team's eggs.
#[derive(Parser)]
#[command(name = "zappy_ai", version, disable_help_flag = true, after_help = EXAMPLES)]
struct Options {
    /// The server's port
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// The team's name
    #[arg(short = 'n', long = "name", value_parser = team_name)]
    team: String,
    /// The server's machine
    #[arg(short, long, default_value = "localhost")]
    host: String,
    /// How to play
    #[arg(long, value_enum, default_value_t)]
    strategy: Strategy,
    /// Signs the team's broadcasts; give each of its processes the same [default: a random one,
    /// kept with your settings]
    #[arg(long)]
    secret: Option<String>,
    /// How long to keep asking while the team has no free slot
    #[arg(long, value_name = "SECONDS", default_value_t = 4)]
    wait: u64,
    /// Print help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

fn team_name(name: &str) -> Result<String, &'static str> {
    if name.trim().is_empty() || name.contains(char::is_control) {
        Err("a team's name is one line of text")
    } else if name == "GRAPHIC" {
        Err("GRAPHIC is reserved for viewers")
    } else {
        Ok(name.to_owned())
    }
}

/// The team's name is part of it, so that two teams of one user do not take each other for friends.
fn default_secret(team: &str) -> Result<String, String> {
    let new = secret::random().map_err(|error| format!("cannot make a secret: {error}"))?;
    let key = secret::load_or_keep(&new).unwrap_or_else(|error| {
        eprintln!("zappy_ai: cannot keep a secret ({error}); to play with others, give --secret");
        new
    });
    Ok(format!("{key} {team}"))
}

fn warn_of_fallback() {
    eprintln!("zappy_ai: a reply was lost or out of order, so commands now go one at a time");
}

fn play(options: &Options) -> Result<Ending, String> {
    let Options { host, team, .. } = options;
    let secret = options.secret.clone().map_or_else(|| default_secret(team), Ok)?;
    let addresses = (host.as_str(), options.port).to_socket_addrs();
    let mut failure = format!("host {host:?} has no address");
    for server in addresses.map_err(|error| format!("cannot find host {host:?}: {error}"))? {
        let nursery = options.strategy.unseeded_nursery(&secret);
        let patience = Duration::from_secs(options.wait);
        let mut crew = Crew { server, team: team.clone(), nursery, patience };
        match crew.run(&AtomicBool::new(false), warn_of_fallback) {
            Err(error @ CrewError::Connect(..)) => failure = error.to_string(),
            outcome => return outcome.map_err(|error| error.to_string()),
        }
    }
    Err(failure)
}

fn main() -> ExitCode {
    match tilecast_cli::parse::<Options>(FAILURE).map(|options| play(&options)) {
        Ok(Ok(ending)) => {
            eprintln!("zappy_ai: {ending}");
            if ending.fate == Fate::ServerGone { FAILURE.into() } else { ExitCode::SUCCESS }
        }
        Ok(Err(error)) => {
            eprintln!("zappy_ai: {error:#}");
            FAILURE.into()
        }
        Err(status) => status,
    }
}
