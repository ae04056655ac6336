//! Makes a level's document and a map's from a painted sheet.

use std::collections::HashMap;

use super::element::Element;
use super::keys::{Key, Keys, string};
use super::layers::Drawing;
use super::log::Log;
use crate::diagnostics::Span;
use crate::document::{Field, LevelDoc, MapDoc, MapRow, to_json};
use crate::limits::{MAX_LEGEND, MAX_TEXT_BYTES};
use crate::typed_json::{Json, Node, Property, read_tree};

/// A character for each kind of cell. Both ranges are all letters and signs that take up a place.
fn characters() -> impl Iterator<Item = char> {
    ('\u{c0}'..'\u{2c0}').chain('\u{4e00}'..).take(MAX_LEGEND)
}

/// Layers of floors and ceilings may run on under and over the walls, which have no use for these.
const UNDER_AND_OVER: [&str; 4] = ["floor", "ceiling", "floor_height", "ceiling_height"];

/// How many dots of a property's name reach inside a key, as in `signals.alarm.text`.
const DEEPEST_DOT: usize = 2;

pub struct Documents {
    pub level: Field<LevelDoc>,
    pub map: MapDoc,
}

impl Documents {
    /// The level will ask for a map called `map_name`.
    pub fn new(log: &mut Log, map: &Element, drawing: &Drawing, map_name: &str) -> Option<Self> {
        let mut own = Keys::of(log, map);
        own.set("map", string(map_name), map.span);
        let objective = |goal: &str| {
            let (Key { json, span, .. }, mut keys) = (own.take(goal)?, Keys::default());
            keys.set("type", string(goal), span);
            keys.set("text", json, span);
            Some(object(&keys, span))
        };
        let objectives = ["kill_all", "kill_targets"].into_iter().filter_map(objective).collect();
        let roof = own.get("ceiling").cloned();
        let roof = roof.map_or((string("sky"), map.span), |key| (key.json, key.span));
        let (symbols, map_doc) = draw(log, drawing, &roof)?;

        // Parsed JSON is many times the size of its text, so the text is measured first.
        let all = drawing.things.iter().map(|it| &it.keys).chain(symbols.iter().map(|it| &it.0));
        if all.flat_map(Keys::as_slice).map(|key| key.json.len()).sum::<usize>() > MAX_TEXT_BYTES {
            return refuse_size(log, map.span);
        }
        if log.has_errors() {
            return None;
        }

        let things = |list| {
            let things = drawing.things.iter().filter(move |thing| thing.list == list);
            things.map(|thing| object(&thing.keys, thing.span))
        };
        let mut level = properties(&own);
        level.extend(list("objectives", objectives));
        level.extend(things("player").map(|start| Property::new("player", start)));
        for name in ["spawns", "enemies", "pickups", "props"] {
            level.extend(list(name, things(name).collect()));
        }
        let legend = characters().zip(&symbols).map(|(character, (keys, span))| {
            Property::new(&character.to_string(), object(keys, *span))
        });
        let legend = Node { json: Json::Object(legend.collect()), span: map.span };
        level.push(Property::new("legend", legend));
        let root = Node { json: Json::Object(level), span: map.span };
        Some(Self { level: read_tree(&log.diagnostics, &root), map: map_doc })
    }

    /// The texts of the level and the map, unless there are errors.
    pub fn write(&self, log: &mut Log) -> Option<[String; 2]> {
        let span = self.level.span;
        let level = to_json(self.level.value.as_ref().filter(|_| !log.has_errors())?);
        if level.len() > MAX_TEXT_BYTES {
            return refuse_size(log, span);
        }
        // Saves will carry this text, and in it a property is deeper than it was by itself.
        if Node::parse(&level, &|_| span).is_err() {
            return log.refuse(span, "the JSON in a property is nested too deeply", "");
        }
        Some([level, self.map.to_string()])
    }
}

