//! The facts of the game that every program needs. Durations are in time units, each 1/f seconds.

use std::fmt;
use std::ops::{Index, IndexMut};

/// What a step, a turn, a look, a broadcast, a push, taking and dropping each cost.
pub const ACTION_UNITS: u32 = 7;
pub const INVENTORY_UNITS: u32 = 1;
pub const FORK_UNITS: u32 = 42;
pub const RITUAL_UNITS: u32 = 300;
pub const FOOD_UNITS: u32 = 126;
pub const REFILL_UNITS: u32 = 20;
/// What a newborn has left after the meal that it eats at birth.
pub const NEWBORN_FOOD: u32 = 9;
pub const DEFAULT_FREQUENCY: u32 = 100;
pub const MAX_FREQUENCY: u32 = 10_000;
pub const MAX_LEVEL: u8 = 8;
/// How many of a team must reach [`MAX_LEVEL`].
pub const PLAYERS_TO_WIN: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Food,
    Linemate,
    Deraumere,
    Sibur,
    Mendiane,
    Phiras,
    Thystame,
}

impl Resource {
    /// In the protocol's order.
    pub const ALL: [Self; 7] = [
        Self::Food,
        Self::Linemate,
        Self::Deraumere,
        Self::Sibur,
        Self::Mendiane,
        Self::Phiras,
        Self::Thystame,
    ];

    pub fn name(self) -> &'static str {
        ["food", "linemate", "deraumere", "sibur", "mendiane", "phiras", "thystame"][self as usize]
    }

    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|resource| resource.name().as_bytes() == name)
    }

    /// Units on the ground for every hundred tiles, after a refill.
    pub fn per_hundred_tiles(self) -> u32 {
        [50, 30, 15, 10, 10, 8, 5][self as usize]
    }
}

/// An amount of each resource: a tile's content or an inventory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock(pub [u32; 7]);

impl Stock {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether there is at least as much of each resource as in `needed`.
    pub fn covers(self, needed: Self) -> bool {
        self.0.into_iter().zip(needed.0).all(|(held, needed)| held >= needed)
    }

    /// The resources of which there is at least one unit, with their amounts.
    pub fn present(self) -> impl Iterator<Item = (Resource, u32)> {
        Resource::ALL.into_iter().zip(self.0).filter(|(_, amount)| *amount > 0)
    }
}

impl Index<Resource> for Stock {
    type Output = u32;
    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.0[resource as usize]
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.0[0])?;
        self.0[1..].iter().try_for_each(|amount| write!(out, " {amount}"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub x: u32,
    pub y: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.x, self.y)
    }
}

/// A map's size. Neither side is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn tiles(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub fn contains(self, place: Place) -> bool {
        place.x < self.width && place.y < self.height
    }

    /// The tile that is `dx` and `dy` from `place`, round the torus.
    pub fn offset(self, place: Place, (dx, dy): (i32, i32)) -> Place {
        let wrap = |at: u32, by: i32, side: u32| {
            (i64::from(at) + i64::from(by)).rem_euclid(side.into()) as u32
        };
        Place { x: wrap(place.x, dx, self.width), y: wrap(place.y, dy, self.height) }
    }

    /// The shortest offset from one tile to another. At half the map it is the unwrapped one.
    pub fn way(self, from: Place, to: Place) -> (i32, i32) {
        let shortest = |from: u32, to: u32, side: u32| {
            let (direct, side) = (i64::from(to) - i64::from(from), i64::from(side));
            (if 2 * direct.abs() > side { direct - direct.signum() * side } else { direct }) as i32
        };
        (shortest(from.x, to.x, self.width), shortest(from.y, to.y, self.height))
    }

    /// How much of `resource` a refill leaves on the ground.
    pub fn target(self, resource: Resource) -> u32 {
        let amount = self.tiles().saturating_mul(resource.per_hundred_tiles().into()) / 100;
        amount.clamp(1, u32::MAX.into()) as u32
    }

    /// Every tile in the order of `mct`.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (0..self.width).flat_map(move |x| (0..self.height).map(move |y| Place { x, y }))
    }
}

