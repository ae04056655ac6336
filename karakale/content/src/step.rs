//! The one rule for where a body can step.
//!
//! Collision asks [`Walker::footing`] about a body where it is. Enemies' routes, bots' routes and
//! the level checker ask [`Walker::can_step`], which applies the same rule to the side between two
//! places. They differ only in the [`Walker`] that they describe, and in the [`Walkable`] map that
//! they look at.

use tilecast_core::{IVec2, Vec2, ivec2};

use crate::{Heights, Jump, Key, Layer, Link, Place, STEP_HEIGHT};

/// The headroom that every body needs, whatever the size of its picture.
pub const BODY_HEIGHT: f32 = 0.75;
/// How far from the middle of a cell a body that follows a route may cross its side.
const STRAY: f32 = 0.1;

/// The keys that someone holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(pub [bool; Key::ALL.len()]);

impl Keys {
    pub const NONE: Self = Self([false; _]);

    pub fn has(self, key: Key) -> bool {
        self.0[key as usize]
    }

    pub fn add(&mut self, key: Key) {
        self.0[key as usize] = true;
    }
}

/// What a body meets in a place, apart from its heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Floor,
    /// A wall with no top, a push-wall or a grate.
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
    fn passage(&self, place: Place) -> Passage;

    fn heights(&self, cell: IVec2) -> Heights;

    /// If a cell moves, the heights that it comes to for a body that waits.
    fn stops(&self, _cell: IVec2) -> Option<[Heights; 2]> {
        None
    }

    /// Whether a solid prop stands at or near the middle of a place.
    fn has_prop(&self, place: Place) -> bool;

    /// Whether a place hurts a body that stands there.
    fn is_harmful(&self, _place: Place) -> bool {
        false
    }

    /// The teleporter or jump pad in a place.
    fn link(&self, _place: Place) -> Option<Link> {
        None
    }
}

/// Which doors a body goes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorAccess {
    None,
    /// Those that stand open.
    OnlyOpen,
    /// Those that it could open with these keys.
    Opens(Keys),
}

/// What a body is able and willing to walk through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub doors: DoorAccess,
    /// It keeps out of places with a prop, which may or may not leave room to pass.
    pub avoids_props: bool,
    /// It does not step from a harmless place into a harmful one.
    pub avoids_harm: bool,
    /// It waits for lifts and other moving floors to come to the height that it needs.
    pub waits: bool,
    /// The tallest ledge that it gets onto.
    pub climb: f32,
    /// The deepest drop that it takes.
    pub drop: f32,
    /// With this it leaps gaps. See [`Self::each_move`].
    pub jump: Option<Jump>,
}

/// The room that a body has in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub layer: Layer,
    pub floor: f32,
    /// It is infinite under open sky.
    pub ceiling: f32,
}

impl Footing {
    /// `offset` is a point, from the cell's corner.
    #[inline(always)]
    fn of(heights: &Heights, layer: Layer, offset: Vec2) -> Self {
        Self { layer, floor: heights.floor(layer, offset), ceiling: heights.ceiling(layer) }
    }
}

impl Walker {
    /// A body as it moves now: walls, ledges and shut doors stop it, and it can fall.
    pub const MOVING: Self = Self {
        doors: DoorAccess::OnlyOpen,
        avoids_props: false,
        avoids_harm: false,
        waits: false,
        climb: STEP_HEIGHT,
        drop: f32::INFINITY,
        jump: None,
    };
    /// A body as it moves now, which minds where it puts its feet.
    pub const CAREFUL: Self = Self { avoids_harm: true, drop: STEP_HEIGHT, ..Self::MOVING };
    /// One that keeps to floor with nothing on it.
    pub const ON_BARE_FLOOR: Self =
        Self { doors: DoorAccess::None, avoids_props: true, ..Self::CAREFUL };

    /// A body that plans a route. It will open doors and wait for lifts as it comes to them.
    pub const fn with_keys(keys: Keys) -> Self {
        Self { doors: DoorAccess::Opens(keys), waits: true, ..Self::MOVING }
    }

    /// The same walker with wings: it needs only room to pass, at any height.
    pub const fn flying(self) -> Self {
        Self { avoids_harm: false, climb: f32::INFINITY, drop: f32::INFINITY, ..self }
    }

    /// Whether a body with its feet at `feet` has room to move over a floor, or up onto it.
    #[inline(always)]
    fn fits(self, feet: f32, there: Footing) -> bool {
        there.floor - feet <= self.climb && feet.max(there.floor) + BODY_HEIGHT <= there.ceiling
    }