fn refuse_size<T>(log: &mut Log, span: Span) -> Option<T> {
    let message = format!("the properties come to more than {} MiB", MAX_TEXT_BYTES >> 20);
    log.refuse(span, &message, "")
}

/// `None` if there are no `items`.
fn list(name: &str, items: Vec<Node>) -> Option<Property> {
    let span = items.first()?.span;
    Some(Property::new(name, Node { json: Json::List(items), span }))
}

fn object(keys: &Keys, span: Span) -> Node {
    Node { json: Json::Object(properties(keys)), span }
}

/// Keys such as `fog.color` and `fog.distance` become one object, `fog`.
fn properties(keys: &Keys) -> Vec<Property> {
    properties_inside(keys.as_slice(), 0, DEEPEST_DOT)
}

/// The names of `keys` are the same up to `start`. Up to `dots` more of them make objects.
fn properties_inside(keys: &[Key], start: usize, dots: usize) -> Vec<Property> {
    let outer_end = |key: &Key| Some(start + key.name[start..].find('.').filter(|_| dots > 0)?);
    let are_siblings = |a: &Key, b: &Key| {
        outer_end(a).zip(outer_end(b)).is_some_and(|(i, j)| a.name[..i] == b.name[..j])
    };
    let property = |group: &[Key]| {
        let Key { name, json, span } = &group[0];
        let Some(end) = outer_end(&group[0]) else {
            let value = Node::parse(json, &|_| *span).ok().flatten();
            return Property::new(&name[start..], value.expect("a key holds valid JSON"));
        };
        let members = properties_inside(group, end + 1, dots - 1);
        Property::new(&name[start..end], Node { json: Json::Object(members), span: *span })
    };
    keys.chunk_by(are_siblings).map(property).collect()
}

/// Gives the keys of each kind of cell with the first cell of that kind, and the map in which the
/// kinds are [`characters`]. `roof` is the level's own ceiling.
fn draw(
    log: &mut Log,
    Drawing { sheet, outside, .. }: &Drawing,
    roof: &(String, Span),
) -> Option<(Vec<(Keys, Span)>, MapDoc)> {
    let (mut symbols, mut by_meaning) = (Vec::new(), HashMap::new());
    let mut character_for = |mut keys: Keys, first_cell: Span| {
        if keys.is_empty() {
            return Some('.');
        } else if !keys.has_any(&["wall", "exit", "door", "ceiling"]) {
            // What shows no roof in Tiled must not take one from the cells round it.
            keys.set("ceiling", roof.0.clone(), roof.1);
        } else if keys.has_any(&["wall", "exit"]) && !keys.has_any(&["secret", "door", "cracked"]) {
            keys.split_off(|name| UNDER_AND_OVER.contains(&name));
        }
        let meaning: Vec<_> =
            keys.as_slice().iter().map(|key| (key.name.clone(), key.json.clone())).collect();
        let index = *by_meaning.entry(meaning).or_insert_with(|| {
            symbols.push((keys, first_cell));
            symbols.len() - 1
        });
        characters().nth(index)
    };

    let (mut rows, mut by_paint) = (Vec::new(), HashMap::new());
    for row in 0..sheet.rows {
        let mut cells = Vec::with_capacity(sheet.columns);
        for column in 0..sheet.columns {
            let index = row * sheet.columns + column;
            let (paint, span) = (sheet.cells[index], sheet.spans[index].in_cell(row, column));
            let character = match by_paint.get(&paint) {
                _ if outside[index] => '#',
                Some(&known) => known,
                None => {
                    let Some(new) = character_for(sheet.keys(paint).clone(), span) else {
                        let message = format!("the map has more than {MAX_LEGEND} kinds of cell");
                        return log.refuse(sheet.spans[index], &message, "make its things objects");
                    };
                    *by_paint.entry(paint).or_insert(new)
                }
            };
            cells.push((character, span));
        }
        rows.push(MapRow { cells });
    }
    Some((symbols, MapDoc { columns: sheet.columns, rows, overlays: Vec::new() }))
}