/// North is towards lower y, and east towards higher x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    North,
    East,
    South,
    West,
}

impl Heading {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The K of `message` and `eject` for something at an offset from a player who faces this way:
    /// 0 on its own tile, 1 ahead, and on anticlockwise to 8.
    pub fn direction_of(self, (dx, dy): (i32, i32)) -> u8 {
        /// A source is straight on if it is this many times further along an axis than across it.
        const STRAIGHT_RATIO: i64 = 3;
        let along =
            |(x, y): (i32, i32)| i64::from(x) * i64::from(dx) + i64::from(y) * i64::from(dy);
        let (ahead, right) = (along(self.step()), along(self.right().step()));
        let side = |this: i64, other: i64| {
            if STRAIGHT_RATIO * this.abs() <= other.abs() { 0 } else { this.signum() }
        };
        let (row, column) = (1 - side(ahead, right), 1 + side(right, ahead));
        [[2, 1, 8], [3, 0, 7], [4, 5, 6]][row as usize][column as usize]
    }

    /// The offsets of the tiles that a player of `level` sees, in the order of `Look`.
    pub fn field_of_vision(self, level: u8) -> impl Iterator<Item = (i32, i32)> {
        let (ahead, right) = (self.step(), self.right().step());
        (0..=i32::from(level)).flat_map(move |row| {
            (-row..=row)
                .map(move |side| (ahead.0 * row + right.0 * side, ahead.1 * row + right.1 * side))
        })
    }
}

/// What must be on a tile for a ritual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elevation {
    pub players: u32,
    pub stones: Stock,
}

/// What it takes to rise from `level`. `None` at the top.
pub fn elevation(level: u8) -> Option<Elevation> {
    let (players, stones) = match level {
        1 => (1, [0, 1, 0, 0, 0, 0, 0]),
        2 => (2, [0, 1, 1, 1, 0, 0, 0]),
        3 => (2, [0, 2, 0, 1, 0, 2, 0]),
        4 => (4, [0, 1, 1, 2, 0, 1, 0]),
        5 => (4, [0, 1, 2, 1, 3, 0, 0]),
        6 => (6, [0, 1, 2, 3, 0, 1, 0]),
        7 => (6, [0, 2, 2, 2, 2, 2, 1]),
        _ => return None,
    };
    Some(Elevation { players, stones: Stock(stones) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vision_runs_from_the_players_left_to_its_right() {
        let seen = |heading: Heading| heading.field_of_vision(1).collect::<Vec<_>>();
        assert_eq!(seen(Heading::North), [(0, 0), (-1, -1), (0, -1), (1, -1)]);
        assert_eq!(seen(Heading::East), [(0, 0), (1, -1), (1, 0), (1, 1)]);
        assert_eq!(Heading::West.field_of_vision(MAX_LEVEL).count(), 81);
    }

    #[test]
    fn directions_count_anticlockwise_with_narrow_straight_sectors() {
        let ring = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];
        assert_eq!(ring.map(|at| Heading::North.direction_of(at)), [1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(ring.map(|at| Heading::East.direction_of(at)), [3, 4, 5, 6, 7, 8, 1, 2]);
        let far = [(0, 0), (1, -4), (2, -5)];
        assert_eq!(far.map(|at| Heading::North.direction_of(at)), [0, 1, 8]);
    }

    #[test]
    fn the_way_is_the_shortest_and_unwrapped_at_half_the_map() {
        let (size, corner) = (Size { width: 10, height: 11 }, Place::default());
        assert_eq!(size.way(corner, Place { x: 5, y: 6 }), (5, -5));
        assert_eq!(size.way(Place { x: 5, y: 10 }, corner), (-5, 1));
    }

    #[test]
    fn offsets_wrap_on_both_axes() {
        let size = Size { width: 4, height: 3 };
        assert_eq!(size.offset(Place { x: 3, y: 0 }, (1, -7)), Place { x: 0, y: 2 });
    }
}
