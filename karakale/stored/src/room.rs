//! Who is in a room, and what it tells them.

use arrayvec::ArrayString;
use karakale_netcode::{self as live, MAX_SPECTATORS};
use karakale_sim::MAX_PLAYERS;

use crate::encoding::{choice, record};
use crate::rules::Standings;

pub type Name = ArrayString<48>;
type Line = ArrayString<240>;

record!(Room for live::RoomState {
    0 standings: Standings,
    1 paused: bool,
    2 host: Option<u8>,
    3 bots: u8,
    4 skill: u8,
    5 players: [Option<Member>; MAX_PLAYERS],
    6 spectators: [Option<Member>; MAX_SPECTATORS],
});
record!(Member for live::Member { 0 name: Name, 1 peer: Option<u8>, 2 ping: u16 });
choice!(News for live::News {
    0 Chat { 0 from: Name, 1 seat: Option<u8>, 2 text: Line },
    1 Server(text: Line),
    2 Kill { 0 killer: Killer, 1 victim: u8, 2 attack: Option<u16> },
    3 Joined(name: Name),
    4 Left(name: Name),
    5 Kicked(name: Name),
    6 Host(name: Name),
    7 Muted,
    8 ChangedSeat { 0 name: Name, 1 spectates: bool },
    9 Renamed { 0 from: Name, 1 to: Name },
});
choice!(Killer for live::Killer { 0 Player(seat: u8), 1 Enemy(kind: u16) });
