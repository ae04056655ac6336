mod game;
mod options;
mod program;
mod report;

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use zappy_server::Game;

use crate::options::Options;
use crate::report::Report;

/// The exit status that Zappy programs give for any error.
const FAILURE: u8 = 84;

fn run(options: &Options) -> Result<()> {
    Game::new(options.config(options.seed))?;
    let seeds = options.seeds();
    if let Some(folder) = &options.keep {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for path in seeds.iter().filter_map(|seed| options.recording(*seed)) {
            ensure!(!path.exists(), "{} exists; move it or name another folder", path.display());
        }
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(options.games.into()).with_style(style);
    progress.tick();
    let started = Instant::now();
    let play = |seed: &u64| {
        let outcome = game::play(options, *seed).with_context(|| format!("seed {seed}"))?;
        for crash in &outcome.crashes {
            progress.suspend(|| eprintln!("zappy_arena: seed {seed}: {crash}"));
        }
        progress.inc(1);
        Ok(outcome)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.jobs()).build()?;
    let outcomes: Result<Vec<_>> = pool.install(|| seeds.par_iter().map(play).collect());
    progress.finish_and_clear();

    let report = Report::new(options, outcomes?, started.elapsed());
    let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}").context("cannot print the report")
}

fn main() -> ExitCode {
    match tilecast_cli::parse::<Options>(FAILURE).map(|options| run(&options)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("zappy_arena: {error:#}");
            FAILURE.into()
        }
        Err(status) => status,
    }
}
