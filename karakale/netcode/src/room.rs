//! Who is in a room, and how its match stands.

use karakale_content::Content;
use karakale_rules::Standings;
use karakale_sim::{MAX_PLAYERS, PlayerId};
use tilecast_core::Text;

pub type Name = Text<16, 48>;

pub const MAX_SPECTATORS: usize = 8;
/// Connections to one room: enough for every player and spectator to come back at once, while the
/// room still takes their old connections to be alive.
pub const MAX_PEERS: usize = 2 * (MAX_PLAYERS + MAX_SPECTATORS);

/// One of a room's connections. Once it has ended, a later one may get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerId(u8);

impl PeerId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PEERS as u8).map(Self)
    }

    pub fn from_index(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    /// Below [`MAX_PEERS`].
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_PEERS
    }
}

/// How many skills bots can have.
pub const SKILLS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub name: Name,
    /// `None` for a bot.
    pub peer: Option<PeerId>,
    /// There and back, in milliseconds.
    pub ping: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomState {
    pub standings: Standings,
    pub paused: bool,
    pub host: Option<PeerId>,
    /// Bots fill the room up to this many players.
    pub bots: u8,
    /// The bots' skill, counted from the easiest.
    pub skill: u8,
    /// By seat.
    pub players: [Option<Member>; MAX_PLAYERS],
    pub spectators: [Option<Member>; MAX_SPECTATORS],
}

impl RoomState {
    /// Empty for an empty seat.
    pub fn name(&self, seat: PlayerId) -> &str {
        self.players[seat.index()].as_ref().map_or("", |member| &member.name)
    }

    /// `None` for a spectator.
    pub fn seat_of(&self, peer: PeerId) -> Option<PlayerId> {
        PlayerId::all()
            .find(|seat| self.players[seat.index()].is_some_and(|it| it.peer == Some(peer)))
    }

    /// Players, then spectators.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.players.iter().chain(&self.spectators).flatten()
    }

    /// Whether all that it names and counts is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.standings.fits(content) && self.skill < SKILLS && usize::from(self.bots) <= MAX_PLAYERS
    }
}
