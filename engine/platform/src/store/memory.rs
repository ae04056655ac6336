//! Files in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::Entry;
use super::mirror::Mirror;

#[derive(Debug, Default)]
pub struct Memory {
    pub files: Files,
    pub room: Option<usize>,
    pub mirror: Option<Mirror>,
}

#[derive(Debug, Default)]
pub struct Files {
    by_name: BTreeMap<String, File>,
    /// Counts the changes.
    clock: u64,
}

#[derive(Debug, Default)]
struct File {
    bytes: Vec<u8>,
    /// Not if it is only reserved.
    exists: bool,
    modified: u64,
}

impl Files {
    /// Each file at any depth in `folder`, with its whole name and its path from there.
    fn within<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a str, &'a File)> {
        self.by_name.iter().filter(|(_, file)| file.exists).filter_map(move |(name, file)| {
            Some((name.as_str(), name.strip_prefix(folder)?.strip_prefix('/')?, file))
        })
    }

    pub fn list(&self, folder: &str) -> Vec<Entry> {
        let entry = |(name, _, file): (&str, _, &File)| Entry {
            name: name.to_owned(),
            bytes: file.bytes.len() as u64,
            modified: file.modified,
        };
        self.within(folder).filter(|(_, path, _)| !path.contains('/')).map(entry).collect()
    }

    pub fn folders(&self, folder: &str) -> BTreeSet<String> {
        let parts = self.within(folder).filter_map(|(_, path, _)| path.split_once('/'));
        parts.map(|(first, _)| first.to_owned()).collect()
    }

    pub fn get(&self, name: &str) -> io::Result<&[u8]> {
        let file = self.by_name.get(name).filter(|file| file.exists);
        Ok(&file.ok_or(io::ErrorKind::NotFound)?.bytes)
    }

    /// `None` removes the file.
    pub fn set(&mut self, name: &str, bytes: Option<&[u8]>) {
        match bytes {
            Some(bytes) => {
                self.file(name).bytes.clear();
                self.append(name, bytes);
            }
            None => drop(self.by_name.remove(name)),
        }
    }

    fn append(&mut self, name: &str, bytes: &[u8]) {
        self.clock += 1;
        let now = self.clock;
        let file = self.file(name);
        file.bytes.extend_from_slice(bytes);
        file.exists = true;
        file.modified = now;
    }

    pub fn reserve(&mut self, name: &str, size: usize) {
        let bytes = &mut self.file(name).bytes;
        bytes.reserve(size.saturating_sub(bytes.len()));
    }

    /// Unlike `entry`, this makes no key unless it must.
    fn file(&mut self, name: &str) -> &mut File {
        if !self.by_name.contains_key(name) {
            self.by_name.insert(name.to_owned(), File::default());
        }
        self.by_name.get_mut(name).expect("it is there by now")
    }
}

impl Memory {
    /// As on a disk, the new bytes must fit beside the old.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.free() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.set(name, Some(bytes));
        self.tell_mirror(|mirror| mirror.note_write(name));
        Ok(())
    }

    pub fn append(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let (fitting, lost) = bytes.split_at(bytes.len().min(self.free()));
        self.files.append(name, fitting);
        self.tell_mirror(|mirror| mirror.note_append(name));
        if lost.is_empty() { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
    }

    pub fn remove(&mut self, name: &str) -> io::Result<()> {
        self.files.get(name)?;
        self.files.set(name, None);
        self.tell_mirror(|mirror| mirror.note_write(name));
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.files.get(from)?.to_vec();
        self.files.set(to, Some(&bytes));
        self.files.set(from, None);
        self.tell_mirror(|mirror| mirror.note_rename(from, to));
        Ok(())
    }

    fn tell_mirror(&mut self, tell: impl FnOnce(&mut Mirror)) {
        self.mirror.as_mut().map(tell);
    }

    fn free(&self) -> usize {
        let used = || self.files.by_name.values().map(|file| file.bytes.len()).sum();
        self.room.map_or(usize::MAX, |room| room.saturating_sub(used()))
    }
}
