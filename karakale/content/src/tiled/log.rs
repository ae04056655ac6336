//! The files that an import has opened, their problems, and the memory that it has used.

use std::path::{Path, PathBuf};

use crate::diagnostics::{Diagnostics, Span};
use crate::limits::MAX_TILED_COPIED_BYTES;
use crate::problem::Severity;

#[derive(Default)]
pub struct Log {
    pub diagnostics: Diagnostics,
    /// The map, and then its tilesets and templates.
    paths: Vec<PathBuf>,
    copied_bytes: usize,
}

impl Log {
    /// Gives the file's text, and an empty span at its start.
    pub fn open(&mut self, path: &Path, bytes: &[u8]) -> Option<(String, Span)> {
        let source = self.diagnostics.open(&path.to_string_lossy(), bytes);
        self.paths.push(path.to_owned());
        source.is_text.then(|| (source.text.clone(), source.start))
    }

    pub fn path(&self, span: Span) -> &Path {
        &self.paths[span.file()]
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.has_errors()
    }

    /// Counts bytes of properties, so that a small file cannot take much memory or time. Past the
    /// limit it always gives `None`, even for 0 bytes.
    pub fn charge(&mut self, bytes: usize, span: Span) -> Option<()> {
        if self.copied_bytes > MAX_TILED_COPIED_BYTES {
            return None;
        }
        self.copied_bytes += bytes;
        if self.copied_bytes > MAX_TILED_COPIED_BYTES {
            let limit = MAX_TILED_COPIED_BYTES >> 20;
            let message = format!("wherever they apply, the properties come to over {limit} MiB");
            return self.refuse(span, &message, "");
        }
        Some(())
    }

    /// Reports an error. An empty `help` is left out.
    pub fn refuse<T>(&mut self, span: Span, message: &str, help: &str) -> Option<T> {
        let help = || (!help.is_empty()).then(|| help.to_owned());
        self.diagnostics.at(span).report(Severity::Error, message, help);
        None
    }

    pub fn warn(&mut self, span: Span, message: &str, help: &str) {
        self.diagnostics.at(span).report(Severity::Warning, message, || Some(help.to_owned()));
    }
}
