//! The pictures and sounds, gathered into downloads.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{File, read};

/// A pack of sounds is closed once it is this large, so that a failed download loses little.
const PACK_BYTES: usize = 1 << 20;
/// In the order in which the page fetches them.
const STAGES: [&str; 4] = ["title", "pictures", "sounds", "music"];

/// Text is in the program itself.
fn stage_of(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "png" if path == "pictures/title.png" => Some("title"),
        "png" => Some("pictures"),
        "ogg" if path.starts_with("music/") => Some("music"),
        "wav" | "ogg" => Some("sounds"),
        _ => None,
    }
}

/// At any depth, in the order of their paths.
pub fn files_in(folder: &Path) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if path.is_dir() {
            let within = files_in(&path)?.into_iter();
            files.extend(within.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            files.push((name, read(&path)?));
        }
    }
    files.sort();
    Ok(files)
}

pub struct Pack {
    pub file: File,
    /// For the game to ask by: the path of a texture or a sky, or the folder of a sprite.
    pub holds: Option<String>,
}

pub fn by_stage(assets: &Path) -> Result<Vec<(&'static str, Vec<Pack>)>> {
    let files = files_in(assets)?;
    let packs = |stage| {
        let files: Vec<_> =
            files.iter().filter(|(path, _)| stage_of(path) == Some(stage)).collect();
        let make =
            |group: &[&File], holds| Pack { file: (format!("{stage}.pack"), pack(group)), holds };
        if stage == "pictures" {
            let groups = files.chunk_by(|one, other| holder(one) == holder(other));
            return (stage, groups.map(|it| make(it, Some(holder(it[0]).to_owned()))).collect());
        }
        let mut size = 0;
        let groups = files.split_inclusive(|(_, bytes)| {
            size += bytes.len();
            let is_full = size >= PACK_BYTES;
            size *= usize::from(!is_full);
            is_full
        });
        (stage, groups.map(|group| make(group, None)).collect())
    };
    Ok(STAGES.map(packs).into())
}

fn holder((path, _): &File) -> &str {
    path.rsplit_once('/')
        .filter(|_| path.starts_with("sprites/"))
        .map_or(path, |(folder, _)| folder)
}

/// A line of JSON that gives each file's path and size, and then the files.
fn pack(files: &[&File]) -> Vec<u8> {
    let index: Vec<_> = files.iter().map(|(path, bytes)| (path, bytes.len())).collect();
    let mut pack = format!("{}\n", serde_json::json!(index)).into_bytes();
    files.iter().for_each(|(_, bytes)| pack.extend_from_slice(bytes));
    pack
}
