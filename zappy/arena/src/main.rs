mod game;
#[cfg(unix)]
mod live;
mod options;
mod progress;
mod report;
mod schedule;

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::options::Options;
use crate::progress::Progress;
use crate::report::Report;
use crate::schedule::Fixture;

/// The exit status that Zappy programs give for any error.
const FAILURE: u8 = 84;

fn run(options: &Options) -> Result<()> {
    let fixtures = schedule::fixtures(options)?;
    if let Some(folder) = &options.keep {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for path in fixtures.iter().filter_map(|fixture| fixture.recording.as_ref()) {
            ensure!(!path.exists(), "{} exists; move it or name another folder", path.display());
        }
    }
    zappy_server::raise_file_limit();

    let (progress, started) =
        (Progress::new(fixtures.len(), options.has_programs())?, Instant::now());
    let play = |fixture: &Fixture| {
        let outcome = game::play(options, fixture, &|game| progress.show(game));
        outcome.inspect(|it| progress.add(it)).with_context(|| format!("seed {}", fixture.seed))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.jobs()).build()?;
    // Games between programs differ widely in length, so each is a job of its own.
    let outcomes: Result<Vec<_>> =
        pool.install(|| fixtures.par_iter().with_max_len(1).map(play).collect());
    progress.finish();

    let report = Report::new(options, outcomes?, started.elapsed());
    report.warnings.iter().for_each(|warning| eprintln!("zappy_arena: warning: {warning}"));
    let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}").context("cannot print the report")
}

fn main() -> ExitCode {
    match tilecast_cli::parse::<Options>(FAILURE).map(|options| run(&options.complete()?)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("zappy_arena: {error:#}");
            FAILURE.into()
        }
        Err(status) => status,
    }
}
