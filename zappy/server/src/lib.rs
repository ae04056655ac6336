//! A Zappy server, in three layers.
//!
//! - [`Game`] holds the rules. It is seeded and deterministic, does no I/O, and jumps from one due
//!   event to the next, so whole games run in virtual time.
//! - [`Host`] holds the conversations with drones, viewers and the console. It is given bytes and
//!   the time, so tests join it in memory.
//! - [`Server`] holds the sockets and the clock, in one thread that sleeps until something is due.
//!
//! Beside them, a [`Replay`] plays a recording to one viewer, and a [`ReplayServer`] to any that connect.

mod config;
mod game;
mod host;
mod output;
mod replay;
mod server;
mod split;

pub use config::{Config, ConfigError, MAX_EGGS, MAX_PLAYERS, MAX_SIDE, MAX_TEAMS, Rules};
pub use game::{Counts, Egg, Game, JoinError, Player, StagingError, Tally};
pub use host::{ClientKey, ConsoleError, Host};
pub use output::{Outbox, Output};
pub use replay::{Recording, Replay, ReplayServer, ReplaySettings, showcase};
pub use server::{Remote, Running, Server, ServerError, Settings, raise_file_limit};

/// Time units since the game began.
pub type Units = u64;
