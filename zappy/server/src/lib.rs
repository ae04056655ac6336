//! A Zappy server.
//!
//! [`Game`] holds the rules. It is seeded and deterministic, does no I/O, and jumps from one due
//! event to the next, so whole games run in virtual time.

mod config;
mod game;
mod output;

pub use config::{Config, ConfigError, MAX_EGGS, MAX_PLAYERS, MAX_SIDE, MAX_TEAMS, Rules};
pub use game::{Egg, Game, JoinError, Player, StagingError};
pub use output::{Outbox, Output, Refusal, Trace};

/// Time units since the game began.
pub type Units = u64;
