//! From files to content: reads the documents, looks up their names, and checks what no single key
//! shows. After an error it goes on with a stand-in, so that one run finds every problem. Content
//! with any error is thrown away.

mod actors;
mod arms;
mod art;
mod campaign;
mod config;
mod drafter;
mod drawing;
mod floor_effects;
mod form;
mod layers;
mod legend;
mod level;
mod machinery;
mod pickups;
mod props;
mod resolver;
mod roles;
mod weapons;

pub use art::png_size;
pub(crate) use level::{check_lone_map, map_name};

use self::level::LevelLoader;
use self::resolver::Resolver;
use crate::diagnostics::{Diagnostics, Scrutiny};
use crate::document::{ConfigDoc, Field};
use crate::files::{BASE_CONFIG, CONFIG, too_large};
use crate::limits::{MAX_DEFINITIONS, MAX_FILES, MAX_TOTAL_BYTES, MAX_TOTAL_CELLS};
use crate::typed_json::read_file;
use crate::{Art, Config, Content, Files, Problem, Report, Table};

/// Content that is fit to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub content: Content,
    pub warnings: Report,
}

/// Reads and checks all of `files`. The checker does not walk the built-in levels, which would take
/// most of the game's start: [`check`](crate::check) and the tests do that.
///
/// # Errors
/// If there is any error, gives every error and warning.
pub fn load(files: &Files) -> Result<Loaded, Report> {
    load_with(files, Scrutiny::Authored, Scrutiny::Carried)
}

pub(crate) fn load_with(
    files: &Files,
    scrutiny: Scrutiny,
    builtin_scrutiny: Scrutiny,
) -> Result<Loaded, Report> {
    check_sizes(files)?;
    let mut problems = Vec::new();
    let art = art::load_art(files, &mut problems);

    let level_files: Vec<_> = files.levels().collect();
    let mut names = Table::default();
    for file in &level_files {
        names.push(&file.name, ());
    }
    let (config, has_config) = load_config(files, &art, &names, &mut problems);

    let loader = LevelLoader {
        files,
        art: &art,
        config: &config,
        names: &names,
        has_config,
        scrutiny,
        builtin_scrutiny,
    };
    let (mut levels, mut cells) = (Table::default(), 0);
    for file in &level_files {
        let Some(level) = loader.load(file, &mut problems) else {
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

/// Also says whether the config could be read at all.
fn load_config(
    files: &Files,
    art: &Art,
    level_names: &Table<()>,
    problems: &mut Vec<Problem>,
) -> (Config, bool) {
    let mut diagnostics = Diagnostics::default();
    let mut read = |path| -> Field<ConfigDoc> {
        let source = files.open(&mut diagnostics, path);
        read_file(&diagnostics, &source)
    };
    let over = read(CONFIG);
    let is_laid_over = files.contains(BASE_CONFIG) && files.get(BASE_CONFIG) != files.get(CONFIG);
    let under = if is_laid_over { read(BASE_CONFIG) } else { Field::default() };
    let resolver = Resolver { art, diagnostics: &diagnostics };
    let config = config::config(resolver, &under.or_empty(), &over, level_names);
    problems.append(&mut diagnostics.into_problems());
    (config, over.value.is_some() && (under.value.is_some() || !is_laid_over))
}
