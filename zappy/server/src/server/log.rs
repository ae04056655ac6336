//! Standard error, written by a thread of its own so that a slow reader holds up no game.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// Past this, lines are counted instead of kept.
const MAX_UNWRITTEN: usize = 4 << 20;
/// How long a server that stops waits for its last lines to be taken.
const LAST_WAIT: Duration = Duration::from_secs(2);
const NO_PANIC: &str = "nothing panics under this lock";

#[derive(Default)]
struct Backlog {
    text: String,
    lost_lines: usize,
    is_being_written: bool,
    is_closed: bool,
}

/// The thread starts with the first line.
#[derive(Default)]
pub(super) struct Log {
    shared: Arc<Shared>,
    has_writer: bool,
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl Log {
    pub fn add(&mut self, lines: &str) {
        if lines.is_empty() {
            return;
        }
        if !self.has_writer {
            let shared = self.shared.clone();
            let writer = thread::Builder::new().name("log".into()).spawn(move || shared.write());
            self.has_writer = writer.is_ok();
        }
        let mut backlog = self.shared.lock();
        if backlog.text.len() < MAX_UNWRITTEN {
            backlog.text.push_str(lines);
        } else {
            backlog.lost_lines += lines.lines().count();
        }
        self.shared.changed.notify_all();
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let mut backlog = self.shared.lock();
        backlog.is_closed = true;
        self.shared.changed.notify_all();
        let is_owed = |backlog: &mut Backlog| backlog.is_being_written || !backlog.text.is_empty();
        drop(self.shared.changed.wait_timeout_while(backlog, LAST_WAIT, is_owed));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().expect(NO_PANIC)
    }

    fn write(&self) {
        while let Some(text) = self.next_text() {
            // A closed standard error is no reason to end a game.
            io::stderr().write_all(text.as_bytes()).ok();
        }
    }

    fn next_text(&self) -> Option<String> {
        let mut backlog = self.lock();
        backlog.is_being_written = false;
        self.changed.notify_all();
        let is_idle = |backlog: &mut Backlog| backlog.text.is_empty() && !backlog.is_closed;
        backlog = self.changed.wait_while(backlog, is_idle).expect(NO_PANIC);
        let mut text = std::mem::take(&mut backlog.text);
        if let lost @ 1.. = std::mem::take(&mut backlog.lost_lines) {
            text +=
                &format!("warning: {lost} lines were lost here, as they were not read in time\n");
        }
        backlog.is_being_written = !text.is_empty();
        backlog.is_being_written.then_some(text)
    }
}
