//! Finding a pack's files: in the user's folder, in any letter case, or else built in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use super::Image;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A folder's entries by their names in lower case.
type Listing = BTreeMap<String, PathBuf>;

/// The user's folder. The default has nothing in it.
#[derive(Default)]
pub struct Overlay {
    top: Listing,
    folders: BTreeMap<String, Listing>,
    /// Whether any of its files has been read.
    pub used: bool,
}

impl Overlay {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { top: list(folder)?, ..Self::default() })
    }

    /// `name` is a file, or a folder and a file with `/` between them.
    fn find(&mut self, name: &str) -> Result<Option<PathBuf>> {
        let Some((folder, file)) = name.split_once('/') else {
            return Ok(self.top.get(name).cloned());
        };
        if !self.folders.contains_key(folder) {
            // The usual packs call one folder `scream?`.
            let path = self.top.get(folder).or(self.top.get(&format!("{folder}?")));
            let listing = path.map(|path| list(path)).transpose()?.unwrap_or_default();
            self.folders.insert(folder.into(), listing);
        }
        Ok(self.folders[folder].get(file).cloned())
    }

    /// `None` if there is no such file. An error names the file.
    pub fn read<T>(
        &mut self,
        name: &str,
        decode: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(path) = self.find(name)? else { return Ok(None) };
        self.used = true;
        let attempt = || {
            let mut bytes = Vec::new();
            let length = File::open(&path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(length as u64 <= MAX_FILE_BYTES, "it is larger than 64 MB");
            decode(&bytes)
        };
        attempt().map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    /// The user's picture of this name, or else the built-in one.
    pub fn picture(&mut self, name: &str) -> Result<Image> {
        match self.read(name, Image::from_png)? {
            Some(image) => Ok(image),
            None => Image::from_png(built_in(name).with_context(|| built_without(name))?),
        }
    }
}

pub fn built_in(name: &str) -> Option<&'static [u8]> {
    BUILT_IN.get_file(name).map(|file| file.contents())
}

pub fn built_without(name: &str) -> String {
    format!("this program was built without {name}")
}

fn list(folder: &Path) -> Result<Listing> {
    let entries = fs::read_dir(folder).and_then(|entries| {
        let named = |entry: fs::DirEntry| {
            (entry.file_name().to_string_lossy().trim().to_lowercase(), entry.path())
        };
        entries.map(|entry| entry.map(named)).collect()
    });
    entries.with_context(|| format!("cannot read the folder {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_files_stay_under_4_mb() {
        fn bytes(folder: &Dir) -> usize {
            let files = folder.files().map(|file| file.contents().len());
            files.chain(folder.dirs().map(bytes)).sum()
        }
        let total = bytes(&BUILT_IN);
        assert!((1_000_000..4_000_000).contains(&total), "{total} bytes");
    }
}
