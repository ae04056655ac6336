//! The threads that run rooms. Each owns its rooms and their sockets outright.

mod exit;
mod link;
mod room;
#[cfg(test)]
mod tests;
mod worker;

pub use exit::LINGER;
pub use link::Link;
#[cfg(test)]
pub use link::MAX_CLOSE_REASON;
pub use worker::{Order, TICK, Worker};
