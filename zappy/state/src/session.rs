//! One sitting: a conversation with a server, or a file of one, and all that is kept about it.

use std::io;

use zappy_protocol::recording::{Record, Sender};
use zappy_protocol::{Deviation, Id, IdStyle, Keyword, Request};

use crate::archive::{Archive, Target};
use crate::asker::Asker;
use crate::history::HISTORY_BYTES;
use crate::{Chronicle, Console, Game, History, LineNumber, Micros};

pub struct Session {
    latest: Game,
    history: History,
    chronicle: Chronicle,
    console: Console,
    /// Only while connected.
    asker: Option<Asker>,
    /// Only for a file that is too long for the history.
    archive: Option<Archive>,
    archive_error: Option<io::Error>,
    first_time: Micros,
}

impl Default for Session {
    fn default() -> Self {
        Self::with_history_bytes(HISTORY_BYTES)
    }
}

impl Session {
    pub fn with_history_bytes(bytes: usize) -> Self {
        Self {
            latest: Game::default(),
            history: History::new(bytes),
            chronicle: Chronicle::default(),
            console: Console::default(),
            asker: None,
            archive: None,
            archive_error: None,
            first_time: 0,
        }
    }

    /// The game after the last line.
    pub fn latest(&self) -> &Game {
        &self.latest
    }

    /// The lines that are in memory, among them those round the moment last watched.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The earliest moment that can be reached is just after this line.
    pub fn first_line(&self) -> LineNumber {
        if self.archive.is_some() { 0 } else { self.history.oldest().line() }
    }

    /// The time of the earliest line that can be reached.
    pub fn start(&self) -> Micros {
        let oldest = self.history.entries_after(0).next().filter(|_| self.archive.is_none());
        oldest.map_or(self.first_time, |entry| entry.time)
    }

    pub(crate) fn attach(&mut self, archive: Archive) {
        self.archive = Some(archive);
    }

    /// Reads `target` back from the file, if the history does not hold it.
    pub(crate) fn bring(&mut self, target: Target) {
        if let Some(archive) = &mut self.archive
            && let Err(error) = archive.bring(target, &mut self.history)
        {
            self.archive = None;
            self.archive_error = Some(error);
        }
    }

    /// Why the file could not be read again. Only what the history holds can then be reached.
    pub fn take_archive_error(&mut self) -> Option<io::Error> {
        self.archive_error.take()
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// Takes in a line that was received or sent.
    pub fn take(&mut self, record: Record) {
        let outcome = self.history.take(record, &mut self.latest, |game, event| {
            if let Some(asker) = &mut self.asker {
                asker.observe(game, event);
            }
        });
        if self.latest.line() == 1 {
            self.first_time = self.latest.time();
        }
        self.chronicle.note(&outcome, &self.latest, &self.history);
        if let (Some(asker), Sender::Server) = (&mut self.asker, record.sender) {
            if outcome.deviations.contains(Deviation::Malformed(Keyword::Bct)) {
                asker.repair_tile(&self.latest, record.line);
            }
            let tiles = self.latest.size().map_or(0, |size| size.tiles());
            self.console.hear(record.time.unwrap_or(self.latest.time()), record.line, tiles);
        }
    }

    /// A connection has opened. The picture stays until the server's greeting starts a new game.
    pub fn connected(&mut self, now: Micros) {
        self.asker = Some(Asker::new(now));
    }

    pub fn disconnected(&mut self) {
        self.asker = None;
    }

    /// The lines to send now. None are due while the console awaits an answer, so as not to mix
    /// theirs with it.
    pub fn due_requests(&mut self, now: Micros, selected: Option<Id>) -> Vec<String> {
        let Some(asker) = self.asker.as_mut().filter(|_| !self.console.is_waiting(now)) else {
            return Vec::new();
        };
        let ids = if self.latest.habits.bare_ids { IdStyle::Bare } else { IdStyle::Hash };
        let write = |request: Request| request.line(ids).to_string();
        asker.due(now, &self.latest, selected).into_iter().map(write).collect()
    }

    /// The user has typed `line`, which is about to be sent.
    pub fn await_answer(&mut self, now: Micros, line: &str) {
        self.console.open(now, line.as_bytes());
    }
}
