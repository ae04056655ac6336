//! Reads the text of a map into a grid, and the things drawn in it.

use std::collections::{BTreeMap, BTreeSet};

use tilecast_core::{IVec2, Vec2};

use super::legend::{Legend, Symbol};
use super::source::Source;
use crate::layout::{Draft, Grid, Ground, Shape, Spot, Tile};
use crate::problem::quoted;
use crate::{MAX_MAP_SIDE, Severity};

/// A line with the blanks round it taken off.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl Line<'_> {
    fn span(self) -> std::ops::Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// `None` if the text has no usable shape at all.
pub fn read_map<'a>(
    source: &'a Source,
    legend: &Legend,
    draft: &mut Draft<'a>,
) -> Option<Grid<'a>> {
    let (rows, columns) = rows_and_width(source)?;
    let mut tiles = Vec::with_capacity(rows.len() * columns);
    let mut reported = BTreeSet::new();
    for (row, line) in rows.iter().enumerate() {
        let length = line.text.chars().count();
        if length != columns {
            let short =
                line.text.char_indices().nth(columns.min(length - 1)).map_or(0, |(at, _)| at);
            let place = source.place(line.start + short..line.span().end);
            place.error(format!("this row has {length} cells, and the map is {columns} wide"));
        }
        for (column, (offset, character)) in line.text.char_indices().take(columns).enumerate() {
            let start = line.start + offset;
            let place = source.place(start..start + character.len_utf8());
            let symbol = legend.get(&character);
            if symbol.is_none() && reported.insert(character) {
                let message = format!("{} stands for nothing here", quoted(&character.to_string()));
                place.report(Severity::Error, &message, || Some(advice(character, legend)));
            }
            // Every cell of a ragged row may be out of place, so none of them is held against it.
            match symbol.filter(|_| length == columns) {
                Some(symbol) => {
                    let cell = IVec2::new(row as i32, column as i32);
                    draw(
                        symbol,
                        Spot { position: cell.as_vec2() + Vec2::splat(0.5), place },
                        draft,
                    );
                    tiles.push(Tile { shape: symbol.shape, ground: symbol.ground, place });
                }
                None => {
                    draft.is_partial = true;
                    tiles.push(Tile { shape: Shape::Unknown, ground: Ground::default(), place });
                }
            }
        }
        let place = source.place(line.span());
        let padding = Tile { shape: Shape::Unknown, ground: Ground::default(), place };
        tiles.resize((row + 1) * columns, padding);
    }
    Some(Grid { rows: rows.len(), columns, tiles })
}

fn draw<'a>(symbol: &Symbol, spot: Spot<'a>, draft: &mut Draft<'a>) {
    draft.secrets.extend(symbol.secret.map(|direction| (spot, direction)));
    draft.notes.extend(symbol.note.clone().map(|note| (spot, note)));
    draft.enemies.extend(symbol.enemy.map(|enemy| (spot, enemy)));
    draft.pickups.extend(symbol.pickup.map(|kind| (spot, kind)));
    draft.props.extend(symbol.prop.map(|kind| (spot, kind)));
    draft.tripwires.extend(symbol.signal.map(|signal| (spot, signal)));
    draft.starts.extend(symbol.start.map(|facing| (spot, facing)));
    draft.spawns.extend(symbol.spawn.map(|facing| (spot, facing)));
}

fn advice(character: char, legend: &Legend) -> String {
    let lookalike = match character {
        'O' | 'o' => '0',
        'l' | 'I' => '1',
        _ if character.is_whitespace() => '0',
        _ if character.is_ascii_lowercase() => character.to_ascii_uppercase(),
        _ => character.to_ascii_lowercase(),
    };
    if legend.contains_key(&lookalike) {
        format!("did you mean `{lookalike}`? If not, add it to the level's `legend`")
    } else {
        "add it to the level's `legend`".to_owned()
    }
}

/// The rows below the header, and the width that most of them have.
fn rows_and_width<'a>(source: &'a Source) -> Option<(Vec<Line<'a>>, usize)> {
    let mut lines = source
        .text
        .split_inclusive('\n')
        .scan(0, |next, line| {
            let start = *next + line.len() - line.trim_start().len();
            *next += line.len();
            Some(Line { start, text: line.trim() })
        })
        .filter(|line| !line.text.is_empty())
        .peekable();
    let mut header = Vec::new();
    while let Some((line, entry)) = lines.peek().and_then(|&line| Some((line, header_entry(line)?)))
    {
        header.push((line, entry));
        lines.next();
    }

    let rows: Vec<_> = lines.take(MAX_MAP_SIDE + 1).collect();
    let mut lengths = BTreeMap::new();
    for row in &rows {
        *lengths.entry(row.text.chars().count()).or_insert(0) += 1;
    }
    let Some((&columns, _)) = lengths.iter().max_by_key(|&(_, count)| count) else {
        if !source.unreadable {
            source.place(0..0).error("the map has no rows");
        }
        return None;
    };
    if rows.len() > MAX_MAP_SIDE || columns > MAX_MAP_SIDE {
        let place = source.place(rows[rows.len() - 1].span());
        place.error(format!("a map may have at most {MAX_MAP_SIDE} rows and columns"));
        return None;
    }

    for (line, (key, value)) in header {
        let (found, noun) =
            if key == "height" { (rows.len(), "rows") } else { (columns, "columns") };
        match (key, value.parse::<usize>()) {
            ("version", Ok(1)) => {}
            ("version", _) => {
                source.place(line.span()).error("the game reads only version 1 of maps");
                return None;
            }
            (_, stated) if stated == Ok(found) => {}
            _ => source.place(line.span()).error_with(
                format!("the map has {found} {noun}"),
                format!("write `{key} {found}`, or leave this line out"),
            ),
        }
    }
    Some((rows, columns))
}

/// `height 24` and the like. A row has no blanks, so it is never taken for one.
fn header_entry(line: Line<'_>) -> Option<(&'static str, &str)> {
    let (word, value) = line.text.split_once(char::is_whitespace)?;
    let word = word.trim_end_matches(':');
    let key =
        ["height", "width", "version"].into_iter().find(|key| key.eq_ignore_ascii_case(word))?;
    Some((key, value.trim()))
}
