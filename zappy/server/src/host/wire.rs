//! A socket, and the bytes that it has not taken yet.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};

use zappy_protocol::recording::Micros;

use crate::split::{Cutter, PIECE_GAP};

/// An emptied backlog gives back its memory beyond this.
const KEPT_CAPACITY: usize = 4096;

pub(super) struct Wire<S> {
    pub socket: S,
    backlog: VecDeque<u8>,
    /// The socket was full, and has not said since that it has room.
    pub is_blocked: bool,
    /// Only when lines are being split.
    pieces: Option<Box<Pieces>>,
}

#[derive(Default)]
struct Pieces {
    cutter: Cutter,
    /// The bytes of the present piece that have not gone yet.
    left: usize,
    next_at: Micros,
}

impl<S: Write> Wire<S> {
    pub fn new(socket: S, splits_lines: bool) -> Self {
        let pieces = splits_lines.then(Box::default);
        Self { socket, backlog: VecDeque::new(), is_blocked: false, pieces }
    }

    /// When the next piece may go, if one is waiting for nothing else.
    pub fn next_piece_at(&self) -> Option<Micros> {
        let pieces = self.pieces.as_ref().filter(|_| !self.is_blocked && !self.backlog.is_empty());
        pieces.map(|pieces| pieces.next_at)
    }

    pub fn unsent(&self) -> usize {
        self.backlog.len()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.backlog.extend(bytes);
    }

    /// Sends as much as the socket takes without waiting.
    pub fn flush(&mut self, now: Micros) -> io::Result<()> {
        while !self.is_blocked && !self.backlog.is_empty() {
            if let Some(pieces) = self.pieces.as_mut().filter(|pieces| pieces.left == 0) {
                if now < pieces.next_at {
                    break;
                }
                pieces.left = pieces.cutter.next_piece(self.backlog.make_contiguous());
                pieces.next_at = now + PIECE_GAP;
            }
            let (ready, _) = self.backlog.as_slices();
            let length = self.pieces.as_ref().map_or(usize::MAX, |pieces| pieces.left);
            match self.socket.write(&ready[..length.min(ready.len())]) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(sent) => {
                    self.backlog.drain(..sent);
                    self.pieces.iter_mut().for_each(|pieces| pieces.left -= sent);
                }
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
