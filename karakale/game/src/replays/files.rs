//! The folder of replays. Only files that the game named itself are ever removed unasked.

use std::cmp::Reverse;
use std::fmt::Write;
use std::io;
use std::time::Duration;

use arrayvec::ArrayString;
use karakale_net::plain_text;
use karakale_replay::{Date, EXTENSION, MAX_FILE_BYTES, Summary};
use karakale_ui::{KEPT_RECORDINGS, ReplayFile};
use tilecast_platform::store::{Entry, Store};

use crate::saves::plain_name;

const FOLDER: &str = "replays";
const AUTOMATIC: &str = "replays/auto-";
const KEPT: &str = "replays/kept-";
/// Older recordings also go once the newer ones come to this. A browser holds them all in memory.
const KEPT_BYTES: u64 = if cfg!(target_arch = "wasm32") { 10_000_000 } else { 100_000_000 };
/// Each file is read to list it. Any past this many are left out, the first by name.
const MAX_LISTED: usize = 500;
const MAX_PATH_LETTERS: usize = 400;

pub type Name = ArrayString<64>;

/// For a recording that begins this long after 1970. Two games may share the folder.
pub fn automatic_name(began: Duration) -> Name {
    let (mut name, date) = (Name::new(), Date(began.as_secs()));
    write!(name, "{AUTOMATIC}{date}-{:06}.{EXTENSION}", began.subsec_micros()).expect("it fits");
    name
}

/// The last by name first, which for the game's own is the newest.
fn entries(store: &Store) -> io::Result<impl Iterator<Item = Entry>> {
    let is_replay = |entry: &Entry| {
        entry.name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(EXTENSION))
    };
    Ok(store.list(FOLDER)?.into_iter().rev().filter(is_replay))
}

/// No room is made for the file that is `unfinished`, since storing it may yet fail.
pub fn remove_oldest(store: &Store, unfinished: &str) -> io::Result<()> {
    let mut newer_bytes = 0;
    // A full disk leaves empty files.
    let counts =
        |it: &Entry| it.name.starts_with(AUTOMATIC) && it.name != unfinished && it.bytes > 0;
    for (newer, entry) in entries(store)?.filter(counts).enumerate() {
        if newer >= KEPT_RECORDINGS || newer_bytes >= KEPT_BYTES {
            store.remove(&entry.name)?;
        }
        newer_bytes += entry.bytes;
    }
    Ok(())
}

/// A file that is among the `known`, with the same size, is not read again.
pub fn list(store: &Store, mut known: Vec<ReplayFile>) -> io::Result<Vec<ReplayFile>> {
    let describe = |Entry { name, bytes, .. }| {
        if let Some(place) = known.iter().position(|it| it.name == name && it.bytes == bytes) {
            return known.swap_remove(place);
        }
        let read =
            || -> anyhow::Result<_> { Ok(Summary::of(&store.read(&name, MAX_FILE_BYTES)?)?) };
        ReplayFile {
            summary: read().map_err(|cause| format!("This file cannot be played: {cause}.")),
            path: plain_text(&store.path(&name).to_string_lossy(), MAX_PATH_LETTERS),
            is_kept: !name.starts_with(AUTOMATIC),
            name,
            bytes,
        }
    };
    let mut files: Vec<_> = entries(store)?.take(MAX_LISTED).map(describe).collect();
    files.sort_by_key(|file| Reverse(file.summary.as_ref().ok().map(|it| it.about.began)));
    Ok(files)
}

/// Gives a recording a name under which it stays, and returns that.
pub fn keep(store: &Store, name: &str) -> io::Result<String> {
    let kept = name.replacen(AUTOMATIC, KEPT, 1);
    let bytes = store.read(name, MAX_FILE_BYTES)?;
    match Summary::of(&bytes) {
        // Another window may still be adding to it.
        Ok(summary) if !summary.complete => store.replace(&kept, None, &bytes)?,
        _ => store.rename(name, &kept)?,
    }
    Ok(kept)
}

/// Puts a replay from outside among those that stay, unless it is there already.
pub fn add(store: &Store, file_name: &str, bytes: &[u8]) -> io::Result<()> {
    let stem = plain_name(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    let stem = format!("{FOLDER}/{stem}").replacen(AUTOMATIC, KEPT, 1);
    let numbered = (2..).map(|number| format!("{stem}-{number}.{EXTENSION}"));
    for name in [format!("{stem}.{EXTENSION}")].into_iter().chain(numbered) {
        if !store.contains(&name) {
            return store.write(&name, bytes);
        } else if store.read(&name, MAX_FILE_BYTES).is_ok_and(|there| there == bytes) {
            break;
        }
    }
    Ok(())
}
