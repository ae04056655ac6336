//! Why a command was refused, a player died or a ritual failed.
//!
//! Each cause has a `name` to count it by, and displays as a clause for people.

use crate::drone::{BadCommand, MAX_PENDING};
use crate::rules::Elevation;
use crate::{Id, Resource, Stock};

/// Why a player got `ko`, or for [`Refusal::QueueFull`] no reply at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Bad(#[from] BadCommand),
    #[error("{MAX_PENDING} commands are already pending")]
    QueueFull,
    #[error("there is no {} on the tile", .0.name())]
    NotOnTile(Resource),
    #[error("the player has no {}", .0.name())]
    NotCarried(Resource),
    #[error("the map already holds {limit} eggs")]
    TooManyEggs { limit: usize },
    #[error(transparent)]
    Ritual(#[from] RitualFailure),
}

impl Refusal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bad(BadCommand::Unknown) => "unknown_command",
            Self::Bad(BadCommand::TooLong) => "line_too_long",
            Self::Bad(BadCommand::CarriageReturn) => "carriage_return",
            Self::Bad(_) => "bad_argument",
            Self::QueueFull => "queue_full",
            Self::NotOnTile(_) => "not_on_tile",
            Self::NotCarried(_) => "not_carried",
            Self::TooManyEggs { .. } => "too_many_eggs",
            Self::Ritual(failure) => failure.name(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Death {
    #[error("starved")]
    Starved,
    #[error("starved during a ritual")]
    StarvedInRitual,
    /// Its program has probably hung, or waits for a reply that has already come.
    #[error("starved after sending no command for {units} time units")]
    StarvedIdle { units: u64 },
    #[error("its client disconnected")]
    Disconnected,
    #[error("its client stopped reading and was dropped")]
    NotReading,
    #[error("killed from the server's console")]
    Killed,
}

impl Death {
    pub fn name(self) -> &'static str {
        match self {
            Self::Starved => "starved",
            Self::StarvedInRitual => "starved_in_ritual",
            Self::StarvedIdle { .. } => "starved_idle",
            Self::Disconnected => "disconnected",
            Self::NotReading => "not_reading",
            Self::Killed => "killed",
        }
    }
}

/// The first three refuse an `Incantation` at once. The others spoil a ritual that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RitualFailure {
    #[error("the player is at the top level")]
    TopLevel,
    #[error("the ritual needs {needed} players of level {level} on the tile, and has {present}")]
    TooFewPlayers { level: u8, needed: u32, present: u32 },
    #[error("the ritual needs {needed} {} on the tile, and has {present}", .stone.name())]
    TooFewStones { stone: Resource, needed: u32, present: u32 },
    #[error("#{player} was pushed off the tile by #{by}")]
    Pushed { player: Id, by: Id },
    #[error("#{player} left the tile")]
    PlayerLeft { player: Id },
    #[error("#{player} died")]
    PlayerDied { player: Id },
    #[error("#{player} changed level")]
    LevelChanged { player: Id },
    #[error("#{by} took a {} from the tile", .stone.name())]
    StoneTaken { stone: Resource, by: Id },
    #[error("another ritual on the tile used up the {}", .stone.name())]
    StoneUsed { stone: Resource },
}

impl RitualFailure {
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLevel => "top_level",
            Self::TooFewPlayers { .. } => "too_few_players",
            Self::TooFewStones { .. } => "too_few_stones",
            Self::Pushed { .. } => "pushed",
            Self::PlayerLeft { .. } => "player_left",
            Self::PlayerDied { .. } => "player_died",
            Self::LevelChanged { .. } => "level_changed",
            Self::StoneTaken { .. } => "stone_taken",
            Self::StoneUsed { .. } => "stone_used",
        }
    }

    /// The participant that the ritual lost.
    pub fn player(self) -> Option<Id> {
        match self {
            Self::Pushed { player, .. }
            | Self::PlayerLeft { player }
            | Self::PlayerDied { player }
            | Self::LevelChanged { player } => Some(player),
            _ => None,
        }
    }

    /// The stone that the ritual lost.
    fn stone(self) -> Option<Resource> {
        match self {
            Self::StoneTaken { stone, .. } | Self::StoneUsed { stone } => Some(stone),
            _ => None,
        }
    }
}

impl Elevation {
    /// Whether `players` of `level`, on a tile that holds `ground`, are enough.
    pub fn check(self, level: u8, players: usize, ground: Stock) -> Result<(), RitualFailure> {
        let (needed, present) = (self.players, players as u32);
        if present < needed {
            return Err(RitualFailure::TooFewPlayers { level, needed, present });
        }
        match self.stones.present().find(|(stone, needed)| ground[*stone] < *needed) {
            Some((stone, needed)) => {
                Err(RitualFailure::TooFewStones { stone, needed, present: ground[stone] })
            }
            None => Ok(()),
        }
    }
}

/// What a ritual has lost since it began: the latest setback for each player and each stone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setbacks(Vec<RitualFailure>);

impl Setbacks {
    pub fn note(&mut self, setback: RitualFailure) {
        self.0.retain(|old| (old.player(), old.stone()) != (setback.player(), setback.stone()));
        self.0.push(setback);
    }

    pub fn of_player(&self, player: Id) -> Option<RitualFailure> {
        self.0.iter().copied().find(|setback| setback.player() == Some(player))
    }

    /// The setback that led to `shortage`, or `shortage` itself if none did. A player who was
    /// pushed away and then back `is_present`, and so is not the cause.
    pub fn explain(
        &self,
        shortage: RitualFailure,
        is_present: impl Fn(Id) -> bool,
    ) -> RitualFailure {
        let cause = self.0.iter().copied().rfind(|setback| match shortage {
            RitualFailure::TooFewPlayers { .. } => {
                setback.player().is_some_and(|player| !is_present(player))
            }
            RitualFailure::TooFewStones { stone, .. } => setback.stone() == Some(stone),
            _ => false,
        });
        cause.unwrap_or(shortage)
    }
}
