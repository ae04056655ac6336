//! Everything that karakale reads at start-up, checked and with every name resolved.
//!
//! [`load`] turns [`Files`] into [`Content`] without any I/O; only `disk` touches the file system.
//! Each file is read into a typed [`document`], which is where keys are declared. `resolve` looks
//! up the documents' names, and `layout` checks that each level can be played. `tiled` makes the
//! same documents from Tiled's maps.
//!
//! Lengths are in cells (a plain wall is one tall) and times in seconds. A position's `x` is the row of
//! the map and its `y` the column; angle 0 faces down the file and a quarter turn faces right.

mod arms;
mod art;
mod config;
mod diagnostics;
mod disk;
pub mod document;
mod files;
mod floor_effects;
mod grate_mask;
mod grid;
mod heights;
mod layout;
mod level;
pub mod limits;
mod movers;
mod moves;
mod original;
mod pack;
mod place;
mod presence;
mod problem;
mod props;
mod resolve;
mod roles;
mod signals;
mod step;
mod table;
mod tiled;
mod typed_json;

pub use arms::*;
pub use art::*;
pub use config::*;
pub use disk::{check, sources};
pub use files::{Files, is_media};
pub use floor_effects::{FloorEffect, FloorEffects, Link, LinkKind, Throw};
pub use grate_mask::GrateMask;
pub use grid::{Grid, SIDES, cells_between, centre_of};
pub use heights::{HEIGHT_UNIT, Heights, Layer, STEP_HEIGHT, Side, Stairs};
pub use level::*;
pub use limits::{MAX_AMMUNITION_TYPES, MAX_MAP_SIDE, MAX_POWER_UPS, MAX_WEAPONS};
pub use movers::*;
pub use moves::Jump;
pub use pack::{MAX_PACKED, MAX_UNPACKED, Pack, PackError, content_hash, load_unpacked};
pub use place::{Place, PlaceGrid};
pub use presence::{PlayMode, Presence};
pub use problem::{Problem, Report, Severity};
pub use props::{Breakable, PropPlan};
pub use resolve::{Loaded, load, png_size};
pub use roles::{Healing, Rush, Shield};
pub use signals::*;
pub use step::{BODY_HEIGHT, DoorAccess, Footing, Keys, Passage, Walkable, Walker};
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

    /// What follows a level that was left by its usual exit. A secret level that is not in the
    /// campaign is followed by what follows the level that leads to it.
    pub fn level_after(&self, level: Id<Level>) -> Option<Id<Level>> {
        let campaign = &self.config.campaign;
        let leads_to = |to: &Id<Level>| {
            let has_way = |from: &Level| from.secret_exits.iter().any(|it| it.level == Some(*to));
            self.levels.iter().find(|(id, from)| id != to && has_way(from)).map(|(id, _)| id)
        };
        let mut origins = std::iter::successors(Some(level), leads_to).take(self.levels.len());
        campaign.level_after(origins.find(|origin| campaign.levels().any(|it| it == *origin))?)
    }

    /// What players see a level called: its title, or else its file's name.
    pub fn level_title(&self, level: Id<Level>) -> &str {
        let title = &self.levels[level].title;
        if title.is_empty() { self.levels.name(level) } else { title }
    }
}
