use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use karakale::tools::{autoplay, bench, check, screenshot};
use karakale::{CountingAllocator, window};
use karakale_content::Report;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A raycast shooter. With no command it opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    play: window::PlayOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Report every problem in levels or content folders
    Check(check::Options),
    /// Draw one frame to a PNG file
    Screenshot(screenshot::Options),
    /// Time frames and ticks on a walk through a level
    Bench(bench::Options),
    /// Let a bot play a level, or the whole campaign
    Autoplay(autoplay::Options),
}

fn main() -> ExitCode {
    let Arguments { tool, play } = Arguments::parse();
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match tool {
        None => window::play(&play).map(succeeded),
        Some(Tool::Check(options)) => check::run(&options),
        Some(Tool::Screenshot(options)) => screenshot::run(&options).map(succeeded),
        Some(Tool::Bench(options)) => bench::run(&options).map(succeeded),
        Some(Tool::Autoplay(options)) => autoplay::run(&options),
    };
    outcome.unwrap_or_else(|error| {
        match error.downcast_ref::<Report>() {
            Some(report) => eprintln!("{}", report.render(std::io::stderr().is_terminal())),
            None => eprintln!("error: {error:#}"),
        }
        ExitCode::FAILURE
    })
}
