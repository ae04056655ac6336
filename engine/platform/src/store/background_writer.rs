//! Writing that a frame does not wait for.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;

use super::{Failure, Fingerprint, Store, lock};

/// While this many bytes wait for a disk that has stalled, further writes fail.
const MAX_BACKLOG: usize = 64 << 20;
/// Failures past this many are dropped until some are taken.
const MAX_FAILURES: usize = 16;
/// Room is reserved for this many waiting jobs, with names of this many bytes.
const USUAL_JOBS: usize = 64;
const USUAL_NAME: usize = 128;

/// Writes to a store in the order asked: to a folder on a thread of its own, and to memory at once.
/// Dropping it waits for what is left.
pub struct BackgroundWriter {
    store: Store,
    desk: Arc<(Mutex<Desk>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Clone, Copy)]
enum Act {
    Replace(Option<Fingerprint>),
    Append,
    Extend,
}

impl Act {
    fn run(self, store: &Store, name: &str, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Replace(expected) => store.replace(name, expected, bytes),
            Self::Extend if !store.contains(name) => {
                Err(io::Error::new(io::ErrorKind::NotFound, "it has been removed"))
            }
            Self::Append | Self::Extend => store.append(name, bytes),
        }
    }
}

struct Batch {
    jobs: Vec<(Act, Range<usize>, Range<usize>)>,
    names: String,
    bytes: Vec<u8>,
}

impl Batch {
    fn with_room(bytes: usize) -> Self {
        Self {
            jobs: Vec::with_capacity(USUAL_JOBS),
            names: String::with_capacity(USUAL_JOBS * USUAL_NAME),
            bytes: Vec::with_capacity(bytes),
        }
    }
}

struct Desk {
    waiting: Batch,
    busy: bool,
    closing: bool,
    failures: VecDeque<Failure>,
}

impl Desk {
    fn is_idle(&self) -> bool {
        !self.busy && self.waiting.jobs.is_empty()
    }

    fn note(&mut self, name: &str, outcome: io::Result<()>) {
        if let Some(error) = outcome.err().filter(|_| self.failures.len() < MAX_FAILURES) {
            self.failures.push_back(Failure { name: name.to_owned(), error });
        }
    }
}

impl BackgroundWriter {
    /// Its caller allocates nothing while no more than `room` bytes are waiting.
    pub fn new(store: Store, room: usize) -> Self {
        let is_slow = store.in_memory().is_none();
        let waiting = Batch::with_room(if is_slow { room } else { 0 });
        let desk = Desk { waiting, busy: false, closing: false, failures: VecDeque::new() };
        let desk = Arc::new((Mutex::new(desk), Condvar::new()));
        let start = || {
            let (store, desk, batch) = (store.clone(), desk.clone(), Batch::with_room(room));
            let thread = std::thread::Builder::new().name("writer".into());
            thread.spawn(move || work(&store, &desk, batch)).ok()
        };
        Self { thread: is_slow.then(start).flatten(), store, desk }
    }

    /// See [`Store::replace`].
    pub fn replace(&self, name: &str, expected: Option<Fingerprint>, bytes: &[u8]) {
        self.order(Act::Replace(expected), name, bytes);
    }

    /// See [`Store::append`].
    pub fn append(&self, name: &str, bytes: &[u8]) {
        self.order(Act::Append, name, bytes);
    }

    /// Like [`Self::append`], but it fails if the file is gone, since the bytes would lack their
    /// beginning.
    pub fn extend(&self, name: &str, bytes: &[u8]) {
        self.order(Act::Extend, name, bytes);
    }

    /// The oldest that has not been taken.
    pub fn take_failure(&self) -> Option<Failure> {
        lock(&self.desk.0).failures.pop_front()
    }

    /// Whether all that was asked for has been done, or has failed.
    pub fn is_idle(&self) -> bool {
        lock(&self.desk.0).is_idle()
    }

    /// Until it is idle.
    pub fn wait(&self) {
        let (desk, bell) = &*self.desk;
        drop(bell.wait_while(lock(desk), |desk| !desk.is_idle()));
    }

    fn order(&self, act: Act, name: &str, bytes: &[u8]) {
        let mut desk = lock(&self.desk.0);
        if self.thread.is_none() {
            return desk.note(name, act.run(&self.store, name, bytes));
        } else if desk.waiting.bytes.len() > MAX_BACKLOG {
            return desk.note(name, Err(io::Error::other("the disk does not keep up")));
        }
        let batch = &mut desk.waiting;
        let (name_start, start) = (batch.names.len(), batch.bytes.len());
        batch.names.push_str(name);
        batch.bytes.extend_from_slice(bytes);
        batch.jobs.push((act, name_start..batch.names.len(), start..batch.bytes.len()));
        self.desk.1.notify_all();
    }
}

fn work(store: &Store, (desk, bell): &(Mutex<Desk>, Condvar), mut batch: Batch) {
    loop {
        let woken = bell.wait_while(lock(desk), |desk| desk.is_idle() && !desk.closing);
        let mut held = woken.unwrap_or_else(PoisonError::into_inner);
        if held.is_idle() {
            return;
        }
        std::mem::swap(&mut held.waiting, &mut batch);
        held.busy = true;
        drop(held);
        for (act, name, bytes) in batch.jobs.drain(..) {
            let name = &batch.names[name];
            let outcome = act.run(store, name, &batch.bytes[bytes]);
            lock(desk).note(name, outcome);
        }
        batch.names.clear();
        batch.bytes.clear();
        lock(desk).busy = false;
        bell.notify_all();
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        lock(&self.desk.0).closing = true;
        self.desk.1.notify_all();
        // A thread that panicked has said so itself.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_is_written_in_order_by_the_time_it_is_dropped() {
        let home = tempfile::tempdir().unwrap();
        for store in [Store::folder(home.path()), Store::memory()] {
            let writer = BackgroundWriter::new(store.clone(), 16);
            writer.append("file", b"replaced");
            writer.replace("file", Some(Fingerprint::of(b"replaced")), &[0]);
            (1..200).for_each(|byte| writer.append("file", &[byte]));
            drop(writer);
            assert_eq!(store.read("file", 999).unwrap(), Vec::from_iter(0..200));
        }
    }

    #[test]
    fn a_failure_is_named_and_stops_no_other_write() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::folder(home.path());
        let writer = BackgroundWriter::new(store.clone(), 16);
        for name in ["file", "file/within", "other"] {
            writer.replace(name, None, b"1");
        }
        writer.wait();
        assert_eq!(writer.take_failure().unwrap().name, "file/within");
        assert!(writer.is_idle() && writer.take_failure().is_none() && store.contains("other"));
    }
}
