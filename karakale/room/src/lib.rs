//! One room's [`GameServer`], which has the last word on its match.
//!
//! It takes messages and the time, and gives messages. It has no socket, thread or clock, so a
//! server, an offline match and a test all run the same room. Its tick allocates nothing.

mod absentee;
mod broadcast;
mod inbox;
mod pace;
mod peer;
mod recording;
mod requests;
mod seating;
mod server;
mod transfer;

use std::sync::Arc;

pub use karakale_bot::Skill;
use karakale_content::{Files, Id, Level};
use karakale_net::{Line, Name, Pack, PackError, PeerId, Reason};
use karakale_rules::{MatchSettings, Mode};
use karakale_sim::SharedContent;
pub use server::GameServer;

/// The content that a server plays, which all its rooms share.
#[derive(Clone, Debug)]
pub struct Served {
    pub content: SharedContent,
    pub pack: Arc<Pack>,
}

impl Served {
    /// `content` is what `files` load as.
    ///
    /// # Errors
    /// If the files could not be sent to a player who has others.
    pub fn new(content: impl Into<SharedContent>, files: &Files) -> Result<Self, PackError> {
        Ok(Self { content: content.into(), pack: Arc::new(Pack::new(files)?) })
    }
}

#[derive(Clone, Debug, Default)]
pub struct RoomConfig {
    pub settings: MatchSettings,
    /// Bots fill the room up to this many players, and give their seats to people.
    pub bots: u8,
    pub skill: Skill,
    /// Whoever has been in the room longest is its host. A public match has none.
    pub hosted: bool,
}

/// What a tick asks of the transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output<'a> {
    Send {
        peer: PeerId,
        bytes: &'a [u8],
    },
    /// It follows a message that tells the client why. The room has forgotten the peer.
    Close {
        peer: PeerId,
        reason: Reason,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Left,
    /// Their place, score, name and standing as host are kept a while for their token.
    Dropped,
}

/// For a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Joined { peer: PeerId, name: Name, spectator: bool, rejoined: bool },
    Left { name: Name, how: Parting },
    ChangedSeat { name: Name, spectator: bool },
    Renamed { from: Name, to: Name },
    Refused { reason: Reason },
    Kicked { name: Name, by: Name },
    Chat { name: Name, text: Line },
    Round { mode: Mode, level: Id<Level> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Who are playing.
    pub people: u8,
    pub bots: u8,
    pub spectators: u8,
    /// Connections that have yet to say hello, or are fetching the content.
    pub arriving: u8,
    /// Seats that are kept for players who dropped.
    pub held: u8,
    pub mode: Mode,
    pub level: Id<Level>,
    pub paused: bool,
}
