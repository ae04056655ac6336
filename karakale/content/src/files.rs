//! Content files in memory, by their path in a content folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::diagnostics::{Diagnostics, Source};
use crate::document::{LevelDoc, from_json};
use crate::grate_mask::GrateMask;
use crate::limits::{MAX_MEDIA_BYTES, MAX_TEXT_BYTES};
use crate::tiled::Import;

include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

pub(crate) const CONFIG: &str = "config.json";
/// The built-in config, which [`CONFIG`] is laid over. It is a file like any other, so that a set
/// of files means the same to every build that reads it.
pub(crate) const BASE_CONFIG: &str = "base/config.json";

/// All that [`load`](crate::load) reads. Paths use `/`, and their letter case does not matter.
#[derive(Clone, Default)]
pub struct Files {
    files: BTreeMap<String, File>,
    /// For each Tiled map, the paths of the level and the map that were made of it.
    imports: Vec<([String; 2], Arc<Import>)>,
}

#[derive(Clone)]
struct File {
    origin: String,
    /// `None` for built-in media that has not been asked for.
    bytes: Option<Cow<'static, [u8]>>,
}

/// Where a level and its map are kept.
pub(crate) struct LevelFile {
    pub name: String,
    pub path: String,
    /// A level added by path brings its own map, which no other level sees.
    pub own_map: Option<String>,
}

impl LevelFile {
    pub fn added(name: &str) -> Self {
        let (path, map) = (format!("added/{name}/level.json"), format!("added/{name}/map.txt"));
        Self { name: name.to_owned(), path, own_map: Some(map) }
    }
}

/// Whether `path`, in lower case, is that of a picture, a sound or music.
pub fn is_media(path: &str) -> bool {
    [".png", ".wav", ".ogg"].iter().any(|kind| path.ends_with(kind))
}

impl Files {
    /// The game's own content. Pictures and sounds are there by name only: see [`Self::with_media`].
    pub fn builtin() -> Self {
        let text = TEXT.iter().map(|&(path, bytes)| (path, Some(Cow::Borrowed(bytes))));
        let mut files = Self::default();
        for (path, bytes) in text.chain(MEDIA_NAMES.iter().map(|&path| (path, None))) {
            let file = File { origin: format!("built-in/{path}"), bytes };
            if path == CONFIG {
                files.files.insert(BASE_CONFIG.to_owned(), file.clone());
            }
            files.files.insert(normalise(path), file);
        }
        files
    }

    /// Adds the bytes of the built-in pictures and sounds that nothing has replaced.
    #[must_use]
    pub fn with_media(mut self) -> Self {
        for &(path, bytes) in MEDIA {
            if let Some(file) = self.files.get_mut(&normalise(path)) {
                file.bytes.get_or_insert(Cow::Borrowed(bytes));
            }
        }
        self
    }

