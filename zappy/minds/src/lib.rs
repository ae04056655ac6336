//! The ways to play a Zappy drone. Each [`Mind`] plays one, and knows only what the server tells
//! it: this crate has no socket and no clock, and cannot see the server's crate.

mod body;
mod drone;
mod mind;
mod raider;
mod stock;
mod strategy;

pub use drone::Drone;
pub use mind::{Act, Mind};
pub use strategy::{Nursery, Strategy, fresh_seed};
