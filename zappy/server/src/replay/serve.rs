//! A replay for each viewer that connects, each on threads of its own.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use zappy_protocol::drone::MAX_COMMAND_BYTES;
use zappy_protocol::recording::{Micros, Sender};
use zappy_protocol::{Event, IdStyle, LineSplitter, Request, printable, read_event};

use super::Replay;
use super::records::Records;
use crate::ServerError;
use crate::split::{Cutter, PIECE_GAP};

/// One more gets `ko`.
const MAX_VIEWERS: usize = 64;
/// A client that does not say `GRAPHIC`, or takes no byte, for this long is dropped.
const PATIENCE: Duration = Duration::from_secs(60);
/// With this many unanswered, further requests wait in the viewer's own socket.
const MAX_REQUESTS: usize = 64;
const WRITE_BYTES: usize = 1 << 18;
const SHOWN_CHARS: usize = 200;

#[derive(Clone, Debug)]
pub enum Recording {
    /// A recording or a raw capture.
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

impl Recording {
    fn open(&self) -> io::Result<Box<dyn BufRead>> {
        Ok(match self {
            Self::File(path) if !path.metadata()?.is_file() => {
                return Err(io::Error::other("it is not a file, which each viewer reads afresh"));
            }
            Self::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }

    /// Reads up to the map's size.
    fn check(&self) -> io::Result<()> {
        let mut records = Records::new(self.open()?);
        while records.peek()?.is_some() {
            let line = records.take();
            let event = read_event(line.record().line).event;
            if line.record().sender == Sender::Server && matches!(event, Some(Event::MapSize(_))) {
                return Ok(());
            }
        }
        Err(io::Error::other("it gives no map size (msz), so it is no recording or capture"))
    }
}

#[derive(Clone, Debug)]
pub struct ReplaySettings {
    pub recording: Recording,
    /// With port 0 the system chooses one.
    pub address: SocketAddr,
    /// `None` for the recording's own.
    pub frequency: Option<u32>,
    pub ids: IdStyle,
    pub split_lines: bool,
    /// Whether each request goes to the log.
    pub trace: bool,
}

pub struct ReplayServer {
    listener: TcpListener,
    address: SocketAddr,
    /// Each viewer's thread holds a reference.
    settings: Arc<ReplaySettings>,
}

impl ReplayServer {
    pub fn bind(settings: ReplaySettings) -> Result<Self, ServerError> {
        if let (Recording::File(path), Err(cause)) =
            (&settings.recording, settings.recording.check())
        {
            return Err(ServerError::Serve { path: path.clone(), cause });
        }
        let listener = TcpListener::bind(settings.address)
            .map_err(|cause| ServerError::Listen { address: settings.address, cause })?;
        Ok(Self { address: listener.local_addr()?, listener, settings: Arc::new(settings) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends. `log` is given who comes and goes, and each caption.
    pub fn run(self, log: fn(&str)) -> ! {
        let mut number = 0;
        loop {
            let Ok((mut socket, _)) = self.listener.accept() else {
                // As when no file descriptor is left, which a viewer that leaves will mend.
                thread::sleep(Duration::from_millis(100));
                continue;
            };
            if Arc::strong_count(&self.settings) > MAX_VIEWERS {
                socket.write_all(b"ko\n").ok();
                log(&format!("A client is turned away, as {MAX_VIEWERS} are connected"));
                continue;
            }
            number += 1;
            let settings = self.settings.clone();
            let visit = move || {
                let log = |text: &str| log(&format!("Viewer {number}: {text}"));
                match converse(&socket, &settings, &log) {
                    Ok(()) => log("has left"),
                    Err(error) => log(&format!("is dropped: {error}")),
                }
                // This also ends the thread that reads it.
                socket.shutdown(Shutdown::Both).ok();
            };
            if let Err(error) = thread::Builder::new().spawn(visit) {
                log(&format!("A client is turned away: {error}"));
            }
        }
    }
}

fn converse(socket: &TcpStream, settings: &ReplaySettings, log: &dyn Fn(&str)) -> io::Result<()> {
    socket.set_nodelay(true)?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let (sender, lines) = sync_channel(MAX_REQUESTS);
    let reader = socket.try_clone()?;
    thread::Builder::new().spawn(move || read_lines(reader, &sender))?;
    let cutter = settings.split_lines.then(Cutter::default);
    let mut out = BufWriter::with_capacity(WRITE_BYTES, Outlet { socket, cutter });
    if !greet(&lines, &mut out, log)? {
        return Ok(());
    }
    log("joins");
    let mut replay = Replay::new(settings.recording.open()?, settings.ids, settings.frequency);
    let (mut last_turn, mut has_ended) = (Instant::now(), false);
    loop {
        let elapsed = Duration::from_micros(last_turn.elapsed().as_micros() as Micros);
        last_turn += elapsed;
        let wait = replay.advance(elapsed.as_micros() as Micros, &mut out)?;
        out.flush()?;
        replay.captions.drain(..).for_each(|text| log(&printable(text.as_bytes(), SHOWN_CHARS)));
        if wait.is_none() && !has_ended {
            has_ended = true;
            log("has been sent the last line, and may still make requests");
        }
        let wait = wait.map_or(Duration::MAX, Duration::from_micros);
        match lines.recv_timeout(wait) {
            Ok(first) => {
                for line in [first].into_iter().chain(lines.try_iter().take(MAX_REQUESTS)) {
                    if settings.trace {
                        log(&format!("asks \"{}\"", printable(&line, SHOWN_CHARS)));
                    }
                    replay.request(&line);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// Returns whether the client said `GRAPHIC` before it left.
fn greet(lines: &Receiver<Vec<u8>>, out: &mut impl Write, log: &dyn Fn(&str)) -> io::Result<bool> {
    writeln!(out, "{}", Event::Welcome)?;
    loop {
        out.flush()?;
        match lines.recv_timeout(PATIENCE) {
            Ok(line) if Request::read(&line) == Ok(Request::Join) => return Ok(true),
            Ok(line) => {
                let line = printable(&line, SHOWN_CHARS);
                log(&format!("says \"{line}\" and gets ko, as only GRAPHIC can join a recording"));
                out.write_all(b"ko\n")?;
            }
            Err(RecvTimeoutError::Timeout) => {
                return Err(io::Error::other("it never said GRAPHIC"));
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
        }
    }
}

fn read_lines(mut socket: TcpStream, lines: &SyncSender<Vec<u8>>) {
    let (mut splitter, mut buffer) = (LineSplitter::with_limit(MAX_COMMAND_BYTES), [0; 4096]);
    while let Ok(length @ 1..) = socket.read(&mut buffer) {
        // Nobody takes them once the viewer has been dropped, and the socket is then shut.
        splitter.feed(&buffer[..length], |line| drop(lines.send(line.into())));
    }
}

/// A socket that is written in pieces, if there is a cutter.
struct Outlet<'a> {
    socket: &'a TcpStream,
    cutter: Option<Cutter>,
}

impl Write for Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(cutter) = &mut self.cutter else { return self.socket.write(bytes) };
        let piece = &bytes[..cutter.next_piece(bytes)];
        self.socket.write_all(piece)?;
        thread::sleep(Duration::from_micros(PIECE_GAP));
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
