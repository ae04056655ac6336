//! Where lines come from, a server or a file, and the recording that they go to.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zappy_ai::Show;
use zappy_protocol::recording::{Record, Sender, Writer};
use zappy_protocol::{Id, LineSplitter};
use zappy_state::{Micros, SECOND, Session};

use crate::link::{self, LinkEvent, Outbox};
pub use crate::replay_file::Opening;

/// A flood is taken in for this long in each frame, so that the window stays alive.
const FRAME_BUDGET: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// Nothing has been opened.
    #[default]
    Idle,
    /// With the reason why the last attempt failed.
    Connecting(Option<String>),
    Live,
    Lost(String),
    Replay,
}

struct Recorder {
    path: PathBuf,
    writer: Writer<BufWriter<File>>,
}

#[derive(Default)]
pub struct Feed {
    pub session: Session,
    /// The server's address or the file's name.
    pub name: String,
    /// Something that the user should know, until it is dismissed.
    pub notice: Option<String>,
    /// A file that will replace the session once it has been read.
    pub opening: Option<Opening>,
    status: Status,
    events: Option<Receiver<LinkEvent>>,
    outbox: Option<Outbox>,
    splitter: LineSplitter,
    /// When the connection opened, and the session's time then. Time stands still between two.
    origin: Option<(Instant, Micros)>,
    now: Micros,
    recorder: Option<Recorder>,
    sources_opened: u32,
    /// The server and the players of a demo, which stop when something else is opened.
    demo: Option<Show>,
}

impl Feed {
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The time by the connection's clock.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// Whether a live game is going on, so that its clock runs between lines.
    pub fn is_running(&self) -> bool {
        self.status == Status::Live && self.session.latest().winner().is_none()
    }

    /// The present, or the end of the game or of the file.
    pub fn end(&self) -> Micros {
        if self.is_running() { self.now } else { self.session.latest().time() }
    }

    /// The earliest moment that can be reached.
    pub fn start(&self) -> Micros {
        self.session.start()
    }

    /// Changes whenever the session is replaced by another.
    pub fn sources_opened(&self) -> u32 {
        self.sources_opened
    }

    pub fn recording(&self) -> Option<&Path> {
        self.recorder.as_ref().map(|recorder| &*recorder.path)
    }

    /// An existing file is never overwritten.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        let writer = File::create_new(path).map(BufWriter::new).and_then(Writer::new);
        let writer = writer.with_context(|| format!("cannot record to {}", path.display()))?;
        self.recorder = Some(Recorder { path: path.into(), writer });
        Ok(())
    }

    /// Replaces what was being watched. A recording goes on.
    fn restart(&mut self, name: String, status: Status, session: Session) {
        let (recorder, notice) = (self.recorder.take(), self.notice.take());
        let (now, sources_opened) =
            (if recorder.is_some() { self.now } else { 0 }, self.sources_opened + 1);
        *self = Self {
            name,
            status,
            session,
            recorder,
            notice,
            now,
            sources_opened,
            ..Self::default()
        };
    }

    pub fn connect(&mut self, host: &str, port: u16) {
        self.restart(format!("{host}:{port}"), Status::Connecting(None), Session::default());
        self.events = Some(link::open(host.into(), port));
    }

    /// Starts a game inside this process and connects to it. If that fails, nothing changes.
    pub fn start_demo(&mut self) -> Result<()> {
        let demo = Show::start().context("cannot start the demo")?;
        self.connect(&demo.address().ip().to_string(), demo.port());
        self.name = format!("Demo on {}", self.name);
        self.demo = Some(demo);
        Ok(())
    }

    /// Reads a recording or a raw capture. If that fails, nothing changes.
    pub fn open(&mut self, path: &Path) -> Result<()> {
        self.open_within(path, Duration::MAX).map(drop)
    }

    /// As [`Self::open`], but after `patience` it goes on in the background. Returns whether it is
    /// done.
    pub fn open_within(&mut self, path: &Path, patience: Duration) -> Result<bool> {
        self.opening = Some(Opening::start(path));
        self.finish_opening(patience)
    }

    /// Returns whether the file that was being read has now replaced the session.
    pub fn finish_opening(&mut self, patience: Duration) -> Result<bool> {
        let Some(opening) = self.opening.take() else { return Ok(false) };
        let Some((session, notice)) = opening.wait(patience).transpose()? else {
            self.opening = Some(opening);
            return Ok(false);
        };
        self.replay(&opening.name(), session);
        self.notice = notice.or(self.notice.take());
        Ok(true)
    }

    pub fn replay(&mut self, name: &str, session: Session) {
        self.restart(name.into(), Status::Replay, session);
    }

    /// Takes in what has arrived and sends what is due, without waiting.
    pub fn poll(&mut self, selected: Option<Id>) {
        let started = Instant::now();
        while started.elapsed() < FRAME_BUDGET {
            let Some(event) = self.events.as_ref().and_then(|events| events.try_recv().ok()) else {
                // Only once caught up, or lines still queued would be dated too late.
                self.advance_clock(started);
                break;
            };
            self.handle(event);
        }
        for request in self.session.due_requests(self.now, selected) {
            self.send(&request);
        }
        self.write_recording(Writer::flush);
        if let Some(error) = self.session.take_archive_error() {
            self.notice = Some(format!("Cannot read {} again: {error}.", self.name));
        }
    }

    fn advance_clock(&mut self, to: Instant) {
        if let Some((instant, time)) = self.origin {
            self.now =
                self.now.max(time + to.saturating_duration_since(instant).as_micros() as Micros);
        }
    }

    fn handle(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Opened(instant, outbox) => {
                self.now += if self.now > 0 { SECOND } else { 0 };
                (self.origin, self.outbox) = (Some((instant, self.now)), Some(outbox));
                self.status = Status::Live;
                self.session.connected(self.now);
            }
            LinkEvent::Received(instant, bytes) => {
                self.advance_clock(instant);
                let mut splitter = std::mem::take(&mut self.splitter);
                splitter.feed(&bytes, |line| self.keep(Sender::Server, line));
                self.splitter = splitter;
            }
            LinkEvent::Closed(mut reason) => {
                if !std::mem::take(&mut self.splitter).partial().is_empty() {
                    reason.push_str(", in the middle of a line");
                }
                (self.origin, self.outbox) = (None, None);
                self.session.disconnected();
                match self.status {
                    Status::Live => self.status = Status::Lost(reason),
                    Status::Connecting(_) => self.status = Status::Connecting(Some(reason)),
                    _ => {}
                }
            }
        }
    }

    pub fn send(&mut self, request: &str) {
        if self.outbox.as_ref().is_some_and(|outbox| outbox.send(request)) {
            self.keep(Sender::Viewer, request.as_bytes());
        }
    }

    /// Sends a line from the console, where its answer will show.
    pub fn ask(&mut self, request: &str) {
        let request = request.replace('\n', " ");
        self.session.await_answer(self.now, &request);
        self.send(&request);
    }

    fn keep(&mut self, sender: Sender, line: &[u8]) {
        let time = self.now;
        self.session.take(Record { time: Some(time), sender, line });
        self.write_recording(|writer| writer.write(time, sender, line));
    }

    fn write_recording(
        &mut self,
        write: impl FnOnce(&mut Writer<BufWriter<File>>) -> std::io::Result<()>,
    ) {
        if let Some(recorder) = &mut self.recorder
            && let Err(error) = write(&mut recorder.writer)
        {
            self.notice =
                Some(format!("Recording to {} has stopped: {error}.", recorder.path.display()));
            self.recorder = None;
        }
    }
}
