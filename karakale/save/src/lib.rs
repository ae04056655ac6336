//! Saved games: their bytes, the slots that hold them, and the record of levels played.
//!
//! It knows nothing of files or clocks. `docs/stored-formats.md` describes the format.

mod format;
mod index;
mod records;
mod summary;

pub use format::{MAX_BYTES, Moment, Save, SaveError, VERSION, largest_save};
pub use index::{SaveIndex, Slot, Unreadable};
pub use records::{Record, Records};
pub use summary::{Run, Summary};
