//! A game between minds in virtual time: no socket, no waiting, and the same for the same seeds.

use std::collections::BTreeMap;

use zappy_protocol::Id;
use zappy_protocol::drone::Reply;
use zappy_server::{Game, Outbox, Units};

use crate::{Act, Mind, Nursery};

struct Seat {
    team: usize,
    mind: Box<dyn Mind>,
    has_had_slot_count: bool,
}

pub struct Match {
    pub game: Game,
    pub outbox: Outbox,
    nurseries: Vec<Nursery>,
    seats: BTreeMap<Id, Seat>,
}

impl Match {
    /// Takes a nursery for each of the game's teams, in their order, and starts one drone of each.
    pub fn new(game: Game, outbox: Outbox, nurseries: Vec<Nursery>) -> Self {
        let mut this = Self { game, outbox, nurseries, seats: BTreeMap::new() };
        (0..this.nurseries.len()).for_each(|team| this.hatch(team));
        this
    }

    /// Connects another drone, if the team has an egg.
    pub fn hatch(&mut self, team: usize) {
        let name = self.game.config().teams[team].clone();
        if let Ok(id) = self.game.join(&name, &mut self.outbox) {
            let mind = self.nurseries[team]();
            self.seats.insert(id, Seat { team, mind, has_had_slot_count: false });
        }
    }

    pub fn disconnect(&mut self, id: Id) {
        self.seats.remove(&id);
        self.game.leave(id, &mut self.outbox);
    }

    /// Plays until a team has won, nobody is left, or the next thing to happen is after `limit`.
    pub fn run_until(&mut self, limit: Units) {
        loop {
            self.deliver();
            let goes_on =
                !self.seats.is_empty() && self.game.next_due().is_some_and(|due| due <= limit);
            if !goes_on || !self.game.step(&mut self.outbox) {
                return;
            }
        }
    }

    fn deliver(&mut self) {
        let mut acts = Vec::new();
        while let Some((id, reply)) = self.outbox.replies.pop_front() {
            let Some(seat) = self.seats.get_mut(&id) else { continue };
            if reply == Reply::Dead {
                self.seats.remove(&id);
            } else if std::mem::replace(&mut seat.has_had_slot_count, true) {
                seat.mind.hear(reply, &mut acts);
                let team = seat.team;
                for act in acts.drain(..) {
                    match act {
                        Act::Send(command) => self.game.submit(id, command, &mut self.outbox),
                        Act::Hatch => self.hatch(team),
                        Act::Leave => self.disconnect(id),
                    }
                }
            }
        }
    }
}
