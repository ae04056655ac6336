//! The records of play, in the order in which they happened.

use karakale_content::{Id, Level};
use karakale_net::{News, RoomState};
use karakale_sim::PlayerId;
use serde::{Deserialize, Serialize};

use crate::ReplayError;
use crate::orders::Orders;

pub(crate) const UNREADABLE: ReplayError = ReplayError::Malformed("a record cannot be read");

pub(crate) fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("postcard can write every record to memory");
}

pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, ReplayError> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| UNREADABLE)?;
    *bytes = rest;
    Ok(value)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkKind {
    /// A level, or a round of a match, begins.
    Level(Id<Level>),
    Death(PlayerId),
    Kill(PlayerId),
}

/// Something to find on a timeline. It has just happened when `tick` ticks have been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
}

/// All that playing on needs. No later record refers to one before it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Keyframe<'a> {
    /// Something other than a tick led here: a new level, a loaded save, a player who joined.
    pub is_cut: bool,
    pub room: RoomState,
    /// As [`World::save`](karakale_sim::World::save) writes it, or a witness's last picture.
    pub world: &'a [u8],
    /// What a room keeps beside its world.
    pub referee: &'a [u8],
}

/// Written by postcard, so that the first byte is the variant's number.
#[derive(Serialize, Deserialize)]
pub(crate) enum Record<'a> {
    #[serde(borrow)]
    Keyframe(Keyframe<'a>),
    /// Names and scores, when they change.
    Room(RoomState),
    News(News),
    Mark(MarkKind),
    /// One tick, as a witness saw it.
    Picture(&'a [u8]),
    /// One tick of orders, which have a layout of their own, and a check of the state after it.
    #[serde(skip)]
    Tick {
        check: u16,
    },
}

impl<'a> Record<'a> {
    /// A tick's orders are left in `orders`.
    pub fn read(bytes: &mut &'a [u8], orders: &mut Orders) -> Result<Self, ReplayError> {
        if let Some(check) = orders.read(bytes)? {
            return Ok(Self::Tick { check });
        }
        let record = take(bytes)?;
        if matches!(record, Self::Keyframe(_)) {
            orders.forget();
        }
        Ok(record)
    }
}
