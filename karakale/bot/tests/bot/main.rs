//! The bots and the pilot, on the game's own levels and on small ones.

mod arenas;
mod arms;
mod game;
mod pilot;
mod play;
mod routes;
mod senses;
