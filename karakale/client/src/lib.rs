//! A player's side of a match.

mod address;
#[cfg(not(target_arch = "wasm32"))]
mod native;

pub use address::{Address, AddressError};
pub use karakale_net::Destination;
#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
