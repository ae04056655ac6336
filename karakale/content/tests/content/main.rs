//! The loader and the checker, tried as an author meets them: a little text in, and either a level
//! or a list of problems out.

mod art;
mod builtin;
mod config;
mod disk;
mod documents;
mod floor_effects;
#[path = "../frozen/mod.rs"]
mod frozen;
mod heights;
mod legend;
mod machinery;
mod mangled;
mod mistakes;
mod movers;
mod pack;
mod reach;
mod reports;
mod routes;
mod signals;
mod steps;
mod tiled;

use karakale_content::{Content, Files, Level, Report, load};

const ROOM: &str = "#####\n#@..X\n#####";

/// The built-in content, and a level called `test` with this map and these further keys.
fn files(keys: &str, map: &str) -> Files {
    let mut files = Files::builtin();
    files.insert("levels/test.json", format!("{{\"map\": \"test.txt\", {keys}}}"));
    files.insert("maps/test.txt", map);
    files
}

fn with_file(path: &str, bytes: impl Into<Vec<u8>>) -> Files {
    let mut files = files("", ROOM);
    files.insert(path, bytes);
    files
}

fn report(files: &Files) -> Report {
    load(files).map_or_else(|report| report, |loaded| loaded.warnings)
}

/// Content that must load without so much as a warning.
#[track_caller]
fn clean(files: &Files) -> Content {
    assert_problems(&report(files), &[]);
    load(files).unwrap().content
}

#[track_caller]
fn test_level(files: &Files) -> Level {
    let levels = clean(files).levels;
    levels[levels.find("test").unwrap()].clone()
}

/// The report has exactly one problem for each of `expected`, whose line contains that text.
#[track_caller]
fn assert_problems(report: &Report, expected: &[&str]) {
    let found: Vec<_> = report.problems.iter().map(ToString::to_string).collect();
    let matches = found.iter().zip(expected).all(|(found, expected)| found.contains(expected));
    assert!(matches && found.len() == expected.len(), "expected {expected:#?}, found {found:#?}");
}

#[track_caller]
fn assert_level(keys: &str, map: &str, expected: &[&str]) {
    assert_problems(&report(&files(keys, map)), expected);
}
