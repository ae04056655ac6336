//! Paints the layers onto the sheet, from the lowest up.

use std::collections::HashMap;

use super::cells;
use super::element::Element;
use super::keys::Keys;
use super::log::Log;
use super::sheet::Sheet;
use super::tilesets::Library;
use crate::diagnostics::Span;
use crate::problem::quoted;

/// How a layer's name may start, and the key that its textures then stand for.
const SURFACES: [(&str, &str); 5] = [
    ("wall", "wall"),
    ("floor", "floor"),
    ("ground", "floor"),
    ("ceiling", "ceiling"),
    ("roof", "ceiling"),
];

/// What a layer hands down to all that is in it.
#[derive(Clone)]
pub struct Layer {
    /// The key that a texture painted here stands for. An elevation is that surface's height.
    surface: &'static str,
    /// In pixels.
    pub offset: [f64; 2],
    keys: Keys,
}

impl Layer {
    fn enter(&self, log: &mut Log, layer: &Element) -> Option<Self> {
        let name = layer.word("name").to_lowercase();
        let surface = SURFACES.iter().find(|(word, _)| name.starts_with(word)).map(|it| it.1);
        let [x, y] = ["offsetx", "offsety"].map(|key| layer.number(log, key));
        let mut keys = self.keys.clone();
        keys.lay_over(&Keys::of(log, layer));
        log.charge(keys.bytes(), layer.span)?;
        let offset = [self.offset[0] + x?, self.offset[1] + y?];
        Some(Self { surface: surface.unwrap_or(self.surface), offset, keys })
    }

    /// What the keys of a tile or an object come to on this layer.
    pub fn apply_to(&self, own: &Keys) -> Keys {
        let mut keys = self.keys.clone();
        keys.lay_over(own);
        if let Some(texture) = keys.take("texture") {
            keys.set(self.surface, texture.json, texture.span);
        }
        if let Some(elevation) = keys.take("elevation") {
            let key = match self.surface {
                "floor" => "floor_height",
                "ceiling" => "ceiling_height",
                _ => "top",
            };
            keys.set(key, elevation.json, elevation.span);
        }
        keys
    }
}

pub struct Painter<'a, 'f> {
    pub log: &'a mut Log,
    pub library: Library<'f>,
    pub sheet: Sheet,
    /// In pixels.
    pub tile_size: [f64; 2],
    pub things: Vec<Thing>,
    pub objects_seen: usize,
}

/// An entry for one of a level's lists.
pub struct Thing {
    pub list: &'static str,
    pub keys: Keys,
    pub cell: usize,
    pub span: Span,
}

/// A map with all its layers painted.
pub struct Drawing {
    pub sheet: Sheet,
    pub things: Vec<Thing>,
    /// For each cell, whether it lies beyond the walls.
    pub outside: Vec<bool>,
}

impl<'a, 'f> Painter<'a, 'f> {
    pub fn new(log: &'a mut Log, library: Library<'f>, sheet: Sheet, tile_size: [f64; 2]) -> Self {
        Self { log, library, sheet, tile_size, things: Vec::new(), objects_seen: 0 }
    }

    pub fn paint_map(&mut self, map: &Element) -> Option<()> {
        self.paint_group(map, &Layer { surface: "wall", offset: [0.0; 2], keys: Keys::default() })
    }

    /// A hidden layer counts: authors hide the roof to see under it.
    fn paint_group(&mut self, group: &Element, around: &Layer) -> Option<()> {
        for child in group.children.iter().filter(|child| !child.word("name").starts_with('_')) {
            let paint = match &*child.tag {
                "layer" => Self::paint_tiles,
                "objectgroup" => Self::place_objects,
                "group" => Self::paint_group,
                "imagelayer" => {
                    let help = "start its name with `_` to say that it is only for you";
                    self.log.warn(child.span, "an image layer is not shown in the game", help);
                    continue;
                }
                _ => continue,
            };
            let layer = around.enter(self.log, child)?;
            paint(self, child, &layer)?;
        }
        Some(())
    }

    fn paint_tiles(&mut self, element: &Element, layer: &Layer) -> Option<()> {
        let Self { log, library, sheet, .. } = self;
        if layer.offset != [0.0; 2] {
            let name = quoted(element.word("name"));
            let message = format!("the tile layer {name} has an offset, which is not supported");
            return log.refuse(element.span, &message, "set it, and its groups', to 0");
        }
        let count = sheet.cells.len();
        sheet.spend(log, count, element.span)?;
        let mut paints = HashMap::new();
        let cells = cells::decode(log, element, count)?.into_iter().enumerate();
        for (index, (gid, span)) in cells.filter(|(_, (gid, _))| gid.number() != 0) {
            let paint = *paints.entry(gid).or_insert_with(|| {
                let mut keys = layer.apply_to(&library.tilesets.tile(log, gid, span)?.0);
                if keys.is_empty() {
                    keys.classify(layer.surface, "", span);
                    let (tile, surface) = (library.tilesets.describe(gid), layer.surface);
                    let message = format!("{tile} has no properties, so it is a plain {surface}");
                    let help = "give it a custom property, such as `texture` or `enemy`";
                    log.warn(span, &message, help);
                }
                log.charge(keys.bytes(), span)?;
                keys.turn(span, |step| gid.turn(step));
                Some(sheet.mix(keys))
            });
            log.charge(0, span)?;
            if let Some(paint) = paint {
                sheet.paint(log, index, paint, span)?;
            }
        }
        Some(())
    }

    pub fn finish(self, map: &Element) -> Option<Drawing> {
        let Self { log, sheet, things, .. } = self;
        // With a tile missing, walls and the start may be missing too.
        if log.has_errors() {
            return None;
        }
        let drawn = sheet.cells.iter().position(|&paint| sheet.keys(paint).get("start").is_some());
        let mut starts = things.iter().filter(|thing| thing.list == "player");
        let Some(start) = starts.next().map(|thing| thing.cell).or(drawn) else {
            let help = "place the start tile, or an object of the class `start`";
            return log.refuse(map.span, "the level has no start", help);
        };
        // A floor that was taken for walls would otherwise bring an error for each thing on it.
        if sheet.is_wall(start) && !sheet.keys(sheet.cells[start]).has_any(&["top"]) {
            let help =
                "a texture is a wall unless its layer's name starts with `floor` or `ceiling`";
            return log.refuse(sheet.spans[start], "the start is in a wall", help);
        }
        if let Some(second) = starts.next() {
            return log.refuse(second.span, "a level may have only one start", "");
        }
        let objects: Vec<_> = things.iter().map(|thing| (thing.cell, thing.span)).collect();
        let outside = sheet.outside(log, &objects)?;
        Some(Drawing { sheet, things, outside })
    }
}
