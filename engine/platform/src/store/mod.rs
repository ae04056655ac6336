//! Where a program keeps its files: a folder, memory, or a mirror of a browser's storage.

mod background_writer;
mod folder;
mod memory;
mod mirror;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::background_writer::BackgroundWriter;
pub use self::folder::{Lock, write_atomically};
use self::memory::Memory;
pub use self::mirror::Change;

/// A handle to named files. Its clones see the same ones. A name has `/` between its parts.
#[derive(Clone, Debug)]
pub struct Store(Place);

#[derive(Clone, Debug)]
enum Place {
    Folder(Arc<Path>),
    Memory(Arc<Mutex<Memory>>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: String,
    pub bytes: u64,
    /// Changes whenever the file does.
    pub modified: u64,
}

/// A hash of a file's bytes. It is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

const CONFLICT: io::ErrorKind = io::ErrorKind::AlreadyExists;

/// A write that was found to have failed after it was asked for.
#[derive(Debug)]
pub struct Failure {
    pub name: String,
    pub error: io::Error,
}

impl Failure {
    /// Whether [`Store::replace`] found that another program had been there first.
    pub fn is_conflict(&self) -> bool {
        self.error.kind() == CONFLICT && self.error.raw_os_error().is_none()
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::memory()
    }
}

impl Store {
    pub fn memory() -> Self {
        Self(Place::Memory(Arc::default()))
    }

    /// Memory that stands for a browser's storage. Its owner sends on what [`Self::take_changes`]
    /// gives, and reports back with [`Self::settle`].
    pub fn mirror() -> Self {
        let memory = Memory { mirror: Some(mirror::Mirror::default()), ..Memory::default() };
        Self(Place::Memory(Arc::new(Mutex::new(memory))))
    }

    /// The folder is made when something is first written.
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self(Place::Folder(path.as_ref().into()))
    }

    /// For `program`'s saves and recordings: in `$TILECAST_HOME` if that is set, or else in the
    /// platform's usual folder. `None` where there is no such folder.
    pub fn for_data(program: &str) -> Option<Self> {
        folder::for_data(program).map(Self::folder)
    }

    /// Likewise, for its settings.
    pub fn for_settings(program: &str) -> Option<Self> {
        crate::settings::folder(program).map(Self::folder)
    }

    /// What to call a file in a message.
    pub fn path(&self, name: &str) -> PathBuf {
        match &self.0 {
            Place::Folder(root) => root.join(name),
            Place::Memory(_) => name.into(),
        }
    }

    /// The files directly in a folder, by name. A folder that does not exist has none.
    pub fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let mut entries =
            self.with(folder, |path| folder::list(path, folder), |it| Ok(it.files.list(folder)))?;
        entries.sort();
        Ok(entries)
    }

    /// The last part of the name of each folder that is directly in a folder.
    pub fn folders(&self, folder: &str) -> io::Result<BTreeSet<String>> {
        self.with(folder, folder::folders, |it| Ok(it.files.folders(folder)))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.with(name, Path::try_exists, |it| Ok(it.files.get(name).is_ok())).unwrap_or(false)
    }

    /// # Errors
    /// [`io::ErrorKind::FileTooLarge`] if it has more than `limit` bytes.
    pub fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.read_start(name, limit.saturating_add(1))?;
        if bytes.len() > limit {
            let cause = match limit {
                0..0x10_0000 => format!("it is larger than {limit} bytes"),
                _ => format!("it is larger than {} MB", limit >> 20),
            };
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes)
    }

    /// A file's first `count` bytes, or all of a shorter one.
    pub fn read_start(&self, name: &str, count: usize) -> io::Result<Vec<u8>> {
        let start = |bytes: &[u8]| bytes[..count.min(bytes.len())].to_vec();
        self.with(name, |path| folder::read_start(path, count), |it| it.files.get(name).map(start))
    }

    /// Whatever happens, the file holds either all its old bytes or all the new ones. This waits
    /// for the disk, which a [`BackgroundWriter`] does not.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.with(name, |path| write_atomically(path, bytes), |it| it.write(name, bytes))
    }

    /// Like [`Self::write`], if the file is still what was `expected`: `None` for no file.
    ///
    /// # Errors
    /// [`io::ErrorKind::AlreadyExists`] if another program has changed, made or removed it.
    pub fn replace(
        &self,
        name: &str,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> io::Result<()> {
        let _lock = self.lock()?;
        let in_memory = |it: &mut Memory| Ok(it.files.get(name).ok().map(Fingerprint::of));
        if self.with(name, folder::fingerprint, in_memory)? != expected {
            return Err(io::Error::new(CONFLICT, "another program has changed it"));
        }
        self.write(name, bytes)
    }

    /// Keeps other programs that ask for it waiting, until it is dropped. Hold it from reading a
    /// file to writing what was made of that. It cannot be taken twice.
    pub fn lock(&self) -> io::Result<Lock> {
        match &self.0 {
            Place::Folder(root) => Lock::on(root),
            Place::Memory(_) => Ok(Lock::default()),
        }
    }

    /// Adds to the end of a file, or starts it. After a failure some of `bytes` may be there.
    pub fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.with(name, |path| folder::append(path, bytes), |it| it.append(name, bytes))
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        self.with(name, |path| std::fs::remove_file(path), |it| it.remove(name))
    }

    /// Renames a file that cannot be used, over no other, and gives its new name.
    pub fn keep_aside(&self, name: &str) -> io::Result<String> {
        let mut names = (1..).map(|number| format!("{name}.broken{number}"));
        let aside = names.find(|name| !self.contains(name)).expect("the names never run out");
        self.rename(name, &aside).map(|()| aside)
    }

    /// Whatever happens, the file has one name or the other.
    ///
    /// # Errors
    /// [`io::ErrorKind::AlreadyExists`] if the new name is taken.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        if self.with(to, Path::try_exists, |it| Ok(it.files.get(to).is_ok()))? {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.with(from, |path| folder::rename(path, &self.path(to)), |it| it.rename(from, to))
    }

    /// Makes memory act as a disk that is full at this many bytes.
    pub fn set_room(&self, bytes: usize) {
        if let Some(mut memory) = self.in_memory() {
            memory.room = Some(bytes);
        }
    }

    /// So that a file of up to this size can later be written to memory with no allocation.
    pub fn reserve(&self, name: &str, bytes: usize) {
        if let Some(mut memory) = self.in_memory() {
            memory.files.reserve(name, bytes);
        }
    }

    fn in_memory(&self) -> Option<MutexGuard<'_, Memory>> {
        match &self.0 {
            Place::Folder(_) => None,
            Place::Memory(memory) => Some(lock(memory)),
        }
    }

    fn with<T>(
        &self,
        name: &str,
        on_disk: impl FnOnce(&Path) -> io::Result<T>,
        in_memory: impl FnOnce(&mut Memory) -> io::Result<T>,
    ) -> io::Result<T> {
        let leads_out = |part: &str| {
            matches!(part, "" | "." | "..") || (cfg!(windows) && part.contains(['\\', ':']))
        };
        if name.split('/').any(leads_out) {
            let cause = format!("{name:?} is not the name of a file in the store");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        match &self.0 {
            Place::Folder(root) => on_disk(&root.join(name)),
            Place::Memory(memory) => in_memory(&mut lock(memory)),
        }
    }
}

