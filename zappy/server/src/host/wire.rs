//! A socket, and the bytes that it has not taken yet.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};

/// An emptied backlog gives back its memory beyond this.
const KEPT_CAPACITY: usize = 4096;

pub(super) struct Wire<S> {
    pub socket: S,
    backlog: VecDeque<u8>,
    /// The socket was full, and has not said since that it has room.
    pub is_blocked: bool,
}

impl<S: Write> Wire<S> {
    pub fn new(socket: S) -> Self {
        Self { socket, backlog: VecDeque::new(), is_blocked: false }
    }

    pub fn unsent(&self) -> usize {
        self.backlog.len()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.backlog.extend(bytes);
    }

    /// Sends as much as the socket takes without waiting.
    pub fn flush(&mut self) -> io::Result<()> {
        while !self.is_blocked && !self.backlog.is_empty() {
            match self.socket.write(self.backlog.as_slices().0) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(sent) => drop(self.backlog.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_blocked = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if self.backlog.is_empty() {
            self.discard();
        }
        Ok(())
    }

    /// This also rewinds the ring, so that the next lines leave in one write.
    pub fn discard(&mut self) {
        self.backlog.clear();
        self.backlog.shrink_to(KEPT_CAPACITY);
    }
}
