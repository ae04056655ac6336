//! What a list of replays shows, which is known without unpacking them.

use karakale_netcode::Name;
use karakale_rules::Mode;
use karakale_sim::{PlayerId, World};
use karakale_stored::headers::{self, ReplayHeader};
use karakale_stored::{Stored, stores};
use tilecast_core::Text;

/// What was recorded, with the mode that a match began in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The commands of a game on one machine.
    Solo,
    /// Every command that a room ran.
    Match(Mode),
    /// A client's demo: what it was shown. It cannot be simulated again.
    Demo(Mode),
}

impl Kind {
    pub fn mode(self) -> Option<Mode> {
        match self {
            Self::Solo => None,
            Self::Match(mode) | Self::Demo(mode) => Some(mode),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About {
    pub kind: Kind,
    /// In seconds since 1970, UTC.
    pub began: u64,
    /// Whose game it was. A server's is nobody's.
    pub seat: Option<PlayerId>,
    /// The title of the first level.
    pub level: Text<64, 128>,
    /// The version of the program that recorded it.
    pub program: Name,
}

stores!(ReplayHeader, About { kind, began, seat, level, program });

impl Stored<Kind> for headers::Kind {
    fn store(&mut self, live: &Kind) {
        *self = match live {
            Kind::Solo => Self::Solo,
            Kind::Match(mode) => Self::Match(Stored::of(mode)),
            Kind::Demo(mode) => Self::Demo(Stored::of(mode)),
        };
    }

    fn restore(&self) -> Option<Kind> {
        match self {
            Self::Solo => Some(Kind::Solo),
            Self::Match(mode) => mode.restore().map(Kind::Match),
            Self::Demo(mode) => mode.restore().map(Kind::Demo),
        }
    }
}

impl About {
    /// For a recording that begins with `world` as it is now.
    pub fn new(kind: Kind, world: &World, seat: Option<PlayerId>, began: u64) -> Self {
        let title = world.content().level_title(world.scene().setup().level);
        let program = Name::clean(env!("CARGO_PKG_VERSION"));
        Self { kind, began, seat, level: Text::clean(title), program }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub about: About,
    pub ticks: u32,
    /// False if the recorder died or is still at work, and for a damaged file.
    pub complete: bool,
    /// The place in the file of a chunk that fails its checksum. Play ends before it.
    pub damaged_at: Option<usize>,
}
