//! Where a program keeps its files: a folder, or memory that a browser can mirror.

mod folder;
mod memory;
mod scribe;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::folder::write_atomically;
use self::memory::Memory;
pub use self::scribe::{Failure, Scribe};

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub name: String,
    /// The whole file, or `None` if it has been removed.
    pub bytes: Option<Vec<u8>>,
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
            self.with(folder, |path| folder::list(path, folder), |it| Ok(it.list(folder)))?;
        entries.sort();
        Ok(entries)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.with(name, Path::try_exists, |it| Ok(it.get(name).is_ok())).unwrap_or(false)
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
        self.with(name, |path| folder::read_start(path, count), |it| it.get(name).map(start))
    }

    /// Whatever happens, the file holds either all its old bytes or all the new ones. This waits
    /// for the disk, which a [`Scribe`] does not.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.with(name, |path| write_atomically(path, bytes), |it| it.write(name, bytes))
    }

    /// Adds to the end of a file, or starts it. After a failure some of `bytes` may be there.
    pub fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.with(name, |path| folder::append(path, bytes), |it| it.append(name, bytes))
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        self.with(name, |path| std::fs::remove_file(path), |it| it.take(name).map(drop))
    }

    /// Renames a file that cannot be used, over no other, and gives its new name.
    pub fn keep_aside(&self, name: &str) -> io::Result<String> {
        let mut names = (1..).map(|number| format!("{name}.broken{number}"));
        let aside = names.find(|name| !self.contains(name)).expect("the names never run out");
        self.with(
            name,
            |path| std::fs::rename(path, self.path(&aside)),
            |it| it.take(name).and_then(|bytes| it.write(&aside, &bytes)),
        )?;
        Ok(aside)
    }

    /// The files in memory that have changed since the last call. A folder has none.
    pub fn take_changes(&self) -> Vec<Change> {
        self.take_changes_to(|_| true)
    }

    /// Likewise, for some names. The other changes wait.
    pub fn take_changes_to(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Change> {
        self.in_memory().map_or(Vec::new(), |mut memory| memory.take_changes(is_wanted))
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
            memory.reserve(name, bytes);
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
            let entry = |name: &str, bytes| Entry { name: name.into(), bytes };
            assert_eq!(store.list("a").unwrap(), [entry("a/one", 4), entry("a/two", 3)]);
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
    fn memory_tells_each_change_once() {
        let store = Store::memory();
        store.write("kept", b"1").unwrap();
        store.write("lost", b"2").unwrap();
        store.write("still", b"3").unwrap();
        assert_eq!(store.take_changes_to(|name| name == "still").len(), 1);
        assert_eq!(store.take_changes().len(), 2);
        store.append("kept", b"4").unwrap();
        store.remove("lost").unwrap();
        let change = |name: &str, bytes| Change { name: name.into(), bytes };
        let expected = [change("kept", Some(b"14".to_vec())), change("lost", None)];
        assert_eq!(store.take_changes(), expected);
        assert_eq!(store.take_changes(), []);
    }
}
