//! Ground and slabs that move: lifts, bridges, crushers, and cracked walls as they fall.

use tilecast_core::{IVec2, Vec2, lerp};

use crate::{Condition, Heights, Id, Layer, Signal};

/// Cells that move together between two stops.
#[derive(Clone, Debug, PartialEq)]
pub struct MoverPlan {
    /// In reading order. There is at least one.
    pub cells: Vec<MoverCell>,
    pub drive: Drive,
    /// The layer whose floor carries riders.
    pub layer: Layer,
    /// From one stop to the other.
    pub seconds: f32,
    /// Each second, to a body that it squeezes. At 0 it never squeezes one.
    pub damage: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverCell {
    pub cell: IVec2,
    /// Where it starts, which is what the level's map has, and where it goes.
    pub stops: [Heights; 2],
}

/// What sends a mover from one stop to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// It leaves when a body stands on it, and comes when one stands beside it at the other stop.
    /// With a condition, it works only while that holds.
    Lift(Option<Condition>),
    /// It goes to its second stop while the condition holds, and otherwise to its first.
    Follow(Condition),
    /// It goes to and fro. With a condition, it rests at its first stop unless that holds.
    Cycle(Option<Condition>),
    /// A cracked wall. A blast beside it sends it to its second stop for good, and sends the signal.
    Blast(Option<Id<Signal>>),
}

impl Drive {
    pub fn condition(self) -> Option<Condition> {
        match self {
            Self::Lift(condition) | Self::Cycle(condition) => condition,
            Self::Follow(condition) => Some(condition),
            Self::Blast(_) => None,
        }
    }
}

impl MoverPlan {
    /// Its first and last row and column.
    pub fn bounds(&self) -> [IVec2; 2] {
        let cells = self.cells.iter().map(|it| it.cell);
        cells.fold([IVec2::MAX, IVec2::MIN], |[low, high], cell| [low.min(cell), high.max(cell)])
    }

    /// The middle of its bounds.
    pub fn centre(&self) -> Vec2 {
        let [low, high] = self.bounds();
        (low + high + 1).as_vec2() / 2.0
    }
}

impl MoverCell {
    /// The cell at `share` of the way from its first stop to its second.
    pub fn heights_at(&self, share: f32) -> Heights {
        let [from, to] = self.stops;
        // Open sky is infinitely high at both stops.
        let between = |from: f32, to: f32| if from == to { from } else { lerp(from, to, share) };
        Heights {
            ground: between(from.ground, to.ground),
            underside: between(from.underside, to.underside),
            top: between(from.top, to.top),
            ..from
        }
    }
}
