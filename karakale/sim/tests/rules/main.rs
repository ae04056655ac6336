//! The rules, each on a tiny map. `config.json` gives them round figures of their own, so that
//! tuning the game breaks none of them.

#![allow(clippy::disallowed_types, reason = "proptest's macros use Arc")]

mod bodies;
mod doors;
mod enemies;
mod game;
mod levels;
mod paths;
mod rays;
mod shots;
mod state;
mod weapons;
