//! The user's own files: their downloads, and those that they pick or drop on the window.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use karakale_ui::Notice;

use crate::{FileRequest, Game, MAX_OPENED_BYTES};

#[derive(Default)]
pub struct UserFiles {
    /// The thread that shows the system's dialog, so that the game goes on drawing.
    dialog: Option<JoinHandle<Option<PathBuf>>>,
}

impl UserFiles {
    pub fn follow(&mut self, game: &mut Game) {
        match game.take_file_request() {
            Some(FileRequest::Download { name, bytes }) => {
                game.notice = match downloads().and_then(|it| write_new(&it, &name, &bytes)) {
                    Ok(path) => Notice::news(format_args!("Copied to {}", path.display())),
                    Err(error) => Notice::problem(format_args!("Cannot copy it: {error:#}.")),
                };
            }
            Some(FileRequest::Pick) if self.dialog.is_none() => {
                self.dialog = std::thread::Builder::new().spawn(pick).ok();
            }
            _ => {}
        }
        if let Some(dialog) = self.dialog.take_if(|dialog| dialog.is_finished())
            && let Ok(Some(path)) = dialog.join()
        {
            open(game, &path);
        }
    }
}

pub fn open(game: &mut Game, path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match read(path) {
        Ok(bytes) => game.open_file(&name, bytes),
        Err(cause) => game.refuse_file(&name, &cause),
    }
}

/// A little more than the game takes, so that it can tell a file that is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_OPENED_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn pick() -> Option<PathBuf> {
    let mut dialog = rfd::FileDialog::new()
        .set_title("Open a save or a replay")
        .add_filter("karakale saves and replays", &["sav", karakale_replay::EXTENSION]);
    if let Some(folder) = downloads().ok().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    dialog.pick_file()
}

fn downloads() -> Result<PathBuf> {
    let user = directories::UserDirs::new().context("there is no home folder")?;
    Ok(user.download_dir().map_or_else(|| user.home_dir().join("Downloads"), Path::to_owned))
}

/// Under a numbered name if another file has this one.
fn write_new(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let cannot = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot)?;
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let numbered = (2..).map(|number| format!("{stem}-{number}.{ending}"));
    for path in [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name)) {
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            file => file.with_context(cannot)?,
        };
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        // Half a file would pass for a copy.
        written.inspect_err(|_| drop(fs::remove_file(&path))).with_context(cannot)?;
        return Ok(path);
    }
    unreachable!("the names never run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_takes_the_place_of_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let copies = [b"1", b"2"].map(|bytes| write_new(folder.path(), "a.sav", bytes).unwrap());
        assert!(copies[1].ends_with("a-2.sav"));
        assert_eq!(copies.map(|path| read(&path).unwrap()), [b"1", b"2"]);
    }
}
