//! The recording format: a header, then one line of the conversation on each line.
//!
//! ```text
//! zappy-recording 2
//! 0 < WELCOME
//! 180 > GRAPHIC
//! 950 < msz 10 10
//! 2100 ! #0 sent: Forward
//! ```
//!
//! Each has its time in microseconds, `<` from the server or `>` from the viewer, and the bytes as
//! they were sent. A server that records its own game adds its [`trace`](crate::trace) after `!`.
//! Version 1 is the same without those lines.
//!
//! Nothing is written at the end, so a file that a crash cut short is still whole up to its last
//! newline.

use std::io::{self, Write};

use crate::trace::Trace;
use crate::{Id, LineSplitter, MAX_LINE_BYTES, printable};

pub const VERSION: u32 = 2;
const MAGIC: &str = "zappy-recording";
/// Room for the time and the sender before a line of the greatest length.
const PREFIX_BYTES: usize = 32;

/// Microseconds since watching began.
pub type Micros = u64;
pub const SECOND: Micros = 1_000_000;
/// Thirty years. Times stay far from overflowing when durations are added to them.
pub const MAX_TIME: Micros = 1_000_000_000 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    Server,
    Viewer,
    /// Sent to nobody: a line of the server's trace.
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    /// A raw capture has no times.
    pub time: Option<Micros>,
    pub sender: Sender,
    pub line: &'a [u8],
}

pub struct Writer<W> {
    out: W,
    /// Kept for its memory.
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(out, "{MAGIC} {VERSION}")?;
        Ok(Self { out, line: Vec::new() })
    }

    /// Adds `line`, which holds no LF.
    pub fn write(&mut self, time: Micros, sender: Sender, line: &[u8]) -> io::Result<()> {
        write_record(&mut self.out, time, sender, line)
    }

    pub fn write_trace(&mut self, time: Micros, player: Id, trace: Trace) -> io::Result<()> {
        let mut outcome = Ok(());
        trace.write(player, &mut self.line, |line| {
            if outcome.is_ok() {
                outcome = write_record(&mut self.out, time, Sender::Trace, line);
            }
        });
        outcome
    }

    pub fn into_inner(self) -> W {
        self.out
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn write_record(out: &mut impl Write, time: Micros, sender: Sender, line: &[u8]) -> io::Result<()> {
    let mark = match sender {
        Sender::Server => '<',
        Sender::Viewer => '>',
        Sender::Trace => '!',
    };
    write!(out, "{time} {mark} ")?;
    out.write_all(line)?;
    out.write_all(b"\n")
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is a recording of version \"{0}\", and this program reads 1 to {VERSION}")]
pub struct UnknownVersion(String);

/// Lines of a recording that were left out because they could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub lines: u64,
    pub first_line: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    /// The server's bytes and nothing else.
    Capture,
    /// `crlf` if an editor has changed the line ends.
    Recording { crlf: bool },
}

/// Reads a recording or a raw capture, telling them apart by the first line.
#[derive(Clone)]
pub struct Reader {
    splitter: LineSplitter,
    decoder: Decoder,
}

#[derive(Clone, Default)]
struct Decoder {
    format: Option<Format>,
    lines: u64,
    damage: Option<Damage>,
}

impl Default for Reader {
    fn default() -> Self {
        let splitter = LineSplitter::with_limit(MAX_LINE_BYTES + PREFIX_BYTES);
        Self { splitter, decoder: Decoder::default() }
    }
}

impl Reader {
    pub fn feed(
        &mut self,
        bytes: &[u8],
        mut on_record: impl FnMut(Record),
    ) -> Result<(), UnknownVersion> {
        let mut outcome = Ok(());
        self.splitter.feed(bytes, |line| {
            if outcome.is_ok() {
                outcome = self.decoder.decode(line).map(|record| {
                    record.into_iter().for_each(&mut on_record);
                });
            }
        });
        outcome
    }

    /// Ends the file. A last line with no newline counts in a capture, which someone may have
    /// typed, and is damage in a recording.
    pub fn finish(
        mut self,
        on_record: impl FnMut(Record),
    ) -> Result<Option<Damage>, UnknownVersion> {
        let last = self.splitter.partial();
        if last.is_empty() {
            return Ok(self.decoder.damage);
        }
        if let Some(Format::Recording { .. }) = self.decoder.format {
            self.decoder.lines += 1;
            self.decoder.note_damage();
        } else {
            self.decoder.decode(last)?.into_iter().for_each(on_record);
        }
        Ok(self.decoder.damage)
    }
}

impl Decoder {
    fn decode<'a>(&mut self, mut line: &'a [u8]) -> Result<Option<Record<'a>>, UnknownVersion> {
        self.lines += 1;
        if self.format.is_none() {
            line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            self.format = Some(format_of(line)?);
            if self.format != Some(Format::Capture) {
                return Ok(None);
            }
        }
        let Some(Format::Recording { crlf }) = self.format else {
            return Ok(Some(Record { time: None, sender: Sender::Server, line }));
        };
        let record = timed(line.strip_suffix(b"\r").filter(|_| crlf).unwrap_or(line));
        if record.is_none() && !line.trim_ascii().is_empty() {
            self.note_damage();
        }
        Ok(record)
    }

    fn note_damage(&mut self) {
        self.damage.get_or_insert(Damage { lines: 0, first_line: self.lines }).lines += 1;
    }
}

fn format_of(first_line: &[u8]) -> Result<Format, UnknownVersion> {
    let header = first_line.trim_ascii().to_ascii_lowercase();
    match header.strip_prefix(MAGIC.as_bytes()).map(<[u8]>::trim_ascii) {
        None => Ok(Format::Capture),
        Some(version) if (1..=VERSION).any(|known| version == known.to_string().as_bytes()) => {
            Ok(Format::Recording { crlf: first_line.ends_with(b"\r") })
        }
        Some(version) => Err(UnknownVersion(printable(version, 20))),
    }
}

fn timed(line: &[u8]) -> Option<Record<'_>> {
    let line = line.trim_ascii_start();
    let (digits, rest) = line.split_at(line.iter().position(|byte| !byte.is_ascii_digit())?);
    let time = str::from_utf8(digits).ok()?.parse().ok().filter(|time| *time <= MAX_TIME)?;
    let (sender, rest) = match rest.trim_ascii_start() {
        [b'<', rest @ ..] => (Sender::Server, rest),
        [b'>', rest @ ..] => (Sender::Viewer, rest),
        [b'!', rest @ ..] => (Sender::Trace, rest),
        _ => return None,
    };
    Some(Record { time: Some(time), sender, line: rest.strip_prefix(b" ").unwrap_or(rest) })
}
