//! What a floor does to those who stand on it: water, lava, spikes, teleporters and jump pads.

use tilecast_core::{Vec2, Vec3};

use crate::{Place, PlaceGrid, Pose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorEffect {
    /// It splashes, and the view sinks into it a little.
    pub is_liquid: bool,
    /// Multiplies the speed of whoever walks here.
    pub pace: f32,
    /// The velocity at which it carries a player, in cells a second.
    pub current: Vec2,
    /// Health lost in a second.
    pub damage: f32,
    pub link: Option<Link>,
}

/// Sends a player who steps or lands on it somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub kind: LinkKind,
    pub to: Pose,
    /// The place that holds `to`.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Teleporter,
    /// The flight's highest point is `arc` above the higher of its two ends.
    JumpPad {
        arc: f32,
    },
}

/// A throw from one point to another.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub velocity: Vec3,
    pub seconds: f32,
}

impl Throw {
    /// `arc` is as in [`LinkKind::JumpPad`].
    pub fn between(from: Vec3, to: Vec3, arc: f32, gravity: f32) -> Self {
        let apex = from.z.max(to.z) + arc;
        let [up, down] = [from.z, to.z].map(|end| (2.0 * (apex - end) / gravity).sqrt());
        let seconds = up + down;
        Self { velocity: ((to - from).truncate() / seconds).extend(up * gravity), seconds }
    }
}

/// The effects of all of a level's floors.
#[derive(Clone, Debug, Default)]
pub struct FloorEffects {
    /// Indexes into `effects`. It is empty if that is.
    places: PlaceGrid<Option<u32>>,
    effects: Vec<(Place, FloorEffect)>,
}

impl FloorEffects {
    /// Every place is on a map of `size`, and is named once.
    pub(crate) fn new(size: tilecast_core::IVec2, effects: Vec<(Place, FloorEffect)>) -> Self {
        let mut places = PlaceGrid::default();
        if !effects.is_empty() {
            places.reset(size, [None; 2]);
        }
        for (index, (place, _)) in (0..).zip(&effects) {
            places[*place] = Some(index);
        }
        Self { places, effects }
    }

    #[inline]
    pub fn at(&self, place: Place) -> Option<&FloorEffect> {
        let index = (*self.places.at(place)?)?;
        Some(&self.effects[index as usize].1)
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = &(Place, FloorEffect)> {
        self.effects.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
    }
}
