//! One sitting: a conversation with a server, or a file of one, and all that is kept about it.

use zappy_protocol::recording::{Record, Sender};
use zappy_protocol::{Deviation, Id, IdStyle, Keyword, MAX_LINE_BYTES, Request};

use crate::asker::Asker;
use crate::history::HISTORY_BYTES;
use crate::{Chronicle, Console, Game, History, Micros};

pub struct Session {
    latest: Game,
    history: History,
    chronicle: Chronicle,
    console: Console,
    /// Only while connected.
    asker: Option<Asker>,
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
        }
    }

    /// The game after the last line.
    pub fn latest(&self) -> &Game {
        &self.latest
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// Takes in a line that was received or sent.
    pub fn take(&mut self, mut record: Record) {
        record.line = &record.line[..record.line.len().min(MAX_LINE_BYTES + 1)];
        let outcome = self.latest.apply(record, |game, event| {
            if let Some(asker) = &mut self.asker {
                asker.observe(game, event);
            }
        });
        self.history.push(record, &outcome, &self.latest);
        self.chronicle.note(&outcome, &self.latest, &self.history);
        if let (Some(asker), Sender::Server) = (&mut self.asker, record.sender) {
            if outcome.deviations.contains(Deviation::Malformed(Keyword::Bct)) {
                asker.repair_tile(&self.latest, record.line);
            }
            let tiles = self.latest.size().map_or(0, |size| size.tiles());
            self.console.hear(self.latest.time(), record.line, tiles);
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
