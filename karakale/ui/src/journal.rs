//! What the single-player menus show and change.

use karakale_content::{Difficulty, Id};
use karakale_save::{Records, Run, Shelf, Slot};

#[derive(Default)]
pub struct Journal {
    /// `None` unless a single-player game is under way.
    pub run: Option<Run>,
    pub shelf: Shelf,
    pub records: Records,
    /// Whose saves the program was started with. Empty for the built-in campaign's.
    pub home: String,
    /// Whose saves "Load game" can show, and which of them it does.
    pub folders: Vec<String>,
    pub folder: usize,
    /// The last save made or loaded since this try at the level began.
    pub fallback: Option<Slot>,
    /// Of the opening, the ending, or the list of chapters or of saves.
    pub page: usize,
    /// For chapter select. `None` until one is shown.
    pub difficulty: Option<Id<Difficulty>>,
    /// In seconds since 1970, as of when the screen opened.
    pub now: u64,
}
