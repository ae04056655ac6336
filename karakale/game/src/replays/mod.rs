//! The game's own recordings, and the player that shows any.

pub(crate) mod files;
mod recording;
mod theatre;

pub(crate) use self::recording::{Recording, Subject};
pub(crate) use self::theatre::Theatre;
