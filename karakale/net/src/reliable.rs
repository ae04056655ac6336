//! The reliable channel, for messages that must arrive once and in order. They ride in inputs and
//! snapshots, and are repeated until they are acknowledged.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

/// The most messages that may wait for an acknowledgement.
pub const MAX_RELIABLE_MESSAGES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReliableMessage<T> {
    pub number: u8,
    pub body: T,
}

/// The reliable channel's part of one input or snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct ReliablePart<T, const N: usize> {
    /// The number of the message that the sender expects next.
    pub ack: Option<u8>,
    pub messages: ArrayVec<ReliableMessage<T>, N>,
}

impl<T, const N: usize> Default for ReliablePart<T, N> {
    fn default() -> Self {
        Self { ack: None, messages: ArrayVec::new() }
    }
}

/// One end of the channel. It sends `T`s.
pub struct ReliableChannel<T> {
    /// Not yet acknowledged, oldest first.
    outgoing: VecDeque<T>,
    first_number: u8,
    /// How many of `outgoing` are on their way.
    sent: usize,
    /// Parts sent since the last acknowledgement, and how many it takes before it repeats.
    waited: u32,
    patience: u32,
    expected: u8,
    owes_ack: bool,
}

impl<T: Copy> ReliableChannel<T> {
    /// Messages are sent again after `patience` parts with no answer.
    pub fn new(patience: u32) -> Self {
        let outgoing = VecDeque::with_capacity(MAX_RELIABLE_MESSAGES);
        Self {
            outgoing,
            first_number: 0,
            sent: 0,
            waited: 0,
            patience,
            expected: 0,
            owes_ack: false,
        }
    }

    /// Starts again, for a new connection. What has not been acknowledged is dropped.
    pub fn reset(&mut self) {
        self.outgoing.clear();
        (self.first_number, self.sent, self.waited) = (0, 0, 0);
        (self.expected, self.owes_ack) = (0, false);
    }

    /// How many messages have yet to be acknowledged.
    pub fn waiting(&self) -> usize {
        self.outgoing.len()
    }

    /// Returns `false`, and drops the message, if [`MAX_RELIABLE_MESSAGES`] are waiting.
    pub fn send(&mut self, body: T) -> bool {
        let has_room = self.outgoing.len() < MAX_RELIABLE_MESSAGES;
        if has_room {
            self.outgoing.push_back(body);
        }
        has_room
    }

    /// Its part of the next input or snapshot.
    pub fn collect<const N: usize>(&mut self) -> ReliablePart<T, N> {
        self.waited = if self.sent > 0 { self.waited + 1 } else { 0 };
        if self.waited > self.patience {
            (self.sent, self.waited) = (0, 0);
        }
        let unsent = self.outgoing.iter().enumerate().skip(self.sent).take(N);
        let number = |place: usize| self.first_number.wrapping_add(place as u8);
        let messages: ArrayVec<_, N> = unsent
            .map(|(place, body)| ReliableMessage { number: number(place), body: *body })
            .collect();
        self.sent += messages.len();
        ReliablePart { ack: std::mem::take(&mut self.owes_ack).then_some(self.expected), messages }
    }

    /// Takes in the other end's part, and returns the messages whose turn it is.
    pub fn open<U: Copy, const N: usize>(
        &mut self,
        reliable: &ReliablePart<U, N>,
    ) -> ArrayVec<U, N> {
        let arrived =
            reliable.ack.map_or(0, |ack| usize::from(ack.wrapping_sub(self.first_number)));
        if (1..=self.outgoing.len()).contains(&arrived) {
            self.outgoing.drain(..arrived);
            self.first_number = self.first_number.wrapping_add(arrived as u8);
            (self.sent, self.waited) = (self.sent.saturating_sub(arrived), 0);
        }
        let mut fresh = ArrayVec::new();
        for message in &reliable.messages {
            self.owes_ack = true;
            if message.number == self.expected {
                self.expected = self.expected.wrapping_add(1);
                fresh.push(message.body);
            }
        }
        fresh
    }
}
