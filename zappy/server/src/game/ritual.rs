//! Elevation and victory.

use std::collections::BTreeSet;

use zappy_protocol::cause::{RitualFailure, Setbacks};
use zappy_protocol::drone::{Command, Reply};
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN, RITUAL_UNITS};
use zappy_protocol::trace::Trace;
use zappy_protocol::{Event, Id, Place, Stock};

use super::Game;
use super::agenda::{Due, Ticket};
use super::board::Occupant;
use super::player::Activity;
use super::tally::count;
use crate::{Output, Rules};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ritual {
    pub place: Place,
    pub level: u8,
    /// The caller first, or under the reference's rules by id. Some may have died since.
    pub players: Vec<Id>,
    caller: Id,
    /// The teams of those players, each once.
    teams: BTreeSet<usize>,
    setbacks: Setbacks,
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
            count(&mut self.tallies[self.players[&caller].team].failed_rituals, why.name());
            return self.answer(caller, order.as_ref().ok(), Err(why.into()), out);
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
        let ticket = self.plan(RITUAL_UNITS, Due::RitualEnd(place));
        let teams = players.iter().map(|id| self.players[id].team).collect();
        let ritual = Ritual { place, level, players, caller, teams, setbacks: Setbacks::default() };
        self.rituals.insert((place, ticket), ritual);
    }

    fn rituals_at(&mut self, place: Place) -> impl Iterator<Item = &mut Ritual> {
        let from_here = self.rituals.range_mut((place, Ticket::default())..);
        from_here.map(|(_, ritual)| ritual).take_while(move |ritual| ritual.place == place)
    }

    /// Notes what is about to happen to a player, if it stands on the tile of its ritual.
    pub(super) fn lose_participant(&mut self, setback: RitualFailure) {
        let Some(id) = setback.player() else { return };
        let place = self.players[&id].place;
        for ritual in self.rituals_at(place).filter(|ritual| ritual.players.contains(&id)) {
            ritual.setbacks.note(setback);
        }
    }

    pub(super) fn lose_stone(&mut self, place: Place, setback: RitualFailure) {
        self.rituals_at(place).for_each(|ritual| ritual.setbacks.note(setback));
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
    fn stones_for(&self, place: Place, level: u8, players: usize) -> Result<Stock, RitualFailure> {
        let needed = self.config.rules.elevation(level).ok_or(RitualFailure::TopLevel)?;
        needed.check(level, players, self.tile(place)).map(|()| needed.stones)
    }

    pub(super) fn end_ritual(&mut self, place: Place, ticket: Ticket, out: &mut impl Output) {
        let Ritual { level, mut players, caller, teams, setbacks, .. } =
            self.rituals.remove(&(place, ticket)).expect("a ritual ends once");
        players.retain(|id| self.players.contains_key(id));
        let stayed = |game: &Self, id: Id| {
            game.player(id).is_some_and(|player| (player.place, player.level) == (place, level))
        };
        let present = players.iter().filter(|id| stayed(self, **id)).count();
        let stones = self
            .stones_for(place, level, present)
            .map_err(|shortage| setbacks.explain(shortage, |id| stayed(self, id)));
        for &id in &players {
            let outcome = if stayed(self, id) {
                stones.map(|_| Reply::Level(level + 1))
            } else {
                Err(setbacks.of_player(id).unwrap_or(RitualFailure::PlayerLeft { player: id }))
            };
            if outcome.is_ok() {
                self.give_level(id, level + 1, out);
            }
            let command = self.release(id);
            self.answer(id, command.as_ref(), outcome.map_err(Into::into), out);
        }
        if let Err(cause) = stones {
            for team in teams {
                count(&mut self.tallies[team].failed_rituals, cause.name());
            }
            out.trace(self.now, caller, Trace::RitualFailed(cause));
        }
        self.tell(out, || Event::RitualEnded { place, success: stones.is_ok() });
        if let Ok(stones) = stones {
            let mut ground = self.tile(place);
            for (stone, used) in stones.present() {
                ground[stone] -= used;
                self.lose_stone(place, RitualFailure::StoneUsed { stone });
            }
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

    pub(super) fn give_level(&mut self, id: Id, level: u8, out: &mut impl Output) {
        self.living(id).level = level;
        self.tallies[self.players[&id].team].reach(level, self.now);
        self.tell(out, || self.players[&id].level_event());
    }

    /// Lets a participant go on, and gives its command if the ritual was its own.
    fn release(&mut self, id: Id) -> Option<Command> {
        match self.players[&id].activity {
            Activity::Calling => return self.take_order(id).ok(),
            Activity::Drawn { resume: Some(units) } => self.keep_busy(id, units),
            _ => _ = self.set_idle(id),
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
        self.is_over = self.winner.is_some();
        if let Some(team) = self.winner() {
            self.tell(out, || Event::Victory(team.into()));
        }
        self.is_over
    }
}
