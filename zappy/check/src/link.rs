//! One connection, on which no wait is endless.

mod reader;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::clock::Clock;
use crate::form::Flaws;
use crate::journal::{Journal, Purpose};
use crate::verdict::{Answer, Outcome, Stop, silence};
use reader::{Chunk, Flags};

/// How soon a wait notices Ctrl+C or the time limit.
const GLANCE: Duration = Duration::from_millis(100);

/// What all the connections of a run share.
#[derive(Clone)]
pub struct Shared {
    pub clock: Rc<Clock>,
    pub journal: Arc<Journal>,
    pub flaws: Rc<Flaws>,
}

/// What becomes of a connection when its `Link` is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    /// It stays open until the run ends. Many servers die when a client leaves.
    Stay,
    /// We stop writing, and read until the server closes it.
    Gentle,
    /// With a reset, as when a program is killed before it has read everything.
    Abrupt,
}

pub struct Link {
    pub clock: Rc<Clock>,
    pub flaws: Rc<Flaws>,
    pub is_closed: bool,
    /// What the next lines are taken to answer.
    pub sent: String,
    pub parting: Parting,
    name: String,
    journal: Arc<Journal>,
    socket: TcpStream,
    flags: Arc<Flags>,
    chunks: Receiver<Chunk>,
    lines: VecDeque<(Instant, Instant, String)>,
    partial: String,
}

impl Link {
    /// `role` names it in the transcript.
    pub fn new(socket: TcpStream, role: &str, shared: &Shared) -> io::Result<Self> {
        let Shared { clock, journal, flaws } = shared.clone();
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(clock.patience))?;
        let (name, flags) = (journal.name_client(role), Arc::<Flags>::default());
        journal.sent(&name, "(connects)", Purpose::Probe);
        Ok(Self {
            chunks: reader::spawn(
                socket.try_clone()?,
                name.clone(),
                journal.clone(),
                flags.clone(),
            )?,
            clock,
            flaws,
            is_closed: false,
            sent: String::new(),
            parting: Parting::Stay,
            name,
            journal,
            socket,
            flags,
            lines: VecDeque::new(),
            partial: String::new(),
        })
    }

    /// Whether the server has closed it, whatever is still unread.
    pub fn has_ended(&self) -> bool {
        self.flags.has_ended.load(Ordering::Relaxed)
    }

    pub fn delay_acks(&self) {
        self.flags.delays_acks.store(true, Ordering::Relaxed);
    }

    pub fn send(&mut self, line: &str) {
        self.send_as(line, Purpose::Test);
    }

    pub fn send_as(&mut self, line: &str, purpose: Purpose) {
        self.sent = line.into();
        self.write(&format!("{line}\n"), purpose);
    }

    /// Sends `text` as it is, in one write.
    pub fn write(&mut self, text: &str, purpose: Purpose) {
        // What is sent to a server that has died must not take the blame.
        if !self.has_ended() {
            text.lines().for_each(|line| self.journal.sent(&self.name, line, purpose));
            // A broken connection shows when the answer is waited for.
            self.socket.write_all(text.as_bytes()).ok();
        }
    }

    /// The next line, or `None` once `deadline` has passed or the connection is closed.
    pub fn next(&mut self, deadline: Instant) -> Outcome<Option<Answer>> {
        loop {
            self.clock.afford(0)?;
            // Going by a line's arrival ends a flood, yet loses nothing when we are the slow one.
            if let Some((began, at, written)) = self.lines.pop_front_if(|line| line.1 <= deadline) {
                let (sent, text) = (self.sent.clone(), written.trim_ascii().into());
                return Ok(Some(Answer { sent, text, written, began, at }));
            } else if !self.lines.is_empty() {
                return Ok(None);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.chunks.recv_timeout(left.min(GLANCE)) {
                Ok(Chunk { at, lines, partial }) => {
                    self.lines.extend(lines.into_iter().map(|(began, line)| (began, at, line)));
                    self.partial = partial;
                    if at > deadline {
                        return Ok(None);
                    }
                }
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                Err(error) => {
                    self.is_closed = error == RecvTimeoutError::Disconnected;
                    if self.is_closed {
                        self.journal.note_silence();
                    }
                    return Ok(None);
                }
            }
        }
    }

    /// The next line that says something, which is due now. It is read as a drone reads it.
    pub fn expect(&mut self, expected: &str) -> Outcome<Answer> {
        let wait = self.clock.patience;
        let deadline = Instant::now() + wait;
        while let Some(line) = self.next(deadline)? {
            if let Some(line) = self.flaws.read_reply(line) {
                return Ok(line);
            }
        }
        Err(self.silence(expected, wait))
    }

    pub fn silence(&self, expected: &str, waited: Duration) -> Stop {
        self.journal.note_silence();
        let mut received = match self.is_closed {
            true => "the server closed the connection".into(),
            false => format!("nothing in {:.1} s", waited.as_secs_f64()),
        };
        if !self.partial.is_empty() {
            received += &format!(", after text with no newline: {}", self.partial);
        }
        silence(&self.sent, expected, received)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        match self.parting {
            _ if self.has_ended() => {}
            Parting::Stay => {}
            Parting::Gentle => {
                self.journal.sent(&self.name, "(disconnects)", Purpose::Leaving);
                self.socket.shutdown(Shutdown::Write).ok();
            }
            Parting::Abrupt => {
                self.journal.sent(&self.name, "(disconnects)", Purpose::Test);
                // This ends the reader, and the socket then closes with a reset.
                socket2::SockRef::from(&self.socket).set_linger(Some(Duration::ZERO)).ok();
                self.socket.shutdown(Shutdown::Read).ok();
            }
        }
    }
}
