//! karakale's player AI. One bot plays for the [`Pilot`], which finishes the campaign, and for each
//! of the [`Bots`] in a match. A [`Horde`] is a level to time ticks with.
//!
//! In each tick the bot takes in the world (`senses`, `memory`), chooses where to go (`survey`,
//! `goal`, `errands`), and walks there (`route`, `steering`) or fights (`combat`, `footwork`, `weapons`). It plays
//! by commands alone, is as deterministic as the simulation, and allocates nothing once it is made.

mod blacklist;
mod bot;
mod bots;
mod combat;
mod errands;
mod footwork;
mod goal;
mod horde;
mod life;
mod mark;
mod memory;
mod pilot;
mod route;
mod senses;
mod skill;
mod steering;
mod survey;
mod threats;
mod weapons;
mod worth;

pub use bots::Bots;
pub use horde::Horde;
pub use karakale_rules::Skill;
pub use pilot::{Attempt, Pilot};
