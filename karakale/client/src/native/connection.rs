//! A WebSocket to a room, which finds its way back after a drop.

use std::io::ErrorKind;
use std::time::Instant;

use bytes::{Bytes, BytesMut};
use karakale_net::{
    CLOSE_FINAL, CLOSE_LEAVE, Destination, MAX_SERVER_MESSAGE, ROOM_HEADER, RoomCode,
};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{HandshakeError, Message, WebSocket};

use super::DialOptions;
use super::dial::Stream;
use super::job::Job;
use crate::line::{History, MAX_BACKLOG};
use crate::{Address, Arrival, ConnectionError, ConnectionState};

const READ_BUFFER: usize = 4096;
/// The rest waits for the next frame, so that no server can hold the game in its loop.
const BYTES_PER_FRAME: usize = 64 << 10;

type Socket = Box<WebSocket<Stream>>;

enum Line {
    Dialling(Job<(Socket, Option<RoomCode>)>),
    Open {
        socket: Socket,
        heard_at: Instant,
    },
    /// A send failed, and the next poll will say so.
    Broken(ConnectionError),
    Waiting {
        until: Instant,
    },
    Closed,
}

/// Once open, the socket is read and written by the caller's own thread, which adds no delay.
pub struct Connection {
    address: Address,
    options: DialOptions,
    line: Line,
    history: History,
    incoming: Bytes,
    outgoing: BytesMut,
}

impl Connection {
    pub fn open(address: Address) -> Self {
        Self::open_with(address, DialOptions::default())
    }

    pub fn open_with(address: Address, options: DialOptions) -> Self {
        Self {
            line: dial(&address, &options),
            address,
            history: History::new(options.reconnect_for),
            options,
            incoming: Bytes::new(),
            outgoing: BytesMut::with_capacity(READ_BUFFER),
        }
    }

    pub fn state(&self) -> &ConnectionState {
        &self.history.state
    }

    /// Once the server has named the room, this leads to it.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Does nothing unless the connection is open.
    pub fn send(&mut self, message: &[u8]) {
        let Line::Open { socket, .. } = &mut self.line else { return };
        self.outgoing.extend_from_slice(message);
        // Other errors are left for reading to find, after any last words of the server's.
        if let Err(error @ tungstenite::Error::WriteBufferFull(_)) =
            socket.send(Message::Binary(self.outgoing.split().freeze()))
        {
            self.line = Line::Broken(error.into());
        }
    }

    /// Tells the room to keep no place for the player. Returns whether there was a way to tell it.
    pub fn leave(&mut self) -> bool {
        self.hang_up(CLOSE_LEAVE.into())
    }

    fn hang_up(&mut self, code: CloseCode) -> bool {
        let Line::Open { socket, .. } = &mut self.line else { return false };
        let is_sent = socket.close(Some(CloseFrame { code, reason: "".into() })).is_ok();
        self.close(ConnectionError::Lost);
        is_sent
    }

    /// The next thing that has happened. Call it on each frame until it gives `None`.
    pub fn poll(&mut self) -> Option<Arrival<'_>> {
        // While this lives, the socket cannot reuse its buffer.
        self.incoming = Bytes::new();
        match &self.line {
            Line::Dialling(job) => Some(match job.poll()? {
                Ok((socket, room)) => self.opened(socket, room),
                Err(error) => return self.retry(error),
            }),
            Line::Open { .. } => self.read(),
            Line::Broken(error) => self.retry(error.clone()),
            Line::Waiting { until } if Instant::now() >= *until => {
                self.line = dial(&self.address, &self.options);
                None
            }
            Line::Waiting { .. } | Line::Closed => None,
        }
    }

    fn opened(&mut self, socket: Socket, room: Option<RoomCode>) -> Arrival<'static> {
        if let Some(code) = room {
            self.address.destination = Destination::Room(code);
        }
        self.line = Line::Open { socket, heard_at: Instant::now() };
        self.history.opened()
    }

    fn read(&mut self) -> Option<Arrival<'_>> {
        let Line::Open { socket, heard_at } = &mut self.line else { return None };
        let error = loop {
            match socket.read() {
                Ok(Message::Binary(bytes)) => {
                    (*heard_at, self.incoming) = (Instant::now(), bytes);
                    self.history.heard();
                    return Some(Arrival::Message(&self.incoming));
                }
                Ok(Message::Close(Some(CloseFrame { code, reason }))) => {
                    let error = ConnectionError::refused(&reason);
                    if u16::from(code) == CLOSE_FINAL {
                        return Some(self.close(error));
                    }
                    break error;
                }
                Ok(Message::Close(None)) => break ConnectionError::Lost,
                Ok(Message::Text(_)) => return Some(self.close(ConnectionError::NotKarakale)),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    socket.get_mut().tcp().grant(BYTES_PER_FRAME);
                    if heard_at.elapsed() < self.options.timeout {
                        return None;
                    }
                    break ConnectionError::TimedOut;
                }
                Err(error) => break error.into(),
            }
        };
        self.retry(error)
    }

    fn retry(&mut self, error: ConnectionError) -> Option<Arrival<'static>> {
        let arrival = self.history.failed(error);
        self.line = match arrival {
            Some(Arrival::Closed) => Line::Closed,
            _ => Line::Waiting { until: Instant::now() + self.options.retry_delay },
        };
        arrival
    }

    fn close(&mut self, error: ConnectionError) -> Arrival<'static> {
        self.line = Line::Closed;
        self.history.closed(error)
    }
}

impl Drop for Connection {
    /// The room keeps the player's place, in case the game is started again.
    fn drop(&mut self) {
        self.hang_up(CloseCode::Away);
    }
}

fn dial(address: &Address, options: &DialOptions) -> Line {
    let (address, options) = (address.clone(), options.clone());
    Line::Dialling(Job::start(options.timeout, move || {
        let stream = Stream::open(&address, &options)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_BACKLOG)
            .max_frame_size(Some(MAX_SERVER_MESSAGE))
            .max_message_size(Some(MAX_SERVER_MESSAGE));
        let (mut socket, response) =
            tungstenite::client::client_with_config(address.to_string(), stream, Some(config))
                .map_err(|error| match error {
                    HandshakeError::Failure(error) => error.into(),
                    HandshakeError::Interrupted(_) => ConnectionError::TimedOut,
                })?;
        let tcp = socket.get_mut().tcp();
        tcp.stream().set_nonblocking(true)?;
        tcp.grant(BYTES_PER_FRAME);
        let room = response.headers().get(ROOM_HEADER);
        Ok((Box::new(socket), room.and_then(|code| code.to_str().ok()?.parse().ok())))
    }))
}
