//! Matches played on tiny text maps.

mod combat;
mod coop;
mod game;
mod items;
mod rounds;
mod spawns;
mod state;
mod teams;
