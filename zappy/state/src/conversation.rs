//! What one drone sent, was told and heard, as lines of a recording's trace.

use std::collections::VecDeque;

use zappy_protocol::drone::MAX_PENDING;

use crate::LineNumber;

const KEPT_REPLIES: usize = 6;
const KEPT_MESSAGES: usize = 3;

/// A line that a drone was sent, and the command that it answers, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub command: Option<LineNumber>,
    pub reply: LineNumber,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conversation {
    /// The commands that await their replies, the running one first.
    pub pending: VecDeque<LineNumber>,
    /// The last few, newest first.
    pub turns: VecDeque<Turn>,
    /// The last `ko` or dropped command, however long ago.
    pub last_refusal: Option<Turn>,
    /// The last few broadcasts that reached it, newest first.
    pub heard: VecDeque<LineNumber>,
}

impl Conversation {
    /// An upper bound, with what its lists hold.
    pub(crate) const BYTES: usize = 640;

    pub(crate) fn send(&mut self, line: LineNumber) {
        // The command that overflows the queue is held until its `dropped` line comes.
        self.pending.truncate(MAX_PENDING);
        self.pending.push_back(line);
    }

    pub(crate) fn receive(&mut self, turn: Turn) {
        self.turns.truncate(KEPT_REPLIES - 1);
        self.turns.push_front(turn);
    }

    pub(crate) fn refuse(&mut self, turn: Turn) {
        self.receive(turn);
        self.last_refusal = Some(turn);
    }

    pub(crate) fn hear(&mut self, line: LineNumber) {
        self.heard.truncate(KEPT_MESSAGES - 1);
        self.heard.push_front(line);
    }
}
