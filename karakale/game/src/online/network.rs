//! Everything that needs a socket: the connection, the lists of games, and the server of a host.

use std::time::Duration;

use karakale_client::{
    Address, Arrival, Connection, ConnectionState, Destination, MatchClient, RoomListRequest,
};
use karakale_content::{Content, Files};
use karakale_net::{Lan, PROTOCOL_VERSION, Reason, RoomList};
use karakale_rules::Mode;
use karakale_ui::{Dialling, Listed, Lobby, MatchSetup};
use tilecast_platform::Instant;

use super::Standing;
use super::neighbours::{Hosted, Nearby};
use super::visits::Visits;

enum Search {
    Rooms(Address, RoomListRequest),
    Nearby(Nearby),
}

/// By default nothing is hosted or looked for beyond this computer.
#[derive(Default)]
pub struct Network {
    /// Where games are announced and looked for.
    lan: Option<Lan>,
    search: Option<Search>,
    pub(crate) visits: Visits,
}

impl Network {
    /// With the local network in reach.
    pub fn whole() -> Self {
        Self::on(Lan::Network)
    }

    pub fn on(lan: Lan) -> Self {
        Self { lan: Some(lan), ..Self::default() }
    }

    /// Keeps the way back into a match in `folder`, for when the game is started again.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn keep_visits_in(&mut self, folder: std::path::PathBuf) {
        self.visits = Visits::in_folder(folder);
    }

    pub(crate) fn dial(&self, address: Address) -> Remote {
        Remote { connection: Connection::open(address), hosted: None }
    }

    pub(crate) fn host(
        &self,
        files: &Files,
        content: &Content,
        setup: MatchSetup,
        host: &str,
    ) -> Result<Remote, String> {
        let lan = self.lan.filter(|_| setup.open_to_network);
        let (hosted, address) = Hosted::start(files, content, setup, host, lan)?;
        Ok(Remote { connection: Connection::open(address), hosted: Some(hosted) })
    }

    pub(crate) fn ask_for_rooms(&mut self, server: Address, lobby: &mut Lobby) {
        let request = RoomListRequest::start(&server);
        (self.search, lobby.searching) = (Some(Search::Rooms(server, request)), true);
    }

    pub(crate) fn listen(&mut self, lobby: &mut Lobby) {
        match self.lan.map(Nearby::listen) {
            Some(Ok(nearby)) => {
                (self.search, lobby.searching) = (Some(Search::Nearby(nearby)), true)
            }
            Some(Err(problem)) => lobby.problem = problem,
            None => lobby.problem = "This game keeps to its own computer.".into(),
        }
    }

    pub(crate) fn stop_looking(&mut self, lobby: &mut Lobby) {
        (self.search, lobby.searching) = (None, false);
        lobby.listed.clear();
        lobby.page = 0;
        lobby.problem.clear();
    }

    /// Puts what has been found in the lobby's list. Call once a frame.
    pub(crate) fn look(&mut self, lobby: &mut Lobby) {
        match &mut self.search {
            Some(Search::Rooms(server, request)) => {
                let Some(answer) = request.poll() else { return };
                match answer
                    .map_err(|error| error.to_string())
                    .and_then(|list| listed_rooms(server, list))
                {
                    Ok(rooms) => lobby.listed = rooms,
                    Err(problem) => lobby.problem = problem,
                }
                (self.search, lobby.searching) = (None, false);
            }
            Some(Search::Nearby(nearby)) => nearby.update(&mut lobby.listed),
            None => {}
        }
    }
}

fn listed_rooms(server: &Address, list: RoomList) -> Result<Vec<Listed>, String> {
    if list.protocol != PROTOCOL_VERSION {
        return Err(Reason::Version { server: list.protocol, client: PROTOCOL_VERSION }.to_string());
    }
    let rooms = list.rooms.iter().map(|room| Listed {
        name: room.code.to_string(),
        detail: format!(
            "{}, {}",
            room.mode.parse().map_or(&*room.mode, |mode| Mode::label(mode)),
            room.level
        ),
        players: match room.bots {
            0 => format!("{} of {}", room.players, room.seats),
            bots => format!("{} of {}, bots: {bots}", room.players, room.seats),
        },
        address: server.to(Destination::Room(room.code)).to_string(),
    });
    Ok(rooms.collect())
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
    pub fn trouble(&self) -> Option<Standing> {
        Some(match self.connection.state() {
            ConnectionState::Open => return None,
            ConnectionState::Connecting => Standing::Entering(Dialling::Calling),
            &ConnectionState::Reconnecting { until } => {
                let seconds_left = until.saturating_duration_since(Instant::now()).as_secs() + 1;
                Standing::Entering(Dialling::Redialling { seconds_left })
            }
            ConnectionState::Closed(error) => {
                Standing::Ended { reason: error.to_string(), full: false }
            }
        })
    }
}
