//! One drone's socket, and noticing that it has gone quiet.

use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use zappy_protocol::rules::ACTION_UNITS;

use crate::{Link, Stage};

/// Some servers refuse a drone by saying nothing.
const HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);
/// A reply is overdue after this, and after several times what its command should take.
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
const PATIENCE_FACTOR: u32 = 4;

pub struct Connection {
    stream: TcpStream,
    pub link: Link,
    opened: Instant,
    /// When the last reply came or the last probe went.
    quiet_since: Instant,
    /// How long a time unit seems to last, going by recent replies.
    unit: Duration,
}

impl Connection {
    pub fn new(stream: TcpStream, link: Link) -> Self {
        let now = Instant::now();
        Self { stream, link, opened: now, quiet_since: now, unit: Duration::from_millis(10) }
    }

    /// Reads and answers all that has come. An error means that the connection has ended.
    pub fn serve(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let (answers, units) = (self.link.answers, self.link.pipeline.next_reply_in());
        loop {
            match self.stream.read(buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(length) => self.link.receive(&buffer[..length]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if self.link.answers > answers {
            if let Some(units @ ACTION_UNITS..) = units {
                // It falls slowly, since a reply that comes at once shows nothing of the pace.
                self.unit = (self.quiet_since.elapsed() / units).max(self.unit * 7 / 8);
            }
            self.quiet_since = Instant::now();
        }
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        while !self.link.output.is_empty() {
            match self.stream.write(&self.link.output) {
                Ok(length) => drop(self.link.output.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn probe_if_overdue(&mut self) {
        let Some(units) = self.link.pipeline.next_reply_in() else { return };
        if self.quiet_since.elapsed() > LEAST_PATIENCE + self.unit * units * PATIENCE_FACTOR {
            self.link.probe();
            self.quiet_since = Instant::now();
            // A broken connection shows when it is next read.
            self.flush().ok();
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.link.stage() != Stage::Playing && self.opened.elapsed() > HANDSHAKE_LIMIT
    }
}
