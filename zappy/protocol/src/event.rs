//! What a server tells a viewer, and how it is written.

use std::borrow::Cow;
use std::fmt;

use crate::{Heading, Place, Resource, Size, Stock};

/// A player or an egg. The two are counted separately.
pub type Id = u64;

/// Whether ids are written with `#`. Older programs know only the bare form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdStyle {
    #[default]
    Hash,
    Bare,
}

impl IdStyle {
    pub(crate) fn prefix(self) -> &'static str {
        if self == Self::Hash { "#" } else { "" }
    }
}

/// An orientation as sent, from 0 to 4. Servers disagree on what the numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing(pub u8);

impl From<Heading> for Facing {
    fn from(heading: Heading) -> Self {
        Self(heading as u8 + 1)
    }
}

/// One line from the server. Text holds no newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Welcome,
    MapSize(Size),
    Tile {
        place: Place,
        stock: Stock,
    },
    Team(Cow<'a, str>),
    Born {
        player: Id,
        place: Place,
        facing: Facing,
        level: u8,
        team: Cow<'a, str>,
    },
    Position {
        player: Id,
        place: Place,
        facing: Facing,
    },
    Level {
        player: Id,
        level: u8,
    },
    Inventory {
        player: Id,
        place: Place,
        stock: Stock,
    },
    /// A `pin` with no X and Y, as one server writes it.
    UnplacedInventory {
        player: Id,
        stock: Stock,
    },
    Ejected {
        player: Id,
    },
    Broadcast {
        player: Id,
        text: Cow<'a, str>,
    },
    RitualBegan {
        place: Place,
        level: u8,
        players: Vec<Id>,
    },
    RitualEnded {
        place: Place,
        success: bool,
    },
    Laying {
        player: Id,
    },
    /// A starting egg has no parent.
    EggLaid {
        egg: Id,
        parent: Option<Id>,
        place: Place,
    },
    EggHatched {
        egg: Id,
    },
    EggDestroyed {
        egg: Id,
    },
    Dropped {
        player: Id,
        resource: Resource,
    },
    Took {
        player: Id,
        resource: Resource,
    },
    Died {
        player: Id,
    },
    Frequency(u32),
    FrequencySet(u32),
    Victory(Cow<'a, str>),
    Message(Cow<'a, str>),
    UnknownRequest,
    BadParameter,
    /// `eht`, from older editions.
    EggMatured {
        egg: Id,
    },
}

impl Event<'_> {
    /// The line without its LF. `Display` gives the same with [`IdStyle::Hash`].
    pub fn line(&self, ids: IdStyle) -> impl fmt::Display {
        fmt::from_fn(move |out| self.write(out, ids.prefix()))
    }

    fn write(&self, out: &mut fmt::Formatter, hash: &str) -> fmt::Result {
        match self {
            Self::Welcome => write!(out, "WELCOME"),
            Self::MapSize(size) => write!(out, "msz {} {}", size.width, size.height),
            Self::Tile { place, stock } => write!(out, "bct {place} {stock}"),
            Self::Team(name) => write!(out, "tna {name}"),
            Self::Born { player, place, facing, level, team } => {
                write!(out, "pnw {hash}{player} {place} {} {level} {team}", facing.0)
            }
            Self::Position { player, place, facing } => {
                write!(out, "ppo {hash}{player} {place} {}", facing.0)
            }
            Self::Level { player, level } => write!(out, "plv {hash}{player} {level}"),
            Self::Inventory { player, place, stock } => {
                write!(out, "pin {hash}{player} {place} {stock}")
            }
            Self::UnplacedInventory { player, stock } => write!(out, "pin {hash}{player} {stock}"),
            Self::Ejected { player } => write!(out, "pex {hash}{player}"),
            Self::Broadcast { player, text } => write!(out, "pbc {hash}{player} {text}"),
            Self::RitualBegan { place, level, players } => {
                write!(out, "pic {place} {level}")?;
                players.iter().try_for_each(|player| write!(out, " {hash}{player}"))
            }
            Self::RitualEnded { place, success } => {
                write!(out, "pie {place} {}", u8::from(*success))
            }
            Self::Laying { player } => write!(out, "pfk {hash}{player}"),
            Self::EggLaid { egg, parent, place } => {
                let parent = parent.map_or(-1, i128::from);
                write!(out, "enw {hash}{egg} {hash}{parent} {place}")
            }
            Self::EggHatched { egg } => write!(out, "ebo {hash}{egg}"),
            Self::EggDestroyed { egg } => write!(out, "edi {hash}{egg}"),
            Self::Dropped { player, resource } => {
                write!(out, "pdr {hash}{player} {}", *resource as u8)
            }
            Self::Took { player, resource } => {
                write!(out, "pgt {hash}{player} {}", *resource as u8)
            }
            Self::Died { player } => write!(out, "pdi {hash}{player}"),
            Self::Frequency(frequency) => write!(out, "sgt {frequency}"),
            Self::FrequencySet(frequency) => write!(out, "sst {frequency}"),
            Self::Victory(team) => write!(out, "seg {team}"),
            Self::Message(text) => write!(out, "smg {text}"),
            Self::UnknownRequest => write!(out, "suc"),
            Self::BadParameter => write!(out, "sbp"),
            Self::EggMatured { egg } => write!(out, "eht {hash}{egg}"),
        }
    }

    /// The player whom this is about. For a ritual, its caller.
    #[inline]
    pub fn player(&self) -> Option<Id> {
        match self {
            Self::Born { player, .. }
            | Self::Position { player, .. }
            | Self::Level { player, .. }
            | Self::Inventory { player, .. }
            | Self::UnplacedInventory { player, .. }
            | Self::Ejected { player }
            | Self::Broadcast { player, .. }
            | Self::Laying { player }
            | Self::Dropped { player, .. }
            | Self::Took { player, .. }
            | Self::Died { player } => Some(*player),
            Self::EggLaid { parent, .. } => *parent,
            Self::RitualBegan { players, .. } => players.first().copied(),
            _ => None,
        }
    }

    #[inline]
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::Tile { place, .. }
            | Self::Born { place, .. }
            | Self::Position { place, .. }
            | Self::Inventory { place, .. }
            | Self::RitualBegan { place, .. }
            | Self::RitualEnded { place, .. }
            | Self::EggLaid { place, .. } => Some(*place),
            _ => None,
        }
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.line(IdStyle::Hash).fmt(out)
    }
}
