//! Rooms' replays, on their way to a folder. One thread writes them all, so that no room waits for
//! the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use karakale_net::RoomCode;
use karakale_replay::{Date, EXTENSION};
use karakale_room::GameServer;
use tracing::{info, warn};

use crate::lock::lock;
use crate::random::random_number;

const WRITE_INTERVAL: Duration = Duration::from_millis(250);
/// When this much of a recording waits for a disk that has stalled, the rest of it is dropped.
const MAX_BACKLOG: usize = 8 << 20;

#[derive(Default)]
struct Spool {
    bytes: Vec<u8>,
    has_overflowed: bool,
}

/// A room's end of one recording. Dropping it ends the file where it is.
pub struct RecordingSink(Arc<Mutex<Spool>>);

impl RecordingSink {
    /// Returns whether the file has room for more.
    pub fn take_from(&self, room: &mut GameServer) -> bool {
        let Some(recorder) = room.recorder() else { return false };
        recorder.drain(|bytes| {
            let mut spool = lock(&self.0);
            spool.has_overflowed |= spool.bytes.len() > MAX_BACKLOG;
            if !spool.has_overflowed {
                spool.bytes.extend_from_slice(bytes);
            }
        });
        !recorder.is_full()
    }

    pub fn finish(self, room: &mut GameServer) {
        room.recorder().into_iter().for_each(|recorder| recorder.finish());
        self.take_from(room);
    }
}

/// The writer's end.
struct Job {
    /// With no extension.
    stem: PathBuf,
    spool: Arc<Mutex<Spool>>,
    /// Changes places with the spool's, so that the lock is not held while the disk works.
    bytes: Vec<u8>,
    file: Option<(PathBuf, File)>,
    has_failed: bool,
}

impl Job {
    /// Returns whether there may be more to write.
    fn work(&mut self) -> bool {
        let goes_on = Arc::strong_count(&self.spool) > 1;
        let mut spool = lock(&self.spool);
        std::mem::swap(&mut spool.bytes, &mut self.bytes);
        let has_overflowed = spool.has_overflowed;
        drop(spool);
        if !self.has_failed {
            let overflow = has_overflowed.then(|| io::Error::other("the disk does not keep up"));
            let failure = self.write().err().or(overflow);
            let file = self.file.as_ref().map_or(&self.stem, |(path, _)| path).display();
            self.has_failed = failure.is_some();
            match failure {
                Some(error) => warn!(%file, %error, "a recording is cut short"),
                None if !goes_on => info!(%file, "recorded"),
                None => {}
            }
        }
        self.bytes.clear();
        goes_on
    }

    fn write(&mut self) -> io::Result<()> {
        let (_, file) = match &mut self.file {
            Some(open) => open,
            unopened => unopened.insert(create(&self.stem)?),
        };
        file.write_all(&self.bytes)
    }
}

/// Over no other file: a room may begin two recordings in one second.
fn create(stem: &Path) -> io::Result<(PathBuf, File)> {
    let mut path = stem.with_extension(EXTENSION);
    for number in 2.. {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)),
        }
        path = stem.with_extension(format!("{number}.{EXTENSION}"));
    }
    unreachable!("the names never run out")
}

pub struct Archive {
    folder: PathBuf,
    /// `None` once it is closed.
    writer: Mutex<Option<(Sender<Job>, JoinHandle<()>)>>,
}

impl Archive {
    /// Makes the folder, and proves that it can be written to.
    pub fn check(folder: &Path) -> Result<()> {
        let probe = folder.join(format!("{:x}.tmp", random_number()));
        fs::create_dir_all(folder)
            .and_then(|()| File::create_new(&probe).map(drop))
            .and_then(|()| fs::remove_file(&probe))
            .with_context(|| format!("cannot record into {}", folder.display()))
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Self::check(folder)?;
        let (sender, jobs) = mpsc::channel();
        let thread = thread::Builder::new().name("archive".into()).spawn(move || write_all(&jobs));
        let writer = Mutex::new(Some((sender, thread.context("cannot start a thread")?)));
        Ok(Self { folder: folder.to_owned(), writer })
    }

    pub fn begin(&self, code: RoomCode, room: &mut GameServer) -> RecordingSink {
        let began = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        room.record(None, began);
        let largest = room.recorder().map_or(0, |recorder| recorder.largest_write());
        let [own, bytes] = [(); 2].map(|()| Vec::with_capacity(largest));
        let spool = Arc::new(Mutex::new(Spool { bytes: own, has_overflowed: false }));
        let stem = self.folder.join(format!("{}-{code}", Date(began)));
        let job = Job { stem, spool: Arc::clone(&spool), bytes, file: None, has_failed: false };
        if let Some((sender, _)) = &*lock(&self.writer) {
            // A writer that panicked has said so itself.
            let _ = sender.send(job);
        }
        RecordingSink(spool)
    }

    /// Waits for all that is left to be written.
    pub fn close(&self) {
        let thread = lock(&self.writer).take().map(|(_, thread)| thread);
        let _ = thread.map(JoinHandle::join);
    }
}

fn write_all(new_jobs: &Receiver<Job>) {
    let mut jobs: Vec<Job> = Vec::new();
    loop {
        let next = match jobs[..] {
            [] => new_jobs.recv().map_err(RecvTimeoutError::from),
            _ => new_jobs.recv_timeout(WRITE_INTERVAL),
        };
        let is_closed = matches!(next, Err(RecvTimeoutError::Disconnected));
        jobs.extend(next);
        jobs.retain_mut(Job::work);
        if is_closed {
            return;
        }
    }
}
