//! What was said on every connection: the transcript, and the last lines sent before a crash.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use zappy_protocol::{MAX_LINE_BYTES, printable};

const REMEMBERED_LINES: usize = 5;
/// A whole run takes a few megabytes, and a flood would fill the disk.
const MAX_TRANSCRIPT_BYTES: usize = 100 << 20;

/// Why a line is sent, which decides who is blamed if the server dies next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The running check is trying it.
    Test,
    /// It prepares or tidies up, as when an egg is laid to make a slot.
    Chore,
    /// A client leaves. That is a chore, unless it leaves because the server has gone silent.
    Leaving,
    /// It has worked many times, and only shows how far the server has read.
    Probe,
}

/// The last thing that could have killed the server.
#[derive(Clone, Default)]
pub struct Suspect {
    /// The line's first word, such as `Fork`.
    pub word: String,
    pub is_chore: bool,
}

pub struct Journal(Mutex<Pages>);

struct Pages {
    began: Instant,
    transcript: Option<LineWriter<File>>,
    written: usize,
    error: Option<io::Error>,
    last_sent: VecDeque<String>,
    suspect: Suspect,
    /// An answer has failed to come, or a connection has closed, since the suspect was sent.
    is_silent: bool,
    clients: usize,
}

impl Journal {
    pub fn new(transcript: Option<File>) -> Self {
        Self(Mutex::new(Pages {
            began: Instant::now(),
            transcript: transcript.map(LineWriter::new),
            written: 0,
            error: None,
            last_sent: VecDeque::new(),
            suspect: Suspect::default(),
            is_silent: false,
            clients: 0,
        }))
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().expect("nobody panics with the lock")
    }

    /// Gives a new connection its name.
    pub fn name_client(&self, role: &str) -> String {
        let mut pages = self.pages();
        pages.clients += 1;
        format!("{role} {}", pages.clients)
    }

    /// A line that was sent, or something done to the connection, in brackets.
    pub fn sent(&self, client: &str, line: &str, purpose: Purpose) {
        let mut pages = self.pages();
        pages.write(client, '>', line.as_bytes());
        if purpose != Purpose::Probe && !(purpose == Purpose::Leaving && pages.is_silent) {
            pages.is_silent = false;
            let word = line.split(' ').next().unwrap_or_default().into();
            pages.suspect = Suspect { word, is_chore: purpose != Purpose::Test };
            if pages.last_sent.len() == REMEMBERED_LINES {
                pages.last_sent.pop_front();
            }
            pages.last_sent.push_back(format!("{client}: {line}"));
        }
    }

    pub fn received(&self, client: &str, line: &[u8]) {
        self.pages().write(client, '<', line);
    }

    pub fn note_silence(&self) {
        self.pages().is_silent = true;
    }

    pub fn remark(&self, text: &str) {
        self.pages().write("", '#', text.as_bytes());
    }

    /// The oldest comes first.
    pub fn last_sent(&self) -> Vec<String> {
        self.pages().last_sent.iter().cloned().collect()
    }

    pub fn suspect(&self) -> Suspect {
        self.pages().suspect.clone()
    }

    /// Why the transcript stops early, if it does.
    pub fn take_error(&self) -> Option<io::Error> {
        self.pages().error.take()
    }
}

impl Pages {
    fn write(&mut self, client: &str, mark: char, line: &[u8]) {
        let Some(file) = &mut self.transcript else { return };
        let (seconds, text) = (self.began.elapsed().as_secs_f64(), printable(line, MAX_LINE_BYTES));
        let entry = format!("{seconds:8.3} {client:<10} {mark} {text}\n");
        self.written += entry.len();
        self.error = if self.written > MAX_TRANSCRIPT_BYTES {
            Some(io::Error::other(format!("it has reached {} MB", MAX_TRANSCRIPT_BYTES >> 20)))
        } else {
            file.write_all(entry.as_bytes()).err()
        };
        if self.error.is_some() {
            self.transcript = None;
        }
    }
}
