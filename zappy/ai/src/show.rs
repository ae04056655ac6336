//! A game to watch: a server and several teams inside this process, on loopback.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use zappy_minds::fresh_seed;
use zappy_protocol::Size;
use zappy_server::{Config, Running, Server, ServerError, Settings};

use crate::{Crew, RunningCrew, Strategy};

const TEAMS: [&str; 4] = ["red", "blue", "yellow", "green"];
const SIZE: Size = Size { width: 20, height: 20 };
/// Several eggs make the board busy from the start.
const EGGS_PER_TEAM: u32 = 4;
/// A game then takes about three minutes, and drones walk at a pace that the eye can follow.
const FREQUENCY: u32 = 15;

#[derive(Debug, thiserror::Error)]
pub enum ShowError {
    #[error("cannot start a server: {0}")]
    Server(#[from] ServerError),
    #[error("cannot start a team: {0}")]
    Team(#[from] io::Error),
}

/// Stops when dropped.
pub struct Show {
    // The server stops first, which wakes the crews.
    server: Running,
    _crews: Vec<RunningCrew>,
}

impl Show {
    pub fn start() -> Result<Self, ShowError> {
        let config = Config::new(SIZE, &TEAMS, EGGS_PER_TEAM, fresh_seed());
        let settings = Settings { frequency: FREQUENCY, ..Settings::new(config) };
        let server = Server::bind(settings)?.spawn()?;
        let crews = TEAMS.iter().map(|&team| {
            let nursery = Strategy::Climber.unseeded_nursery(team);
            Crew { server: server.address(), team: team.into(), nursery, patience: Duration::ZERO }
                .spawn()
        });
        Ok(Self { _crews: crews.collect::<io::Result<_>>()?, server })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    pub fn port(&self) -> u16 {
        self.address().port()
    }
}
