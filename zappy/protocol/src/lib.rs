//! Zappy's rules, its two protocols and the recording format, typed, read and written in one
//! place. Nothing here opens a socket or a file, or reads a clock.
//!
//! Writing gives the reference server's layout. Reading takes every known dialect, and says how
//! each line departs from that layout.

pub mod cause;
mod deviation;
pub mod drone;
mod event;
mod fields;
mod keyword;
mod lines;
mod read;
pub mod recording;
mod request;
pub mod rules;
pub mod trace;

pub use deviation::{Deviation, Deviations};
pub use event::{Event, Facing, Id, IdStyle};
pub use keyword::Keyword;
pub use lines::{LineSplitter, MAX_LINE_BYTES, printable};
pub use read::{Reading, read_event};
pub use request::{Request, RequestError};
pub use rules::{Heading, Place, Resource, Size, Stock};
