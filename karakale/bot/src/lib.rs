//! [`Bots`] for the seats of a match, a [`Pilot`] that plays the campaign, and a [`Horde`] to time
//! ticks with.
//!
//! All play by commands alone, are as deterministic as the simulation, and allocate nothing once
//! they are made.

mod errand;
mod fight;
mod horde;
mod pilot;
mod route;
mod seats;
mod steering;

pub use horde::Horde;
pub use pilot::{Attempt, Pilot};
pub use seats::{Bots, Skill, UnknownSkill};
