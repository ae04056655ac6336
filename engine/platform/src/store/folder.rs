//! Files on a disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Entry;

const DRAFT: &str = "tmp";
/// A draft this old was left by a crash, and is not one that another program is still writing.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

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

pub fn read_start(path: &Path, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Leaves out drafts, and clears away those that were abandoned.
pub fn list(path: &Path, folder: &str) -> io::Result<Vec<Entry>> {
    let found = match fs::read_dir(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        found => found?,
    };
    let mut entries = Vec::new();
    for path in found.map(|entry| entry.map(|entry| entry.path())) {
        let path = path?;
        let facts = fs::metadata(&path).ok().filter(fs::Metadata::is_file);
        let Some((facts, name)) = facts.zip(path.file_name()) else { continue };
        let name = name.to_string_lossy();
        if !is_draft(&name) {
            entries.push(Entry { name: format!("{folder}/{name}"), bytes: facts.len() });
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
                && list(home.path(), "a").unwrap() == [Entry { name: "a/file".into(), bytes: 3 }]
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
