//! The rules, each on a tiny map.

#![allow(clippy::disallowed_types, reason = "proptest's macros use Arc")]

mod ambushes;
mod arms;
mod bodies;
mod content;
mod doors;
mod enemies;
mod floors;
mod game;
mod levels;
mod lines;
mod movement;
mod paths;
mod rays;
mod roles;
mod shots;
mod state;
mod storeys;
mod swaps;
mod weapons;
