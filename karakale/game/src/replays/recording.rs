//! The file that the game is recording into.

use std::time::Duration;

use karakale_content::Content;
use karakale_net::Pack;
use karakale_replay::Recorder;
use karakale_sim::TICKS_PER_SECOND;
use tilecast_platform::store::{BackgroundWriter, Failure, Store};

use super::files::{Name, automatic_name, remove_oldest};
use crate::clock::since_1970;

/// A shorter game leaves no file.
const SHORTEST_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// A store in memory has this much reserved for each file, and grows for a larger one.
const USUAL_FILE_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Solo,
    /// A match on this computer, whose room has a recorder of its own.
    Room,
    /// A match on a server.
    Demo,
}

pub(crate) struct Recording {
    store: Store,
    writer: BackgroundWriter,
    pub recorder: Recorder,
    /// Identifies the content that the recorder and the writer have room for.
    content_hash: u64,
    /// `None` between recordings.
    subject: Option<Subject>,
    name: Name,
    began: Duration,
    /// The rest of this recording is dropped, so that its file has no hole.
    has_failed: bool,
    /// Its first bytes have been handed on.
    has_file: bool,
}

impl Recording {
    pub fn new(store: Store, pack: &Pack, content: &Content) -> Self {
        let recorder = Recorder::new(pack, content);
        Self {
            // The end of one file may still be waiting beside the start of the next.
            writer: BackgroundWriter::new(store.clone(), 2 * recorder.largest_write()),
            store,
            recorder,
            content_hash: pack.hash(),
            subject: None,
            name: Name::new(),
            began: Duration::ZERO,
            has_failed: false,
            has_file: false,
        }
    }

    pub fn subject(&self) -> Option<Subject> {
        self.subject
    }

    pub fn is_for(&self, pack: &Pack) -> bool {
        self.content_hash == pack.hash()
    }

    /// Names the next file, and gives its date. Only other content allocates.
    pub fn begin(&mut self, subject: Subject, pack: &Pack, content: &Content) -> u64 {
        let began = since_1970().max(self.began + Duration::from_micros(1));
        if !self.is_for(pack) {
            *self = Self::new(self.store.clone(), pack, content);
        }
        self.subject = Some(subject);
        self.has_failed = false;
        self.has_file = false;
        self.began = began;
        self.name = automatic_name(began);
        self.store.reserve(&self.name, USUAL_FILE_BYTES);
        began.as_secs()
    }

    /// Hands on what has been recorded, by `room` or else by its own recorder. If it `is_last`,
    /// or the file is full, the recording ends.
    pub fn write(&mut self, room: Option<&mut Recorder>, is_last: bool) {
        let recorder = room.unwrap_or(&mut self.recorder);
        let is_worth_it = recorder.ticks() >= SHORTEST_TICKS;
        if is_last || recorder.is_full() {
            recorder.finish();
            self.subject = None;
        }
        if is_worth_it {
            recorder.drain(|bytes| {
                match (self.has_failed, self.has_file) {
                    (true, _) => {}
                    (false, true) => self.writer.extend(&self.name, bytes),
                    (false, false) => self.writer.append(&self.name, bytes),
                }
                self.has_file = true;
            });
            if self.subject.is_none() {
                // Whatever stands in the way is told of at the next start.
                let _ = remove_oldest(&self.store, &self.name);
            }
        }
    }

    /// Until all that was handed on is on the disk.
    pub fn wait(&self) {
        self.writer.wait();
    }

    pub fn take_failure(&self) -> Option<Failure> {
        self.writer.take_failure()
    }

    /// If it is of the file in hand, that grows no further. Returns what to tell the player then.
    pub fn note_failure(&mut self, Failure { name, error }: &Failure) -> Option<String> {
        if **name != *self.name || self.subject.is_none() {
            return None;
        }
        self.has_failed = true;
        let path = self.store.path(name);
        Some(format!("Cannot write {}: {error}. The replay ends here.", path.display()))
    }
}
