//! Everything that karakale reads at start-up, checked and with every name resolved.
//!
//! [`load`] turns [`Files`] into [`Content`] without any I/O; only `disk` touches the file system.
//! Each file is read into a typed [`document`], which is where keys are declared. `resolve` looks
//! up the documents' names, and `layout` checks that each level can be played. `tiled` makes the
//! same documents from Tiled's maps.
//!
//! Lengths are in cells (a plain wall is one tall) and times in seconds. A position's `x` is the row of
//! the map and its `y` the column; angle 0 faces down the file and a quarter turn faces right.

mod art;
mod config;
mod diagnostics;
mod disk;
pub mod document;
mod files;
mod grate_mask;
mod grid;
mod heights;
mod layout;
mod level;
pub mod limits;
mod original;
mod pack;
mod problem;
mod resolve;
mod step;
mod table;
mod tiled;
mod typed_json;

pub use art::*;
pub use config::*;
pub use disk::{check, sources};
pub use files::{Files, is_media};
pub use grate_mask::GrateMask;
pub use grid::{Grid, SIDES, cells_between, centre_of};
pub use heights::{HEIGHT_UNIT, Heights, Layer, STEP_HEIGHT, Side, Stairs};
pub use level::*;
pub use limits::{MAX_MAP_SIDE, MAX_WEAPONS};
pub use pack::{MAX_PACKED, MAX_UNPACKED, Pack, PackError, content_hash, load_unpacked};
pub use problem::{Problem, Report, Severity};
pub use resolve::{Loaded, load, png_size};
pub use step::{DoorAccess, Keys, Passage, Walkable, Walker};
pub use table::{Id, Table};

/// All that a game is made from. It never changes during play.
#[derive(Clone, Debug)]
pub struct Content {
    pub config: Config,
    pub art: Art,
    pub levels: Table<Level>,
}

impl Content {
    /// Room for whichever level is played.
    pub fn largest_sizes(&self) -> LevelSizes {
        self.levels.values().map(|level| level.sizes).fold(LevelSizes::default(), LevelSizes::max)
    }

    /// What players see a level called: its title, or else its file's name.
    pub fn level_title(&self, level: Id<Level>) -> &str {
        let title = &self.levels[level].title;
        if title.is_empty() { self.levels.name(level) } else { title }
    }
}
