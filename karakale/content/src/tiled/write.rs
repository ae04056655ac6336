//! Writes the level and the map. Each key has a line to itself, which says where it came from.

use std::collections::HashMap;

use super::element::Element;
use super::keys::{Key, Keys, string};
use super::layers::Drawing;
use super::objects::Thing;
use super::trace::{Mark, Origin, Origins, Papers};
use crate::limits::{MAX_LEGEND, MAX_TEXT_BYTES};

/// From here on, Unicode has more than [`MAX_LEGEND`] letters in a row.
const FIRST_SYMBOL: char = '\u{c0}';

#[derive(Default)]
pub struct Written {
    pub level: String,
    pub map: String,
    pub origins: Origins,
}

impl Written {
    fn line(&mut self, mark: Mark, text: &str) {
        self.level += text;
        self.level.push('\n');
        self.origins.lines.push(Origin { mark, cell: None });
    }

    fn keys(&mut self, keys: &Keys) {
        let outer = |key: &Key| key.name.split_once('.').map(|(outer, _)| string(outer));
        for group in keys.as_slice().chunk_by(|a, b| outer(a) == outer(b)) {
            let outer = outer(&group[0]);
            outer.iter().for_each(|outer| self.line(group[0].mark, &format!("{outer}: {{")));
            for Key { name, json, mark } in group {
                let inner = name.split_once('.').map_or(&**name, |(_, inner)| inner);
                self.line(*mark, &format!("{}: {json},", string(inner)));
            }
            outer.iter().for_each(|_| self.line(group[0].mark, "},"));
        }
    }

    fn object(&mut self, opening: &str, keys: &Keys, origin: Origin) {
        self.level += &format!("{opening}{{\n");
        self.origins.lines.push(origin);
        self.keys(keys);
        self.line(origin.mark, "},");
    }

    /// Writes nothing if there are no `items`.
    fn list<'a>(&mut self, name: &str, items: impl Iterator<Item = (&'a Keys, Mark)>) {
        let mut items = items.peekable();
        let Some(&(_, first)) = items.peek() else { return };
        self.line(first, &format!("\"{name}\": ["));
        for (keys, mark) in items {
            // It will be refused for its size, so there is no need to go on.
            if self.level.len() <= MAX_TEXT_BYTES {
                self.object("", keys, Origin { mark, cell: None });
            }
        }
        self.line(first, "],");
    }
}

pub fn write(
    papers: &mut Papers,
    map: &Element,
    drawing: Drawing,
    map_name: &str,
) -> Option<Written> {
    let mut own = Keys::of(papers, map);
    let objective = |goal: &str| {
        let (Key { json, mark, .. }, mut keys) = (own.take(goal)?, Keys::default());
        keys.set("type", string(goal), mark);
        keys.set("text", json, mark);
        Some((keys, mark))
    };
    let objectives: Vec<_> =
        ["kill_all", "kill_targets"].into_iter().filter_map(objective).collect();
    own.set("map", string(map_name), map.mark);

    let mut written = Written::default();
    written.line(map.mark, "{");
    written.keys(&own);
    written.list("objectives", objectives.iter().map(|(keys, mark)| (keys, *mark)));
    let things = |list| drawing.things.iter().filter(move |thing| thing.list == list);
    for Thing { keys, mark, .. } in things("player") {
        written.object("\"player\": ", keys, Origin { mark: *mark, cell: None });
    }
    for list in ["spawns", "enemies", "pickups", "props"] {
        written.list(list, things(list).map(|thing| (&thing.keys, thing.mark)));
    }
    written.line(map.mark, "\"legend\": {");
    let roof =
        own.get("ceiling").map_or((string("sky"), map.mark), |it| (it.json.clone(), it.mark));
    draw(papers, &mut written, &drawing, roof)?;
    written.line(map.mark, "}}");
    if written.level.len() > MAX_TEXT_BYTES {
        let message = format!("the properties come to more than {} MiB", MAX_TEXT_BYTES >> 20);
        return papers.refuse(map.mark, &message, "");
    }
    (written.origins.columns, written.origins.cells) = (drawing.sheet.columns, drawing.sheet.marks);
    Some(written)
}

/// Writes the map, and an entry of the legend for each kind of cell in it.
fn draw(
    papers: &mut Papers,
    written: &mut Written,
    drawing: &Drawing,
    roof: (String, Mark),
) -> Option<()> {
    let Drawing { sheet, outside, .. } = drawing;
    let (mut by_paint, mut by_meaning) = (HashMap::new(), HashMap::new());
    for (index, &paint) in sheet.cells.iter().enumerate() {
        let (mark, cell) = (sheet.marks[index], [index / sheet.columns, index % sheet.columns]);
        let mut symbol = || {
            let mut keys = sheet.keys(paint).clone();
            if keys.is_empty() {
                return Some('.');
            } else if !keys.has_any(&["wall", "exit", "door", "ceiling"]) {
                // What shows no roof in Tiled must not take one from the cells round it.
                keys.set("ceiling", roof.0.clone(), roof.1);
            } else if keys.has_any(&["wall", "exit"]) && !keys.has_any(&["secret", "door"]) {
                keys.split_off(|name| ["floor", "ceiling"].contains(&name));
            }
            let pairs = keys.as_slice().iter().map(|key| (key.name.clone(), key.json.clone()));
            let count = by_meaning.len();
            let Some(next) = (FIRST_SYMBOL..).nth(count).filter(|_| count < MAX_LEGEND) else {
                let message = format!("the map has more than {MAX_LEGEND} kinds of cell");
                let known = by_meaning.get(&pairs.collect::<Vec<_>>()).copied();
                return known.or_else(|| papers.refuse(mark, &message, "make its things objects"));
            };
            Some(*by_meaning.entry(pairs.collect::<Vec<_>>()).or_insert_with(|| {
                written.object(&format!("\"{next}\": "), &keys, Origin { mark, cell: Some(cell) });
                next
            }))
        };
        let symbol = match by_paint.get(&paint) {
            _ if outside[index] => '#',
            Some(&known) => known,
            None => *by_paint.entry(paint).or_insert(symbol()?),
        };
        written.map.push(symbol);
        written.map.extend((cell[1] + 1 == sheet.columns).then_some('\n'));
    }
    Some(())
}
