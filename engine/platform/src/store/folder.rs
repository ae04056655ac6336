//! Files on a disk.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::{Entry, Fingerprint};

const DRAFT: &str = "tmp";
/// A draft this old was left by a crash, and is not one that another program is still writing.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);
/// An empty file in a store's folder, on which its lock is taken.
const LOCK: &str = ".lock";
/// A program that holds the lock for longer than this has hung.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(2);
/// No file that is ever replaced is longer.
const MAX_FINGERPRINTED: usize = 64 << 20;

/// See [`Store::lock`](super::Store::lock). The system lets go of it if the program dies.
#[derive(Debug, Default)]
pub struct Lock {
    _held: Option<File>,
}

impl Lock {
    pub(super) fn on(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let file =
            File::options().create(true).write(true).truncate(false).open(root.join(LOCK))?;
        let start = Instant::now();
        // Any other error means a file system with no locks, where saving matters more.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if start.elapsed() > LOCK_PATIENCE {
                return Err(io::Error::new(io::ErrorKind::TimedOut, "another window has hung"));
            }
            std::thread::sleep(LOCK_RETRY);
        }
        Ok(Self { _held: Some(file) })
    }
}

pub fn for_data(program: &str) -> Option<PathBuf> {
    #[cfg(not(target_arch = "wasm32"))]
    if std::env::var_os("TILECAST_HOME").is_none() {
        return directories::ProjectDirs::from("", "", program).map(|it| it.data_dir().to_owned());
    }
    crate::settings::folder(program)
}

/// Replaces the file at `path` so that it holds, at every moment, either all the old bytes or all
/// the new ones.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |file| file.write_all(bytes))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A symbolic link stays one.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    path.parent().map(fs::create_dir_all).transpose()?;
    let draft = path.with_added_extension(format!("{}.{DRAFT}", std::process::id()));
    let written = File::create(&draft)
        .and_then(|mut file| fill(&mut file).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path));
    // Neither can change the outcome, and not every system can sync a folder's names.
    let _ = match (&written, path.parent()) {
        (Ok(()), Some(folder)) => File::open(folder).and_then(|folder| folder.sync_all()),
        _ => fs::remove_file(&draft),
    };
    written
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::options().create(true).append(true).open(path)?.write_all(bytes)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(from, to)
}

/// `None` if there is no such file.
pub fn fingerprint(path: &Path) -> io::Result<Option<Fingerprint>> {
    match read_start(path, MAX_FINGERPRINTED) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(Fingerprint::of(&bytes?))),
    }
}

pub fn read_start(path: &Path, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A folder that does not exist holds nothing.
fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        found => found?.map(|entry| Ok(entry?.path())).collect(),
    }
}

pub fn folders(path: &Path) -> io::Result<BTreeSet<String>> {
    let folders = paths_in(path)?.into_iter().filter(|path| path.is_dir());
    Ok(folders.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
}

/// Leaves out drafts, and clears away those that were abandoned.
pub fn list(path: &Path, folder: &str) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for path in paths_in(path)? {
        let facts = fs::metadata(&path).ok().filter(fs::Metadata::is_file);
        let Some((facts, name)) = facts.zip(path.file_name()) else { continue };
        let name = name.to_string_lossy();
        if !is_draft(&name) {
            let time = facts.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
            let modified = time.unwrap_or_default().as_nanos() as u64;
            entries.push(Entry { name: format!("{folder}/{name}"), bytes: facts.len(), modified });
        } else if facts.modified().ok().and_then(|time| time.elapsed().ok()) > Some(ABANDONED) {
            let _ = fs::remove_file(&path);
        }
    }
    Ok(entries)
}

fn is_draft(name: &str) -> bool {
    let mut parts = name.rsplit('.');
    parts.next() == Some(DRAFT)
        && parts.next().is_some_and(|process| process.parse::<u32>().is_ok())
        && parts.next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_or_a_full_disk_at_any_byte_leaves_the_old_file() {
        let home = tempfile::tempdir().unwrap();
        let (path, new) = (home.path().join("file"), [7; 300]);
        write_atomically(&path, b"old").unwrap();
        let is_as_before = || {
            fs::read(&path).unwrap() == b"old"
                && list(home.path(), "a").unwrap().iter().map(|it| &it.name).eq(["a/file"])
        };
        for cut in 0..=new.len() {
            let outcome = replace(&path, |file| {
                file.write_all(&new[..cut])?;
                assert!(is_as_before(), "a crash now would leave the folder as it is");
                Err(io::ErrorKind::StorageFull.into())
            });
            assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
            assert!(is_as_before() && fs::read_dir(home.path()).unwrap().count() == 1);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_is_written_through() {
        let home = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| home.path().join(name));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(file).unwrap() == b"new");
    }

    #[test]
    fn only_old_drafts_are_cleared_away() {
        let home = tempfile::tempdir().unwrap();
        let files = [("a.12.tmp", 2, false), ("b.12.tmp", 0, true), ("mine.tmp", 2, true)];
        for (name, days, _) in files {
            let file = File::create(home.path().join(name)).unwrap();
            file.set_modified(std::time::SystemTime::now() - ABANDONED * days).unwrap();
        }
        assert_eq!(list(home.path(), "a").unwrap().len(), 1);
        for (name, _, stays) in files {
            assert_eq!(home.path().join(name).exists(), stays, "{name}");
        }
    }
}
