//! Measures Zappy servers side by side, over loopback.

mod broadcast;
mod subject;
mod trials;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use serde::Serialize;

use broadcast::Broadcast;
use trials::{Crowd, Idle, LargeMap, Throughput};

const EXAMPLES: &str = "\
Examples:
  zappy_bench
  zappy_bench ./my_server --clients 1000 --json";

/// Starts each server in turn with the usual flags, and measures it.
#[derive(Parser)]
#[command(name = "zappy_bench", version, after_help = EXAMPLES)]
struct Cli {
    /// A server's program and any flags of its own, as one argument [default: ours]
    #[arg(value_name = "COMMAND")]
    servers: Vec<String>,
    /// How many lifetimes of 50 drones the throughput is the median of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=100))]
    rounds: u32,
    /// How many clients to try to connect
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=50_000))]
    clients: u32,
    /// The side of the large map
    #[arg(long, default_value_t = 1000)]
    side: u32,
    /// How many drones shout together; once for each crowd to try
    #[arg(long, value_name = "DRONES", default_values_t = [300, 3000])]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=5000))]
    shouters: Vec<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A trial's figures, or why the server failed it.
#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<T> {
    Measured(T),
    Failed { error: String },
}

impl<T: ToString> Outcome<T> {
    fn of(trial: Result<T>) -> Self {
        trial.map_or_else(|error| Self::Failed { error: format!("{error:#}") }, Self::Measured)
    }

    fn text(&self) -> String {
        match self {
            Self::Measured(figures) => figures.to_string(),
            Self::Failed { error } => format!("failed: {error}"),
        }
    }
}

#[derive(Serialize)]
struct Report {
    command: String,
    throughput: Outcome<Throughput>,
    crowd: Outcome<Crowd>,
    large_map: Outcome<LargeMap>,
    broadcasts: Vec<Outcome<Broadcast>>,
    idle: Outcome<Idle>,
}

fn main() -> ExitCode {
    match tilecast_cli::parse(tilecast_cli::MISUSE).map(run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Err(status) => status,
        Ok(Err(error)) => {
            eprintln!("zappy_bench: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    zappy_server::raise_file_limit();
    let words = |command: &String| command.split_whitespace().map(String::from).collect();
    let mut commands: Vec<Vec<String>> = cli.servers.iter().map(words).collect();
    if commands.is_empty() {
        let here = std::env::current_exe().context("cannot find our own server")?;
        let ours = here.with_file_name("zappy_server").to_string_lossy().into_owned();
        commands.push(vec![ours, "--bind".into(), "127.0.0.1".into()]);
    }
    let mut reports = Vec::new();
    for command in commands {
        eprintln!("Measuring {}", command.join(" "));
        let report = Report {
            throughput: Outcome::of(trials::throughput(&command, cli.rounds)),
            crowd: Outcome::of(trials::crowd(&command, cli.clients)),
            large_map: Outcome::of(trials::large_map(&command, cli.side)),
            broadcasts: cli
                .shouters
                .iter()
                .map(|drones| Outcome::of(broadcast::measure(&command, *drones)))
                .collect(),
            idle: Outcome::of(trials::idle(&command)),
            command: command.join(" "),
        };
        if !cli.json {
            println!("  throughput  {}", report.throughput.text());
            println!("  crowd       {}", report.crowd.text());
            println!("  large map   {}", report.large_map.text());
            for broadcast in &report.broadcasts {
                println!("  broadcast   {}", broadcast.text());
            }
            println!("  idle        {}", report.idle.text());
        }
        reports.push(report);
    }
    if cli.json {
        println!("{}", serde_json::json!({ "servers": reports }));
    }
    Ok(())
}
