//! The file that `--record` writes.

use std::io::{self, BufWriter, Write};

use zappy_protocol::Id;
use zappy_protocol::recording::{Micros, Sender, Writer};
use zappy_protocol::trace::Trace;

/// Keeps its first error for the next flush.
pub(super) struct Recorder {
    writer: Writer<BufWriter<Box<dyn Write + Send>>>,
    error: Option<io::Error>,
    has_news: bool,
}

impl Recorder {
    pub fn new(file: Box<dyn Write + Send>) -> io::Result<Self> {
        Ok(Self { writer: Writer::new(BufWriter::new(file))?, error: None, has_news: true })
    }

    pub fn add(&mut self, time: Micros, line: &[u8]) {
        if self.error.is_none() {
            self.error = self.writer.write(time, Sender::Server, line).err();
        }
        self.has_news = true;
    }

    pub fn add_trace(&mut self, time: Micros, player: Id, trace: Trace) {
        if self.error.is_none() {
            self.error = self.writer.write_trace(time, player, trace).err();
        }
        self.has_news = true;
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match self.error.take() {
            Some(error) => Err(error),
            None if std::mem::take(&mut self.has_news) => self.writer.flush(),
            None => Ok(()),
        }
    }
}
