//! A text file being read, and the problems found in it so far.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;

use tilecast_text::{Decoded, decode};

use crate::limits::MAX_PROBLEMS_SHOWN;
use crate::{Files, Problem, Severity};

pub struct Source<'a> {
    origin: &'a str,
    /// With no byte order mark, and `\n` at the ends of lines.
    pub text: Cow<'a, str>,
    /// The bytes were not text. That has been reported, and `text` is empty.
    pub unreadable: bool,
    problems: RefCell<Vec<Problem>>,
    /// By [`Severity`], including those not kept.
    counts: [Cell<usize>; 2],
}

/// Some bytes of a source, which a problem can point at.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    source: &'a Source<'a>,
    start: usize,
    end: usize,
}

impl<'a> Source<'a> {
    pub fn open(files: &'a Files, path: &'a str) -> Self {
        Self::new(files.origin(path), files.get(path).unwrap_or_default())
    }

    pub fn new(origin: &'a str, bytes: &'a [u8]) -> Self {
        let Decoded { text, is_whole } = decode(bytes);
        let (problems, counts) = Default::default();
        let mut source = Self { origin, text, unreadable: !is_whole, problems, counts };
        if !is_whole {
            let start = source.text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
            let end = source.text.ceil_char_boundary(start + 1);
            source.place(start..end).error_with("this is not UTF-8 text", "save the file as UTF-8");
            source.text = "".into();
        }
        source
    }

    pub fn place(&self, span: Range<usize>) -> Place<'_> {
        Place { source: self, start: span.start, end: span.end }
    }

    pub fn errors(&self) -> usize {
        self.counts[Severity::Error as usize].get()
    }

    /// Hands over the problems found.
    pub fn finish(&self, problems: &mut Vec<Problem>) {
        problems.append(&mut self.problems.borrow_mut());
        for (severity, noun) in [(Severity::Error, "errors"), (Severity::Warning, "warnings")] {
            let hidden = self.counts[severity as usize].get().saturating_sub(MAX_PROBLEMS_SHOWN);
            if hidden > 0 {
                let message = format!("{hidden} more {noun} in this file are not shown");
                let mut problem = Problem::with_file(self.origin, &message);
                problem.severity = severity;
                problems.push(problem);
            }
        }
    }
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

    /// `help` is worked out only for a problem that will be shown.
    pub fn report(self, severity: Severity, message: &str, help: impl FnOnce() -> Option<String>) {
        let Self { source, start, end } = self;
        let count = &source.counts[severity as usize];
        count.set(count.get() + 1);
        if count.get() <= MAX_PROBLEMS_SHOWN {
            let mut problem = Problem::with_file(source.origin, message)
                .with_help(help().as_deref())
                .at(&source.text, start..end);
            problem.severity = severity;
            source.problems.borrow_mut().push(problem);
        }
    }
}
