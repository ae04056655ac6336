//! A recording's lines, read as they are needed.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use zappy_protocol::recording::{Micros, Reader, Record, Sender};

pub(super) struct Line {
    time: Option<Micros>,
    sender: Sender,
    text: Vec<u8>,
}

impl Line {
    pub fn record(&self) -> Record<'_> {
        Record { time: self.time, sender: self.sender, line: &self.text }
    }
}

pub(super) struct Records<R> {
    file: R,
    /// `None` after the end of the file.
    reader: Option<Reader>,
    ahead: VecDeque<Line>,
}

impl<R: BufRead> Records<R> {
    pub fn new(file: R) -> Self {
        Self { file, reader: Some(Reader::default()), ahead: VecDeque::new() }
    }

    /// Damaged lines are passed over.
    pub fn peek(&mut self) -> io::Result<Option<&Line>> {
        while self.ahead.is_empty()
            && let Some(mut reader) = self.reader.take()
        {
            let keep = |Record { time, sender, line }: Record| {
                self.ahead.push_back(Line { time, sender, text: line.into() });
            };
            let bytes = self.file.fill_buf()?;
            let length = bytes.len();
            if length == 0 {
                reader.finish(keep).map_err(io::Error::other)?;
            } else {
                reader.feed(bytes, keep).map_err(io::Error::other)?;
                self.file.consume(length);
                self.reader = Some(reader);
            }
        }
        Ok(self.ahead.front())
    }

    /// The line that `peek` gave.
    pub fn take(&mut self) -> Line {
        self.ahead.pop_front().expect("it has been peeked at")
    }
}
