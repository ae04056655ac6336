//! Matches played on tiny text maps.

mod combat;
mod coop;
#[path = "../../../content/tests/frozen/mod.rs"]
mod frozen;
mod game;
mod items;
mod rounds;
mod spawns;
mod state;
mod teams;
