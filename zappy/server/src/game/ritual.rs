//! Elevation and victory.

use zappy_protocol::drone::{Command, Reply};
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN, RITUAL_UNITS};
use zappy_protocol::{Event, Id, Place, Stock};

use super::Game;
use super::agenda::{Due, Ticket};
use super::board::Occupant;
use super::player::Activity;
use crate::{Output, Refusal, Rules};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ritual {
    pub place: Place,
    pub level: u8,
    /// The caller first, or under the reference's rules by id. Some may have died since.
    pub players: Vec<Id>,
}

impl Game {
    /// Begins the `Incantation` at the head of the caller's queue, or refuses it at once.
    pub(super) fn call_ritual(&mut self, caller: Id, out: &mut impl Output) {
        let (place, level) = (self.players[&caller].place, self.players[&caller].level);
        let peers = self.board.ids_at(place, Occupant::Player).filter(|id| {
            let peer = &self.players[id];
            *id != caller && peer.level == level && !peer.is_in_ritual()
        });
        let mut players: Vec<Id> = [caller].into_iter().chain(peers).collect();
        if let Err(why) = self.stones_for(place, level, players.len()) {
            let order = self.take_order(caller);
            return self.answer(caller, order.as_ref().ok(), Err(why), out);
        }
        self.living(caller).activity = Activity::Calling;
        self.answer(caller, Some(&Command::Incantation), Ok(Reply::Underway), out);
        for id in &players[1..] {
            self.draw_into_ritual(*id);
            self.answer(*id, None, Ok(Reply::Underway), out);
        }
        if self.config.rules == Rules::Reference {
            players.sort_unstable();
        }
        self.tell(out, || Event::RitualBegan { place, level, players: players.clone() });
        let ticket = self.plan(RITUAL_UNITS, Due::RitualEnd);
        self.rituals.insert(ticket, Ritual { place, level, players });
    }

    fn draw_into_ritual(&mut self, id: Id) {
        let mut resume = None;
        if let Activity::Busy(ticket) = self.players[&id].activity {
            self.agenda.cancel(ticket);
            resume = Some(ticket.time - self.now);
        }
        self.living(id).activity = Activity::Drawn { resume };
    }

    /// The stones that a ritual would use up, if it has all that it needs.
    fn stones_for(&self, place: Place, level: u8, players: usize) -> Result<Stock, Refusal> {
        let ritual = self.config.rules.elevation(level).ok_or(Refusal::TopLevel)?;
        let (needed, present) = (ritual.players, players as u32);
        if present < needed {
            return Err(Refusal::TooFewPlayers { level, needed, present });
        }
        let ground = self.tile(place);
        match ritual.stones.present().find(|(stone, needed)| ground[*stone] < *needed) {
            Some((stone, needed)) => {
                Err(Refusal::TooFewStones { stone, needed, present: ground[stone] })
            }
            None => Ok(ritual.stones),
        }
    }

    pub(super) fn end_ritual(&mut self, ticket: Ticket, out: &mut impl Output) {
        let Ritual { place, level, mut players } =
            self.rituals.remove(&ticket).expect("a ritual ends once");
        players.retain(|id| self.players.contains_key(id));
        let stayed = |game: &Self, id: &Id| {
            (game.players[id].place, game.players[id].level) == (place, level)
        };
        let present = players.iter().filter(|id| stayed(self, id)).count();
        let stones = self.stones_for(place, level, present);
        for id in &players {
            let outcome = if stayed(self, id) { stones } else { Err(Refusal::LeftRitual) };
            if outcome.is_ok() {
                self.living(*id).level += 1;
                self.tell(out, || self.players[id].level_event());
            }
            let command = self.release(*id);
            self.answer(*id, command.as_ref(), outcome.map(|_| Reply::Level(level + 1)), out);
        }
        self.tell(out, || Event::RitualEnded { place, success: stones.is_ok() });
        if let Ok(stones) = stones {
            let mut ground = self.tile(place);
            stones.present().for_each(|(stone, used)| ground[stone] -= used);
            self.put_on_tile(place, ground);
            self.tell(out, || self.tile_event(place));
            if level + 1 == MAX_LEVEL && self.check_victory(out) {
                return;
            }
        }
        for id in players {
            self.start_next(id, out);
        }
    }

    /// Lets a participant go on, and gives its command if the ritual was its own.
    fn release(&mut self, id: Id) -> Option<Command> {
        match self.players[&id].activity {
            Activity::Calling => return self.take_order(id).ok(),
            Activity::Drawn { resume: Some(units) } => self.keep_busy(id, units),
            _ => self.living(id).activity = Activity::Idle,
        }
        None
    }

    /// If one ritual completes two teams, the one that was named first wins.
    pub(super) fn check_victory(&mut self, out: &mut impl Output) -> bool {
        let mut champions = vec![0; self.config.teams.len()];
        for player in self.players().filter(|player| player.level == MAX_LEVEL) {
            champions[player.team] += 1;
        }
        self.winner = champions.iter().position(|count| *count >= PLAYERS_TO_WIN);
        if let Some(team) = self.winner() {
            self.tell(out, || Event::Victory(team.into()));
        }
        self.winner.is_some()
    }
}
