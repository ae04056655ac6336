//! The text files being read, places in them, and the problems found so far.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use crate::limits::MAX_PROBLEMS_SHOWN;
use crate::problem::{Problem, Report, Severity, quoted, suggestion};

/// How strictly content is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// Only for what the game could not run. Saves and replays of every release are read so, and
    /// these rules must never get stricter.
    Carried,
    /// Also for mistakes of design, such as an exit that cannot be reached. New checks go here.
    Authored,
}

/// A range of bytes in one of the files that are being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    file: u16,
    start: u32,
    end: u32,
    /// A row and a column for messages to name, since that is how a cell is found in Tiled.
    cell: Option<[u16; 2]>,
}

impl Span {
    /// The bytes `range`, counted from where this span starts.
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        let [start, end] = [range.start, range.end].map(|offset| self.start + offset as u32);
        Self { start, end, ..self }
    }

    pub(crate) fn in_cell(self, row: usize, column: usize) -> Self {
        Self { cell: Some([row as u16, column as u16]), ..self }
    }

    /// Files are numbered from 0, in the order in which they were opened.
    pub(crate) fn file(self) -> usize {
        self.file.into()
    }
}

pub struct Source {
    /// What messages call the file.
    origin: String,
    /// With no byte order mark, and `\n` at the ends of lines.
    pub text: String,
    /// False if the bytes were not text, which has been reported.
    pub is_text: bool,
    /// An empty span at the start of the file.
    pub start: Span,
}

/// Collects the problems of a few files that are read together, such as a level and its map.
#[derive(Default)]
pub struct Diagnostics {
    files: Vec<OpenFile>,
    problems: RefCell<Vec<Problem>>,
}

struct OpenFile {
    source: Arc<Source>,
    /// How many problems of each [`Severity`] it has, including those past the limit.
    counts: [Cell<usize>; 2],
}

impl Diagnostics {
    /// Starts with the [`Self::sources`] of another, so that spans from that one are valid here.
    pub fn with_sources(sources: &[Arc<Source>]) -> Self {
        let open = |source| OpenFile { source, counts: Default::default() };
        Self { files: sources.iter().cloned().map(open).collect(), ..Self::default() }
    }

    pub fn sources(&self) -> Vec<Arc<Source>> {
        self.files.iter().map(|file| file.source.clone()).collect()
    }

    /// Adds a file that messages will call `origin`.
    pub fn open(&mut self, origin: &str, bytes: &[u8]) -> Arc<Source> {
        let decoded = tilecast_text::decode(bytes);
        let source = Arc::new(Source {
            origin: origin.to_owned(),
            text: decoded.text.into_owned(),
            is_text: decoded.is_whole,
            start: Span { file: self.files.len() as u16, ..Span::default() },
        });
        self.files.push(OpenFile { source: source.clone(), counts: Default::default() });
        if !source.is_text {
            let start = source.text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
            let span = source.start.part(start..source.text.ceil_char_boundary(start + 1));
            self.at(span).error_with("this is not UTF-8 text", "save the file as UTF-8");
        }
        source
    }

    pub fn at(&self, span: Span) -> Place<'_> {
        Place { diagnostics: self, span }
    }

    pub fn has_errors(&self) -> bool {
        self.files.iter().any(|file| file.counts[Severity::Error as usize].get() > 0)
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems = self.problems.into_inner();
        for OpenFile { source, counts } in self.files {
            for (severity, noun) in [(Severity::Error, "errors"), (Severity::Warning, "warnings")] {
                let hidden = counts[severity as usize].get().saturating_sub(MAX_PROBLEMS_SHOWN);
                if hidden > 0 {
                    let message = format!("{hidden} more {noun} in this file are not shown");
                    let mut problem = Problem::with_file(&source.origin, &message);
                    problem.severity = severity;
                    problems.push(problem);
                }
            }
        }
        problems
    }

    pub fn into_report(self) -> Report {
        Report::new(self.into_problems())
    }
}

/// A span that problems can be reported at.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    diagnostics: &'a Diagnostics,
    span: Span,
}

impl Place<'_> {
    pub fn error(self, message: impl AsRef<str>) {
        self.report(Severity::Error, message.as_ref(), || None);
    }

    pub fn error_with(self, message: impl AsRef<str>, help: impl Into<String>) {
        self.report(Severity::Error, message.as_ref(), || Some(help.into()));
    }

    pub fn warning(self, message: impl AsRef<str>) {
        self.report(Severity::Warning, message.as_ref(), || None);
    }

    /// Reports that `word` is not the name of any `kind`, and suggests one of the `known`.
    pub fn unknown<'k>(
        self,
        severity: Severity,
        kind: &str,
        word: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) {
        let message = format!("there is no {kind} called {}", quoted(word));
        self.report(severity, &message, || suggestion(word, known));
    }

    /// `help` is worked out only for a problem that will be shown.
    pub fn report(self, severity: Severity, message: &str, help: impl FnOnce() -> Option<String>) {
        let OpenFile { source, counts } = &self.diagnostics.files[self.span.file()];
        let count = &counts[severity as usize];
        count.set(count.get() + 1);
        if count.get() > MAX_PROBLEMS_SHOWN {
            return;
        }
        let message = match self.span.cell.filter(|_| !message.contains(" at row ")) {
            Some([row, column]) => &format!("{message}, at row {row}, column {column}"),
            None => message,
        };
        let mut problem = Problem::with_file(&source.origin, message)
            .with_help(help().as_deref())
            .at(&source.text, self.span.start as usize..self.span.end as usize);
        problem.severity = severity;
        self.diagnostics.problems.borrow_mut().push(problem);
    }
}
