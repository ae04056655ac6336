use std::net::ToSocketAddrs;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{ArgAction, Parser};
use zappy_ai::{Crew, CrewError, Strategy};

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
    /// Signs the team's broadcasts; give each of its processes the same [default: the team's name]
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

fn play(options: &Options) -> Result<(), String> {
    let Options { host, team, .. } = options;
    let addresses = (host.as_str(), options.port).to_socket_addrs();
    let mut failure = format!("host {host:?} has no address");
    for server in addresses.map_err(|error| format!("cannot find host {host:?}: {error}"))? {
        let nursery = options.strategy.unseeded_nursery(options.secret.as_ref().unwrap_or(team));
        let patience = Duration::from_secs(options.wait);
        match (Crew { server, team: team.clone(), nursery, patience }).run(&AtomicBool::new(false))
        {
            Err(error @ CrewError::Connect(..)) => failure = error.to_string(),
            outcome => return outcome.map_err(|error| error.to_string()),
        }
    }
    Err(failure)
}

fn main() -> ExitCode {
    match tilecast_cli::parse::<Options>(FAILURE).map(|options| play(&options)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("zappy_ai: {error:#}");
            FAILURE.into()
        }
        Err(status) => status,
    }
}
