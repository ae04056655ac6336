//! Saved games: their bytes, the slots that hold them, and the record of levels played.
//!
//! It knows nothing of files or clocks. `docs/saves.md` describes the format.

mod format;
mod records;
mod shelf;
mod summary;

pub use format::{MAX_BYTES, Moment, Save, SaveError, VERSION, largest_save};
pub use records::{Record, Records};
pub use shelf::{Shelf, Slot, Unreadable};
pub use summary::{Run, Summary, level_title};
