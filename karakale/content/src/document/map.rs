//! `maps/NAME.txt`.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::iter::Peekable;

use super::{Overlay, OverlayKind};
use crate::diagnostics::{Diagnostics, Source, Span};
use crate::limits::{MAX_MAP_SIDE, MAX_OVERLAYS};
use crate::problem::Report;

/// A character for each cell. What the characters stand for is in the level's legend.
#[derive(Clone, Debug, PartialEq)]
pub struct MapDoc {
    /// The length that most rows have. A row of another length has been reported.
    pub columns: usize,
    pub rows: Vec<MapRow>,
    pub overlays: Vec<Overlay>,
}

#[derive(Clone, Debug)]
pub struct MapRow {
    /// Never empty.
    pub cells: Vec<(char, Span)>,
}

impl MapRow {
    fn characters(&self) -> impl Iterator<Item = char> {
        self.cells.iter().map(|&(character, _)| character)
    }
}

impl PartialEq for MapRow {
    fn eq(&self, other: &Self) -> bool {
        self.characters().eq(other.characters())
    }
}

/// The text of the file, which needs no header.
impl fmt::Display for MapDoc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let write_rows = |f: &mut fmt::Formatter, rows: &[MapRow]| {
            let mut characters = rows.iter().flat_map(|row| row.characters().chain(['\n']));
            characters.try_for_each(|character| f.write_char(character))
        };
        write_rows(f, &self.rows)?;
        self.overlays.iter().try_for_each(|overlay| {
            writeln!(f, "\n{}", overlay.kind)?;
            write_rows(f, &overlay.rows)
        })
    }
}

impl MapDoc {
    /// Like [`from_json`](super::from_json), for a map.
    pub fn from_text(origin: &str, bytes: &[u8]) -> (Option<Self>, Report) {
        let mut diagnostics = Diagnostics::default();
        let source = diagnostics.open(origin, bytes);
        (Self::read(&diagnostics, &source), diagnostics.into_report())
    }

    /// `None` if the text has no usable shape at all.
    pub(crate) fn read(diagnostics: &Diagnostics, source: &Source) -> Option<Self> {
        if !source.is_text {
            return None;
        }
        let mut lines = lines(source).peekable();
        let header: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| line.header_entry().is_some())).collect();
        let rows = take_rows(&mut lines);

        let mut lengths = BTreeMap::new();
        for row in &rows {
            *lengths.entry(row.text.chars().count()).or_insert(0) += 1;
        }
        let Some((&columns, _)) = lengths.iter().max_by_key(|&(_, count)| count) else {
            diagnostics.at(source.start).error("the map has no rows");
            return None;
        };
        if rows.len() > MAX_MAP_SIDE || columns > MAX_MAP_SIDE {
            let place = diagnostics.at(rows[rows.len() - 1].span);
            place.error(format!("a map may have at most {MAX_MAP_SIDE} rows and columns"));
            return None;
        }
        check_header(diagnostics, &header, rows.len(), columns)?;
        let overlays = read_overlays(diagnostics, &mut lines, rows.len(), columns)?;
        let rows = rows.iter().map(|line| line.to_row(diagnostics, columns)).collect();
        Some(Self { columns, rows, overlays })
    }
}

/// Up to the next heading, or to one past the limit.
fn take_rows<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Vec<Line<'a>> {
    let rows = std::iter::from_fn(|| lines.next_if(|line| !Overlay::is_heading(line.text)));
    rows.take(MAX_MAP_SIDE + 1).collect()
}

/// `None` if one does not fit the map, since all its cells could then be out of place.
fn read_overlays<'a>(
    diagnostics: &Diagnostics,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    map_rows: usize,
    columns: usize,
) -> Option<Vec<Overlay>> {
    let mut overlays = Vec::new();
    while let Some(heading) = lines.next() {
        let place = diagnostics.at(heading.span);
        if overlays.len() == MAX_OVERLAYS {
            place.error(format!("a map may have at most {MAX_OVERLAYS} overlays"));
            return None;
        }
        let kind = OverlayKind::read(heading.text, place)?;
        let rows = take_rows(lines);
        if rows.len() != map_rows {
            place.error(format!("this has {} rows, and the map has {map_rows}", rows.len()));
            return None;
        }
        let rows: Vec<_> = rows.iter().map(|line| line.to_row(diagnostics, columns)).collect();
        if rows.iter().any(|row| row.cells.len() != columns) {
            return None;
        }
        overlays.push(Overlay { kind, rows });
    }
    Some(overlays)
}

/// A line without the blanks round it.
struct Line<'a> {
    text: &'a str,
    span: Span,
}

/// The lines that are not blank.
fn lines(source: &Source) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    let lines = source.text.split_inclusive('\n').map(move |line| {
        let start = next + line.len() - line.trim_start().len();
        next += line.len();
        let text = line.trim();
        Line { text, span: source.start.part(start..start + text.len()) }
    });
    lines.filter(|line| !line.text.is_empty())
}

impl Line<'_> {
    /// `height 24` and the like. A row has no blanks, so it is never taken for one.
    fn header_entry(&self) -> Option<(&'static str, &str)> {
        let (word, value) = self.text.split_once(char::is_whitespace)?;
        let word = word.trim_end_matches(':');
        let keys = ["height", "width", "version"];
        Some((keys.into_iter().find(|key| key.eq_ignore_ascii_case(word))?, value.trim()))
    }

    fn to_row(&self, diagnostics: &Diagnostics, columns: usize) -> MapRow {
        let Self { text, span } = self;
        let length = text.chars().count();
        if length != columns {
            let start = text.char_indices().nth(columns.min(length - 1)).map_or(0, |(at, _)| at);
            let message = format!("this row has {length} cells, and the map is {columns} wide");
            diagnostics.at(span.part(start..text.len())).error(message);
        }
        let cell =
            |(at, character): (usize, char)| (character, span.part(at..at + character.len_utf8()));
        let mut cells = Vec::with_capacity(columns);
        cells.extend(text.char_indices().take(MAX_MAP_SIDE + 1).map(cell));
        MapRow { cells }
    }
}

/// `None` if the map is of another version.
fn check_header(
    diagnostics: &Diagnostics,
    header: &[Line],
    rows: usize,
    columns: usize,
) -> Option<()> {
    for line in header {
        let (place, (key, value)) = (diagnostics.at(line.span), line.header_entry()?);
        let (found, noun) = if key == "height" { (rows, "rows") } else { (columns, "columns") };
        match (key, value.parse::<usize>()) {
            ("version", Ok(1)) => {}
            ("version", _) => {
                place.error("the game reads only version 1 of maps");
                return None;
            }
            (_, stated) if stated == Ok(found) => {}
            _ => place.error_with(
                format!("the map has {found} {noun}"),
                format!("write `{key} {found}`, or leave this line out"),
            ),
        }
    }
    Some(())
}
