//! A sparring partner that never tries to win. It pushes crowds apart, steals what lies under
//! them, and repeats what it has overheard.

use tilecast_core::{IVec2, Random};
use zappy_protocol::drone::{Command, Reply, Text};
use zappy_protocol::{Resource, Stock};

use crate::body::{Body, MAX_RUN, Sensation};
use crate::stock::StockExt;
use crate::{Act, Mind};

const GANG: u32 = 3;
/// Fewer drones than this on a tile are not worth a raid.
const CROWD: u32 = 3;
const HUNGRY: u32 = 6;
const MAX_REMEMBERED: usize = 256;
const CHANCE_TO_REPEAT: f32 = 0.5;
const CHANCE_TO_TURN: f32 = 0.2;

/// How raiders find their victims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hunt {
    /// They wander, raid what they come across, and wander on.
    BySight,
    /// They also walk towards every broadcast, so they keep coming back.
    BySound,
}

pub struct Raider {
    body: Body,
    random: Random,
    hunt: Hunt,
    eggs_to_lay: u32,
    overheard: Vec<Text>,
    sound: Option<IVec2>,
}

impl Raider {
    /// The first of a team lays the rest of the gang.
    pub fn new(hunt: Hunt, seed: u64, is_first: bool) -> Self {
        Self {
            body: Body::default(),
            random: Random::new(seed),
            hunt,
            eggs_to_lay: if is_first { GANG - 1 } else { 0 },
            overheard: Vec::new(),
            sound: None,
        }
    }

    fn overhear(&mut self, direction: u8, text: Text) {
        // Repeats come from the gang, and lead nowhere.
        if self.overheard.contains(&text) {
            return;
        }
        if self.hunt == Hunt::BySound && direction != 0 {
            self.sound = Some(self.body.at + self.body.towards(direction));
        }
        if self.overheard.len() == MAX_REMEMBERED {
            self.overheard.swap_remove(self.random.below(MAX_REMEMBERED as u32) as usize);
        }
        self.overheard.push(text);
    }

    /// The latest message or an old one.
    fn repeat(&mut self) -> Option<Command> {
        let old = self.overheard.get(self.random.below(self.overheard.len() as u32) as usize);
        let text = if self.random.chance(0.5) { old } else { self.overheard.last() };
        text.cloned().map(Command::Broadcast)
    }

    fn plan(&mut self) -> Vec<Command> {
        let underfoot = self.body.underfoot().unwrap_or_default();
        let mut loot: Stock = underfoot.stock;
        loot[Resource::Food] = loot[Resource::Food].min(HUNGRY.saturating_sub(self.body.food()));
        let mut plan = Vec::new();
        if self.eggs_to_lay > 0 {
            self.eggs_to_lay -= 1;
            plan.push(Command::Fork);
        } else if underfoot.players > CROWD {
            plan.push(Command::Eject);
            plan.extend(loot.stones().units().take(MAX_RUN - 1).map(Command::Take));
            plan.push(self.turn());
            plan.push(Command::Forward);
        } else if !loot.is_empty() {
            plan.extend(loot.units().take(MAX_RUN).map(Command::Take));
        } else {
            plan = self.prowl();
            if self.random.chance(CHANCE_TO_REPEAT) {
                plan.extend(self.repeat());
            }
        }
        plan.extend([Command::Look, Command::Inventory]);
        plan
    }

    fn prowl(&mut self) -> Vec<Command> {
        let is_hungry = self.body.food() < HUNGRY / 2;
        let mut ahead = self.body.view.iter().skip(1);
        let seen = ahead
            .find(|(_, seen)| seen.players >= CROWD || is_hungry && seen.stock[Resource::Food] > 0);
        match seen.map(|(place, _)| *place).or(self.sound.take().filter(|_| !is_hungry)) {
            Some(place) => self.body.walk(place),
            None if self.random.chance(CHANCE_TO_TURN) => vec![self.turn(), Command::Forward],
            None => vec![Command::Forward],
        }
    }

    fn turn(&mut self) -> Command {
        if self.random.chance(0.5) { Command::Left } else { Command::Right }
    }
}

impl Mind for Raider {
    fn hear(&mut self, reply: Reply, acts: &mut Vec<Act>) {
        match self.body.sense(reply) {
            Some(Sensation::Heard { direction, text }) => self.overhear(direction, text),
            Some(Sensation::Done(Command::Fork)) => acts.push(Act::Hatch),
            _ => {}
        }
        if self.body.is_free() {
            let plan = self.plan();
            self.body.send(plan, acts);
        }
    }
}
