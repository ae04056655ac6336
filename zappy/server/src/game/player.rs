//! One player.

use std::collections::VecDeque;

use zappy_protocol::drone::{BadCommand, Command};
use zappy_protocol::{Event, Heading, Id, Place, Stock};

use super::agenda::Ticket;
use crate::Units;

/// A line in a player's queue. One that is no command waits its turn too.
pub(super) type Order = Result<Command, BadCommand>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    Idle,
    /// On the first order of its queue.
    Busy(Ticket),
    /// In a ritual that is the first order of its queue.
    Calling,
    /// In someone else's ritual, with the time that its interrupted order still needs.
    Drawn {
        resume: Option<Units>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: Id,
    /// An index into the config's teams.
    pub team: usize,
    pub place: Place,
    pub heading: Heading,
    pub level: u8,
    pub inventory: Stock,
    pub(super) queue: VecDeque<Order>,
    pub(super) activity: Activity,
    /// When it was born, or last finished a command or a ritual.
    pub(super) idle_since: Units,
    pub(super) next_meal: Ticket,
}

impl Player {
    pub fn is_in_ritual(&self) -> bool {
        matches!(self.activity, Activity::Calling | Activity::Drawn { .. })
    }

    /// The commands that await their replies, the running one included.
    pub fn pending(&self) -> usize {
        self.queue.len()
    }

    pub(crate) fn position_event(&self) -> Event<'static> {
        Event::Position { player: self.id, place: self.place, facing: self.heading.into() }
    }

    pub(crate) fn level_event(&self) -> Event<'static> {
        Event::Level { player: self.id, level: self.level }
    }

    pub(crate) fn inventory_event(&self) -> Event<'static> {
        Event::Inventory { player: self.id, place: self.place, stock: self.inventory }
    }
}
