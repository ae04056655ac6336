//! What each tile stands for, and the other files that a map refers to.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::cells::Gid;
use super::element::{self, Element, Value};
use super::keys::{Keys, string};
use super::log::Log;
use crate::diagnostics::Span;
use crate::limits::MAX_TILED_FILES;
use crate::problem::{Problem, quoted};

/// Fetches a tileset or a template.
pub type Fetch<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, Problem>;

const EXTENSIONS: [&str; 6] = ["tsx", "tsj", "tx", "tj", "xml", "json"];

pub struct Tileset {
    name: String,
    /// By their numbers within the set.
    tiles: HashMap<u32, Element>,
    /// Where a tile that is placed as an object has its position, as shares of its size.
    pub anchor: [f64; 2],
}

impl Tileset {
    fn new(set: &Element) -> Self {
        let numbered = |tile: &Element| Some((tile.word("id").parse().ok()?, tile.clone()));
        let anchor = match set.word("objectalignment") {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        let tiles = set.all("tile").filter_map(numbered).collect();
        Self { name: set.word("name").to_owned(), tiles, anchor }
    }
}

/// The tilesets of a map or a template, each with the number of its first tile.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// A tile with no properties and a picture of its own is the texture of that picture's name.
    pub fn tile(&self, log: &mut Log, gid: Gid, used_at: Span) -> Option<(Keys, &Tileset)> {
        let Some((id, set)) = self.find(gid) else {
            return log.refuse(used_at, &format!("tile {} is in no tileset", gid.number()), "");
        };
        let mut keys = Keys::default();
        if let Some(tile) = set.tiles.get(&id) {
            keys = Keys::of(log, tile);
            keys.classify(tile.class().unwrap_or_default(), "", tile.span);
            let picture = tile.get("image").or_else(|| tile.child("image")?.get("source"));
            if let Some(Value { text, span }) = picture.filter(|_| keys.is_empty()) {
                let name = Path::new(text).file_stem().unwrap_or_default().to_string_lossy();
                keys.set("texture", string(&name), *span);
            }
        }
        Some((keys, set))
    }

    pub fn describe(&self, gid: Gid) -> String {
        let words = |(id, set): (u32, &Tileset)| format!("tile {id} of {}", quoted(&set.name));
        self.find(gid).map(words).unwrap_or_default()
    }

    /// The tile's number within its set, and the set.
    fn find(&self, gid: Gid) -> Option<(u32, &Tileset)> {
        let sets = self.0.iter();
        let sets =
            sets.filter_map(|(first, set)| Some((gid.number().checked_sub(*first)?, &**set)));
        sets.min_by_key(|&(id, _)| id)
    }
}

pub struct Template {
    pub object: Element,
    pub tilesets: Tilesets,
}

/// Reads each file once. One that could not be used is `None`, and has been reported.
pub struct Library<'a> {
    fetch: Fetch<'a>,
    /// The map's own tilesets.
    pub tilesets: Tilesets,
    external: HashMap<PathBuf, Option<Rc<Tileset>>>,
    templates: HashMap<PathBuf, Option<Rc<Template>>>,
}

impl<'a> Library<'a> {
    pub fn new(log: &mut Log, fetch: Fetch<'a>, map: &Element) -> Option<Self> {
        let (tilesets, external, templates) = Default::default();
        let mut library = Self { fetch, tilesets, external, templates };
        library.tilesets = library.tilesets_of(log, map)?;
        Some(library)
    }

    pub fn template(&mut self, log: &mut Log, source: &Value) -> Option<Rc<Template>> {
        let path = resolve(log, source);
        if !self.templates.contains_key(&path) {
            let template = self.open(log, source, "template").and_then(|root| {
                let object = root.child("object").cloned().unwrap_or_default();
                Some(Rc::new(Template { object, tilesets: self.tilesets_of(log, &root)? }))
            });
            self.templates.insert(path.clone(), template);
        }
        self.templates[&path].clone()
    }

    fn tilesets_of(&mut self, log: &mut Log, owner: &Element) -> Option<Tilesets> {
        if let Some(extra) = owner.all("tileset").nth(MAX_TILED_FILES) {
            let message = format!("a map may have at most {MAX_TILED_FILES} tilesets");
            return log.refuse(extra.span, &message, "");
        }
        let tileset = |set: &Element| {
            let first = set.count(log, "firstgid", 1..=Gid(u32::MAX).number())?;
            let Some(source) = set.get("source") else {
                return Some((first, Rc::new(Tileset::new(set))));
            };
            let path = resolve(log, source);
            if !self.external.contains_key(&path) {
                let root = self.open(log, source, "tileset");
                self.external.insert(path.clone(), root.map(|root| Rc::new(Tileset::new(&root))));
            }
            Some((first, self.external[&path].clone()?))
        };
        let all: Vec<_> = owner.all("tileset").map(tileset).collect();
        all.into_iter().collect::<Option<_>>().map(Tilesets)
    }

    fn open(&mut self, log: &mut Log, source: &Value, kind: &str) -> Option<Element> {
        let path = resolve(log, source);
        let extension = path.extension().unwrap_or_default();
        let refuse = |log: &mut Log, cause: &str, help: &str| {
            let message = format!("the {kind} {} cannot be used: {cause}", quoted(&source.text));
            log.refuse(source.span, &message, help)
        };
        if !EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            return refuse(log, "it is not one of Tiled's files", "");
        }
        if self.external.len() + self.templates.len() >= MAX_TILED_FILES {
            return refuse(log, &format!("a map may use at most {MAX_TILED_FILES} files"), "");
        }
        match (self.fetch)(&path) {
            Ok(bytes) => element::parse(log, &path, &bytes, kind),
            Err(problem) => refuse(log, &problem.message, &problem.help.unwrap_or_default()),
        }
    }
}

/// A path is relative to the file that it is written in. As in Tiled, `..` just drops a folder.
fn resolve(log: &Log, source: &Value) -> PathBuf {
    let mut path = log.path(source.span).parent().unwrap_or(Path::new("")).to_owned();
    for part in Path::new(&source.text.trim().replace('\\', "/")).components() {
        if part == Component::ParentDir && path.file_name().is_some() {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}
