//! A room and its clients, joined in memory under a pretend clock.

mod arms;
mod broken;
mod content;
mod convergence;
mod costs;
#[path = "../../../content/tests/frozen/mod.rs"]
mod frozen;
mod heights;
mod limits;
mod line;
mod machinery;
mod person;
mod prediction;
mod rig;
mod room;
mod seats;
mod shots;
mod stalls;
