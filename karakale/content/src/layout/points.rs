//! Sixteen points in each cell, a quarter of a cell apart. That is fine enough to tell a prop that
//! plugs a corridor from one that can be walked round.

use tilecast_core::{IVec2, Vec2, ivec2};

use crate::cells_between;

const POINTS_PER_SIDE: i32 = 4;
const FIRST_COLUMN: u16 = 0x1111;
const LAST_COLUMN: u16 = 0x8888;

/// Some of a cell's points, with a bit for each, row by row. The first is on the cell's corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Points(u16);

impl Points {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    pub const MIDDLE: Self = Self(1 << 10);

    /// Those for which `test` holds. It is given each point from the cell's corner.
    pub fn such_that(test: impl Fn(Vec2) -> bool) -> Self {
        let offset = |bit: i32| {
            ivec2(bit / POINTS_PER_SIDE, bit % POINTS_PER_SIDE).as_vec2() / POINTS_PER_SIDE as f32
        };
        Self((0..16).filter(|bit| test(offset(*bit))).map(|bit| 1 << bit).sum())
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// These, and all that can be walked to from them without touching a `blocked` point.
    pub fn spread(self, blocked: Self) -> Self {
        let mut bits = self.0;
        loop {
            let sideways = (bits << 1 & !FIRST_COLUMN) | (bits >> 1 & !LAST_COLUMN);
            let grown = bits | ((sideways | bits << 4 | bits >> 4) & !blocked.0);
            if grown == bits {
                return Self(bits);
            }
            bits = grown;
        }
    }

    /// The points of the cell across one side that are next to any of these.
    pub fn across(self, side: IVec2) -> Self {
        Self(match side.to_array() {
            [1, _] => self.0 >> 12,
            [-1, _] => self.0 << 12,
            [_, 1] => (self.0 & LAST_COLUMN) >> 3,
            _ => (self.0 & FIRST_COLUMN) << 3,
        })
    }
}

/// The points that are less than `distance` from `centre`, cell by cell.
pub fn points_near(centre: Vec2, distance: f32) -> impl Iterator<Item = (IVec2, Points)> {
    let [low, high] = [centre - distance, centre + distance].map(|it| it.floor().as_ivec2());
    cells_between(low, high).map(move |cell| {
        (cell, Points::such_that(|offset| (cell.as_vec2() + offset).distance(centre) < distance))
    })
}
