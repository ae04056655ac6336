//! One connection, on which no wait is endless.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use zappy_protocol::LineSplitter;

use crate::clock::Clock;
use crate::verdict::{Answer, Outcome, Stop, silence};

// Together these bound the memory that a flood can take.
const CHUNK_BYTES: usize = 8192;
const WAITING_CHUNKS: usize = 8192;
/// How soon a wait notices Ctrl+C or the time limit.
const GLANCE: Duration = Duration::from_millis(100);

pub struct Link {
    pub clock: Rc<Clock>,
    pub is_closed: bool,
    /// What the next lines are taken to answer.
    pub sent: String,
    socket: TcpStream,
    chunks: Receiver<(Instant, Vec<u8>)>,
    splitter: LineSplitter,
    lines: VecDeque<(Instant, String)>,
}

impl Link {
    /// Connects, and takes the server's `WELCOME`.
    pub fn open(host: &str, port: u16, clock: &Rc<Clock>) -> Outcome<Self> {
        clock.afford(0)?;
        let sent = format!("a connection to {host}, port {port}");
        let mut link = connect(host, port, clock.patience)
            .and_then(|socket| Self::new(socket, clock.clone()))
            .map_err(|error| silence(&sent, "WELCOME", error.to_string()))?;
        link.sent = sent;
        link.expect("WELCOME")?.must_be("WELCOME")?;
        Ok(link)
    }

    /// A thread reads at all times, so that lines are timed as they come, and a server that
    /// writes without asking first is not held up.
    fn new(socket: TcpStream, clock: Rc<Clock>) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(clock.patience))?;
        let (mut reader, (sender, chunks)) = (socket.try_clone()?, sync_channel(WAITING_CHUNKS));
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send((Instant::now(), buffer[..length].to_vec())).is_ok()
            {}
        })?;
        let (splitter, lines) = Default::default();
        Ok(Self { clock, is_closed: false, sent: String::new(), socket, chunks, splitter, lines })
    }

    pub fn send(&mut self, line: &str) {
        self.sent = if line.is_empty() { "an empty line".into() } else { line.into() };
        self.write(&format!("{line}\n"));
    }

    pub fn write(&mut self, text: &str) {
        // A broken connection shows when the answer is waited for.
        self.socket.write_all(text.as_bytes()).ok();
    }

    /// The next line, or `None` once `deadline` has passed or the connection is closed.
    pub fn next(&mut self, deadline: Instant) -> Outcome<Option<Answer>> {
        loop {
            self.clock.afford(0)?;
            if let Some((at, text)) = self.lines.pop_front() {
                // Going by its arrival ends a flood, yet loses nothing when we are the slow one.
                if at > deadline {
                    self.lines.push_front((at, text));
                    return Ok(None);
                }
                return Ok(Some(Answer { sent: self.sent.clone(), text, at }));
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.chunks.recv_timeout(left.min(GLANCE)) {
                Ok((at, bytes)) => {
                    self.splitter.feed(&bytes, |line| {
                        let text = String::from_utf8_lossy(line.trim_ascii_end());
                        self.lines.push_back((at, text.into_owned()));
                    });
                    if at > deadline {
                        return Ok(None);
                    }
                }
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                Err(error) => {
                    self.is_closed = error == RecvTimeoutError::Disconnected;
                    return Ok(None);
                }
            }
        }
    }

    /// The next line, which is due now.
    pub fn expect(&mut self, expected: &str) -> Outcome<Answer> {
        let wait = self.clock.patience;
        self.next(Instant::now() + wait)?.ok_or_else(|| self.silence(expected, wait))
    }

    pub fn silence(&self, expected: &str, waited: Duration) -> Stop {
        let mut received = match self.is_closed {
            true => "the server closed the connection".into(),
            false => format!("nothing in {:.1} s", waited.as_secs_f64()),
        };
        if !self.splitter.partial().is_empty() {
            let partial = String::from_utf8_lossy(self.splitter.partial());
            received += &format!(", after text with no newline: {partial}");
        }
        silence(&self.sent, expected, received)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.socket.shutdown(Shutdown::Both).ok();
    }
}

fn connect(host: &str, port: u16, patience: Duration) -> io::Result<TcpStream> {
    let mut last_error = io::Error::other("the host has no address");
    for address in (host, port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, patience) {
            Ok(socket) => return Ok(socket),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}
