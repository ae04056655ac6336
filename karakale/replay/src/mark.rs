//! What a timeline shows.

use karakale_content::{Content, Id, Level};
use karakale_sim::PlayerId;
use karakale_stored::{self as stored, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A level, or a round of a match, begins.
    Level(Id<Level>),
    Death(PlayerId),
    Kill(PlayerId),
}

/// It has just happened when `tick` ticks have been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
}

impl MarkKind {
    pub(crate) fn fits(self, content: &Content) -> bool {
        !matches!(self, Self::Level(level) if level.index() >= content.levels.len())
    }
}

impl Stored<MarkKind> for stored::Mark {
    fn store(&mut self, live: &MarkKind) {
        *self = match live {
            MarkKind::Level(level) => Self::Level(Stored::of(level)),
            MarkKind::Death(seat) => Self::Death(Stored::of(seat)),
            MarkKind::Kill(seat) => Self::Kill(Stored::of(seat)),
        };
    }

    fn restore(&self) -> Option<MarkKind> {
        match self {
            Self::Level(level) => level.restore().map(MarkKind::Level),
            Self::Death(seat) => seat.restore().map(MarkKind::Death),
            Self::Kill(seat) => seat.restore().map(MarkKind::Kill),
        }
    }
}
