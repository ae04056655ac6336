//! From files to content. Readers report into the file that they are reading and carry on with a
//! stand-in, so that one run finds every problem; content with any error is thrown away.

mod arms;
mod art;
mod cast;
mod config;
mod json;
mod layers;
mod legend;
mod level;
mod looks;
mod map;
mod original;
mod source;

pub use art::png_size;
pub(crate) use level::{check_lone_map, map_name};
pub(crate) use source::{Place, Source};

use self::config::LevelNames;
use self::json::Document;
use crate::files::{BASE_CONFIG, CONFIG, too_large};
use crate::limits::{MAX_DEFINITIONS, MAX_FILES, MAX_TOTAL_BYTES, MAX_TOTAL_CELLS};
use crate::{Art, Config, Content, Files, Problem, Report, Table};

/// Content that is fit to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub content: Content,
    pub warnings: Report,
}

/// How closely content is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scrutiny {
    /// Only for what the game could not run. Saves and replays of every release are read so, and
    /// these rules must never get stricter.
    Carried,
    /// Also for mistakes of design, such as an exit that cannot be reached. New checks go here.
    Authored,
}

/// What levels are read against.
#[derive(Clone, Copy)]
struct Catalogue<'a> {
    art: &'a Art,
    config: &'a Config,
    /// False if the config could not be read at all, so that a name missing from it means nothing.
    is_complete: bool,
    scrutiny: Scrutiny,
}

/// Reads and checks all of `files`.
///
/// # Errors
/// If there is any error, gives every error and warning.
pub fn load(files: &Files) -> Result<Loaded, Report> {
    read(files, Scrutiny::Authored)
}

pub(crate) fn read(files: &Files, scrutiny: Scrutiny) -> Result<Loaded, Report> {
    check_sizes(files)?;
    let mut problems = Vec::new();
    let art = art::read_art(files, &mut problems);

    let level_files: Vec<_> = files.levels().collect();
    let mut names = LevelNames::default();
    for file in &level_files {
        names.push(&file.name, ());
    }
    let (config, is_complete) = read_config(files, &art, &names, &mut problems);

    let catalogue = Catalogue { art: &art, config: &config, is_complete, scrutiny };
    let (mut levels, mut cells) = (Table::default(), 0);
    for file in &level_files {
        let Some(level) = level::read_level(files, file, catalogue, &mut problems) else {
            continue;
        };
        cells += level.sizes.cells;
        if cells > MAX_TOTAL_CELLS {
            let message = format!("with this level, the maps pass {MAX_TOTAL_CELLS} cells in all");
            problems.push(Problem::with_file(files.origin(&file.path), &message));
            break;
        }
        levels.push(&file.name, level);
    }

    files.trace_back(&mut problems);
    let report = Report::new(problems);
    if report.has_errors() {
        return Err(report);
    }
    Ok(Loaded { content: Content { config, art, levels }, warnings: report })
}

fn check_sizes(files: &Files) -> Result<(), Report> {
    let oversized = files.paths().filter_map(|path| {
        let message = too_large(path, files.get(path)?.len())?;
        Some(Problem::with_file(files.origin(path), &message))
    });
    let levels = files.levels().count();
    let rules = [
        (files.contains(CONFIG), format!("there is no {CONFIG}")),
        (levels > 0, "there are no levels".to_owned()),
        (levels <= MAX_DEFINITIONS, format!("there are more than {MAX_DEFINITIONS} levels")),
        (files.paths().count() <= MAX_FILES, format!("there are more than {MAX_FILES} files")),
        (
            files.total_bytes() <= MAX_TOTAL_BYTES,
            format!("the files come to more than {} MiB", MAX_TOTAL_BYTES >> 20),
        ),
    ];
    let broken = rules.iter().filter(|(holds, _)| !holds);
    let problems =
        broken.map(|(_, message)| Problem::with_file("content", message)).chain(oversized);
    let report = Report::new(problems.collect());
    if report.is_empty() { Ok(()) } else { Err(report) }
}

fn read_config(
    files: &Files,
    art: &Art,
    levels: &LevelNames,
    problems: &mut Vec<Problem>,
) -> (Config, bool) {
    let is_laid_over = files.contains(BASE_CONFIG) && files.get(BASE_CONFIG) != files.get(CONFIG);
    let under =
        if is_laid_over { Source::open(files, BASE_CONFIG) } else { Source::new("", b"{}") };
    let over = Source::open(files, CONFIG);
    let documents = [&under, &over].map(Document::parse);
    let config = config::read_config(&documents[0], &documents[1], art, levels);
    under.finish(problems);
    over.finish(problems);
    (config, documents.iter().all(|document| document.root().is_object()))
}
