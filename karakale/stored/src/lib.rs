//! What saves and replays hold: types of their own, apart from the simulation's and the wire's.
//!
//! To store a new field, give it the next free tag in its record. A field that is zero, `None`,
//! `false` or empty is neither written nor hashed, so old files open and old replays verify as long
//! as the field stays so in their games. Never reuse a tag, or change what one means.
//!
//! [`released`] reads the layouts that came before this encoding.

mod commands;
mod encoding;
pub mod headers;
mod records;
pub mod released;
mod room;
mod rules;
mod snapshot;
mod state;
mod world;

pub use encoding::{Stored, Unreadable, Value, read, write};
pub use records::{Keyframe, Mark, Record, RecordReader, RecordWriter};
pub use room::{News, Room};
pub use snapshot::{Events, Snapshot};
pub use state::{Persist, STATE_VERSION, State, StateError};
