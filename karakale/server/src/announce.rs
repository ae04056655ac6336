//! Tells the local network that there is a game here.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use if_addrs::{IfAddr, Ifv4Addr};
use karakale_net::{Announcement, Lan, PROTOCOL_VERSION};
use tracing::debug;

use crate::lobby::RoomKind;
use crate::random::random_number;
use crate::shared::Shared;

pub struct Announcer {
    lan: Lan,
    listening: SocketAddr,
    server: u64,
}

impl Announcer {
    pub fn new(lan: Lan, listening: SocketAddr) -> Self {
        Self { lan, listening, server: random_number() }
    }

    pub fn announce(&self, shared: &Shared) {
        let rooms = shared.lobby.rooms();
        let listed = rooms.iter().filter(|(_, room)| room.kind.is_listed());
        let standing = rooms.iter().find(|(_, room)| room.kind == RoomKind::Standing);
        let datagram = Announcement {
            protocol: PROTOCOL_VERSION,
            server: self.server,
            name: shared.config.name.clone(),
            port: self.listening.port(),
            room: standing.map(|(code, _)| *code),
            players: listed.filter_map(|(_, room)| Some(u32::from(room.summary?.people))).sum(),
        }
        .encode();
        // Networks come and go on a laptop, so they are looked up each time.
        let routes: Vec<_> = match self.lan {
            Lan::Loopback { .. } => vec![(Ipv4Addr::LOCALHOST, Ipv4Addr::LOCALHOST)],
            Lan::Network => networks(self.listening.ip())
                .filter_map(|network| Some((network.ip, network.broadcast?)))
                .collect(),
        };
        for (from, to) in routes {
            if let Err(error) = send(&datagram, from, (to, self.lan.port()).into()) {
                debug!(%from, %error, "cannot announce");
            }
        }
    }
}

fn send(datagram: &[u8], from: Ipv4Addr, to: SocketAddr) -> io::Result<usize> {
    let socket = UdpSocket::bind((from, 0))?;
    socket.set_broadcast(true)?;
    socket.set_nonblocking(true)?;
    socket.send_to(datagram, to)
}

/// The IPv4 networks from which a server bound to `bind` can be reached.
fn networks(bind: IpAddr) -> impl Iterator<Item = Ifv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|interface| interface.is_oper_up() && !interface.is_loopback());
    usable.filter_map(move |interface| match interface.addr {
        IfAddr::V4(network) if bind.is_unspecified() || bind == network.ip => Some(network),
        _ => None,
    })
}

/// The address at which neighbours most likely reach a server bound to `bind`.
pub fn neighbourly_address(bind: IpAddr) -> IpAddr {
    if !bind.is_unspecified() {
        return bind;
    }
    // Home networks are mostly 192.168/16, and the bridges of containers mostly 172.16/12.
    let rank = |ip: &Ipv4Addr| match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if ip.is_link_local() => 4,
        _ if ip.is_private() => 3,
        _ => 2,
    };
    networks(bind).map(|network| network.ip).min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST).into()
}
