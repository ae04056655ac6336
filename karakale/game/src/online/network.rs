//! The lists of games, and the server of a host.

use karakale_client::{Address, Destination, RoomListRequest};
use karakale_content::{Content, Files};
use karakale_net::{Lan, PROTOCOL_VERSION, Reason, RoomList};
use karakale_rules::Mode;
use karakale_ui::{ConnectionStatus, Listed, MatchSetup};

use super::link::Link;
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

    pub(crate) fn host(
        &self,
        files: &Files,
        content: &Content,
        setup: MatchSetup,
        host: &str,
    ) -> Result<Link, String> {
        let lan = self.lan.filter(|_| setup.open_to_network);
        let (hosted, address) = Hosted::start(files, content, setup, host, lan)?;
        Ok(Link::online(address, Some(hosted)))
    }

    pub(crate) fn ask_for_rooms(&mut self, server: Address, status: &mut ConnectionStatus) {
        let request = RoomListRequest::start(&server);
        self.search = Some(Search::Rooms(server, request));
        status.searching = true;
    }

    pub(crate) fn listen(&mut self, status: &mut ConnectionStatus) {
        match self.lan.map(Nearby::listen) {
            Some(Ok(nearby)) => {
                self.search = Some(Search::Nearby(nearby));
                status.searching = true;
            }
            Some(Err(problem)) => status.problem = problem,
            None => status.problem = "This game keeps to its own computer.".into(),
        }
    }

    pub(crate) fn stop_looking(&mut self, status: &mut ConnectionStatus) {
        self.search = None;
        status.searching = false;
        status.listed.clear();
        status.problem.clear();
    }

    /// Puts what has been found in `status`. Call once a frame.
    pub(crate) fn look(&mut self, status: &mut ConnectionStatus) {
        match &mut self.search {
            Some(Search::Rooms(server, request)) => {
                let Some(answer) = request.poll() else { return };
                match answer
                    .map_err(|error| error.to_string())
                    .and_then(|list| listed_rooms(server, list))
                {
                    Ok(rooms) => status.listed = rooms,
                    Err(problem) => status.problem = problem,
                }
                self.search = None;
                status.searching = false;
            }
            Some(Search::Nearby(nearby)) => nearby.update(&mut status.listed),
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
