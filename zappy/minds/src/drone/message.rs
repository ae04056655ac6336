//! Everything that drones tell each other.

use serde::{Deserialize, Serialize};
use zappy_protocol::Stock;

/// Drawn at random at birth, so a message that names a drone is younger than that drone.
pub type Name = u32;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stock")]
struct Amounts([u32; 7]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Climber,
    Gatherer,
    Donor,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    Report(Report),
    Beacon(Beacon),
}

/// A drone's state, for its queen and its fellow climbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub level: u8,
    pub queen: Option<Name>,
    pub role: Option<Role>,
    pub at_nest: bool,
    /// It needs beacons to find the nest by.
    pub lost: bool,
    /// It has the food to live through a ritual.
    pub fed: bool,
    #[serde(with = "Amounts")]
    pub stones: Stock,
}

/// The queen's orders. The direction of its sound shows the way to the nest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beacon {
    pub level: u8,
    pub rank: Rank,
    /// Changes when the nest moves.
    pub site: u32,
    pub stance: Stance,
    /// What lies on the nest.
    #[serde(with = "Amounts")]
    pub ground: Stock,
    /// What should lie there.
    #[serde(with = "Amounts")]
    pub altar: Stock,
    /// Stones that the team has yet to find.
    #[serde(with = "Amounts")]
    pub wanted: Stock,
    pub orders: Vec<Order>,
}

/// Of two queens, the lower gives way. A rank never falls, so they cannot both give way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank {
    pub top_level: u8,
    pub most_followers: usize,
    pub name: Name,
}

/// Where the queen is. A ritual takes in everyone of its level, so she steps aside for hers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    AtNest,
    /// Still on the nest. Everyone but the climbers must leave it.
    Clearing,
    Aside,
    Returning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub drone: Name,
    pub role: Role,
    /// Lay one egg first.
    pub lay: bool,
}
