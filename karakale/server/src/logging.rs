//! The log goes to standard error from a thread of its own, so that a slow reader stalls no room.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;

use karakale_server::LogFormat;
use tracing::Level;

/// Further lines are lost until the reader catches up.
const MAX_WAITING_LINES: usize = 4096;
const FLUSH_PATIENCE: Duration = Duration::from_secs(1);

enum Entry {
    Line(Vec<u8>),
    Flush(SyncSender<()>),
}

#[derive(Clone)]
pub struct Log(SyncSender<Entry>);

impl Log {
    pub fn start(format: LogFormat, level: Level) -> Self {
        let (sender, entries) = mpsc::sync_channel(MAX_WAITING_LINES);
        std::thread::spawn(move || {
            for entry in entries {
                match entry {
                    Entry::Line(line) => _ = io::stderr().write_all(&line),
                    Entry::Flush(done) => _ = done.send(()),
                }
            }
        });
        let log = Self(sender);
        let writer = log.clone();
        let lines = tracing_subscriber::fmt().with_max_level(level).with_target(false);
        let lines = lines.with_writer(move || writer.clone());
        match format {
            LogFormat::Text => lines.init(),
            LogFormat::Json => lines.json().flatten_event(true).init(),
        }
        std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
        log
    }
}

/// Each write is one whole line.
impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Entry::Line(line.to_vec()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let (done, flushed) = mpsc::sync_channel(1);
        let _ = self.0.try_send(Entry::Flush(done));
        flushed.recv_timeout(FLUSH_PATIENCE).map_err(io::Error::other)
    }
}
