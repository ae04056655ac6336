//! Paints the layers onto the sheet, from the lowest up.

use std::collections::HashMap;

use super::cells;
use super::element::Element;
use super::keys::Keys;
use super::objects::Thing;
use super::sheet::Sheet;
use super::tilesets::Library;
use super::trace::Papers;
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
    /// The key that a texture painted here stands for.
    surface: &'static str,
    /// In pixels.
    pub offset: [f64; 2],
    keys: Keys,
}

impl Layer {
    fn enter(&self, papers: &mut Papers, layer: &Element) -> Option<Self> {
        let name = layer.word("name").to_lowercase();
        let surface = SURFACES.iter().find(|(word, _)| name.starts_with(word)).map(|it| it.1);
        let [x, y] = ["offsetx", "offsety"].map(|key| layer.number(papers, key));
        let mut keys = self.keys.clone();
        keys.lay_over(&Keys::of(papers, layer));
        papers.charge(keys.bytes(), layer.mark)?;
        let offset = [self.offset[0] + x?, self.offset[1] + y?];
        Some(Self { surface: surface.unwrap_or(self.surface), offset, keys })
    }

    /// What the keys of a tile or an object come to on this layer.
    pub fn dress(&self, own: &Keys) -> Keys {
        let mut keys = self.keys.clone();
        keys.lay_over(own);
        if let Some(texture) = keys.take("texture") {
            keys.set(self.surface, texture.json, texture.mark);
        }
        keys
    }
}

pub struct Painter<'a, 'f> {
    pub papers: &'a mut Papers,
    pub library: Library<'f>,
    pub sheet: Sheet,
    /// In pixels.
    pub tile_size: [f64; 2],
    pub things: Vec<Thing>,
    pub objects_seen: usize,
}

/// A map with all its layers painted.
pub struct Drawing {
    pub sheet: Sheet,
    pub things: Vec<Thing>,
    /// For each cell, whether it lies beyond the walls.
    pub outside: Vec<bool>,
}

impl<'a, 'f> Painter<'a, 'f> {
    pub fn new(
        papers: &'a mut Papers,
        library: Library<'f>,
        sheet: Sheet,
        tile_size: [f64; 2],
    ) -> Self {
        Self { papers, library, sheet, tile_size, things: Vec::new(), objects_seen: 0 }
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
                    self.papers.warn(child.mark, "an image layer is not shown in the game", help);
                    continue;
                }
                _ => continue,
            };
            let layer = around.enter(self.papers, child)?;
            paint(self, child, &layer)?;
        }
        Some(())
    }

    fn paint_tiles(&mut self, element: &Element, layer: &Layer) -> Option<()> {
        let Self { papers, library, sheet, .. } = self;
        if layer.offset != [0.0; 2] {
            let name = quoted(element.word("name"));
            let message = format!("the tile layer {name} has an offset, which is not supported");
            return papers.refuse(element.mark, &message, "set it, and its groups', to 0");
        }
        let count = sheet.cells.len();
        sheet.spend(papers, count, element.mark)?;
        let mut paints = HashMap::new();
        let cells = cells::decode(papers, element, count)?.into_iter().enumerate();
        for (index, (gid, mark)) in cells.filter(|(_, (gid, _))| gid.number() != 0) {
            let paint = *paints.entry(gid).or_insert_with(|| {
                let mut keys = layer.dress(&library.tilesets.tile(papers, gid, mark)?.0);
                if keys.is_empty() {
                    keys.classify(layer.surface, "", mark);
                    let (tile, surface) = (library.tilesets.describe(gid), layer.surface);
                    let message = format!("{tile} has no properties, so it is a plain {surface}");
                    let help = "give it a custom property, such as `texture` or `enemy`";
                    papers.warn(mark, &message, help);
                }
                papers.charge(keys.bytes(), mark)?;
                keys.turn(mark, |step| gid.turn(step));
                Some(sheet.mix(keys))
            });
            papers.charge(0, mark)?;
            if let Some(paint) = paint {
                sheet.paint(papers, index, paint, mark)?;
            }
        }
        Some(())
    }

    pub fn finish(self, map: &Element) -> Option<Drawing> {
        let Self { papers, sheet, things, .. } = self;
        // With a tile missing, walls and the start may be missing too.
        if papers.has_errors() {
            return None;
        }
        let drawn = sheet.cells.iter().position(|&paint| sheet.keys(paint).get("start").is_some());
        let mut starts = things.iter().filter(|thing| thing.list == "player");
        let Some(start) = starts.next().map(|thing| thing.cell).or(drawn) else {
            let help = "place the start tile, or an object of the class `start`";
            return papers.refuse(map.mark, "the level has no start", help);
        };
        // A floor that was taken for walls would otherwise bring an error for each thing on it.
        if sheet.is_wall(start) {
            let help =
                "a texture is a wall unless its layer's name starts with `floor` or `ceiling`";
            return papers.refuse(sheet.marks[start], "the start is in a wall", help);
        }
        if let Some(second) = starts.next() {
            return papers.refuse(second.mark, "a level may have only one start", "");
        }
        let objects: Vec<_> = things.iter().map(|thing| (thing.cell, thing.mark)).collect();
        let outside = sheet.outside(papers, &objects)?;
        Some(Drawing { sheet, things, outside })
    }
}
