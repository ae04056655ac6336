//! Eggs, births, hunger and death.

use std::collections::VecDeque;

use zappy_protocol::cause::{Death, RitualFailure};
use zappy_protocol::drone::Reply;
use zappy_protocol::rules::{FOOD_UNITS, NEWBORN_FOOD};
use zappy_protocol::trace::Trace;
use zappy_protocol::{Event, Heading, Id, Place, Resource, Size, Stock};

use super::agenda::Due;
use super::board::Occupant;
use super::player::Activity;
use super::tally::count;
use super::{Game, Player};
use crate::{MAX_PLAYERS, Output};

/// One free slot of a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Egg {
    pub team: usize,
    /// A starting egg has none.
    pub parent: Option<Id>,
    pub place: Place,
}

impl Egg {
    pub(super) fn event(&self, id: Id) -> Event<'static> {
        Event::EggLaid { egg: id, parent: self.parent, place: self.place }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    #[error("there is no such team")]
    UnknownTeam,
    #[error("the team has no egg left")]
    NoEgg,
    #[error("the game already has {MAX_PLAYERS} players")]
    Crowded,
    #[error("the game is over")]
    GameOver,
}

impl Game {
    /// Hatches a random egg of `team`, and gives the newborn the two lines of its handshake.
    pub fn join(&mut self, team: &str, out: &mut impl Output) -> Result<Id, JoinError> {
        let team = self.team_with_room(team)?;
        let chosen = self.random.below(self.free_slots(team));
        let egg = self.nests[team].swap_remove(chosen as usize);
        let (id, place) = (self.next_player, self.remove_egg(egg).place);
        self.next_player += 1;
        let player = Player {
            id,
            team,
            place,
            heading: Heading::ALL[self.random.below(Heading::ALL.len() as u32) as usize],
            level: 1,
            inventory: Stock([NEWBORN_FOOD, 0, 0, 0, 0, 0, 0]),
            queue: VecDeque::new(),
            activity: Activity::Idle,
            idle_since: self.now,
            next_meal: self.plan(FOOD_UNITS, Due::Meal(id)),
        };
        self.tell(out, || self.birth_event(&player));
        self.tell(out, || player.inventory_event());
        self.tell(out, || Event::EggHatched { egg });
        self.board.add(place, Occupant::Player, id);
        self.players.insert(id, player);
        self.tallies[team].reach(1, self.now);
        out.trace(self.now, id, Trace::Joined(&self.config.teams[team]));
        let Size { width, height } = self.config.size;
        self.answer(id, None, Ok(Reply::Number(self.free_slots(team))), out);
        self.answer(id, None, Ok(Reply::MapSize { width, height }), out);
        Ok(id)
    }

    fn team_with_room(&self, name: &str) -> Result<usize, JoinError> {
        match self.config.teams.iter().position(|team| team == name) {
            None => Err(JoinError::UnknownTeam),
            Some(_) if self.is_over => Err(JoinError::GameOver),
            Some(team) if self.nests[team].is_empty() => Err(JoinError::NoEgg),
            Some(_) if self.players.len() == MAX_PLAYERS => Err(JoinError::Crowded),
            Some(team) => Ok(team),
        }
    }

    /// A disconnection, which is a death unless the game is over.
    pub fn leave(&mut self, id: Id, out: &mut impl Output) {
        self.die(id, Death::Disconnected, out);
    }

    /// Does nothing if the player is already dead or the game is over.
    pub(crate) fn die(&mut self, id: Id, cause: Death, out: &mut impl Output) {
        if self.is_over || !self.players.contains_key(&id) {
            return;
        }
        if !matches!(cause, Death::Disconnected | Death::NotReading) {
            self.answer(id, None, Ok(Reply::Dead), out);
        }
        self.lose_participant(RitualFailure::PlayerDied { player: id });
        let player = self.players.remove(&id).expect("it was alive a moment ago");
        count(&mut self.tallies[player.team].deaths, cause.name());
        out.trace(self.now, id, Trace::Died(cause));
        self.board.remove(player.place, Occupant::Player, id);
        self.agenda.cancel(player.next_meal);
        if let Activity::Busy(ticket) = player.activity {
            self.agenda.cancel(ticket);
        }
        self.tell(out, || Event::Died { player: id });
    }

    pub(super) fn eat(&mut self, id: Id, out: &mut impl Output) {
        let food = &mut self.living(id).inventory[Resource::Food];
        if *food == 0 {
            return self.die(id, self.starvation(id), out);
        }
        *food -= 1;
        self.living(id).next_meal = self.plan(FOOD_UNITS, Due::Meal(id));
        self.tell(out, || self.players[&id].inventory_event());
    }

    fn starvation(&self, id: Id) -> Death {
        let player = &self.players[&id];
        let units = self.now - player.idle_since;
        match player.activity {
            Activity::Calling | Activity::Drawn { .. } => Death::StarvedInRitual,
            Activity::Idle if units >= FOOD_UNITS.into() => Death::StarvedIdle { units },
            Activity::Idle | Activity::Busy(_) => Death::Starved,
        }
    }

    pub(super) fn lay(&mut self, egg: Egg) -> Id {
        let id = self.next_egg;
        self.next_egg += 1;
        self.board.add(egg.place, Occupant::Egg, id);
        self.nests[egg.team].push(id);
        self.eggs.insert(id, egg);
        id
    }

    pub(super) fn break_eggs(&mut self, place: Place, out: &mut impl Output) {
        let broken: Vec<Id> = self.board.ids_at(place, Occupant::Egg).collect();
        if broken.is_empty() {
            return;
        }
        for nest in &mut self.nests {
            nest.retain(|egg| broken.binary_search(egg).is_err());
        }
        for egg in broken {
            self.remove_egg(egg);
            self.tell(out, || Event::EggDestroyed { egg });
        }
    }

    /// Forgets an egg that has been taken from its nest.
    fn remove_egg(&mut self, id: Id) -> Egg {
        let egg = self.eggs.remove(&id).expect("nests and tiles hold only whole eggs");
        self.board.remove(egg.place, Occupant::Egg, id);
        egg
    }
}
