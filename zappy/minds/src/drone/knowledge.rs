//! What a drone knows, whatever its job.

use tilecast_core::Random;
use zappy_protocol::Resource;
use zappy_protocol::drone::Command;

use super::message::{Beacon, Message, Name, Report, Role, Stance};
use super::nest::Nest;
use super::radio::Radio;
use super::roster::Roster;
use crate::body::{Body, MAX_RUN, Time};
use crate::stock::StockExt;

/// Three meals last 378 units, and a ritual takes 300.
const FOOD_FOR_A_RITUAL: u32 = 3;
/// For this long after its news, a drone waits in steps of one unit so as to act on the answer.
const ALERT: Time = 30;

/// The queen whom a drone follows, and her last word.
pub struct Allegiance {
    pub queen: Name,
    pub beacon: Beacon,
    pub heard_at: Time,
}

pub struct Knowledge {
    pub name: Name,
    pub body: Body,
    pub nest: Nest,
    pub roster: Roster,
    pub radio: Radio,
    pub random: Random,
    pub allegiance: Option<Allegiance>,
    /// Pushes and failed rituals so far.
    pub setbacks: u32,
    /// `None` if the team must be told again.
    pub last_report: Option<Report>,
    reported_at: Time,
    news_at: Time,
}

impl Knowledge {
    pub fn new(secret: &str, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let name = random.next_u64() as Name;
        Self {
            name,
            body: Body::default(),
            nest: Nest::default(),
            roster: Roster::default(),
            radio: Radio::new(name, secret),
            random,
            allegiance: None,
            setbacks: 0,
            last_report: None,
            reported_at: 0,
            news_at: 0,
        }
    }

    pub fn at_nest(&self) -> bool {
        self.nest.holds(&self.body)
    }

    pub fn is_fed(&self) -> bool {
        self.body.food() >= FOOD_FOR_A_RITUAL
    }

    pub fn beacon(&self) -> Option<&Beacon> {
        self.allegiance.as_ref().map(|allegiance| &allegiance.beacon)
    }

    /// Whether a ritual is about to start that would take this drone in.
    pub fn must_keep_off(&self) -> bool {
        self.beacon().is_some_and(|beacon| {
            beacon.level == self.body.level
                && matches!(beacon.stance, Stance::Clearing | Stance::Aside)
        })
    }

    /// A broadcast of this drone's state, if that has changed or `heartbeat` has passed.
    pub fn report(&mut self, role: Option<Role>, heartbeat: Time) -> Option<Command> {
        let report = Report {
            level: self.body.level,
            queen: self.allegiance.as_ref().map(|allegiance| allegiance.queen),
            role,
            at_nest: self.at_nest(),
            lost: self.nest.place.is_none(),
            fed: self.is_fed(),
            stones: self.body.stock.stones(),
        };
        if self.last_report != Some(report) {
            self.news_at = self.body.now;
        } else if self.body.now - self.reported_at < heartbeat {
            return None;
        }
        (self.last_report, self.reported_at) = (Some(report), self.body.now);
        Some(Command::Broadcast(self.radio.seal(&Message::Report(report))))
    }

    /// Takes from the nest's pile what brings this drone's food up to `goal`.
    pub fn meal(&self, goal: u32) -> Vec<Command> {
        let helpings = goal.saturating_sub(self.body.food()).min(self.nest.ground[Resource::Food]);
        vec![Command::Take(Resource::Food); MAX_RUN.min(helpings as usize)]
    }

    pub fn wait(&self) -> Vec<Command> {
        if self.body.now - self.news_at < ALERT {
            vec![Command::Inventory]
        } else {
            vec![Command::Look, Command::Inventory]
        }
    }
}
