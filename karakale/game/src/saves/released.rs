//! Saves of format 1, from when the campaign, mods and single levels all shared one folder.
//!
//! Each is moved by one rename, under the store's lock. So none is lost if the program dies half
//! way, or if two start at once.

use std::io;

use karakale_content::{Files, is_media};
use karakale_save::{MAX_BYTES, Save, Slot};
use tilecast_platform::store::Store;

use super::SaveFolder;

/// The content hash of that version's own content, and its [`checksum_of_text`].
const CAMPAIGN_HASH: u64 = 0x2ffd_9175_232d_bb37;
const CAMPAIGN_CHECKSUM: u32 = 1_192_891_978;
/// The id of every game that was begun on a level by its name.
const SINGLE_LEVEL_RUN: u64 = 0;
const LAST_AUTOSAVE: Slot = Slot::Auto(3);

/// Whether a file is content that a save carries, and not a level that was given by its path.
pub(super) fn is_carried(path: &str) -> bool {
    !is_media(path) && !path.starts_with("added/")
}

fn checksum_of_text(files: &Files) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for path in files.paths().filter(|path| is_carried(path)) {
        hasher.update(path.as_bytes());
        hasher.update(files.get(path).unwrap_or_default());
    }
    hasher.finalize()
}

/// Moves the saves of single levels and of mods out of the campaign's folder, and counts them.
pub fn sort_released(store: &Store) -> io::Result<usize> {
    move_saves(store, &SaveFolder::default(), |slot, save| {
        let is_single_level = save.summary.run.id == SINGLE_LEVEL_RUN;
        let is_campaigns = save.content_hash == CAMPAIGN_HASH && !is_single_level;
        if save.version != 1 || slot > LAST_AUTOSAVE || is_campaigns {
            return None;
        }
        let (files, content) = save.content().ok()?;
        if checksum_of_text(&files) != CAMPAIGN_CHECKSUM {
            return Some(SaveFolder::UNSORTED);
        }
        let world = save.world(content.into()).ok().filter(|_| is_single_level)?;
        let level = world.content().levels.name(world.scene().setup().level);
        Some(SaveFolder::default().for_level(level))
    })
}

/// Moves each save in `from` for which `destination` gives a folder, and counts them.
pub(super) fn move_saves(
    store: &Store,
    from: &SaveFolder,
    mut destination: impl FnMut(Slot, &Save) -> Option<SaveFolder>,
) -> io::Result<usize> {
    let mut moved = 0;
    for entry in store.list(&from.saves()).unwrap_or_default() {
        let Some(slot) = entry.name.rsplit('/').next().and_then(Slot::of_file) else { continue };
        // A file that cannot be read stays, and is named when the saves are listed.
        let Ok(bytes) = store.read(&entry.name, MAX_BYTES) else { continue };
        let Some(to) = Save::read(&bytes).ok().and_then(|save| destination(slot, &save)) else {
            continue;
        };
        let _lock = store.lock()?;
        // Another window may have moved it meanwhile, and even have saved in its place.
        if store.read(&entry.name, MAX_BYTES).is_ok_and(|now| now == bytes) {
            store.rename(&entry.name, &free_name(store, &to, slot)?)?;
            moved += 1;
        }
    }
    Ok(moved)
}

/// A save whose own slot is taken becomes an autosave.
fn free_name(store: &Store, folder: &SaveFolder, slot: Slot) -> io::Result<String> {
    let entries = store.list(&folder.saves())?;
    let taken: Vec<_> =
        entries.iter().filter_map(|it| Slot::of_file(it.name.rsplit('/').next()?)).collect();
    let mut slots = [slot].into_iter().chain((1..).map(Slot::Auto));
    let free = slots.find(|slot| !taken.contains(slot)).expect("the slots never run out");
    Ok(format!("{}/{}", folder.saves(), free.file_name(1)))
}