/// A panic elsewhere is no reason to lose a file.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::*;

    use super::*;

    #[test]
    fn a_folder_and_memory_act_alike() {
        let home = tempfile::tempdir().unwrap();
        for store in [Store::folder(home.path().join("new")), Store::memory()] {
            store.reserve("a/unwritten", 9);
            assert_eq!(store.list("a").unwrap(), []);
            for name in ["a/two", "a/deep/three", "ab/four"] {
                store.write(name, b"older").unwrap();
            }
            store.write("a/two", b"new").unwrap();
            [b"on", b"e!"].into_iter().for_each(|part| store.append("a/one", part).unwrap());
            let listed = store.list("a").unwrap().into_iter().map(|it| (it.name, it.bytes));
            assert_eq!(Vec::from_iter(listed), [("a/one".into(), 4), ("a/two".into(), 3)]);
            assert_eq!(store.folders("a").unwrap(), ["deep".to_owned()].into());
            assert_eq!(store.rename("a/one", "a/two").unwrap_err().kind(), AlreadyExists);
            assert_eq!(store.read("a/one", 4).unwrap(), b"one!");
            assert_eq!(store.read_start("a/one", 3).unwrap(), b"one");
            assert_eq!(store.read("a/one", 3).unwrap_err().kind(), FileTooLarge);

            assert_eq!(store.keep_aside("a/two").unwrap(), "a/two.broken1");
            assert_eq!(store.read("a/two.broken1", 9).unwrap(), b"new");
            store.remove("a/one").unwrap();
            for gone in ["a/one", "a/two", "a/unwritten"] {
                assert_eq!(store.read(gone, 9).unwrap_err().kind(), NotFound);
                assert_eq!(store.remove(gone).unwrap_err().kind(), NotFound);
            }
            assert_eq!(store.write("a/../b", b"").unwrap_err().kind(), InvalidInput);
        }
    }

    #[test]
    fn a_file_is_replaced_only_if_it_is_what_was_expected() {
        let home = tempfile::tempdir().unwrap();
        for store in [Store::folder(home.path()), Store::memory()] {
            let [one, two] = [b"1", b"2"].map(|bytes| Some(Fingerprint::of(bytes)));
            assert_eq!(store.replace("a", one, b"0").unwrap_err().kind(), CONFLICT);
            store.replace("a", None, b"1").unwrap();
            for wrong in [None, two] {
                assert_eq!(store.replace("a", wrong, b"0").unwrap_err().kind(), CONFLICT);
            }
            store.replace("a", one, b"2").unwrap();
            assert_eq!(store.read("a", 9).unwrap(), b"2");
        }
    }
}
