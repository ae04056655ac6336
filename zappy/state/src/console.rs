//! Requests typed by the user, paired with their answers.

use std::collections::VecDeque;

use zappy_protocol::{Event, Request, printable, read_event};

use crate::{Micros, SECOND};

const MAX_EXCHANGES: usize = 50;
const MAX_SHOWN_ANSWERS: usize = 8;
const SHOWN_CHARS: usize = 200;
const PATIENCE: Micros = 2 * SECOND;

#[derive(Debug)]
pub struct Exchange {
    pub request: String,
    /// The first few, safe to print.
    pub answers: Vec<String>,
    pub answer_count: u64,
    meaning: Option<Request>,
    /// Until when more is expected.
    deadline: Micros,
}

impl Exchange {
    pub fn is_waiting(&self, now: Micros) -> bool {
        now < self.deadline
    }
}

#[derive(Debug, Default)]
pub struct Console {
    /// Oldest first.
    pub exchanges: VecDeque<Exchange>,
}

impl Console {
    pub(crate) fn open(&mut self, now: Micros, line: &[u8]) {
        if self.exchanges.len() == MAX_EXCHANGES {
            self.exchanges.pop_front();
        }
        if let Some(previous) = self.exchanges.back_mut() {
            previous.deadline = previous.deadline.min(now);
        }
        self.exchanges.push_back(Exchange {
            request: printable(line, SHOWN_CHARS),
            answers: Vec::new(),
            answer_count: 0,
            meaning: Request::read(line).ok(),
            deadline: now + PATIENCE,
        });
    }

    pub(crate) fn is_waiting(&self, now: Micros) -> bool {
        self.exchanges.back().is_some_and(|exchange| exchange.is_waiting(now))
    }

    /// Answers are mixed in with the game's events. They are known by their kind: what was asked
    /// for, a refusal, or a line outside the protocol.
    pub(crate) fn hear(&mut self, now: Micros, line: &[u8], map_tiles: u64) {
        let Some(exchange) = self.exchanges.back_mut().filter(|last| last.is_waiting(now)) else {
            return;
        };
        let expected = match (read_event(line).event, exchange.meaning) {
            (Some(Event::UnknownRequest | Event::BadParameter), _) => 1,
            (None | Some(Event::Message(_)), None) => u64::MAX,
            (None, Some(_)) => u64::MAX,
            (Some(event), Some(request)) if request.is_answered_by(&event) => match request {
                Request::AllTiles => map_tiles,
                Request::Teams | Request::SetFrequency(_) => u64::MAX,
                _ => 1,
            },
            _ => return,
        };
        exchange.answer_count += 1;
        if exchange.answers.len() < MAX_SHOWN_ANSWERS {
            exchange.answers.push(printable(line, SHOWN_CHARS));
        }
        if exchange.answer_count >= expected {
            exchange.deadline = now;
        }
    }
}
