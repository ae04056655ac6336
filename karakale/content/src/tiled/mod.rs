//! Turns a map made in Tiled into a level file and a text map.
//!
//! That happens as the map comes in from the disk, so servers, saves, replays and the browser only
//! ever meet our own formats. Tiled's custom properties are the level's keys, passed on unjudged:
//! the usual reader checks them, and a [`Trace`] takes what it finds back to the Tiled file.
//!
//! The `tiled` crate reads no `.tmj` and keeps no positions for messages, so the files are read
//! here, on top of an XML and a JSON parser that do. The tests hold the two to the same reading.

mod cells;
mod element;
mod keys;
mod layers;
mod objects;
mod sheet;
mod tilesets;
mod trace;
mod write;

use std::path::Path;

use self::element::Element;
use self::layers::Painter;
use self::sheet::Sheet;
use self::tilesets::Library;
pub use self::trace::Trace;
use self::trace::{Mark, Papers};
use crate::problem::quoted;
use crate::{MAX_MAP_SIDE, Problem};

/// Fetches a tileset or a template.
pub type Fetch<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, Problem>;

/// Both texts are empty if the map has errors, which the trace holds.
pub struct Import {
    pub level: String,
    pub map: String,
    pub trace: Trace,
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
    let mut papers = Papers::default();
    let draw = |papers: &mut Papers, fetch| {
        let map = element::parse(papers, path, bytes, "map")?;
        let (sheet, tile_size) = measure(papers, &map)?;
        let library = Library::new(papers, fetch, &map)?;
        let mut painter = Painter::new(papers, library, sheet, tile_size);
        painter.paint_map(&map)?;
        let drawing = painter.finish(&map)?;
        write::write(papers, &map, drawing, map_name)
    };
    let written = draw(&mut papers, fetch).filter(|_| !papers.has_errors());
    let write::Written { level, map, origins } = written.unwrap_or_default();
    Import { level, map, trace: Trace::new(papers, origins) }
}

/// A blank sheet of the map's size, and the size of a tile in pixels.
fn measure(papers: &mut Papers, map: &Element) -> Option<(Sheet, [f64; 2])> {
    if let Some(orientation) = map.get("orientation").filter(|value| value.text != "orthogonal") {
        let message = format!("{} maps are not supported", quoted(&orientation.text));
        let help = "in Map > Map Properties, set Orientation to Orthogonal";
        return papers.refuse(orientation.mark, &message, help);
    }
    if let Some(infinite) = map.get("infinite").filter(|value| value.is_true()) {
        let help = "in Map > Map Properties, untick Infinite";
        return papers.refuse(infinite.mark, "infinite maps are not supported", help);
    }
    let mut size = |key, limit: usize| map.count(papers, key, 1..=limit as u32);
    let [columns, rows] = ["width", "height"].map(|key| size(key, MAX_MAP_SIDE));
    let [width, height] = ["tilewidth", "tileheight"].map(|key| size(key, u16::MAX.into()));
    let sheet = Sheet::new(rows? as usize, columns? as usize, map.mark);
    Some((sheet, [width?.into(), height?.into()]))
}
