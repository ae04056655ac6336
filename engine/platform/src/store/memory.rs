//! Files in memory.

use std::collections::BTreeMap;
use std::io;

use super::{Change, Entry};

#[derive(Debug, Default)]
pub struct Memory {
    files: BTreeMap<String, File>,
    pub room: Option<usize>,
}

#[derive(Debug, Default)]
struct File {
    bytes: Vec<u8>,
    /// Not if it is only reserved, or has been removed.
    exists: bool,
    changed: bool,
}

impl Memory {
    pub fn list(&self, folder: &str) -> Vec<Entry> {
        let is_inside = |name: &str| name.rsplit_once('/').is_some_and(|(it, _)| it == folder);
        let files = self.files.iter().filter(|(name, file)| file.exists && is_inside(name));
        files.map(|(name, it)| Entry { name: name.clone(), bytes: it.bytes.len() as u64 }).collect()
    }

    pub fn get(&self, name: &str) -> io::Result<&[u8]> {
        let file = self.files.get(name).filter(|file| file.exists);
        Ok(&file.ok_or(io::ErrorKind::NotFound)?.bytes)
    }

    /// As on a disk, the new bytes must fit beside the old.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.free() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.file(name).bytes.clear();
        self.append(name, bytes)
    }

    pub fn append(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let (fitting, lost) = bytes.split_at(bytes.len().min(self.free()));
        let file = self.file(name);
        file.bytes.extend_from_slice(fitting);
        (file.exists, file.changed) = (true, true);
        if lost.is_empty() { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
    }

    pub fn take(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.get(name)?;
        Ok(std::mem::replace(self.file(name), File { changed: true, ..File::default() }).bytes)
    }

    pub fn reserve(&mut self, name: &str, size: usize) {
        let bytes = &mut self.file(name).bytes;
        bytes.reserve(size.saturating_sub(bytes.len()));
    }

    pub fn take_changes(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<Change> {
        let change = |(name, file): (&String, &mut File)| {
            std::mem::take(&mut file.changed).then(|| Change {
                name: name.clone(),
                bytes: file.exists.then(|| file.bytes.clone()),
            })
        };
        self.files.iter_mut().filter(|(name, _)| is_wanted(name)).filter_map(change).collect()
    }

    fn free(&self) -> usize {
        let used = || self.files.values().map(|file| file.bytes.len()).sum();
        self.room.map_or(usize::MAX, |room| room.saturating_sub(used()))
    }

    /// Unlike `entry`, this makes no key unless it must.
    fn file(&mut self, name: &str) -> &mut File {
        if !self.files.contains_key(name) {
            self.files.insert(name.to_owned(), File::default());
        }
        self.files.get_mut(name).expect("it is there by now")
    }
}
