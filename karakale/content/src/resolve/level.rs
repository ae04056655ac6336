//! Finds a level's document and its map, and has them laid out and checked.

use std::borrow::Cow;

use super::drafter::Drafter;
use super::drawing::draw;
use super::legend::Legend;
use super::resolver::Resolver;
use crate::art::Art;
use crate::config::Config;
use crate::diagnostics::{Diagnostics, Scrutiny};
use crate::document::{Field, LevelDoc, MapDoc, from_json};
use crate::files::{Files, LevelFile};
use crate::layout;
use crate::level::Level;
use crate::problem::{Problem, Report, Severity, closest, quoted};
use crate::table::Table;
use crate::typed_json::read_file;

/// What levels are read against.
#[derive(Clone, Copy)]
pub struct LevelLoader<'a> {
    pub files: &'a Files,
    pub art: &'a Art,
    pub config: &'a Config,
    /// Of all the levels.
    pub names: &'a Table<()>,
    /// False if the config could not be read at all.
    pub has_config: bool,
    pub scrutiny: Scrutiny,
    /// For the levels that come with the game.
    pub builtin_scrutiny: Scrutiny,
}

impl LevelLoader<'_> {
    /// The level is only fit to play if none of the `problems` that this adds is an error.
    pub fn load(self, file: &LevelFile, problems: &mut Vec<Problem>) -> Option<Level> {
        let files = self.files;
        let import = files.import(&file.path);
        let (mut diagnostics, doc);
        if let Some(import) = import {
            problems.extend_from_slice(&import.problems);
            diagnostics = Diagnostics::with_sources(&import.sources);
            doc = Cow::Borrowed(&import.documents.as_ref()?.level);
        } else {
            diagnostics = Diagnostics::default();
            let source = files.open(&mut diagnostics, &file.path);
            doc = Cow::Owned(read_file(&diagnostics, &source));
        }
        let level = doc.value.as_ref().and_then(|written| {
            let map_path = self.map_path(&diagnostics, file, &written.map);
            let is_builtin = files.is_builtin(&file.path)
                && map_path.as_ref().is_some_and(|path| files.is_builtin(path));
            let scrutiny = if is_builtin { self.builtin_scrutiny } else { self.scrutiny };
            let map = map_path.and_then(|path| {
                if let Some(import) = import {
                    return Some(Cow::Borrowed(&import.documents.as_ref()?.map));
                }
                let source = files.open(&mut diagnostics, &path);
                MapDoc::read(&diagnostics, &source).map(Cow::Owned)
            });
            Self { scrutiny, ..self }.prepare(&diagnostics, &doc, map.as_deref())
        });
        problems.append(&mut diagnostics.into_problems());
        level
    }

    /// With no map, the level's own keys are still checked.
    fn prepare(
        self,
        diagnostics: &Diagnostics,
        file: &Field<LevelDoc>,
        map: Option<&MapDoc>,
    ) -> Option<Level> {
        let (doc, resolver) = (file.value.as_ref()?, Resolver { art: self.art, diagnostics });
        let mut drafter = Drafter::new(resolver, self.config, self.has_config, file);
        // The legend comes first, since signals are numbered in the order of their first use.
        let legend = Legend::new(&mut drafter, &doc.legend, self.names);
        drafter.add_lists(doc);
        drafter.add_signals(&doc.signals);
        let grid = draw(&legend, diagnostics, map?, &mut drafter.draft);
        layout::prepare(&grid, drafter.draft, self.config, self.art, self.scrutiny)
    }

    fn map_path(
        self,
        diagnostics: &Diagnostics,
        file: &LevelFile,
        field: &Field<String>,
    ) -> Option<String> {
        let name = file_name(field.as_str()?);
        let shared = ["maps", "levels"].map(|folder| format!("{folder}/{name}"));
        let candidates = file.own_map.as_ref().map_or(&shared[..], std::slice::from_ref);
        let found = candidates.iter().find(|path| self.files.contains(path));
        if found.is_none() {
            let message = format!("there is no map {}", quoted(&name));
            diagnostics.at(field.span).report(Severity::Error, &message, || {
                let maps = self.files.named("maps/", "").map(|(name, _)| name);
                Some(match closest(&name, maps).filter(|_| file.own_map.is_none()) {
                    _ if name.ends_with(".tmx.txt") || name.ends_with(".tmj.txt") => {
                        "a Tiled map is a level by itself, and needs no file like this".to_owned()
                    }
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "a level's map is in ../maps/, or beside the level".to_owned(),
                })
            });
        }
        found.cloned()
    }
}

/// Checks the shape of a map that no level uses, so with the default legend.
pub fn check_lone_map(origin: &str, bytes: &[u8], art: &Art, config: &Config) -> Report {
    // The problems of the blank level that stands in are not the author's.
    let mut unreported = Diagnostics::default();
    let blank = Field::left_out(unreported.open(origin, b"").start);
    let mut diagnostics = Diagnostics::default();
    let source = diagnostics.open(origin, bytes);
    if let Some(map) = MapDoc::read(&diagnostics, &source) {
        let resolver = Resolver { art, diagnostics: &unreported };
        let mut drafter = Drafter::new(resolver, config, true, &blank);
        let legend = Legend::new(&mut drafter, &Field::default(), &Table::default());
        layout::check_shape(&draw(&legend, &diagnostics, &map, &mut drafter.draft), &[]);
    }
    diagnostics.into_report()
}

/// The file name of the map that a level's bytes ask for.
pub fn map_name(level: &[u8]) -> Option<String> {
    from_json::<LevelDoc>("", level).0?.map.as_str().map(file_name)
}

/// Folders are dropped, so that a level can name no file but a map of its own.
fn file_name(written: &str) -> String {
    let name = written.rsplit(['/', '\\']).next().unwrap_or(written).to_lowercase();
    if name.ends_with(".txt") { name } else { name + ".txt" }
}
