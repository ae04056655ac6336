//! Notices that a mod's files have been saved, and reads them again.
//!
//! It looks at their times. A mod has few files, and that works alike on every file system and
//! with every way of saving.

use std::collections::BTreeMap;
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use karakale_content::{Content, Files, Problem, Report, sources};

use crate::{Assets, ContentOptions, Revision};

const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Missing,
    File(Option<SystemTime>, u64),
    Folder(Option<SystemTime>),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(found) if found.is_dir() => Self::Folder(found.modified().ok()),
            Ok(found) => Self::File(found.modified().ok(), found.len()),
            Err(_) => Self::Missing,
        }
    }
}

pub struct Watcher {
    options: ContentOptions,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// A file has changed since the content was last read.
    is_stale: bool,
    last_good: Option<(Files, Content)>,
}

impl Watcher {
    /// Call it before the content is first read, so that no save falls between the two.
    ///
    /// # Errors
    /// If the options name nothing on disk.
    pub fn new(options: &ContentOptions) -> Result<Self> {
        let mut watcher = Self {
            options: options.clone(),
            stamps: BTreeMap::new(),
            is_stale: false,
            last_good: None,
        };
        watcher.stamps = watcher.survey();
        ensure!(
            !watcher.stamps.is_empty(),
            "there is nothing to watch: give --assets DIR, or --level with a file"
        );
        Ok(watcher)
    }

    fn survey(&self) -> BTreeMap<PathBuf, Stamp> {
        let ContentOptions { assets, level, .. } = &self.options;
        // A file that is gone for a moment is still watched for.
        let is_file = |path: &&Path| path.extension().is_some() || path.is_file();
        let paths = sources(assets.as_deref(), level.as_deref().map(Path::new).filter(is_file));
        paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect()
    }

    /// Reads the content at the first look that finds no further change, so a save is read whole.
    pub fn look(&mut self) -> Option<Result<Revision, Report>> {
        if self.stamps.iter().any(|(path, stamp)| Stamp::of(path) != *stamp) {
            let now = self.survey();
            // An editor's spare files change a folder, and are no reason to start the level again.
            let is_file = |(_, stamp): &(_, &Stamp)| matches!(stamp, Stamp::File(..));
            self.is_stale |= now.iter().filter(is_file).ne(self.stamps.iter().filter(is_file));
            self.stamps = now;
            return None;
        }
        std::mem::take(&mut self.is_stale).then(|| {
            self.read().inspect_err(|report| eprintln!("{}", report.render(stderr().is_terminal())))
        })
    }

    fn read(&mut self) -> Result<Revision, Report> {
        let assets = Assets::load(&self.options).map_err(|error| {
            let other = |error: anyhow::Error| Problem::with_file("content", &error.to_string());
            error.downcast::<Report>().unwrap_or_else(|error| other(error).into())
        })?;
        let read = (assets.files.clone(), assets.content.clone());
        let revision = Revision::new(assets, self.last_good.as_ref())?;
        self.last_good = Some(read);
        Ok(revision)
    }

    /// Goes on looking in a thread of its own, so that play does not wait for the disk.
    pub fn spawn(mut self) -> Result<Receiver<Result<Revision, Report>>> {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::Builder::new().name("watcher".to_owned()).spawn(move || {
            while self.look().is_none_or(|news| sender.send(news).is_ok()) {
                thread::sleep(INTERVAL);
            }
        })?;
        Ok(receiver)
    }
}
