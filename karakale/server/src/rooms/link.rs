//! One client's WebSocket, and the limits on what passes through it. It never blocks.

use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, Shutdown, TcpStream};
use std::time::{Duration, Instant};

use bytes::{Bytes, BytesMut};
use karakale_net::{CLOSE_FINAL, CLOSE_LEAVE, MAX_CLIENT_MESSAGE, RateLimit, ReadLimit};
use karakale_room::Parting;
use socket2::SockRef;
use tungstenite::error::{Error, ProtocolError};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::Limits;
use crate::dismissal::Dismissal;
use crate::gate::Pass;

/// What WebSocket allows, in bytes.
pub const MAX_CLOSE_REASON: usize = 123;
const MAX_FRAME_HEADER: usize = 14;
/// More waits for the next tick, so that a flood delays nobody else.
const BYTES_PER_TICK: usize = 4096;
/// Enough for a tick's messages in either direction. The buffers grow if they must.
const BUFFER: usize = 1024;
/// Left alone, the kernel would hide megabytes of backlog.
const KERNEL_SEND_BUFFER: usize = 32 << 10;

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The client sent a close frame.
    Closed(Parting),
    Dropped,
    Dismissed(Dismissal),
}

impl Ending {
    /// Whether the room is to keep the player's place.
    pub fn parting(self) -> Parting {
        match self {
            Self::Closed(parting) => parting,
            Self::Dismissed(why) if why.close_code() == CLOSE_FINAL => Parting::Left,
            Self::Dismissed(_) | Self::Dropped => Parting::Dropped,
        }
    }
}

pub struct Link {
    pub address: IpAddr,
    pub opened_at: Instant,
    pub heard_at: Instant,
    socket: WebSocket<ReadLimit<TcpStream>>,
    messages: RateLimit<Instant>,
    max_backlog: usize,
    /// Lent to the socket for each message and taken back, so that sending allocates nothing.
    outgoing: BytesMut,
    _pass: Pass,
}

impl Link {
    /// `stream` must not block. `early` is what came in behind the HTTP request.
    pub fn new(
        stream: TcpStream,
        early: Vec<u8>,
        address: IpAddr,
        pass: Pass,
        limits: &Limits,
    ) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        SockRef::from(&stream).set_send_buffer_size(KERNEL_SEND_BUFFER)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(limits.backlog_bytes as usize + BUFFER)
            .max_frame_size(Some(MAX_CLIENT_MESSAGE))
            .max_message_size(Some(MAX_CLIENT_MESSAGE));
        let mut stream = ReadLimit::new(stream);
        stream.grant(BYTES_PER_TICK);
        let (now, refill) =
            (Instant::now(), Duration::from_secs(1) / limits.messages_per_second.max(1));
        Ok(Self {
            address,
            opened_at: now,
            heard_at: now,
            socket: WebSocket::from_partially_read(stream, early, Role::Server, Some(config)),
            messages: RateLimit::new(limits.message_burst, refill),
            max_backlog: limits.backlog_bytes as usize,
            outgoing: BytesMut::with_capacity(BUFFER),
            _pass: pass,
        })
    }

    /// The next message. Once it has given `None`, it is not to be called until the next tick.
    pub fn receive(&mut self, now: Instant) -> Result<Option<Bytes>, Ending> {
        loop {
            let message = match self.socket.read() {
                Ok(message) => message,
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    self.socket.get_mut().grant(BYTES_PER_TICK);
                    return Ok(None);
                }
                Err(error) => return Err(ending(&error)),
            };
            match message {
                Message::Close(Some(frame)) if u16::from(frame.code) == CLOSE_LEAVE => {
                    return Err(Ending::Closed(Parting::Left));
                }
                Message::Close(_) => return Err(Ending::Closed(Parting::Dropped)),
                _ if !self.messages.take(now) => {
                    return Err(Ending::Dismissed(Dismissal::Flooding));
                }
                Message::Binary(bytes) => {
                    self.heard_at = now;
                    return Ok(Some(bytes));
                }
                Message::Ping(_) | Message::Pong(_) => {}
                _ => return Err(Ending::Dismissed(Dismissal::Malformed)),
            }
        }
    }

    /// What the kernel does not take now goes out ahead of the next message.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), Ending> {
        // The limit is on what already waits, so that one large message alone never breaks it.
        let limit = self.max_backlog + MAX_FRAME_HEADER + bytes.len();
        self.socket.set_config(|config| config.max_write_buffer_size = limit);
        self.outgoing.extend_from_slice(bytes);
        let sent = self.socket.write(Message::Binary(self.outgoing.split().freeze()));
        unless_waiting(sent)
    }

    /// If it fails, so will the next read.
    pub fn send_text(&mut self, text: &str) {
        let _ = self.socket.write(Message::text(text));
    }

    pub fn flush(&mut self) -> Result<(), Ending> {
        unless_waiting(self.socket.flush())
    }

    pub fn say_goodbye(&mut self, code: u16, reason: &str) {
        let reason = reason[..reason.floor_char_boundary(MAX_CLOSE_REASON)].into();
        self.socket.set_config(|config| config.max_write_buffer_size = usize::MAX);
        // If it fails there is nobody left to tell.
        let _ = self.socket.close(Some(CloseFrame { code: code.into(), reason }));
    }

    /// After the goodbye, sends what is left and discards what comes. Says whether the client is
    /// still there: closing before it does would reset the connection, and could lose the reason.
    pub fn linger(&mut self) -> bool {
        let flushed = self.socket.flush();
        let mut stream = self.socket.get_ref().stream();
        if !matches!(flushed, Err(Error::Io(_))) {
            let _ = stream.shutdown(Shutdown::Write);
        }
        match stream.read(&mut [0; BYTES_PER_TICK]) {
            Ok(count) => count > 0,
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        }
    }
}

fn unless_waiting(outcome: Result<(), Error>) -> Result<(), Ending> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        outcome => outcome.map_err(|error| ending(&error)),
    }
}

fn ending(error: &Error) -> Ending {
    match error {
        Error::Io(_)
        | Error::ConnectionClosed
        | Error::AlreadyClosed
        | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Ending::Dropped,
        Error::Capacity(_) => Ending::Dismissed(Dismissal::TooLarge),
        Error::WriteBufferFull(_) => Ending::Dismissed(Dismissal::Backlog),
        _ => Ending::Dismissed(Dismissal::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;
    use crate::gate::Quota;

    #[test]
    fn a_client_that_does_not_read_is_dropped_and_never_waited_for() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        SockRef::from(&client).set_recv_buffer_size(KERNEL_SEND_BUFFER).unwrap();
        let (stream, peer) = listener.accept().unwrap();
        stream.set_nonblocking(true).unwrap();
        let (pass, limits) = (Quota::new(1, 1).take(None).unwrap(), Limits::default());
        let mut link = Link::new(stream, Vec::new(), peer.ip(), pass, &limits).unwrap();

        let ending =
            (0..1024).find_map(|kilobytes| Some((kilobytes, link.send(&[0; 1024]).err()?)));
        let (kilobytes, ending) = ending.expect("a mebibyte is past the limit");
        assert_eq!(ending, Ending::Dismissed(Dismissal::Backlog));
        assert!(kilobytes >= limits.backlog_bytes / 1024, "dropped after {kilobytes} KiB");
    }
}
