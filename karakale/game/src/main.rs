use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use karakale::tools::{autoplay, bench, check, new, replay, schema, screenshot};
use karakale::{CountingAllocator, window};
use karakale_content::Report;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const EXAMPLES: &str = "\
Examples:
  karakale
  karakale --connect http://192.168.1.20:8080/room/K7QXM --name Ada
  karakale --level my_level.json
  karakale new my_mod
  karakale --assets my_mod --watch
  karakale schema level > level.schema.json
  karakale replay game.replay --verify
  karakale bench --size 1920x1080 --threads 1";

/// A raycast shooter. With no command it opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    play: window::PlayOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Start a mod: a small one to play and change
    New(new::Options),
    /// Print the JSON Schema of the config or of a level
    Schema(schema::Options),
    /// Report every problem in levels or content folders
    Check(check::Options),
    /// Draw one frame to a PNG file
    Screenshot(screenshot::Options),
    /// Time frames and ticks on a walk through a level
    Bench(bench::Options),
    /// Let a bot play a level, or the whole campaign
    Autoplay(autoplay::Options),
    /// Watch a recorded game, or verify it
    Replay(replay::Options),
}

fn main() -> ExitCode {
    let Arguments { tool, play } = match tilecast_cli::parse(tilecast_cli::MISUSE) {
        Ok(arguments) => arguments,
        Err(status) => return status,
    };
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match tool {
        None => window::play(&play).map(succeeded),
        Some(Tool::New(options)) => new::run(&options).map(succeeded),
        Some(Tool::Schema(options)) => schema::run(&options).map(succeeded),
        Some(Tool::Check(options)) => check::run(&options),
        Some(Tool::Screenshot(options)) => screenshot::run(&options).map(succeeded),
        Some(Tool::Bench(options)) => bench::run(&options).map(succeeded),
        Some(Tool::Autoplay(options)) => autoplay::run(&options),
        Some(Tool::Replay(options)) => replay::run(&options),
    };
    outcome.unwrap_or_else(|error| {
        match error.downcast_ref::<Report>() {
            Some(report) => eprintln!("{}", report.render(std::io::stderr().is_terminal())),
            None => eprintln!("error: {error:#}"),
        }
        ExitCode::FAILURE
    })
}
