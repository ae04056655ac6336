//! A snapshot: the room and the world at one tick. It is state and not news, so a lost one needs
//! no mending.

mod capture;
mod machinery;
mod world;

use karakale_content::Content;

pub use self::machinery::PropSnapshot;
pub use self::world::*;
use crate::RoomState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub room: RoomState,
    pub world: WorldSnapshot,
}

impl Snapshot {
    /// Empty, with room for the largest level.
    pub fn reserve(content: &Content) -> Self {
        Self { room: RoomState::default(), world: WorldSnapshot::reserve(content) }
    }

    /// Whether all that it names and counts is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.room.fits(content) && self.world.fits(content)
    }
}
