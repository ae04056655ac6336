//! The one rule for where a body can step: [`Walker::can_step`].
//!
//! Collision, enemies' routes, bots' routes and the level checker all ask it. They differ only in
//! the [`Walker`] that they describe, and in the [`Walkable`] map that they look at.

use tilecast_core::{IVec2, ivec2};

use crate::Key;

/// The headroom that every body needs.
pub const BODY_HEIGHT: f32 = 0.75;

/// The keys that someone holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(pub [bool; 2]);

impl Keys {
    pub const NONE: Self = Self([false; 2]);

    pub fn has(self, key: Key) -> bool {
        self.0[key as usize]
    }

    pub fn add(&mut self, key: Key) {
        self.0[key as usize] = true;
    }
}

/// What a body meets in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Floor,
    Wall,
    Door {
        /// It is open far enough to walk through now.
        is_open: bool,
        /// The key that it still needs.
        lock: Option<Key>,
        /// It is a gate that still awaits its signal.
        is_barred: bool,
    },
}

/// A map as it stands at one moment, in play or in the checker.
pub trait Walkable {
    fn passage(&self, cell: IVec2) -> Passage;

    /// Whether a solid prop stands at or near the cell's centre.
    fn has_prop(&self, cell: IVec2) -> bool;
}

/// Which doors a body goes through.
#[derive(Clone, Copy, Debug)]
pub enum DoorAccess {
    None,
    /// Those that stand open.
    OnlyOpen,
    /// Those that it could open with these keys.
    Opens(Keys),
}

/// What a body is able and willing to walk through.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub doors: DoorAccess,
    /// It keeps out of cells with a prop, which may or may not leave room to pass.
    pub avoids_props: bool,
}

impl Walker {
    /// A body as it moves now: walls and shut doors stop it.
    pub const MOVING: Self = Self { doors: DoorAccess::OnlyOpen, avoids_props: false };
    /// One that keeps to floor with nothing on it.
    pub const ON_BARE_FLOOR: Self = Self { doors: DoorAccess::None, avoids_props: true };

    /// A body that plans a route, and will open doors as it comes to them.
    pub const fn with_keys(keys: Keys) -> Self {
        Self { doors: DoorAccess::Opens(keys), avoids_props: false }
    }

    /// Whether it can step from a cell to one of the eight round it, or move within a cell if the
    /// two are the same. It may always leave the cell that it is in.
    #[inline(always)]
    pub fn can_step(self, map: &impl Walkable, from: IVec2, to: IVec2) -> bool {
        if from.x == to.x || from.y == to.y {
            return self.can_enter(map, to);
        }
        // A diagonal step brushes the two cells beside it. It cuts no corner and no door frame.
        let on_floor = Self { doors: DoorAccess::None, ..self };
        on_floor.can_enter(map, ivec2(to.x, from.y))
            && on_floor.can_enter(map, ivec2(from.x, to.y))
            && on_floor.can_enter(map, to)
    }

    /// Whether it can be in a cell, from wherever it came.
    #[inline(always)]
    pub fn can_enter(self, map: &impl Walkable, cell: IVec2) -> bool {
        let is_passable = match map.passage(cell) {
            Passage::Floor => true,
            Passage::Wall => false,
            Passage::Door { is_open, lock, is_barred } => match self.doors {
                DoorAccess::None => false,
                DoorAccess::OnlyOpen => is_open,
                DoorAccess::Opens(keys) => !is_barred && lock.is_none_or(|key| keys.has(key)),
            },
        };
        is_passable && !(self.avoids_props && map.has_prop(cell))
    }
}
