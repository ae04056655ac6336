//! The line to a match's server: a socket, or a server in memory.

use std::time::Duration;

use karakale_client::{Address, Arrival, Connection, ConnectionState, LocalMatch, MatchClient};
use karakale_room::{RoomConfig, Served};
use karakale_ui::Dialling;
use tilecast_platform::Instant;

use super::neighbours::Hosted;

pub(crate) enum LinkState {
    Entering(Dialling),
    Playing,
    Ended { reason: String, full: bool },
}

pub(crate) enum Link {
    Offline(Box<LocalMatch>),
    Online(Box<Remote>),
}

impl Link {
    pub fn offline(served: &Served, room: RoomConfig) -> Result<Self, String> {
        let local = LocalMatch::new(served, room).map_err(|error| error.to_string())?;
        Ok(Self::Offline(Box::new(local)))
    }

    /// `hosted` is the server, if it runs in this program.
    pub fn online(address: Address, hosted: Option<Hosted>) -> Self {
        Self::Online(Box::new(Remote { connection: Connection::open(address), hosted }))
    }

    fn remote(&self) -> Option<&Remote> {
        match self {
            Self::Offline(_) => None,
            Self::Online(remote) => Some(remote),
        }
    }

    pub fn is_offline(&self) -> bool {
        self.remote().is_none()
    }

    pub fn is_hosting(&self) -> bool {
        self.remote().is_some_and(Remote::is_hosting)
    }

    /// Where the match is, if it would outlast this player's leaving.
    pub fn joinable_address(&self) -> Option<&Address> {
        self.remote().filter(|remote| !remote.is_hosting()).map(Remote::address)
    }

    /// Returns whether a server has been told to keep no place for this player.
    pub fn leave(&mut self) -> bool {
        match self {
            Self::Offline(_) => false,
            Self::Online(remote) => !remote.is_hosting() && remote.leave(),
        }
    }

    /// `None` while the line is open.
    pub fn trouble(&self) -> Option<LinkState> {
        self.remote()?.trouble()
    }

    pub fn invitation(&self) -> String {
        self.remote().map(Remote::invitation).unwrap_or_default()
    }
}

pub(crate) struct Remote {
    connection: Connection,
    /// The server, if it runs in this program.
    hosted: Option<Hosted>,
}

impl Remote {
    pub fn is_hosting(&self) -> bool {
        self.hosted.is_some()
    }

    pub fn address(&self) -> &Address {
        self.connection.address()
    }

    pub fn invitation(&self) -> String {
        self.hosted.as_ref().map_or_else(|| self.address().invitation(), Hosted::invitation)
    }

    pub fn leave(&mut self) -> bool {
        self.connection.leave()
    }

    pub fn send(&mut self, message: &[u8]) {
        self.connection.send(message);
    }

    pub fn receive(&mut self, client: &mut MatchClient, now: Duration) {
        while let Some(arrival) = self.connection.poll() {
            match arrival {
                Arrival::Opened => client.reconnected(),
                Arrival::Message(bytes) => client.receive(bytes, now),
                Arrival::Lost | Arrival::Closed => {}
            }
        }
    }

    /// `None` while the connection is open.
    pub fn trouble(&self) -> Option<LinkState> {
        Some(match self.connection.state() {
            ConnectionState::Open => return None,
            ConnectionState::Connecting => LinkState::Entering(Dialling::Calling),
            &ConnectionState::Reconnecting { until } => {
                let seconds_left = until.saturating_duration_since(Instant::now()).as_secs() + 1;
                LinkState::Entering(Dialling::Redialling { seconds_left })
            }
            ConnectionState::Closed(error) => {
                LinkState::Ended { reason: error.to_string(), full: false }
            }
        })
    }
}
