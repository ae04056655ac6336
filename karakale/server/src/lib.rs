//! Hosts karakale's matches, for the `karakale-server` program and for "Host" in the game.
//!
//! One thread, the front, speaks HTTP, applies the limits and asks the lobby for a room. It then
//! hands the socket to the worker thread that owns that room. A worker wakes once a tick, whatever
//! arrives meanwhile, and not at all while its rooms are empty.

mod agones;
mod announce;
mod archive;
mod bans;
pub mod bench;
mod config;
mod dismissal;
mod front;
mod gate;
mod lobby;
mod lock;
mod metrics;
mod origin;
mod random;
mod rooms;
mod server;
mod settings;
mod shared;
mod source;
mod text_file;

pub use agones::{Agones, Sidecar};
pub use config::{Config, Limits, Rules};
pub use front::web_folder_nearby;
pub use origin::Origin;
pub use server::Server;
pub use settings::{LogFormat, Settings};
