//! Which saves are a mod's.
//!
//! Two mods may begin as copies of each other, and one mod changes from day to day, so its files
//! do not tell them apart. A mod is known by its folder, and is recognised if that has moved.

use std::io;
use std::path::Path;

use karakale_content::{Content, Files};
use serde::{Deserialize, Serialize};
use tilecast_platform::settings::SettingsFile;
use tilecast_platform::store::Store;

use super::folder::MODS;
use super::progress::copy_records;
use super::released::{is_carried, move_saves};
use super::{SaveFolder, plain_name};

const VERSION: u64 = 1;

/// What `mods/NAME.json` says of the mod whose saves are in `mods/NAME/`, as it was last played.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Identity {
    folder: String,
    /// The names of the levels that it adds.
    levels: Vec<String>,
    /// Of all its files.
    checksum: u32,
}

/// The paths of the files that a mod adds or changes.
fn changes<'a>(files: &'a Files, built_in: &'a Files) -> impl Iterator<Item = &'a str> {
    let is_changed =
        |path: &&str| files.origin(path) != built_in.origin(path) || !built_in.contains(path);
    files.paths().filter(is_changed).filter(|path| !path.starts_with("added/"))
}

impl Identity {
    fn of(folder: &Path, files: &Files, built_in: &Files) -> Self {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let (mut levels, mut hasher) = (Vec::new(), crc32fast::Hasher::new());
        for path in changes(files, built_in) {
            hasher.update(path.as_bytes());
            hasher.update(files.get(path).unwrap_or_default());
            let level = path.strip_prefix("levels/").and_then(|it| it.strip_suffix(".json"));
            levels.extend(level.filter(|_| !built_in.contains(path)).map(str::to_owned));
        }
        Self { folder: folder.to_string_lossy().into_owned(), levels, checksum: hasher.finalize() }
    }

    fn folder_name(&self) -> String {
        plain_name(&Path::new(&self.folder).file_name().unwrap_or_default().to_string_lossy())
    }

    /// How surely this is the mod that was `earlier`. `None` if it is not.
    fn likeness(&self, earlier: &Self) -> Option<u8> {
        let is_related = self.levels.is_empty()
            || earlier.levels.is_empty()
            || self.levels.iter().any(|level| earlier.levels.contains(level));
        if self.folder == earlier.folder {
            // Or else another mod has been put in its place.
            return is_related.then_some(4);
        }
        let is_unchanged = self.checksum == earlier.checksum;
        let keeps_name = is_related && self.folder_name() == earlier.folder_name();
        let likeness = 2 * u8::from(is_unchanged) + u8::from(keeps_name);
        (likeness > 0 && !Path::new(&earlier.folder).exists()).then_some(likeness)
    }
}

/// Where the saves of the mod in `folder` go, and whether all that it takes to remember that has
/// been done. `files` and `content` are with the mod.
pub fn folder_of_mod(
    store: &Store,
    folder: &Path,
    files: &Files,
    content: &Content,
) -> (SaveFolder, io::Result<()>) {
    let built_in = Files::builtin();
    let identity = Identity::of(folder, files, &built_in);
    // Held so that two mods that start at once cannot take the same name.
    let lock = store.lock();
    let (name, earlier) = recognise(store, &identity);
    let mut outcome = Ok(());
    if earlier.as_ref() != Some(&identity) {
        outcome = remember(store, &name, &identity);
    }
    drop(lock);
    let saves = SaveFolder::of_mod(name);
    if earlier.is_none() {
        outcome = outcome.and(copy_records(store, &saves, &identity.levels));
    }
    let outcome = outcome.and(adopt_unsorted(store, &saves, (files, &built_in), content));
    (saves, outcome)
}

/// The name of its saves' folder, and what is remembered of it if that is not new.
fn recognise(store: &Store, identity: &Identity) -> (String, Option<Identity>) {
    let read = |file: &str| {
        let name = file.strip_prefix(MODS)?.strip_prefix('/')?.strip_suffix(".json")?;
        let (_, earlier, _) = SettingsFile::open_in::<Identity>(store.clone(), file, VERSION);
        Some((identity.likeness(&earlier)?, name.to_owned(), earlier))
    };
    let known = store.list(MODS).unwrap_or_default();
    let best = known.iter().filter_map(|entry| read(&entry.name)).max_by_key(|it| it.0);
    if let Some((_, name, earlier)) = best {
        return (name, Some(earlier));
    }
    let stem = identity.folder_name();
    let mut names = [stem.clone()].into_iter().chain((2..).map(|it| format!("{stem}-{it}")));
    let free = names.find(|name| !store.contains(&format!("{MODS}/{name}.json")));
    (free.expect("the names never run out"), None)
}

fn remember(store: &Store, name: &str, identity: &Identity) -> io::Result<()> {
    let mut text = serde_json::to_value(identity)?;
    text["version"] = VERSION.into();
    store.write(&format!("{MODS}/{name}.json"), format!("{text:#}\n").as_bytes())
}

/// Takes the released saves that were made with this very mod, and its progress with them.
fn adopt_unsorted(
    store: &Store,
    saves: &SaveFolder,
    (files, built_in): (&Files, &Files),
    content: &Content,
) -> io::Result<()> {
    let own: Vec<&str> = changes(files, built_in).filter(|path| is_carried(path)).collect();
    let adopted = move_saves(store, &SaveFolder::UNSORTED, |_, save| {
        let (carried, _) = save.content().ok()?;
        let is_own = !own.is_empty() && own.iter().all(|path| files.has_same(&carried, path));
        is_own.then(|| saves.clone())
    })?;
    if adopted == 0 {
        return Ok(());
    }
    let levels = content.config.campaign.levels().map(|it| content.levels.name(it).to_owned());
    copy_records(store, saves, &levels.collect::<Vec<_>>())
}
