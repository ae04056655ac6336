//! The rules, each on a tiny map.

#![allow(clippy::disallowed_types, reason = "proptest's macros use Arc")]

mod ambushes;
mod arms;
mod bodies;
mod breakables;
mod content;
mod doors;
mod enemies;
mod floors;
mod game;
mod levels;
mod lines;
mod machinery;
mod movement;
mod movers;
mod paths;
mod rays;
mod roles;
mod routes;
mod shots;
mod signals;
mod state;
mod storeys;
mod swaps;
mod weapons;
