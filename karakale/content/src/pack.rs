//! Content as a save or a replay carries it, and as a server sends it: every text file, which takes
//! in the hit masks, and the names of the pictures and sounds.

use const_fnv1a_hash::fnv1a_hash_64;
use miniz_oxide::{deflate, inflate};
use tilecast_core::{Text, is_plain};

use crate::diagnostics::Scrutiny;
use crate::limits::MAX_FILES;
use crate::resolve::load_with;
use crate::{Content, Files};

/// In bytes, compressed and not.
pub const MAX_PACKED: usize = 4 << 20;
pub const MAX_UNPACKED: usize = 32 << 20;
const MAX_PATH: usize = 512;
const COMPRESSION_LEVEL: u8 = 6;

/// A path, with its bytes if it is text.
type Entry<'a> = (&'a str, Option<&'a [u8]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error(
        "the levels, config and masks are too large to send: the limit is {} MiB, or {} MiB compressed",
        MAX_UNPACKED >> 20,
        MAX_PACKED >> 20
    )]
    TooLarge,
    #[error("the name of a content file is over {MAX_PATH} bytes long, or has hidden characters")]
    BadPath,
    #[error("the content was damaged on its way")]
    Damaged,
}

fn entries(files: &Files) -> Vec<Entry<'_>> {
    let entry = |path| match str::rsplit_once(path, '.')?.1 {
        "json" | "txt" => Some((path, files.get(path))),
        "png" | "wav" | "ogg" => Some((path, None)),
        _ => None,
    };
    files.paths().filter_map(entry).collect()
}

fn encode(entries: &[Entry]) -> Vec<u8> {
    postcard::to_stdvec(entries).expect("postcard can write text and bytes")
}

fn check_paths(entries: &[Entry]) -> Result<(), PackError> {
    let is_sound = |(path, _): &Entry| path.len() <= MAX_PATH && path.chars().all(is_plain);
    entries.iter().all(is_sound).then_some(()).ok_or(PackError::BadPath)
}

/// Equal for files that give the same game, whatever their pictures and sounds hold.
pub fn content_hash(files: &Files) -> u64 {
    fnv1a_hash_64(&encode(&entries(files)), None)
}

/// Reads the files of a pack. They have been played before, so they are not held to the checks that
/// help an author, which grow from release to release.
///
/// # Errors
/// As much of the report as a screen can show, made plain, since it quotes a stranger's files.
pub fn load_unpacked(files: &Files) -> Result<Content, String> {
    match load_with(files, Scrutiny::Carried, Scrutiny::Carried) {
        Ok(loaded) => Ok(loaded.content),
        Err(report) => Err(Text::<200, 400>::clean(&report.to_string()).to_string()),
    }
}

#[derive(Clone, Debug)]
pub struct Pack {
    hash: u64,
    bytes: Vec<u8>,
}

impl Pack {
    /// # Errors
    /// If no client would take it.
    pub fn new(files: &Files) -> Result<Self, PackError> {
        let entries = entries(files);
        check_paths(&entries)?;
        let plain = encode(&entries);
        if plain.len() > MAX_UNPACKED {
            return Err(PackError::TooLarge);
        }
        let bytes = deflate::compress_to_vec(&plain, COMPRESSION_LEVEL);
        if bytes.len() > MAX_PACKED {
            return Err(PackError::TooLarge);
        }
        Ok(Self { hash: fnv1a_hash_64(&plain, None), bytes })
    }

    /// The files' [`content_hash`].
    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The files in a pack's bytes, which have yet to be checked as content.
    ///
    /// # Errors
    /// If they are past a limit, or do not have this `hash`.
    pub fn unpack(bytes: &[u8], hash: u64) -> Result<Files, PackError> {
        let plain =
            inflate::decompress_to_vec_with_limit(bytes, MAX_UNPACKED).map_err(|error| {
                let is_large = error.status == inflate::TINFLStatus::HasMoreOutput;
                if is_large { PackError::TooLarge } else { PackError::Damaged }
            })?;
        let (count, _) =
            postcard::take_from_bytes::<usize>(&plain).map_err(|_| PackError::Damaged)?;
        if count > MAX_FILES {
            return Err(PackError::TooLarge);
        }
        let entries: Vec<Entry> = postcard::from_bytes(&plain).map_err(|_| PackError::Damaged)?;
        check_paths(&entries)?;
        let mut files = Files::default();
        for &(path, text) in &entries {
            match text {
                Some(text) => files.insert(path, text),
                None => files.insert_name(path),
            }
        }
        // The hash of the files leaves out what a pack may not hold, such as a picture's bytes.
        let is_whole = fnv1a_hash_64(&plain, None) == hash && content_hash(&files) == hash;
        if is_whole { Ok(files) } else { Err(PackError::Damaged) }
    }
}
