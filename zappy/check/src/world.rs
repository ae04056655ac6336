//! The rules' figures and geometry.

use std::fmt;

pub const RESOURCES: [&str; 7] =
    ["food", "linemate", "deraumere", "sibur", "mendiane", "phiras", "thystame"];
pub const FOOD: usize = 0;
pub const LINEMATE: usize = 1;
pub const DERAUMERE: usize = 2;
pub const SIBUR: usize = 3;
/// Units of each resource on a hundred tiles.
pub const DENSITIES: Amounts = [50, 30, 15, 10, 10, 8, 5];

// In time units.
pub const ACTION: u32 = 7;
pub const FORK: u32 = 42;
pub const RITUAL: u32 = 300;
pub const MEAL: u32 = 126;
pub const LIFE: u32 = 10 * MEAL;
pub const REFILL: u32 = 20;

pub const QUEUE: usize = 10;
pub const TOP_LEVEL: usize = 8;
/// How many players the last rituals need, and how many at the top level win.
pub const PARTY: usize = 6;
/// What the ritual from each level needs on the tile.
pub const STONES: [Amounts; TOP_LEVEL - 1] = [
    [0, 1, 0, 0, 0, 0, 0],
    [0, 1, 1, 1, 0, 0, 0],
    [0, 2, 0, 1, 0, 2, 0],
    [0, 1, 1, 2, 0, 1, 0],
    [0, 1, 2, 1, 3, 0, 0],
    [0, 1, 2, 3, 0, 1, 0],
    [0, 2, 2, 2, 2, 2, 1],
];

pub type Amounts = [i64; 7];
pub type Place = (i64, i64);

/// One tile of a `Look`.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub players: i64,
    pub amounts: Amounts,
}

/// The time units until a command's first answer.
pub fn cost(command: &str) -> u32 {
    match command.split(' ').next().unwrap_or_default() {
        "Forward" | "Right" | "Left" | "Look" | "Broadcast" | "Eject" | "Take" | "Set" => ACTION,
        "Inventory" => 1,
        "Fork" => FORK,
        _ => 0,
    }
}

/// 1 is north, 2 east, 3 south and 4 west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing(pub i64);

impl Facing {
    pub const NORTH: Self = Self(1);
    pub const EAST: Self = Self(2);
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    /// After that many quarter turns to the right.
    pub fn turned(self, turns: i64) -> Self {
        Self((self.0 - 1 + turns).rem_euclid(4) + 1)
    }

    pub fn turns_to(self, other: Self) -> i64 {
        (other.0 - self.0).rem_euclid(4)
    }

    /// The K of something that lies towards `source`: 1 ahead, then anticlockwise in eighths.
    pub fn bearing(self, source: Self) -> i64 {
        1 + 2 * source.turns_to(self)
    }
}

/// The numbers by which a server tells north, east, south and west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compass(pub [i64; 4]);

impl Default for Compass {
    fn default() -> Self {
        Self([1, 2, 3, 4])
    }
}

impl Compass {
    pub fn facing(self, number: i64) -> Option<Facing> {
        self.0.iter().position(|known| *known == number).map(|index| Facing::ALL[index])
    }

    pub fn number(self, facing: Facing) -> i64 {
        self.0[Facing::NORTH.turns_to(facing) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub place: Place,
    pub facing: Facing,
}

impl fmt::Display for Pose {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = ["north", "east", "south", "west"][Facing::NORTH.turns_to(self.facing) as usize];
        write!(out, "{:?} facing {name}", self.place)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct World {
    pub width: i64,
    pub height: i64,
    /// What a step north adds to y. The subject leaves it open.
    pub north: i64,
}

impl World {
    pub fn new([width, height]: [i64; 2]) -> Option<Self> {
        (width > 0 && height > 0).then_some(Self { width, height, north: -1 })
    }

    pub fn tiles(self) -> i64 {
        self.width * self.height
    }

    pub fn contains(self, (x, y): Place) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn step(self, facing: Facing) -> Place {
        [(0, self.north), (1, 0), (0, -self.north), (-1, 0)]
            [Facing::NORTH.turns_to(facing) as usize]
    }

    /// The tile that is so far ahead of `pose`, and so far to its right.
    pub fn beyond(self, pose: Pose, ahead: i64, right: i64) -> Place {
        let (forward, side) = (self.step(pose.facing), self.step(pose.facing.turned(1)));
        let x = pose.place.0 + ahead * forward.0 + right * side.0;
        let y = pose.place.1 + ahead * forward.1 + right * side.1;
        (x.rem_euclid(self.width), y.rem_euclid(self.height))
    }

    /// The shortest offset from one tile to another.
    pub fn way(self, from: Place, to: Place) -> Place {
        let shortest = |offset: i64, side: i64| (offset + side / 2).rem_euclid(side) - side / 2;
        (shortest(to.0 - from.0, self.width), shortest(to.1 - from.1, self.height))
    }

    pub fn distance(self, from: Place, to: Place) -> i64 {
        let (dx, dy) = self.way(from, to);
        dx.abs() + dy.abs()
    }

    /// The nearest place from which one step leaves the map, on the axis of `facing`.
    pub fn brink(self, (x, y): Place, facing: Facing) -> Pose {
        let place = match self.step(facing) {
            (1, _) => (self.width - 1, y),
            (-1, _) => (0, y),
            (_, 1) => (x, self.height - 1),
            _ => (x, 0),
        };
        Pose { place, facing }
    }
}

/// Amounts in the words of a `Look`.
pub fn describe(amounts: Amounts) -> String {
    let present = RESOURCES.iter().zip(amounts).filter(|(_, amount)| *amount != 0);
    let words: Vec<_> = present.map(|(name, amount)| format!("{amount} {name}")).collect();
    if words.is_empty() { "nothing".into() } else { words.join(", ") }
}
