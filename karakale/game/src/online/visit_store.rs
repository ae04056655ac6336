//! Keeps each window's [visit](super::visits) in a file, which is locked while that window is open.
//!
//! A failure here costs only the way back after a restart, so none is reported.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// No visit is longer.
const MAX_BYTES: u64 = 4096;

/// By default it keeps nothing.
#[derive(Default)]
pub struct VisitStore {
    folder: Option<PathBuf>,
    own: Option<(PathBuf, File)>,
}

impl VisitStore {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), own: None }
    }

    pub fn save(&mut self, text: &str) {
        self.clear();
        let Some(folder) = &self.folder else { return };
        let nanoseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{}-{nanoseconds}.json", std::process::id()));
        let create = || -> io::Result<File> {
            fs::create_dir_all(folder)?;
            let mut options = File::options();
            // It holds a secret.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.write(true).create_new(true).open(&path)?;
            file.lock()?;
            file.write_all(text.as_bytes())?;
            Ok(file)
        };
        self.own = create().ok().map(|file| (path, file));
    }

    pub fn touch(&self) {
        if let Some((_, file)) = &self.own {
            let _ = file.set_modified(SystemTime::now());
        }
    }

    pub fn clear(&mut self) {
        if let Some((path, _)) = self.own.take() {
            let _ = fs::remove_file(path);
        }
    }

    /// Takes over the newest file that has no owner and that `read` accepts. Those not touched
    /// within `lifetime` are removed.
    pub fn adopt<T>(&mut self, lifetime: Duration, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let candidates = entries.filter_map(|entry| {
            let (path, mut text) = (entry.path(), String::new());
            let file = File::options().read(true).write(true).open(&path).ok()?;
            file.try_lock().ok()?;
            let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
            if age > lifetime {
                let _ = fs::remove_file(path);
                return None;
            }
            (&file).take(MAX_BYTES).read_to_string(&mut text).ok()?;
            Some((age, read(&text)?, path, file))
        });
        let (_, found, path, file) = candidates.min_by_key(|(age, ..)| *age)?;
        self.own = Some((path, file));
        Some(found)
    }
}
