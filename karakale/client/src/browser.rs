//! The sockets of a game in a browser, which has them from the page's `sockets.js`.

use karakale_net::{
    CLOSE_FINAL, CLOSE_LEAVE, Destination, NAME_ROOM_QUERY, ROOM_LIST_PATH, RoomList,
};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::line::{History, MAX_BACKLOG, RECONNECT_PATIENCE, RETRY_DELAY, TIMEOUT};
use crate::{Address, Arrival, ConnectionError, ConnectionState};

/// The close code that a browser makes up when the server gave none.
const CLOSE_ABNORMAL: u16 = 1006;

#[wasm_bindgen(raw_module = "./sockets.js")]
extern "C" {
    #[wasm_bindgen(js_name = isPageSecure)]
    fn is_page_secure() -> bool;

    type Socket;
    #[wasm_bindgen(constructor, catch)]
    fn new(url: &str) -> Result<Socket, JsValue>;
    #[wasm_bindgen(method, getter, js_name = hasOpened)]
    fn has_opened(this: &Socket) -> bool;
    #[wasm_bindgen(method, getter)]
    fn backlog(this: &Socket) -> usize;
    #[wasm_bindgen(method, getter, js_name = closeCode)]
    fn close_code(this: &Socket) -> Option<u16>;
    #[wasm_bindgen(method, getter, js_name = closeReason)]
    fn close_reason(this: &Socket) -> String;
    #[wasm_bindgen(method, js_name = takeText)]
    fn take_text(this: &Socket) -> Option<String>;
    #[wasm_bindgen(method, js_name = takeMessage)]
    fn take_message(this: &Socket) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn send(this: &Socket, message: &[u8]);
    #[wasm_bindgen(method)]
    fn close(this: &Socket, code: Option<u16>);

    type TextRequest;
    #[wasm_bindgen(constructor)]
    fn new(url: &str, timeout_milliseconds: f64) -> TextRequest;
    /// 0 if there was no answer, and `None` until that is known.
    #[wasm_bindgen(method, getter)]
    fn status(this: &TextRequest) -> Option<u16>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &TextRequest) -> String;
    #[wasm_bindgen(method, getter)]
    fn refusal(this: &TextRequest) -> Option<String>;
}

fn no_answer(address: &Address) -> ConnectionError {
    match is_page_secure() && !address.is_secure() {
        true => ConnectionError::PageIsSecure,
        false => ConnectionError::Unreachable,
    }
}

enum Line {
    Live { socket: Socket, heard_at: Instant },
    Waiting { until: Instant },
    Closed,
}

impl Drop for Line {
    fn drop(&mut self) {
        if let Self::Live { socket, .. } = self {
            socket.close(None);
        }
    }
}

/// A WebSocket to a room, which finds its way back after a drop.
pub struct Connection {
    address: Address,
    line: Line,
    history: History,
    incoming: Vec<u8>,
}

impl Connection {
    pub fn open(address: Address) -> Self {
        let line = Line::Waiting { until: Instant::now() };
        Self { address, line, history: History::new(RECONNECT_PATIENCE), incoming: Vec::new() }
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
        if let (Line::Live { socket, .. }, ConnectionState::Open) = (&self.line, self.state()) {
            socket.send(message);
        }
    }

    /// Tells the room to keep no place for the player. Returns whether there was a way to tell it.
    pub fn leave(&mut self) -> bool {
        let (Line::Live { socket, .. }, ConnectionState::Open) = (&self.line, self.state()) else {
            return false;
        };
        socket.close(Some(CLOSE_LEAVE));
        self.line = Line::Closed;
        self.history.closed(ConnectionError::Lost);
        true
    }

    /// The next thing that has happened. Call it on each frame until it gives `None`.
    pub fn poll(&mut self) -> Option<Arrival<'_>> {
        let (socket, heard_at) = match &mut self.line {
            Line::Live { socket, heard_at } => (socket, heard_at),
            Line::Waiting { until } if Instant::now() >= *until => return self.dial(),
            Line::Waiting { .. } | Line::Closed => return None,
        };
        if socket.has_opened() && self.history.state != ConnectionState::Open {
            *heard_at = Instant::now();
            return Some(self.history.opened());
        }
        if let Some(code) = socket.take_text().and_then(|code| code.parse().ok()) {
            self.address.destination = Destination::Room(code);
        }
        if let Some(message) = socket.take_message() {
            (*heard_at, self.incoming) = (Instant::now(), message);
            self.history.heard();
            return Some(Arrival::Message(&self.incoming));
        }
        let error = match socket.close_code() {
            Some(CLOSE_FINAL) => {
                let error = ConnectionError::refused(&socket.close_reason());
                self.line = Line::Closed;
                return Some(self.history.closed(error));
            }
            Some(_) if !socket.has_opened() => no_answer(&self.address),
            Some(CLOSE_ABNORMAL) => ConnectionError::Lost,
            Some(_) => ConnectionError::refused(&socket.close_reason()),
            None if heard_at.elapsed() < TIMEOUT && socket.backlog() < MAX_BACKLOG => return None,
            None => ConnectionError::TimedOut,
        };
        self.retry(error)
    }

    fn dial(&mut self) -> Option<Arrival<'static>> {
        let Ok(socket) = Socket::new(&format!("{}?{NAME_ROOM_QUERY}", self.address)) else {
            return self.retry(no_answer(&self.address));
        };
        self.line = Line::Live { socket, heard_at: Instant::now() };
        None
    }

    fn retry(&mut self, error: ConnectionError) -> Option<Arrival<'static>> {
        let arrival = self.history.failed(error);
        self.line = match arrival {
            Some(Arrival::Closed) => Line::Closed,
            _ => Line::Waiting { until: Instant::now() + RETRY_DELAY },
        };
        arrival
    }
}

/// Asks a server for its public rooms.
pub struct RoomListRequest(Option<(Address, TextRequest)>);

impl RoomListRequest {
    pub fn start(address: &Address) -> Self {
        let request = TextRequest::new(&address.url(ROOM_LIST_PATH), TIMEOUT.as_millis() as f64);
        Self(Some((address.clone(), request)))
    }

    /// Gives the answer once.
    pub fn poll(&mut self) -> Option<Result<RoomList, ConnectionError>> {
        let status = self.0.as_ref()?.1.status()?;
        let (address, request) = self.0.take()?;
        Some(match status {
            0 => Err(no_answer(&address)),
            200 => serde_json::from_str(&request.text())
                .map(RoomList::made_plain)
                .map_err(|_| ConnectionError::NotKarakale),
            status => {
                let refusal = request.refusal();
                Err(ConnectionError::from_answer(status, refusal.as_deref().map(str::as_bytes)))
            }
        })
    }
}
