//! What a drone knows of itself, from its commands and their replies.
//!
//! Places are counted from its birthplace, with its first heading as north, on a plane that never
//! wraps. So nothing depends on the map's size or on which way a server's axes run.

use std::collections::VecDeque;

use tilecast_core::IVec2;
use zappy_protocol::drone::{Command, MAX_PENDING, Reply, Seen, Text};
use zappy_protocol::rules::{NEWBORN_FOOD, RITUAL_UNITS};
use zappy_protocol::{Heading, Resource, Stock};

use crate::Act;

/// Time units, added up from what commands cost. A slow link makes it run behind the game.
pub type Time = u64;

/// The most commands of one kind in a plan, which leaves room in the server's queue for a few more.
pub const MAX_RUN: usize = 6;

/// What a reply meant.
pub enum Sensation {
    Heard { direction: u8, text: Text },
    Pushed,
    Looked,
    Done(Command),
    Refused(Command),
    FreeEggs(u32),
    RitualEnded { success: bool },
}

pub struct Body {
    pub at: IVec2,
    pub heading: Heading,
    pub level: u8,
    pub stock: Stock,
    pub now: Time,
    /// The last Look. Its first tile is where the drone stood.
    pub view: Vec<(IVec2, Seen)>,
    pending: VecDeque<Command>,
    in_ritual: bool,
    /// 1 where Inventory counts the meal being digested, and otherwise 0.
    food_bias: Option<u32>,
}

impl Default for Body {
    fn default() -> Self {
        let mut stock = Stock::default();
        stock[Resource::Food] = NEWBORN_FOOD;
        Self {
            at: IVec2::ZERO,
            heading: Heading::North,
            level: 1,
            stock,
            now: 0,
            view: Vec::new(),
            pending: VecDeque::new(),
            in_ritual: false,
            food_bias: None,
        }
    }
}

impl Body {
    pub fn food(&self) -> u32 {
        self.stock[Resource::Food]
    }

    pub fn is_free(&self) -> bool {
        self.pending.is_empty() && !self.in_ritual
    }

    /// What the last Look showed underfoot, if the drone has not moved since.
    pub fn underfoot(&self) -> Option<Seen> {
        self.view.first().filter(|(place, _)| *place == self.at).map(|(_, seen)| *seen)
    }

    pub fn send(&mut self, plan: Vec<Command>, acts: &mut Vec<Act>) {
        debug_assert!(self.pending.len() + plan.len() <= MAX_PENDING, "{plan:?}");
        self.pending.extend(plan.iter().cloned());
        acts.extend(plan.into_iter().map(Act::Send));
    }

    pub fn sense(&mut self, reply: Reply) -> Option<Sensation> {
        match reply {
            Reply::Message { direction, text } => Some(Sensation::Heard { direction, text }),
            Reply::Ejected { direction } => {
                self.at -= self.towards(direction);
                Some(Sensation::Pushed)
            }
            Reply::Underway => {
                self.pending.pop_front_if(|command| *command == Command::Incantation);
                self.in_ritual = true;
                self.now += Time::from(RITUAL_UNITS);
                None
            }
            Reply::Level(level) => {
                (self.level, self.in_ritual) = (level, false);
                Some(Sensation::RitualEnded { success: true })
            }
            Reply::Ko if self.in_ritual => {
                self.in_ritual = false;
                Some(Sensation::RitualEnded { success: false })
            }
            Reply::Ko => self.finish(answered_by_a_word).map(Sensation::Refused),
            Reply::Ok => {
                let command = self.finish(answered_by_a_word)?;
                self.follow(&command);
                Some(Sensation::Done(command))
            }
            Reply::Look(tiles) => {
                self.finish(|command| *command == Command::Look)?;
                let places = self.heading.field_of_vision(self.level).map(IVec2::from);
                self.view = places.map(|offset| self.at + offset).zip(tiles).collect();
                Some(Sensation::Looked)
            }
            Reply::Inventory(stock) => {
                self.finish(|command| *command == Command::Inventory)?;
                let food = stock[Resource::Food];
                let bias = *self.food_bias.get_or_insert(u32::from(food > NEWBORN_FOOD));
                self.stock = stock;
                self.stock[Resource::Food] = food.saturating_sub(bias);
                Some(Sensation::Done(Command::Inventory))
            }
            Reply::Number(eggs) => {
                self.finish(|command| *command == Command::ConnectNbr)?;
                Some(Sensation::FreeEggs(eggs))
            }
            Reply::Welcome | Reply::MapSize { .. } | Reply::Dead => None,
        }
    }

    /// Ends the running command, unless the reply is of the wrong kind and so answers nothing.
    fn finish(&mut self, fits: impl Fn(&Command) -> bool) -> Option<Command> {
        let command = self.pending.pop_front_if(|command| fits(command))?;
        if command != Command::Incantation {
            self.now += Time::from(command.cost());
        }
        Some(command)
    }

    fn follow(&mut self, command: &Command) {
        match *command {
            Command::Forward => self.at += step(self.heading),
            Command::Right => self.heading = self.heading.right(),
            Command::Left => self.heading = self.heading.left(),
            Command::Take(item) => self.stock[item] = self.stock[item].saturating_add(1),
            Command::Set(item) => self.stock[item] = self.stock[item].saturating_sub(1),
            _ => {}
        }
    }

    /// The offset of the neighbouring tile that a sound or a push came from.
    pub fn towards(&self, direction: u8) -> IVec2 {
        let (ahead, left) = (step(self.heading), step(self.heading.left()));
        match direction {
            1 => ahead,
            2 => ahead + left,
            3 => left,
            4 => left - ahead,
            5 => -ahead,
            6 => -ahead - left,
            7 => -left,
            8 => ahead - left,
            _ => IVec2::ZERO,
        }
    }

    /// The steps and turns that lead to `goal`.
    pub fn route(&self, goal: IVec2) -> impl Iterator<Item = Command> + use<> {
        let (mut left_to_go, mut heading) = (goal - self.at, self.heading);
        std::iter::from_fn(move || {
            let helps = |heading| step(heading).dot(left_to_go) > 0;
            if left_to_go == IVec2::ZERO {
                None
            } else if helps(heading) {
                left_to_go -= step(heading);
                Some(Command::Forward)
            } else if helps(heading.left()) {
                heading = heading.left();
                Some(Command::Left)
            } else {
                heading = heading.right();
                Some(Command::Right)
            }
        })
    }

    /// As much of the route to `goal` as one plan holds.
    pub fn walk(&self, goal: IVec2) -> Vec<Command> {
        self.route(goal).take(MAX_RUN).collect()
    }
}

fn step(heading: Heading) -> IVec2 {
    heading.step().into()
}

fn answered_by_a_word(command: &Command) -> bool {
    !matches!(command, Command::Look | Command::Inventory | Command::ConnectNbr)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ko_ends_a_strangers_ritual_before_it_answers_a_command() {
        let mut body = Body::default();
        body.send(vec![Command::Eject, Command::Forward], &mut Vec::new());
        body.sense(Reply::Underway);
        assert!(matches!(body.sense(Reply::Ko), Some(Sensation::RitualEnded { success: false })));
        // Some servers refuse an Eject that finds nobody.
        assert!(matches!(body.sense(Reply::Ko), Some(Sensation::Refused(Command::Eject))));
        body.sense(Reply::Ok);
        assert!(body.is_free());
        assert_eq!(body.at, IVec2::NEG_Y);
    }
}
