//! One player.

use std::sync::Arc;

use zappy_protocol::rules::{FOOD_UNITS, NEWBORN_FOOD};
use zappy_protocol::{Facing, Id, Place, Resource, Stock};

use crate::motion::Motion;
use crate::{Animation, Conversation, LineNumber, Micros};

/// A ritual that failed or was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub time: Micros,
    pub line: LineNumber,
    /// Safe to print.
    pub cause: Arc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: Id,
    /// An index into the game's teams.
    pub team: u8,
    pub level: u8,
    pub place: Place,
    pub inventory: Stock,
    /// The server answers `sbp` when asked about it, though no `pdi` came.
    pub missing: bool,
    /// Its last ritual, if that failed and it has begun no other.
    pub failure: Option<Failure>,
    /// For a body, if it is known. Safe to print.
    pub cause_of_death: Option<Arc<str>>,
    /// Only a recording by our server has it.
    pub conversation: Option<Box<Conversation>>,
    /// The tile of the ritual that it is in, even after a push.
    pub(crate) ritual_place: Option<Place>,
    /// Its birth was seen, or a `pin` has come.
    pub(crate) is_food_known: bool,
    /// As the server wrote it. [`Game::heading`](crate::Game::heading) says what it means.
    pub facing: Facing,
    pub(crate) motion: Motion,
    /// In time units.
    pub(crate) starves_at: f64,
    /// The time unit after which its ritual is no longer shown.
    pub(crate) chants_until: Option<f64>,
    pub(crate) acted_at: Micros,
    /// When each animation last began. `Micros::MAX` for never.
    began: [Micros; Animation::ALL.len()],
    /// The lines of its last actions, newest first. 0 for none.
    recent: [LineNumber; 6],
}

impl Player {
    pub(crate) fn new(id: Id, team: u8, place: Place, facing: Facing, units: f64) -> Self {
        let mut player = Self {
            id,
            team,
            level: 1,
            place,
            inventory: Stock::default(),
            missing: false,
            failure: None,
            cause_of_death: None,
            conversation: None,
            ritual_place: None,
            is_food_known: false,
            facing,
            motion: Motion::default(),
            starves_at: 0.0,
            chants_until: None,
            acted_at: 0,
            began: [Micros::MAX; _],
            recent: [0; _],
        };
        player.set_inventory(Stock([NEWBORN_FOOD, 0, 0, 0, 0, 0, 0]), units);
        player
    }

    /// The lines of its last few actions, newest first.
    pub fn recent_lines(&self) -> impl Iterator<Item = LineNumber> {
        self.recent.into_iter().take_while(|line| *line > 0)
    }

    pub(crate) fn remember(&mut self, line: LineNumber) {
        self.recent.rotate_right(1);
        self.recent[0] = line;
    }

    pub(crate) fn begin(&mut self, animation: Animation, time: Micros) {
        self.began[animation as usize] = time;
    }

    /// How long before `time` an animation last began.
    pub(crate) fn since(&self, animation: Animation, time: Micros) -> Option<Micros> {
        time.checked_sub(self.began[animation as usize])
    }

    /// Food that changes with no `pgt` or `pdr` is a meal, which dates the next ones.
    pub(crate) fn set_inventory(&mut self, stock: Stock, units: f64) {
        let food = f64::from(stock[Resource::Food]);
        let least = units + food * f64::from(FOOD_UNITS);
        if stock[Resource::Food] != self.inventory[Resource::Food] || self.starves_at < least {
            self.starves_at = least + f64::from(FOOD_UNITS);
        }
        self.inventory = stock;
    }

    pub(crate) fn carry(&mut self, resource: Resource, change: i32) {
        self.inventory[resource] = self.inventory[resource].saturating_add_signed(change);
        if resource == Resource::Food {
            self.starves_at += f64::from(change) * f64::from(FOOD_UNITS);
        }
    }
}
