//! The connection to a server, made again whenever it is lost.
//!
//! Threads do the waiting, so the main loop never blocks, and bytes are dated when they arrive
//! rather than when a frame gets round to them.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const CHUNK_BYTES: usize = 1 << 14;
/// With this many chunks unread, 8 MB at most, the server is made to wait.
const MAX_CHUNKS: usize = 512;
/// With this many requests unsent, further ones are dropped.
const MAX_REQUESTS: usize = 1024;

pub enum LinkEvent {
    Opened(Instant, Outbox),
    Received(Instant, Vec<u8>),
    /// An attempt failed, or the connection ended. Another attempt follows.
    Closed(String),
}

/// The sending side of one connection. Dropping it closes the connection.
pub struct Outbox {
    requests: SyncSender<String>,
    stream: TcpStream,
}

impl Outbox {
    /// Returns whether there was room for it.
    pub fn send(&self, line: &str) -> bool {
        self.requests.try_send(format!("{line}\n")).is_ok()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        // It fails only if the connection has already gone.
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Keeps connecting until the receiver is dropped.
pub fn open(host: String, port: u16) -> Receiver<LinkEvent> {
    let (events, receiver) = sync_channel(MAX_CHUNKS);
    thread::spawn(move || {
        loop {
            let reason = match connect(&host, port).and_then(|stream| converse(stream, &events)) {
                Ok(()) => "the server closed the connection".into(),
                Err(error) => in_words(&error),
            };
            if events.send(LinkEvent::Closed(reason)).is_err() {
                return;
            }
            thread::sleep(RETRY_INTERVAL);
        }
    });
    receiver
}

fn in_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::ConnectionRefused => "nothing is listening on that port".into(),
        io::ErrorKind::ConnectionReset => "the server dropped the connection".into(),
        io::ErrorKind::TimedOut => "the host does not answer".into(),
        _ => error.to_string(),
    }
}

fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("the host has no address");
    for address in (host.trim_matches(['[', ']']), port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // Retrying a closed local port can connect a socket to itself.
            Ok(stream) if stream.local_addr()? == address => {
                failure = io::ErrorKind::ConnectionRefused.into()
            }
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn converse(mut stream: TcpStream, events: &SyncSender<LinkEvent>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let (requests, unsent) = sync_channel::<String>(MAX_REQUESTS);
    let mut writer = stream.try_clone()?;
    // A failed write needs no report, since the reader then sees the connection end.
    thread::spawn(move || unsent.iter().try_for_each(|line| writer.write_all(line.as_bytes())));
    let mut event =
        LinkEvent::Opened(Instant::now(), Outbox { requests, stream: stream.try_clone()? });
    let mut chunk = vec![0; CHUNK_BYTES];
    while events.send(event).is_ok() {
        let length = loop {
            match stream.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        event = LinkEvent::Received(Instant::now(), chunk[..length].to_vec());
    }
    Ok(())
}
