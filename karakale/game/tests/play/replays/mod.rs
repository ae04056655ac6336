//! Replays: the format, rooms, recorded games, and the game's recorder and player.

mod command_line;
mod format;
mod kit;
mod player;
mod recorded;
mod rooms;
