//! Replays: the format, rooms, recorded games, and the game's recorder and player.

mod command_line;
mod format;
#[path = "../../../../content/tests/frozen/mod.rs"]
mod frozen;
mod kit;
mod player;
mod recorded;
mod rooms;
