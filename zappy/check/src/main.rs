//! `zappy_check` plays scripted drones and a viewer against a Zappy server.
//!
//! It judges our own server too, so it states the rules' figures and the lines' layouts for
//! itself. From `zappy-protocol` it takes line splitting, safe printing, and the lenient reading
//! of lines that it has already found faulty.

mod checks;
mod clock;
mod drone;
mod form;
mod journal;
mod lag;
mod link;
mod report;
mod runner;
mod server;
mod stage;
mod verdict;
mod viewer;
mod world;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{ArgAction, Parser, value_parser};
use signal_hook::consts::{SIGINT, SIGTERM};

use clock::Clock;
use form::Flaws;
use journal::Journal;
use link::Shared;
use report::{Finding, Report};
use runner::Runner;
use server::Server;
use stage::Stage;

/// The school's status for a bad command line.
const BAD_ARGUMENTS: u8 = 84;

const EXAMPLES: &str = "\
Examples:
  zappy_check --run ./start_server.sh --junit report.xml
  zappy_check -p 4242 --skip hunger --transcript lines.txt
  zappy_check -p 4242 -h 192.168.1.20 --only sound cost.ritual --json";

/// Tests a Zappy server that nobody else is playing on. It changes the frequency while it runs,
/// and puts it back.
#[derive(Parser)]
#[command(name = "zappy_check", version, disable_help_flag = true, after_help = EXAMPLES)]
struct Cli {
    /// The server's port [default with --run: a free one]
    #[arg(short, value_parser = value_parser!(u16).range(1..), required_unless_present = "run")]
    port: Option<u16>,
    /// The server's host
    #[arg(short, default_value = "localhost")]
    host: String,
    /// Start the server with this shell command and -p PORT, and again after each crash, as in
    /// --run './zappy_server -x 10 -y 10 -n red blue -c 6'
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    run: Option<String>,
    /// The team to play in [default: learnt as a viewer]
    #[arg(short = 'n')]
    team: Option<String>,
    /// Run only these checks or groups, such as sound or cost.ritual, and those that they need
    #[arg(long, value_name = "NAME", num_args = 1.., value_parser = checks::known_name)]
    only: Vec<String>,
    /// Do not run these checks or groups
    #[arg(long, value_name = "NAME", num_args = 1.., value_parser = checks::known_name)]
    skip: Vec<String>,
    /// How long a line may be overdue
    #[arg(long, value_name = "SECONDS", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u64).range(1..=600))]
    patience: u64,
    /// Skip what is left after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
    /// Write every line sent and received to this file
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// Write the results to this file as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print one JSON object, and the progress on standard error
    #[arg(long)]
    json: bool,
    /// Print this
    #[arg(long, action = ArgAction::HelpShort)]
    help: Option<bool>,
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write {}: {error}", path.display())
}

fn create(path: Option<&Path>) -> Result<Option<File>, String> {
    path.map(|path| File::create(path).map_err(cannot_write(path))).transpose()
}

fn set_stage(cli: &Cli) -> Result<Stage, String> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // If this is refused, the signal only ends the program before the frequency is put back.
        signal_hook::flag::register(signal, interrupted.clone()).ok();
    }
    let [patience, limit] = [cli.patience, cli.time_limit].map(Duration::from_secs);
    let clock = Rc::new(Clock::new(patience, limit, interrupted));
    let journal = Arc::new(Journal::new(create(cli.transcript.as_deref())?));
    let server = match cli.run.clone() {
        Some(command) => Server::start(command, cli.host.clone(), cli.port, &clock)?,
        None => Server::running(cli.host.clone(), cli.port.expect("clap requires it")),
    };
    let flaws = Rc::new(Flaws::new(journal.clone()));
    Ok(Stage::new(server, cli.team.clone(), Shared { clock, journal, flaws }))
}

fn check(cli: &Cli) -> Result<Report, String> {
    let junit = create(cli.junit.as_deref())?;
    let mut runner = Runner::new(set_stage(cli)?);
    // Output that nobody reads is no reason to leave the server at another frequency.
    let mut progress: Box<dyn Write> =
        if cli.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let mut findings = Vec::new();
    for check in checks::select(&cli.only) {
        let finding = if cli.skip.iter().any(|name| check.is_called(name)) {
            Finding::new(check, verdict::skip("left out by --skip"), Duration::ZERO)
        } else {
            runner.run(check)
        };
        writeln!(progress, "{finding}").ok();
        findings.push(finding);
    }
    let Runner { mut stage, ending, .. } = runner;
    let report = Report::new(findings, stage.clock.afford(0).is_ok());
    if ending.is_none() && !stage.server.is_ours() {
        stage.restore_slots();
        if let Err(frequency) = stage.restore_frequency() {
            writeln!(progress, "warning: could not set the frequency back to {frequency}").ok();
        }
    }
    if let Some(error) = stage.shared.journal.take_error() {
        writeln!(progress, "warning: the transcript stops early: {error}").ok();
    }
    writeln!(progress, "\n{report}").ok();
    if cli.json {
        let json = serde_json::to_string(&report).expect("a report is plain data");
        writeln!(io::stdout(), "{json}").ok();
    }
    if let Some((file, path)) = junit.zip(cli.junit.as_deref()) {
        report.write_junit(file).map_err(cannot_write(path))?;
    }
    Ok(report)
}

fn main() -> ExitCode {
    match tilecast_cli::parse::<Cli>(BAD_ARGUMENTS).map(|cli| check(&cli)) {
        Ok(Ok(report)) if report.is_success() => ExitCode::SUCCESS,
        Ok(Ok(_)) => ExitCode::FAILURE,
        Ok(Err(error)) => {
            eprintln!("zappy_check: {error}");
            BAD_ARGUMENTS.into()
        }
        Err(status) => status,
    }
}
