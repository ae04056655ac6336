//! Hosts for the minds of Zappy drones. A [`Crew`] hosts them on sockets, and a [`Match`] hosts
//! them in virtual time.

mod crew;
mod ending;
mod link;
mod pipeline;
mod show;
mod virtual_match;

pub use crew::{Crew, CrewError, RunningCrew};
pub use ending::{Ending, Fate};
pub use link::{Link, Stage};
pub use show::{Show, ShowError};
pub use virtual_match::Match;
pub use zappy_minds::{Act, Drone, Mind, Nursery, Strategy};
