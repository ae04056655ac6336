//! Connections, the lists of games, and the places that rooms keep for the player.

mod link;
#[cfg_attr(target_arch = "wasm32", path = "no_neighbours.rs")]
mod neighbours;
mod network;
mod typed;
#[cfg_attr(target_arch = "wasm32", path = "visit_store_web.rs")]
mod visit_store;
mod visits;

pub(crate) use self::link::{Link, LinkState};
pub use self::network::Network;
pub(crate) use self::typed::{split_invitation, typed_room, typed_server};
pub(crate) use self::visits::{Details, Visit};
