//! What must arrive, once and in order: it rides in inputs and snapshots until it is acknowledged.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

/// The most letters that may wait for an acknowledgement.
pub const MAX_LETTERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter<T> {
    pub number: u8,
    pub body: T,
}

/// The mail in one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Post<T, const N: usize> {
    /// The number of the letter that the sender expects next.
    pub ack: Option<u8>,
    pub letters: ArrayVec<Letter<T>, N>,
}

impl<T, const N: usize> Default for Post<T, N> {
    fn default() -> Self {
        Self { ack: None, letters: ArrayVec::new() }
    }
}

/// One end of the mail. It sends `T`s.
pub struct Mailbox<T> {
    /// Not yet acknowledged, oldest first.
    outgoing: VecDeque<T>,
    first_number: u8,
    /// How many of `outgoing` are on their way.
    sent: usize,
    /// Messages since one was last acknowledged, and how many it takes to give up on them.
    waited: u32,
    patience: u32,
    expected: u8,
    owes_ack: bool,
}

impl<T: Copy> Mailbox<T> {
    /// Letters are sent again after `patience` messages with no answer.
    pub fn new(patience: u32) -> Self {
        let outgoing = VecDeque::with_capacity(MAX_LETTERS);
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

    /// How many letters have yet to be acknowledged.
    pub fn waiting(&self) -> usize {
        self.outgoing.len()
    }

    /// Returns `false`, and drops the letter, if [`MAX_LETTERS`] are waiting.
    pub fn send(&mut self, body: T) -> bool {
        let has_room = self.outgoing.len() < MAX_LETTERS;
        if has_room {
            self.outgoing.push_back(body);
        }
        has_room
    }

    /// The mail for the next message.
    pub fn collect<const N: usize>(&mut self) -> Post<T, N> {
        self.waited = if self.sent > 0 { self.waited + 1 } else { 0 };
        if self.waited > self.patience {
            (self.sent, self.waited) = (0, 0);
        }
        let unsent = self.outgoing.iter().enumerate().skip(self.sent).take(N);
        let number = |place: usize| self.first_number.wrapping_add(place as u8);
        let letters: ArrayVec<_, N> =
            unsent.map(|(place, body)| Letter { number: number(place), body: *body }).collect();
        self.sent += letters.len();
        Post { ack: std::mem::take(&mut self.owes_ack).then_some(self.expected), letters }
    }

    /// Takes in a message's mail, and returns the letters whose turn it is.
    pub fn open<U: Copy, const N: usize>(&mut self, post: &Post<U, N>) -> ArrayVec<U, N> {
        let arrived = post.ack.map_or(0, |ack| usize::from(ack.wrapping_sub(self.first_number)));
        if (1..=self.outgoing.len()).contains(&arrived) {
            self.outgoing.drain(..arrived);
            self.first_number = self.first_number.wrapping_add(arrived as u8);
            (self.sent, self.waited) = (self.sent.saturating_sub(arrived), 0);
        }
        let mut fresh = ArrayVec::new();
        for letter in &post.letters {
            self.owes_ack = true;
            if letter.number == self.expected {
                self.expected = self.expected.wrapping_add(1);
                fresh.push(letter.body);
            }
        }
        fresh
    }
}
