//! How a connection stands, whatever carries it.

use std::time::Duration;

use karakale_net::{REJOIN_SECONDS, plain_text};
use web_time::Instant;

/// A connection that drops is dialled again for as long as the room keeps the player's place.
pub(crate) const RECONNECT_PATIENCE: Duration = Duration::from_secs(REJOIN_SECONDS);
/// How long a server may take to answer, or be silent in a match.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);
pub(crate) const RETRY_DELAY: Duration = Duration::from_secs(2);
/// With this many bytes unsent the connection counts as lost.
pub(crate) const MAX_BACKLOG: usize = 64 << 10;
/// The most that is shown of a reason that a server gives.
const MAX_REASON: usize = 160;

/// Why a server cannot be reached, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectionError {
    #[error("There is no server of that name. Check the address, and your own connection.")]
    UnknownHost,
    #[error("No server is running at that address and port.")]
    NobodyThere,
    #[error("The server does not answer.")]
    TimedOut,
    #[error("What answers at that address is not a karakale server.")]
    NotKarakale,
    #[error("The server's certificate {0}.")]
    Certificate(&'static str),
    #[error("A secure connection could not be made. If the server has no TLS, use ws://.")]
    NoTls,
    #[error("A page that came by https can reach only servers that have TLS (wss://).")]
    PageIsSecure,
    /// A browser does not tell a page why.
    #[error("No karakale server answers at that address.")]
    Unreachable,
    #[error("The connection to the server was lost.")]
    Lost,
    /// The server's own words.
    #[error("{0}")]
    Refused(String),
    #[error("The server cannot be reached: {0}.")]
    Network(String),
}

impl ConnectionError {
    pub(crate) fn refused(reason: &str) -> Self {
        match plain_text(reason, MAX_REASON) {
            reason if reason.is_empty() => Self::Refused("The server ended the connection.".into()),
            reason => Self::Refused(reason),
        }
    }

    /// For an HTTP answer other than the one that was asked for. `refusal` is its
    /// [`REFUSAL_HEADER`](karakale_net::REFUSAL_HEADER).
    pub(crate) fn from_answer(status: u16, refusal: Option<&[u8]>) -> Self {
        match status {
            _ if let Some(words) = refusal => Self::refused(&String::from_utf8_lossy(words)),
            403 => Self::refused("This server does not admit your address."),
            429 => Self::refused("The server has too many connections from your address."),
            502..=504 => Self::Network("it is down or overloaded".into()),
            _ => Self::NotKarakale,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Connecting,
    Open,
    /// The first try that fails after `until` is the last.
    Reconnecting {
        until: Instant,
    },
    Closed(ConnectionError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival<'a> {
    /// For the first time, or again: it is time to say hello.
    Opened,
    Message(&'a [u8]),
    /// The connection dropped, and the same room is being dialled again.
    Lost,
    /// For good. [`ConnectionState::Closed`] has the reason.
    Closed,
}

/// Decides whether a connection that has failed is tried again.
pub(crate) struct History {
    pub state: ConnectionState,
    /// For how long after a drop to keep trying.
    patience: Duration,
    has_worked: bool,
    /// When it dropped, unless the server has sent a message since.
    lost_at: Option<Instant>,
}

impl History {
    pub fn new(patience: Duration) -> Self {
        Self { state: ConnectionState::Connecting, patience, has_worked: false, lost_at: None }
    }

    pub fn opened(&mut self) -> Arrival<'static> {
        self.state = ConnectionState::Open;
        Arrival::Opened
    }

    pub fn heard(&mut self) {
        self.has_worked = true;
        self.lost_at = None;
    }

    /// Only a connection that once worked is tried again.
    pub fn failed(&mut self, error: ConnectionError) -> Option<Arrival<'static>> {
        let until = *self.lost_at.get_or_insert_with(Instant::now) + self.patience;
        if !self.has_worked || Instant::now() > until {
            return Some(self.closed(error));
        }
        let was_open = self.state == ConnectionState::Open;
        self.state = ConnectionState::Reconnecting { until };
        was_open.then_some(Arrival::Lost)
    }

    pub fn closed(&mut self, error: ConnectionError) -> Arrival<'static> {
        self.state = ConnectionState::Closed(error);
        Arrival::Closed
    }
}
