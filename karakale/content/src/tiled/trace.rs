//! Where each part of an imported level came from, so that problems point into Tiled's files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::limits::{MAX_PROBLEMS_SHOWN, MAX_TILED_COPIED_BYTES};
use crate::read::Source;
use crate::{Problem, Severity};

/// Some bytes of one of the [`Papers`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mark {
    file: u32,
    start: u32,
    end: u32,
}

impl Mark {
    /// The bytes `span`, counted from where this mark starts.
    pub fn part(self, span: Range<usize>) -> Self {
        let [start, end] = [span.start, span.end].map(|offset| self.start + offset as u32);
        Self { start, end, ..self }
    }
}

/// The map, which comes first, its tilesets and templates, and what is wrong in them.
#[derive(Default)]
pub struct Papers {
    files: Vec<(PathBuf, String)>,
    problems: Vec<Problem>,
    has_errors: bool,
    copied_bytes: usize,
}

impl Papers {
    /// Gives the file's text, and a mark at its start.
    pub fn open(&mut self, path: &Path, bytes: &[u8]) -> Option<(String, Mark)> {
        let origin = path.to_string_lossy();
        let source = Source::new(&origin, bytes);
        source.finish(&mut self.problems);
        self.has_errors |= source.unreadable;
        let mark = Mark { file: self.files.len() as u32, start: 0, end: 0 };
        self.files.push((path.to_owned(), source.text.to_string()));
        (!source.unreadable).then(|| (source.text.to_string(), mark))
    }

    pub fn path(&self, mark: Mark) -> &Path {
        &self.files[mark.file as usize].0
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Counts bytes of properties, so that a small file cannot take much memory or time. Past the
    /// limit it gives `None` for good, even for 0 bytes.
    pub fn charge(&mut self, bytes: usize, mark: Mark) -> Option<()> {
        if self.copied_bytes > MAX_TILED_COPIED_BYTES {
            return None;
        }
        self.copied_bytes += bytes;
        if self.copied_bytes > MAX_TILED_COPIED_BYTES {
            let limit = MAX_TILED_COPIED_BYTES >> 20;
            let message = format!("wherever they apply, the properties come to over {limit} MiB");
            return self.refuse(mark, &message, "");
        }
        Some(())
    }

    /// Reports an error. An empty `help` is left out.
    pub fn refuse<T>(&mut self, mark: Mark, message: &str, help: &str) -> Option<T> {
        self.report(Severity::Error, mark, message, help);
        None
    }

    pub fn warn(&mut self, mark: Mark, message: &str, help: &str) {
        self.report(Severity::Warning, mark, message, help);
    }

    fn report(&mut self, severity: Severity, mark: Mark, message: &str, help: &str) {
        self.has_errors |= severity == Severity::Error;
        let alike = self.problems.iter().filter(|problem| problem.severity == severity);
        if alike.count() < MAX_PROBLEMS_SHOWN {
            let help = Some(help).filter(|help| !help.is_empty());
            self.problems.push(self.problem(severity, mark, message, help));
        }
    }

    fn problem(&self, severity: Severity, at: Mark, message: &str, help: Option<&str>) -> Problem {
        let (path, text) = &self.files[at.file as usize];
        let problem = Problem::with_file(&path.to_string_lossy(), message).with_help(help);
        let mut problem = problem.at(text, at.start as usize..at.end as usize);
        problem.severity = severity;
        problem
    }
}

/// What a line of the level, or a cell of the map, was made from.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub mark: Mark,
    /// Row and column, which is how a cell is found in Tiled.
    pub cell: Option<[usize; 2]>,
}

#[derive(Default)]
pub struct Origins {
    /// Of the level.
    pub lines: Vec<Origin>,
    /// Of the map, row by row.
    pub cells: Vec<Mark>,
    pub columns: usize,
}

pub struct Trace {
    papers: Papers,
    origins: Origins,
    /// What problems call the two files that were made, until they are traced.
    pub level_alias: String,
    pub map_alias: String,
}

impl Trace {
    pub(super) fn new(papers: Papers, origins: Origins) -> Self {
        let path = papers.path(Mark::default()).display();
        let [level_alias, map_alias] =
            ["level", "map"].map(|kind| Problem::with_file(&format!("{path} ({kind})"), "").file);
        Self { papers, origins, level_alias, map_alias }
    }

    /// Moves the problems of the files that were made into Tiled's, and adds the import's own.
    pub fn apply(&self, problems: &mut Vec<Problem>) {
        let is_ours = |it: &Problem| it.file == self.level_alias || it.file == self.map_alias;
        if self.papers.has_errors {
            problems.retain(|problem| !is_ours(problem));
        }
        for problem in problems.iter_mut().filter(|problem| is_ours(problem)) {
            let Origin { mark, cell } = self.origin(problem).unwrap_or_default();
            let mut message = problem.message.clone();
            if let Some([row, column]) = cell.filter(|_| !message.contains(" at row ")) {
                message += &format!(", at row {row}, column {column}");
            }
            let help = problem.help.as_deref();
            *problem = self.papers.problem(problem.severity, mark, &message, help);
        }
        problems.extend_from_slice(&self.papers.problems);
    }

    fn origin(&self, problem: &Problem) -> Option<Origin> {
        let (row, column) = (problem.line.checked_sub(1)?, problem.column.checked_sub(1)?);
        if problem.file == self.level_alias {
            return self.origins.lines.get(row).copied();
        }
        let mark = *self.origins.cells.get(row * self.origins.columns + column)?;
        Some(Origin { mark, cell: Some([row, column]) })
    }
}