    /// The room that `cell` has for a body whose centre is at `point`, in the cell or beside it,
    /// and whose feet are at `feet`. `None` if the body must keep out of the cell.
    #[inline(always)]
    pub fn footing(
        self,
        map: &impl Walkable,
        cell: IVec2,
        point: Vec2,
        feet: f32,
    ) -> Option<Footing> {
        let heights = map.heights(cell);
        let is_on_top = heights.has_top && heights.top - feet <= self.climb;
        let layer = if is_on_top { Layer::Top } else { Layer::Ground };
        let nearest = (point - cell.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        let there = Footing::of(&heights, layer, nearest);
        (self.fits(feet, there) && self.can_enter(map, Place { cell, layer })).then_some(there)
    }

    /// Whether it can step from a place to one in the eight cells round it, or move within a place
    /// if the two are the same. It may always leave the place that it is in.
    #[inline(always)]
    pub fn can_step(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        if from.cell.x != to.cell.x && from.cell.y != to.cell.y {
            self.can_cut_corner(map, from, to)
        } else if from.cell == to.cell {
            from.layer == to.layer && self.can_enter(map, to)
        } else {
            self.can_enter(map, to) && self.can_cross(map, from, to)
        }
    }

    /// Calls `each` with the places across one side of `from` that it can step to. There are two
    /// only for one that can both pass under a slab and get onto it.
    #[inline(always)]
    pub fn each_step(
        self,
        map: &impl Walkable,
        from: Place,
        side: IVec2,
        mut each: impl FnMut(Place),
    ) {
        let [ground, top] = Place::both(from.cell + side);
        if self.can_enter(map, ground) && self.can_cross(map, from, ground) {
            each(ground);
        }
        if map.heights(top.cell).has_top && self.can_step(map, from, top) {
            each(top);
        }
    }

    /// A diagonal step brushes the two cells beside it. It cuts no corner and no door frame, and
    /// is taken only where all four floors are level with each other and stand still.
    #[inline(always)]
    fn can_cut_corner(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        let on_floor = Self { doors: DoorAccess::None, ..self };
        let level_floor = |place: Place| {
            let heights = map.heights(place.cell);
            let is_level = heights.has_layer(place.layer)
                && heights.stairs.is_none()
                && map.stops(place.cell).is_none();
            is_level.then(|| Footing::of(&heights, place.layer, Vec2::ZERO))
        };
        let Some(here) = level_floor(from).filter(|_| from.layer == to.layer) else { return false };
        let is_open = |cell: IVec2| {
            let place = Place { cell, ..from };
            on_floor.can_enter(map, place)
                && level_floor(place)
                    .is_some_and(|it| it.floor == here.floor && self.fits(here.floor, it))
                && !self.shuns(map, from, place)
        };
        is_open(ivec2(to.cell.x, from.cell.y))
            && is_open(ivec2(from.cell.x, to.cell.y))
            && is_open(to.cell)
    }

    /// Whether what is built or stands in a place lets it in, from wherever it came.
    #[inline(always)]
    pub fn can_enter(self, map: &impl Walkable, place: Place) -> bool {
        let is_passable = match map.passage(place) {
            Passage::Floor => true,
            Passage::Wall => false,
            Passage::Door { is_open, lock, is_barred } => match self.doors {
                DoorAccess::None => false,
                DoorAccess::OnlyOpen => is_open,
                DoorAccess::Opens(keys) => !is_barred && lock.is_none_or(|key| keys.has(key)),
            },
        };
        is_passable && !(self.avoids_props && map.has_prop(place))
    }

    /// Whether the floors and slabs of two places that share a side let it cross that side.
    #[inline(always)]
    pub fn can_cross(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        let moves = self.waits && (map.stops(from.cell).is_some() || map.stops(to.cell).is_some());
        let crosses = if moves {
            self.crosses_in_time(map, from, to)
        } else {
            self.crosses((from, &map.heights(from.cell)), (to, &map.heights(to.cell)))
        };
        crosses && !self.shuns(map, from, to)
    }

    #[inline(always)]
    fn shuns(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        self.avoids_harm && map.is_harmful(to) && !map.is_harmful(from)
    }

    #[cold]
    fn crosses_in_time(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        let stops = |cell| map.stops(cell).unwrap_or([map.heights(cell); 2]);
        let (here, there) = (stops(from.cell), stops(to.cell));
        here.iter().any(|here| there.iter().any(|there| self.crosses((from, here), (to, there))))
    }

    #[inline(always)]
    fn crosses(self, (from, here): (Place, &Heights), (to, there): (Place, &Heights)) -> bool {
        if !here.has_layer(from.layer) || !there.has_layer(to.layer) {
            return false;
        }
        let crosses_at = |along_side: Vec2| {
            let half = (to.cell - from.cell).as_vec2() * 0.5;
            let here = Footing::of(here, from.layer, 0.5 + half + along_side);
            let there = Footing::of(there, to.layer, 0.5 - half + along_side);
            let between = Footing { ceiling: here.ceiling.min(there.ceiling), ..there };
            self.fits(here.floor, between) && here.floor - there.floor <= self.drop
        };
        if here.stairs.is_none() && there.stairs.is_none() {
            return crosses_at(Vec2::ZERO);
        }
        // Along the side of a flight of stairs, each tread is at another height.
        let stray = (to.cell - from.cell).as_vec2().perp() * STRAY;
        crosses_at(stray) && crosses_at(-stray)
    }
}
