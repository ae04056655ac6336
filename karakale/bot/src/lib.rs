//! A [`Pilot`] that plays karakale by commands alone, and a [`Horde`] to time ticks with.
//!
//! Both are as deterministic as the simulation, and allocate nothing once they are made.

mod errand;
mod fight;
mod horde;
mod pilot;
mod route;

pub use horde::Horde;
pub use pilot::{Attempt, Pilot};
