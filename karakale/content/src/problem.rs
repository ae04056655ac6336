//! What is wrong with content, and how that is shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

pub(crate) use tilecast_text::closest;

use crate::limits::MAX_NAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The content cannot be played.
    Error,
    /// It can, but probably not as its author meant.
    Warning,
}

/// One thing to mend. Its texts hold no control characters, so they are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    /// From 1, or 0 if the problem is with the whole file.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
    /// A "did you mean", or another way to mend it.
    pub help: Option<String>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
}

/// The part of a line round a problem, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    marked: Range<usize>,
}

/// Characters shown before, of and after the marked text. A file may be one very long line.
const EXCERPT_PART: usize = 120;

impl Problem {
    pub fn with_file(file: &str, message: &str) -> Self {
        let (file, message) = (harmless(file), harmless(message));
        let severity = Severity::Error;
        Self { severity, file, line: 0, column: 0, message, help: None, excerpt: None }
    }

    pub(crate) fn with_help(self, help: Option<&str>) -> Self {
        Self { help: help.map(harmless), ..self }
    }

    /// Points at the bytes `span` of the file's `text`, as far as the end of their first line.
    pub(crate) fn at(self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);

        let column = text[line_start..start].chars().count() + 1;
        let skipped = (column - 1).saturating_sub(EXCERPT_PART);
        let shown = |part: &str, skip| -> String {
            part.chars().skip(skip).take(EXCERPT_PART).map(harmless_char).collect()
        };
        let mut excerpt = if skipped > 0 { "...".to_owned() } else { String::new() };
        excerpt += &shown(&text[line_start..start], skipped);
        let marked_start = excerpt.len();
        excerpt += &shown(&text[start..end], 0);
        let marked = marked_start..excerpt.len();
        if text[start..end].chars().nth(EXCERPT_PART).is_none() {
            excerpt += &shown(&text[end..line_end], 0);
        }

        let line = text[..line_start].matches('\n').count() + 1;
        Self { line, column, excerpt: Some(Box::new(Excerpt { text: excerpt, marked })), ..self }
    }

    /// The problem with its source line, for a terminal.
    pub fn render(&self, color: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        // A snippet works out its own column, which is right only if it starts where its line does.
        let starts_line = self.excerpt.is_some() && self.column <= EXCERPT_PART + 1;
        let mut origin = Origin::path(&self.file);
        if self.line > 0 {
            origin = origin.line(self.line).char_column(self.column);
        }
        let snippet = self.excerpt.as_ref().map(|excerpt| {
            Snippet::source(&excerpt.text)
                .line_start(self.line)
                .path(starts_line.then_some(&self.file))
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()))
        });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements((!starts_line).then_some(origin))
            .elements(snippet)
            .elements(self.help.as_ref().map(|help| Level::HELP.message(help)));
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// One line: `file:line:column: error: message (help)`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if self.line > 0 {
            write!(f, ":{}:{}", self.line, self.column)?;
        }
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, ": {severity}: {}", self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Every problem found, in the order of their files and lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    pub problems: Vec<Problem>,
}

impl Report {
    /// Levels that share a map each find its problems; they are reported once.
    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        problems.sort_by(|a, b| {
            (&a.file, a.line, a.column, &a.message).cmp(&(&b.file, b.line, b.column, &b.message))
        });
        problems.dedup();
        Self { problems }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    /// Each problem with its source line, and then the totals.
    pub fn render(&self, color: bool) -> String {
        let counted = |severity, noun| match self.count(severity) {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        let problems: String =
            self.problems.iter().map(|problem| problem.render(color) + "\n\n").collect();
        let errors = counted(Severity::Error, "error");
        format!("{problems}{errors}, {}", counted(Severity::Warning, "warning"))
    }
}

impl From<Problem> for Report {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}

/// Stands in for a character that could steer a terminal or reorder the text round it.
pub(crate) fn harmless_char(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

fn harmless(text: &str) -> String {
    text.chars().map(harmless_char).collect()
}

/// An author's word in backquotes, cut short if it is very long.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(MAX_NAME) {
        Some((end, _)) => format!("`{}...`", &word[..end]),
        None => format!("`{word}`"),
    }
}

/// A "did you mean", or else some of the choices.
pub(crate) fn suggestion<'a>(
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Option<String> {
    const LISTED: usize = 24;
    if let Some(closest) = closest(word, known.clone()) {
        return Some(format!("did you mean `{closest}`?"));
    }
    let choices: Vec<_> = known.clone().take(LISTED).collect();
    let more = if known.count() > LISTED { ", ..." } else { "" };
    (!choices.is_empty()).then(|| format!("the choices are {}{more}", choices.join(", ")))
}
