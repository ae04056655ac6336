//! Reading a file into a session, and reading parts of it again that the history had to forget.

use std::io::{self, Read, Seek, SeekFrom};

use zappy_protocol::recording::{Damage, Reader, Record, UnknownVersion};

use crate::{Game, History, LineNumber, Micros, Session};

/// Past this, every other checkpoint goes.
const CHECKPOINT_BYTES: usize = 128_000_000;
/// How far apart in the file checkpoints are at first.
const FIRST_GAP: u64 = 1 << 20;
/// How many lines are read back on each side of a moment, for the log and the cards.
const MARGIN: LineNumber = 1 << 16;
const CHUNK_BYTES: u64 = 1 << 16;
const FINGERPRINT_BYTES: usize = 256;

/// The bytes that a session was read from.
pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// A moment to reach.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Line(LineNumber),
    Time(Micros),
}

impl Target {
    /// Whether the lines up to the target can follow `game`.
    fn is_ahead_of(self, game: &Game) -> bool {
        match self {
            Self::Line(line) => game.line() < line,
            Self::Time(time) => game.time() <= time,
        }
    }
}

/// A place in the file from which reading can go on.
#[derive(Clone, Default)]
struct Checkpoint {
    offset: u64,
    /// The bytes just before the offset, by which a file that was replaced is noticed.
    fingerprint: Vec<u8>,
    reader: Reader,
    game: Game,
}

impl Checkpoint {
    fn pass(&mut self, bytes: &[u8]) {
        self.offset += bytes.len() as u64;
        self.fingerprint.clear();
        self.fingerprint.extend(&bytes[bytes.len().saturating_sub(FINGERPRINT_BYTES)..]);
    }
}

/// Takes in a recording or a raw capture, piece by piece.
pub struct Loader {
    session: Session,
    /// Its game is brought up to date only when it is kept.
    cursor: Checkpoint,
    checkpoints: Vec<Checkpoint>,
    checkpoint_bytes: usize,
    gap: u64,
}

impl Loader {
    /// `session` has taken in nothing yet.
    pub fn new(session: Session) -> Self {
        let (cursor, checkpoints) = (Checkpoint::default(), vec![Checkpoint::default()]);
        Self { session, cursor, checkpoints, checkpoint_bytes: 0, gap: FIRST_GAP }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), UnknownVersion> {
        self.cursor.reader.feed(bytes, |record| self.session.take(record))?;
        self.cursor.pass(bytes);
        let last = self.checkpoints.last().expect("the start is always kept");
        if self.cursor.offset >= last.offset + self.gap {
            let game = self.session.latest().clone();
            self.checkpoint_bytes += game.bytes_beyond(&last.game);
            self.checkpoints.push(Checkpoint { game, ..self.cursor.clone() });
            self.thin_out();
        }
        Ok(())
    }

    fn thin_out(&mut self) {
        while self.checkpoint_bytes > CHECKPOINT_BYTES && self.checkpoints.len() > 2 {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.gap *= 2;
            let pairs = self.checkpoints.windows(2);
            self.checkpoint_bytes =
                pairs.map(|pair| pair[1].game.bytes_beyond(&pair[0].game)).sum();
        }
    }

    /// `source` holds the bytes that were fed. It is kept only if they did not all fit in memory.
    pub fn finish(
        mut self,
        source: impl Source + 'static,
    ) -> Result<(Session, Option<Damage>), UnknownVersion> {
        let reader = self.cursor.reader.clone();
        let damage = reader.finish(|record| self.session.take(record))?;
        if self.session.history().oldest().line() > 0 {
            let Self { checkpoints, mut cursor, .. } = self;
            cursor.game = self.session.latest().clone();
            let (source, length) = (Box::new(source), cursor.offset);
            self.session.attach(Archive { source, length, checkpoints, cursor });
        }
        Ok((self.session, damage))
    }
}

/// A file too long for the history, which then holds the stretch round the moment being watched.
pub(crate) struct Archive {
    source: Box<dyn Source>,
    /// What was read at first. A file that is still being recorded grows beyond it.
    length: u64,
    /// In order, from the start of the file.
    checkpoints: Vec<Checkpoint>,
    /// Where the history ends.
    cursor: Checkpoint,
}

impl Archive {
    /// Makes `history` hold `target` and the lines round it.
    pub fn bring(&mut self, target: Target, history: &mut History) -> io::Result<()> {
        let before = self.checkpoints.partition_point(|point| target.is_ahead_of(&point.game));
        let nearest = self.checkpoints[before.saturating_sub(1)].game.line();
        let is_too_early = history.oldest().line() > 0 && !target.is_ahead_of(history.oldest());
        if is_too_early || self.cursor.game.line() < nearest {
            let earlier =
                self.checkpoints.iter().rfind(|point| point.game.line() + MARGIN <= nearest);
            let start = earlier.unwrap_or(&self.checkpoints[0]).clone();
            self.go_to(&start)?;
            history.restart(start.game.clone());
            self.cursor = start;
        }
        // Reading on before the lines run out keeps some of the future in the log.
        let is_wanted = |history: &History, margin: LineNumber| {
            let line = match target {
                Target::Line(line) => line,
                Target::Time(time) => history.line_at(time),
            };
            history.last_line() < line.saturating_add(margin)
        };
        if self.cursor.offset < self.length && is_wanted(history, MARGIN / 2) {
            self.go_to(&self.cursor.clone())?;
            while self.cursor.offset < self.length && is_wanted(history, MARGIN) {
                self.read_on(history)?;
            }
        }
        Ok(())
    }

    fn go_to(&mut self, point: &Checkpoint) -> io::Result<()> {
        // Nothing comes before the start, so the next checkpoint vouches for it.
        let witness = if point.offset == 0 { self.checkpoints.get(1) } else { None };
        let Checkpoint { offset, fingerprint, .. } = witness.unwrap_or(point);
        let mut found = Vec::new();
        self.source.seek(SeekFrom::Start(offset - fingerprint.len() as u64))?;
        self.source.by_ref().take(fingerprint.len() as u64).read_to_end(&mut found)?;
        if found != *fingerprint {
            return Err(io::Error::other("it has changed since it was opened"));
        }
        self.source.seek(SeekFrom::Start(point.offset)).map(drop)
    }

    fn read_on(&mut self, history: &mut History) -> io::Result<()> {
        let mut bytes = vec![0; CHUNK_BYTES.min(self.length - self.cursor.offset) as usize];
        self.source.read_exact(&mut bytes)?;
        self.cursor.pass(&bytes);
        let Checkpoint { offset, reader, game, .. } = &mut self.cursor;
        let mut take = |record: Record| drop(history.take(record, game, |_, _| {}));
        reader.feed(&bytes, &mut take).map_err(io::Error::other)?;
        if *offset == self.length {
            reader.clone().finish(take).map_err(io::Error::other)?;
        }
        Ok(())
    }
}
