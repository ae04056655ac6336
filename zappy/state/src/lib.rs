//! What a Zappy viewer knows: the game, its history and the server's deviations.
//!
//! A [`Game`] is a pure function of the lines and times that it was given, motion and animation
//! included, so any moment can be rebuilt from a [`History`] and looks as it did live. Nothing here
//! draws, opens a socket or a file, or reads a clock.

mod animation;
mod archive;
mod asker;
mod chronicle;
mod compass;
mod console;
mod conversation;
mod describe;
mod game;
mod habits;
mod history;
mod motion;
mod playback;
mod player;
mod pose;
mod session;
mod summary;
mod synthetic;
mod tiles;

pub use animation::Animation;
pub use archive::{Loader, Source};
pub use chronicle::{Chronicle, Finding, Mark, MarkKind, Sample};
pub use console::{Console, Exchange};
pub use conversation::{Conversation, Turn};
pub use describe::{describe, describe_hearing, in_words};
pub use game::{Effect, EffectKind, Egg, Game, MAX_PLAYERS, MAX_SIDE, Ritual, Team, Topic};
pub use habits::Places;
pub use history::{Entry, History};
pub use playback::Playback;
pub use player::{Failure, Player};
pub use pose::{Pose, Progress};
pub use session::Session;
pub use summary::Summary;
pub use synthetic::SyntheticServer;
pub use tiles::Tiles;
pub use zappy_protocol::recording::{Micros, SECOND};

/// The position of a line in the conversation, from 1. Line 0 is the moment before the first.
pub type LineNumber = u64;

pub fn seconds(duration: Micros) -> f32 {
    duration as f32 / SECOND as f32
}

pub fn micros(seconds: f32) -> Micros {
    (f64::from(seconds) * SECOND as f64) as Micros
}
