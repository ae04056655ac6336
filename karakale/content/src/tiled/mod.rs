//! Turns a map made in Tiled into a level's document and a map's.
//!
//! Tiled's custom properties are the level's keys. They keep their positions in Tiled's files, so
//! the usual checks report their problems there. The documents are also written out as text, so
//! servers, saves, replays and the browser only ever meet our own formats.
//!
//! The `tiled` crate reads no `.tmj` and keeps no positions for messages, so the files are read
//! here, on top of an XML and a JSON parser that do. The tests hold the two to the same reading.

mod cells;
mod documents;
mod element;
mod keys;
mod layers;
mod log;
mod objects;
mod sheet;
mod tilesets;

use std::path::Path;
use std::sync::Arc;

use self::documents::Documents;
use self::element::Element;
use self::layers::Painter;
use self::log::Log;
use self::sheet::Sheet;
use self::tilesets::{Fetch, Library};
use crate::diagnostics::Source;
use crate::problem::quoted;
use crate::{MAX_MAP_SIDE, Problem};

pub struct Import {
    /// `None` if errors left no level to check further.
    pub documents: Option<Documents>,
    /// The level and the map, written out. Both are empty if there are errors.
    pub texts: [String; 2],
    /// The map, its tilesets and its templates, which the documents' spans point into.
    pub sources: Vec<Arc<Source>>,
    pub problems: Vec<Problem>,
}

/// Whether a file of this name, in lower case, is Tiled's. It can save JSON as `.json` too.
pub fn is_tiled(name: &str, bytes: &[u8]) -> bool {
    const SIGNATURE: &[u8] = b"\"tiledversion\"";
    let is_signed = || bytes.windows(SIGNATURE.len()).any(|word| word == SIGNATURE);
    [".tmx", ".tmj", ".tsx", ".tsj"].iter().any(|kind| name.ends_with(kind))
        || (name.ends_with(".json") && is_signed())
}

/// The level will ask for a map called `map_name`.
pub fn import(path: &Path, bytes: &[u8], map_name: &str, fetch: Fetch) -> Import {
    let mut log = Log::default();
    let draw = |log: &mut Log, fetch| {
        let map = element::parse(log, path, bytes, "map")?;
        let (sheet, tile_size) = measure(log, &map)?;
        let library = Library::new(log, fetch, &map)?;
        let mut painter = Painter::new(log, library, sheet, tile_size);
        painter.paint_map(&map)?;
        let drawing = painter.finish(&map)?;
        Documents::new(log, &map, &drawing, map_name)
    };
    let documents = draw(&mut log, fetch);
    let texts = documents.as_ref().and_then(|documents| documents.write(&mut log));
    let diagnostics = log.diagnostics;
    let (sources, problems) = (diagnostics.sources(), diagnostics.into_problems());
    Import { documents, texts: texts.unwrap_or_default(), sources, problems }
}

/// A blank sheet of the map's size, and the size of a tile in pixels.
fn measure(log: &mut Log, map: &Element) -> Option<(Sheet, [f64; 2])> {
    if let Some(orientation) = map.get("orientation").filter(|value| value.text != "orthogonal") {
        let message = format!("{} maps are not supported", quoted(&orientation.text));
        let help = "in Map > Map Properties, set Orientation to Orthogonal";
        return log.refuse(orientation.span, &message, help);
    }
    if let Some(infinite) = map.get("infinite").filter(|value| value.is_true()) {
        let help = "in Map > Map Properties, untick Infinite";
        return log.refuse(infinite.span, "infinite maps are not supported", help);
    }
    let mut size = |key, limit: usize| map.count(log, key, 1..=limit as u32);
    let [columns, rows] = ["width", "height"].map(|key| size(key, MAX_MAP_SIDE));
    let [width, height] = ["tilewidth", "tileheight"].map(|key| size(key, u16::MAX.into()));
    let sheet = Sheet::new(rows? as usize, columns? as usize, map.span);
    Some((sheet, [width?.into(), height?.into()]))
}
