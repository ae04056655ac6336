//! What a room tells everybody in words.

use std::fmt;

use karakale_content::{Attack, Content, EnemyType, Id};
use karakale_sim::PlayerId;
use tilecast_core::Text;

use crate::Name;

/// A line of chat.
pub type Line = Text<120, 240>;

/// For the chat and the kill feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A spectator has no seat.
    Chat {
        from: Name,
        seat: Option<PlayerId>,
        text: Line,
    },
    Server(Line),
    /// A player who is their own killer has blown themselves up.
    Kill {
        killer: Killer,
        victim: PlayerId,
        attack: Option<Id<Attack>>,
    },
    Joined(Name),
    Left(Name),
    Kicked(Name),
    Host(Name),
    /// To one player, whose chat came too fast and was dropped.
    Muted,
    ChangedSeat {
        name: Name,
        spectates: bool,
    },
    Renamed {
        from: Name,
        to: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Killer {
    Player(PlayerId),
    Enemy(Id<EnemyType>),
}

impl News {
    /// Whether all that it names is in `content`.
    pub fn fits(&self, Content { config, .. }: &Content) -> bool {
        let Self::Kill { killer, attack, .. } = self else { return true };
        !matches!(killer, Killer::Enemy(kind) if kind.index() >= config.enemies.len())
            && attack.is_none_or(|attack| attack.index() < config.attacks.len())
    }
}

/// A kill needs names from the room, so here it only has seats.
impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chat { from, text, .. } => write!(f, "{from}: {text}"),
            Self::Server(text) => write!(f, "{text}"),
            Self::Kill { victim, .. } => write!(f, "Player {} died.", victim.index() + 1),
            Self::Joined(name) => write!(f, "{name} joined."),
            Self::Left(name) => write!(f, "{name} left."),
            Self::Kicked(name) => write!(f, "{name} was removed by the host."),
            Self::Host(name) => write!(f, "{name} is now the host."),
            Self::ChangedSeat { name, spectates: true } => write!(f, "{name} is now watching."),
            Self::ChangedSeat { name, spectates: false } => write!(f, "{name} took a seat."),
            Self::Renamed { from, to } => write!(f, "{from} is now called {to}."),
            Self::Muted => f.write_str("You are writing too fast. That line was not sent."),
        }
    }
}