    /// Adds or replaces a file. Messages call it by `path`.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.insert_from(path, bytes, path);
    }

    /// Adds or replaces a file. Messages call it `origin`.
    pub fn insert_from(&mut self, path: &str, bytes: impl Into<Vec<u8>>, origin: &str) {
        let file = File { origin: origin.to_owned(), bytes: Some(Cow::Owned(bytes.into())) };
        let path = normalise(path);
        self.imports.retain(|(paths, _)| !paths.contains(&path));
        self.files.insert(path, file);
    }

    /// Like [`Self::insert_from`], for a file that an author made. A texture brings its own holes.
    pub(crate) fn insert_authored(&mut self, path: &str, bytes: Vec<u8>, origin: &str) {
        if let Some(mask_path) = GrateMask::path_for(&normalise(path)) {
            match GrateMask::of_picture(&bytes) {
                Some(mask) => self.insert_from(&mask_path, mask.to_string(), origin),
                None => drop(self.files.remove(&mask_path)),
            }
        }
        self.insert_from(path, bytes, origin);
    }

    /// Adds what was made of the Tiled map `origin`, as the files `level` and `map`.
    pub(crate) fn insert_import(
        &mut self,
        level: &str,
        map: &str,
        mut import: Import,
        origin: &str,
    ) {
        let [level_text, map_text] = std::mem::take(&mut import.texts);
        self.insert_from(level, level_text, origin);
        self.insert_from(map, map_text, origin);
        self.imports.push(([level, map].map(normalise), Arc::new(import)));
    }

    /// What the level at `path` was made from, if that is a Tiled map.
    pub(crate) fn import(&self, path: &str) -> Option<&Import> {
        self.imports.iter().find(|([level, _], _)| level == path).map(|(_, import)| &**import)
    }

    /// Opens a text file for reading. One that is missing is empty.
    pub(crate) fn open(&self, diagnostics: &mut Diagnostics, path: &str) -> Arc<Source> {
        diagnostics.open(self.origin(path), self.get(path).unwrap_or_default())
    }

    /// Adds a picture or sound by name only.
    pub fn insert_name(&mut self, path: &str) {
        self.files.insert(normalise(path), File { origin: path.to_owned(), bytes: None });
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(&normalise(path))?.bytes.as_deref()
    }

    /// Whether a file is one of those in the program, and nothing has replaced it.
    pub fn is_builtin(&self, path: &str) -> bool {
        matches!(self.files.get(&normalise(path)), Some(File { bytes: Some(Cow::Borrowed(_)), .. }))
    }

    /// Gives the picture or sound `path` the bytes that `other` has for it, if any. A sound may be
    /// in either format there.
    pub fn take_media_from(&mut self, other: &Self, path: &str) {
        let source = sound_name(path).map_or_else(|| path.to_owned(), |it| other.sound_path(it));
        if let Some(file) = other.files.get(&source).filter(|file| file.bytes.is_some()) {
            self.files.insert(path.to_owned(), file.clone());
        }
    }

    /// Whether `other` has the same file at `path`. A level from Tiled is compared as a document,
    /// since releases differ in how they lay out the text that they make of it.
    pub fn has_same(&self, other: &Self, path: &str) -> bool {
        let level = |files: &Self| from_json::<LevelDoc>(path, files.get(path)?).0;
        self.get(path) == other.get(path)
            || (self.import(path).is_some()
                && level(self).is_some_and(|it| Some(it) == level(other)))
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(&normalise(path))
    }

    /// What to call a file in a message.
    pub fn origin<'a>(&'a self, path: &'a str) -> &'a str {
        self.files.get(&normalise(path)).map_or(path, |file| &file.origin)
    }

    /// In alphabetical order and lower case.
    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.files.keys().map(String::as_str)
    }

    pub(crate) fn total_bytes(&self) -> usize {
        self.files.values().filter_map(|file| file.bytes.as_deref()).map(<[u8]>::len).sum()
    }

    /// The name and path of each file called `{prefix}NAME{suffix}`.
    pub(crate) fn named<'a>(
        &'a self,
        prefix: &'a str,
        suffix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> + Clone {
        self.paths().filter_map(move |path| {
            let name = path.strip_prefix(prefix)?.strip_suffix(suffix)?;
            (!name.contains('/')).then_some((name, path))
        })
    }

    /// The name and path of each sound.
    pub(crate) fn sounds(&self) -> impl Iterator<Item = (&str, &str)> {
        let named = self.paths().filter_map(|path| Some((sound_name(path)?, path)));
        named.filter(|(name, path)| self.sound_path(name) == *path)
    }

    /// A WAV file comes first, so that a mod's replaces the built-in Ogg file of its name.
    fn sound_path(&self, name: &str) -> String {
        let wav = format!("sounds/{name}.wav");
        if self.contains(&wav) { wav } else { format!("sounds/{name}.ogg") }
    }

    /// Levels added by path come last, so that they renumber no others.
    pub(crate) fn levels(&self) -> impl Iterator<Item = LevelFile> {
        let listed = self.named("levels/", ".json").map(|(name, path)| LevelFile {
            name: name.to_owned(),
            path: path.to_owned(),
            own_map: None,
        });
        listed.chain(self.named("added/", "/level.json").map(|(name, _)| LevelFile::added(name)))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}

/// A file's name without its ending, if that is a level's.
pub(crate) fn level_stem(name: &str) -> Option<&str> {
    let stem = [".json", ".tmx", ".tmj"].iter().find_map(|kind| name.strip_suffix(kind));
    stem.filter(|_| name != CONFIG)
}

fn sound_name(path: &str) -> Option<&str> {
    let (name, kind) = path.strip_prefix("sounds/")?.rsplit_once('.')?;
    (matches!(kind, "wav" | "ogg") && !name.contains('/')).then_some(name)
}

fn normalise(path: &str) -> String {
    let path = path.trim_start_matches("./").replace('\\', "/").to_lowercase();
    // The original keeps its config among its levels.
    if path == "levels/config.json" { CONFIG.to_owned() } else { path }
}

/// Why a file of this name and size is refused, if it is.
pub(crate) fn too_large(path: &str, bytes: usize) -> Option<String> {
    let limit = size_limit(path);
    (bytes > limit).then(|| format!("the file is larger than the limit of {} MiB", limit >> 20))
}

pub(crate) fn size_limit(path: &str) -> usize {
    if is_media(path) { MAX_MEDIA_BYTES } else { MAX_TEXT_BYTES }
}
