//! A match against bots with no server: the room runs in memory, beside its one client.

use std::time::Duration;

use karakale_net::{PeerId, Token};
use karakale_room::{GameServer, Output, RoomConfig, Served};
use karakale_rules::SettingsError;
use karakale_sim::{PlayerCommand, TICKS_PER_SECOND, World};

use crate::MatchClient;

pub struct LocalMatch {
    room: GameServer,
    peer: PeerId,
    content_hash: u64,
    now: Duration,
}

impl LocalMatch {
    /// Its player is the host, whatever `config` says.
    ///
    /// # Errors
    /// If the settings do not fit the content.
    pub fn new(served: &Served, config: RoomConfig) -> Result<Self, SettingsError> {
        let mut room = GameServer::new(served, RoomConfig { hosted: true, ..config })?;
        // Nobody else can connect, so the token need be no secret.
        let peer = room.connect(Token([0; 16])).expect("a new room has no connections");
        Ok(Self { room, peer, content_hash: served.pack.hash(), now: Duration::ZERO })
    }

    /// For [`MatchClient::new`].
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }

    pub fn room(&mut self) -> &mut GameServer {
        &mut self.room
    }

    /// Stands in for [`MatchClient::receive`] and [`MatchClient::tick`].
    pub fn tick(&mut self, client: &mut MatchClient, world: &mut World, command: PlayerCommand) {
        let (room, peer, now) = (&mut self.room, self.peer, self.now);
        room.tick(now, |output| {
            if let Output::Send { bytes, .. } = output {
                client.receive(bytes, now);
            }
        });
        client.tick(world, command, now, |bytes| room.receive(peer, bytes, now));
        self.now += Duration::from_secs(1) / TICKS_PER_SECOND;
    }
}
