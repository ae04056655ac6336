//! Lists the games that announce themselves on the local network. It only listens.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use karakale_net::{Announcement, Destination, Lan, PROTOCOL_VERSION};
use socket2::{Domain, Socket, Type};

use crate::Address;

/// Further games are not listed.
const MAX_GAMES: usize = 32;
const DATAGRAMS_PER_POLL: usize = 64;
/// A few announcements may be lost before a game leaves the list.
const FORGET_AFTER: Duration = Announcement::INTERVAL.saturating_mul(4);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanGame {
    pub name: String,
    pub address: Address,
    pub players: u32,
    /// Whether it speaks this game's version of the protocol.
    pub compatible: bool,
    /// A host on several networks is heard from several addresses.
    server: u64,
    heard_at: Instant,
}

pub struct LanBrowser {
    socket: UdpSocket,
    games: Vec<LanGame>,
}

impl LanBrowser {
    pub fn open(lan: Lan) -> io::Result<Self> {
        let ip = match lan {
            Lan::Network => Ipv4Addr::UNSPECIFIED,
            Lan::Loopback { .. } => Ipv4Addr::LOCALHOST,
        };
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        // Several games on one computer all hear a broadcast.
        socket.set_reuse_address(true)?;
        #[cfg(target_vendor = "apple")]
        socket.set_reuse_port(true)?;
        socket.set_nonblocking(true)?;
        socket.bind(&SocketAddr::from((ip, lan.port())).into())?;
        Ok(Self { socket: socket.into(), games: Vec::with_capacity(MAX_GAMES) })
    }

    /// Where it listens, for a [`Lan::Loopback`] that was opened on port 0.
    pub fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    /// The games heard lately, in the order in which they were found.
    pub fn poll(&mut self) -> &[LanGame] {
        let now = Instant::now();
        self.games.retain(|game| now - game.heard_at < FORGET_AFTER);
        let mut datagram = [0; Announcement::MAX_BYTES];
        for _ in 0..DATAGRAMS_PER_POLL {
            let Ok((length, sender)) = self.socket.recv_from(&mut datagram) else { break };
            if let Some(announcement) = Announcement::decode(&datagram[..length]) {
                self.note(announcement, sender, now);
            }
        }
        &self.games
    }

    fn note(&mut self, heard: Announcement, sender: SocketAddr, now: Instant) {
        // A hosted game may be heard once before its room has opened.
        let destination = heard.room.map_or(Destination::Public, Destination::Room);
        if let Some(known) = self.games.iter_mut().find(|game| game.server == heard.server) {
            (known.players, known.heard_at) = (heard.players, now);
            known.address.destination = destination;
        } else if self.games.len() < MAX_GAMES {
            self.games.push(LanGame {
                name: heard.name,
                address: Address::from(SocketAddr::new(sender.ip(), heard.port)).to(destination),
                players: heard.players,
                compatible: heard.protocol == PROTOCOL_VERSION,
                server: heard.server,
                heard_at: now,
            });
        }
    }
}
