//! `karakale check`: every problem in some content.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use karakale_content::Files;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Levels, maps or content folders [default: the built-in content]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A folder whose files add to or replace the built-in ones
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let mut files = Files::builtin();
    let report = match options.assets.as_ref().map(|folder| files.overlay_folder(folder)) {
        Some(Err(report)) => report,
        _ => files.check(&options.paths),
    };
    let mut output = std::io::stdout().lock();
    let text = if options.json {
        serde_json::to_string(&report)?
    } else {
        report.render(output.is_terminal())
    };
    writeln!(output, "{}", text.trim_end())?;
    Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
