//! A player's side of a match.
//!
//! [`MatchClient`] does no I/O: it takes messages and the time, and gives messages.

mod address;
#[cfg(target_arch = "wasm32")]
mod browser;
mod client;
mod command_buffer;
mod download;
mod jitter_buffer;
#[cfg(any(feature = "native", target_arch = "wasm32"))]
mod line;
mod local;
#[cfg(all(feature = "native", not(target_arch = "wasm32")))]
mod native;
mod scripted;
mod status;

pub use address::{Address, AddressError};
#[cfg(target_arch = "wasm32")]
pub use browser::{Connection, RoomListRequest};
pub use client::{Identity, MatchClient};
pub use download::Download;
pub use karakale_net::Destination;
#[cfg(any(feature = "native", target_arch = "wasm32"))]
pub use line::{Arrival, ConnectionError, ConnectionState};
pub use local::LocalMatch;
#[cfg(all(feature = "native", not(target_arch = "wasm32")))]
pub use native::*;
pub use scripted::ScriptedPlayer;
pub use status::{Failure, Happening, Status};
