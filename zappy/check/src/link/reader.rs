//! The thread that reads a connection at all times, so that lines are timed as they come, and a
//! server that writes without asking first is not held up.

use std::io::{self, Read};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use zappy_protocol::LineSplitter;

use crate::journal::Journal;

// Together these bound the memory that a flood can take.
const CHUNK_BYTES: usize = 8192;
const WAITING_CHUNKS: usize = 8192;
const SHOWN_PARTIAL_BYTES: usize = 512;

/// What one read brought.
pub struct Chunk {
    pub at: Instant,
    /// The lines that it completes, each with the time of its first byte.
    pub lines: Vec<(Instant, String)>,
    /// The start of a line whose end has not come.
    pub partial: String,
}

#[derive(Default)]
pub struct Flags {
    /// The server has closed the connection, though its last lines may still be unread.
    pub has_ended: AtomicBool,
    /// Acknowledge packets late, as an ordinary client does.
    pub delays_acks: AtomicBool,
}

pub fn spawn(
    socket: TcpStream,
    name: String,
    journal: Arc<Journal>,
    flags: Arc<Flags>,
) -> io::Result<Receiver<Chunk>> {
    let (sender, chunks) = sync_channel(WAITING_CHUNKS);
    thread::Builder::new().spawn(move || {
        read(&socket, &sender, &flags, |line| journal.received(&name, line));
        flags.has_ended.store(true, Ordering::Relaxed);
        journal.received(&name, b"(closed)");
    })?;
    Ok(chunks)
}

/// Reads on when nobody listens any more. A socket that is closed with bytes unread sends a
/// reset, which kills some servers.
fn read(mut socket: &TcpStream, sender: &SyncSender<Chunk>, flags: &Flags, note: impl Fn(&[u8])) {
    let (mut buffer, mut splitter) = ([0; CHUNK_BYTES], LineSplitter::default());
    let mut line_began = None;
    while let Ok(length @ 1..) = socket.read(&mut buffer) {
        let (at, mut lines) = (Instant::now(), Vec::new());
        acknowledge(socket, !flags.delays_acks.load(Ordering::Relaxed));
        splitter.feed(&buffer[..length], |line| {
            note(line);
            lines.push((line_began.take().unwrap_or(at), String::from_utf8_lossy(line).into()));
        });
        let partial = &splitter.partial()[..splitter.partial().len().min(SHOWN_PARTIAL_BYTES)];
        if !partial.is_empty() {
            line_began.get_or_insert(at);
        }
        sender.send(Chunk { at, lines, partial: String::from_utf8_lossy(partial).into() }).ok();
    }
}

/// A server that leaves Nagle's algorithm on holds a small write back until its last one has been
/// acknowledged. Acknowledging at once keeps that delay out of every check but its own.
#[cfg(target_os = "linux")]
fn acknowledge(socket: &TcpStream, at_once: bool) {
    socket2::SockRef::from(socket).set_tcp_quickack(at_once).ok();
}

#[cfg(not(target_os = "linux"))]
fn acknowledge(_socket: &TcpStream, _at_once: bool) {}
