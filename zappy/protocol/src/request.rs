//! What a viewer asks of a server.

use std::fmt;

use crate::fields::Fields;
use crate::rules::MAX_FREQUENCY;
use crate::{Deviation, Event, Id, IdStyle, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// `GRAPHIC`, the answer to the greeting.
    Join,
    MapSize,
    Tile(Place),
    AllTiles,
    Teams,
    Position(Id),
    Level(Id),
    Inventory(Id),
    Frequency,
    SetFrequency(u32),
}

/// Why a line is no request. A server answers these with `suc` and `sbp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error("unknown request")]
    Unknown,
    #[error("bad parameter")]
    BadParameter,
}

impl Request {
    /// Reads one line, given without its LF. Ids may have a `#` or not.
    pub fn read(line: &[u8]) -> Result<Self, RequestError> {
        let mut fields = Fields::new(line.trim_ascii());
        let request = match fields.word() {
            b"GRAPHIC" => Some(Self::Join),
            b"msz" => Some(Self::MapSize),
            b"bct" => fields.place().map(Self::Tile),
            b"mct" => Some(Self::AllTiles),
            b"tna" => Some(Self::Teams),
            b"ppo" => fields.id().map(Self::Position),
            b"plv" => fields.id().map(Self::Level),
            b"pin" => fields.id().map(Self::Inventory),
            b"sgt" => Some(Self::Frequency),
            b"sst" => fields.positive().filter(|f| *f <= MAX_FREQUENCY).map(Self::SetFrequency),
            _ => return Err(RequestError::Unknown),
        };
        let complete = fields.rest.is_empty() && !fields.deviations.contains(Deviation::GluedLines);
        request.filter(|_| complete).ok_or(RequestError::BadParameter)
    }

    /// The line without its LF.
    pub fn line(self, ids: IdStyle) -> impl fmt::Display {
        let hash = ids.prefix();
        fmt::from_fn(move |out| match self {
            Self::Join => write!(out, "GRAPHIC"),
            Self::MapSize => write!(out, "msz"),
            Self::Tile(place) => write!(out, "bct {place}"),
            Self::AllTiles => write!(out, "mct"),
            Self::Teams => write!(out, "tna"),
            Self::Position(player) => write!(out, "ppo {hash}{player}"),
            Self::Level(player) => write!(out, "plv {hash}{player}"),
            Self::Inventory(player) => write!(out, "pin {hash}{player}"),
            Self::Frequency => write!(out, "sgt"),
            Self::SetFrequency(frequency) => write!(out, "sst {frequency}"),
        })
    }

    /// Whether `event` is what this asks for, or part of it.
    pub fn is_answered_by(self, event: &Event) -> bool {
        match (self, event) {
            (Self::Tile(asked), Event::Tile { place, .. }) => asked == *place,
            (Self::Position(asked), Event::Position { player, .. })
            | (Self::Level(asked), Event::Level { player, .. })
            | (Self::Inventory(asked), Event::Inventory { player, .. }) => asked == *player,
            (Self::MapSize, Event::MapSize(_))
            | (Self::AllTiles, Event::Tile { .. })
            | (Self::Teams, Event::Team(_))
            | (Self::Frequency, Event::Frequency(_))
            | (Self::SetFrequency(_), Event::Frequency(_) | Event::FrequencySet(_)) => true,
            _ => false,
        }
    }
}
