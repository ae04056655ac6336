//! All that a snapshot shows. It is state and not news, so a lost one needs no mending.

mod capture;
mod world;

use karakale_content::Content;

pub use self::world::*;
use crate::RoomState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub room: RoomState,
    pub frame: Frame,
}

impl Picture {
    /// Empty, with room for the largest level.
    pub fn reserve(content: &Content) -> Self {
        Self { room: RoomState::default(), frame: Frame::reserve(content) }
    }

    /// Whether all that it names and counts is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.room.fits(content) && self.frame.fits(content)
    }
}
