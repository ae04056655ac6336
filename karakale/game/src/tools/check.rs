//! `karakale check`: every problem in some content.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use karakale_content::{Files, Problem};

use crate::Assets;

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

/// Content with errors does not say which pictures and sounds it has, so it gives none.
fn broken_media(files: Files) -> Vec<Problem> {
    let Ok(assets) = Assets::from_files(files, None, None) else { return Vec::new() };
    [assets.textures().err(), assets.title_picture().err()]
        .into_iter()
        .chain([assets.samples().err(), assets.pieces().err()])
        .flatten()
        .flat_map(|report| report.problems)
        .collect()
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let mut files = Files::builtin();
    let mut report = match options.assets.as_ref().map(|folder| files.overlay_folder(folder)) {
        Some(Err(report)) => report,
        _ => files.check(&options.paths),
    };
    let folders: Vec<_> = options.paths.iter().filter(|path| path.is_dir()).collect();
    if folders.is_empty() {
        report.problems.extend(broken_media(files.clone()));
    }
    for folder in folders {
        let mut files = files.clone();
        // A folder that cannot be laid over ours is in the report already, or holds only levels.
        if files.overlay_folder(folder).is_ok() {
            report.problems.extend(broken_media(files));
        }
    }
    let mut output = std::io::stdout().lock();
    let text = if options.json {
        serde_json::to_string(&report)?
    } else {
        report.render(output.is_terminal())
    };
    writeln!(output, "{}", text.trim_end())?;
    Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
