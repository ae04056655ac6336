//! What is due, and when.

use std::collections::BTreeMap;

use zappy_protocol::{Id, Place};

use crate::Units;

/// A place in the agenda. Things that are due in the same unit run in the order of their planning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub time: Units,
    serial: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Due {
    Action(Id),
    Meal(Id),
    RitualEnd(Place),
    Refill,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Agenda {
    entries: BTreeMap<Ticket, Due>,
    issued: u64,
}

impl Agenda {
    pub fn add(&mut self, time: Units, due: Due) -> Ticket {
        let ticket = Ticket { time, serial: self.issued };
        self.issued += 1;
        self.entries.insert(ticket, due);
        ticket
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.entries.remove(&ticket);
    }

    pub fn next_time(&self) -> Option<Units> {
        self.entries.first_key_value().map(|(ticket, _)| ticket.time)
    }

    pub fn take_due(&mut self, by: Units) -> Option<(Ticket, Due)> {
        let first = self.entries.first_entry().filter(|first| first.key().time <= by)?;
        Some(first.remove_entry())
    }
}
