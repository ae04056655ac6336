//! `zappy_check` plays scripted drones and a viewer against a running Zappy server.
//!
//! It judges our own server too, so it states the rules and reads the lines for itself. From
//! `zappy-protocol` it takes only line splitting and safe printing.

mod checks;
mod clock;
mod drone;
mod lag;
mod link;
mod report;
mod runner;
mod stage;
mod verdict;
mod viewer;
mod world;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{ArgAction, Parser, value_parser};
use signal_hook::consts::{SIGINT, SIGTERM};

use clock::Clock;
use report::Report;
use stage::Stage;

/// The school's status for a bad command line.
const BAD_ARGUMENTS: u8 = 84;

const EXAMPLES: &str = "\
Examples:
  zappy_check -p 4242
  zappy_check -p 4242 -h 192.168.1.20 --only sound cost.ritual --json";

/// Tests a running Zappy server that nobody else is playing on. It changes the frequency while it
/// runs, and puts it back.
#[derive(Parser)]
#[command(name = "zappy_check", version, disable_help_flag = true, after_help = EXAMPLES)]
struct Cli {
    /// The server's port
    #[arg(short, value_parser = value_parser!(u16).range(1..))]
    port: u16,
    /// The server's host
    #[arg(short, default_value = "localhost")]
    host: String,
    /// The team to play in [default: learnt as a viewer]
    #[arg(short = 'n')]
    team: Option<String>,
    /// Run only these checks or groups, such as sound or cost.ritual, and those that they need
    #[arg(long, value_name = "NAME", num_args = 1.., value_parser = checks::known_name)]
    only: Vec<String>,
    /// How long a line may be overdue
    #[arg(long, value_name = "SECONDS", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u64).range(1..=600))]
    patience: u64,
    /// Skip what is left after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 50)]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
    /// Print one JSON object, and the progress on standard error
    #[arg(long)]
    json: bool,
    /// Print this
    #[arg(long, action = ArgAction::HelpShort)]
    help: Option<bool>,
}

fn main() -> ExitCode {
    let cli: Cli = match tilecast_cli::parse(BAD_ARGUMENTS) {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // If this is refused, the signal only ends the program before the frequency is put back.
        signal_hook::flag::register(signal, interrupted.clone()).ok();
    }
    let (patience, limit) = (Duration::from_secs(cli.patience), cli.time_limit);
    let clock = Clock::new(patience, Duration::from_secs(limit), interrupted);
    let mut stage = Stage::new(cli.host, cli.port, cli.team, clock);

    // Output that nobody reads is no reason to leave the server at another frequency.
    let mut progress: Box<dyn Write> =
        if cli.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let findings = runner::run(&mut stage, &checks::select(&cli.only), |finding| {
        writeln!(progress, "{finding}").ok();
    });
    let report = Report::new(findings, stage.clock.afford(0).is_ok());
    if let Err(frequency) = stage.restore_frequency() {
        writeln!(progress, "warning: could not set the frequency back to {frequency}").ok();
    }
    writeln!(progress, "\n{report}").ok();
    if cli.json {
        let json = serde_json::to_string(&report).expect("a report is plain data");
        writeln!(io::stdout(), "{json}").ok();
    }
    if report.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
