//! A team of Zappy drones. Each [`Mind`] plays one drone and knows only what the server tells it.
//! A [`Crew`] hosts minds on sockets, and a [`Match`] hosts them in virtual time.

mod body;
mod crew;
mod drone;
mod link;
mod mind;
mod raider;
mod show;
mod stock;
mod strategy;
mod virtual_match;

pub use crew::{Crew, CrewError, RunningCrew};
pub use drone::Drone;
pub use link::{Link, Stage};
pub use mind::{Act, Mind};
pub use show::{Show, ShowError};
pub use strategy::{Nursery, Strategy};
pub use virtual_match::Match;
