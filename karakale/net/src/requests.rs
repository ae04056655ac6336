//! What goes over the [reliable channel](crate::ReliableChannel).

use karakale_content::{Id, Level};
use karakale_netcode::NetEvent;
use karakale_rules::Mode;

use crate::{Line, Name, News, PeerId};

/// From a client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Say(Line),
    Control(Control),
    /// To go from a seat to the spectators, or back. The snapshots then show where they are.
    ChangeSeat {
        spectate: bool,
    },
    Rename(Name),
}

/// What the host of a room may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Pause,
    Resume,
    /// With no level, on the mode's first.
    Restart {
        mode: Mode,
        level: Option<Id<Level>>,
    },
    Kick(PeerId),
    /// Bots fill the room up to `count` players. `skill` counts from the easiest.
    Bots {
        count: u8,
        skill: u8,
    },
}

/// From a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each line of chat")]
pub enum Notice {
    News(News),
    /// One that [is vital](NetEvent::is_vital).
    NetEvent(NetEvent),
}
