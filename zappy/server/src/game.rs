//! The rules.

mod actions;
mod agenda;
mod board;
mod life;
mod player;
mod queue;
mod ritual;
mod staging;
mod tally;
mod views;

use std::collections::BTreeMap;

use tilecast_core::Random;
use zappy_protocol::rules::REFILL_UNITS;
use zappy_protocol::{Event, Id, Place, Stock};

pub use life::{Egg, JoinError};
pub use player::Player;
pub use staging::StagingError;
pub use tally::{Counts, Tally};

use crate::{Config, ConfigError, Output, Rules, Units};
use agenda::{Agenda, Due, Ticket};
use board::Board;
use ritual::Ritual;

/// A whole game. The same config and the same calls give the same game, on any machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    config: Config,
    random: Random,
    now: Units,
    agenda: Agenda,
    board: Board,
    players: BTreeMap<Id, Player>,
    eggs: BTreeMap<Id, Egg>,
    /// The eggs of each team.
    nests: Vec<Vec<Id>>,
    rituals: BTreeMap<(Place, Ticket), Ritual>,
    /// By team.
    tallies: Vec<Tally>,
    next_player: Id,
    next_egg: Id,
    refill_is_planned: bool,
    winner: Option<usize>,
    /// It was won, or ended with no winner.
    is_over: bool,
}

impl Game {
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        config.check()?;
        let mut game = Self {
            random: Random::new(config.seed),
            now: 0,
            agenda: Agenda::default(),
            board: Board::new(config.size),
            players: BTreeMap::new(),
            eggs: BTreeMap::new(),
            nests: vec![Vec::new(); config.teams.len()],
            rituals: BTreeMap::new(),
            tallies: vec![Tally::default(); config.teams.len()],
            next_player: 0,
            next_egg: 0,
            refill_is_planned: false,
            winner: None,
            is_over: false,
            config,
        };
        game.board.refill(&mut game.random, |_| {});
        for team in 0..game.nests.len() {
            for _ in 0..game.config.eggs_per_team {
                let place = game.board.random_place(&mut game.random);
                game.lay(Egg { team, parent: None, place });
            }
        }
        Ok(game)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn now(&self) -> Units {
        self.now
    }

    pub fn winner(&self) -> Option<&str> {
        self.winner.map(|team| self.config.teams[team].as_str())
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Ends the game with no winner. As after a victory, time stops and nobody dies any more.
    pub fn end(&mut self, out: &mut impl Output) {
        if !self.is_over {
            self.is_over = true;
            self.tell(out, || Event::Message("game ended with no winner".into()));
        }
    }

    /// `team` is an index into the config's teams.
    pub fn tally(&self, team: usize) -> &Tally {
        &self.tallies[team]
    }

    /// The living, by id. Once the game is over they stay as they were.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.players.values()
    }

    pub fn player(&self, id: Id) -> Option<&Player> {
        self.players.get(&id)
    }

    pub fn eggs(&self) -> &BTreeMap<Id, Egg> {
        &self.eggs
    }

    /// `team` is an index into the config's teams.
    pub fn free_slots(&self, team: usize) -> u32 {
        self.nests[team].len() as u32
    }

    /// What lies at `place`, which is on the map.
    pub fn tile(&self, place: Place) -> Stock {
        self.board.seen(place).stock
    }

    /// Nothing happens before this unless a player or the console acts.
    pub fn next_due(&self) -> Option<Units> {
        self.agenda.next_time().filter(|_| !self.is_over)
    }

    /// Jumps to the next unit at which something is due and runs all of it, if there is one.
    pub fn step(&mut self, out: &mut impl Output) -> bool {
        let Some(time) = self.next_due() else { return false };
        while self.run_one(time, out) {}
        true
    }

    /// Runs all that is due by `time`, and stops there or when the game is over.
    pub fn advance_to(&mut self, time: Units, out: &mut impl Output) {
        while self.run_one(time, out) {}
    }

    /// Runs the first thing that is due by `time`. With none left, the clock moves to `time`.
    pub(crate) fn run_one(&mut self, time: Units, out: &mut impl Output) -> bool {
        if self.is_over {
            return false;
        }
        let Some((ticket, due)) = self.agenda.take_due(time) else {
            self.now = self.now.max(time);
            return false;
        };
        self.now = ticket.time;
        match due {
            Due::Action(player) => self.end_action(player, out),
            Due::Meal(player) => self.eat(player, out),
            Due::RitualEnd(place) => self.end_ritual(place, ticket, out),
            Due::Refill => self.refill(out),
        }
        true
    }

    fn plan(&mut self, delay: impl Into<Units>, due: Due) -> Ticket {
        self.agenda.add(self.now + delay.into(), due)
    }

    fn tell<'a>(&'a self, out: &mut impl Output, event: impl FnOnce() -> Event<'a>) {
        if out.is_watched() {
            out.event(self.now, &event());
        }
    }

    fn living(&mut self, id: Id) -> &mut Player {
        self.players.get_mut(&id).expect("only the living act")
    }

    /// A refill is planned only once the ground has changed, so that an idle game never wakes.
    fn put_on_tile(&mut self, place: Place, stock: Stock) {
        self.board.set_stock(place, stock);
        if !std::mem::replace(&mut self.refill_is_planned, true) {
            let period = Units::from(REFILL_UNITS);
            self.plan(period - self.now % period, Due::Refill);
        }
    }

    fn refill(&mut self, out: &mut impl Output) {
        self.refill_is_planned = false;
        let announced = self.config.rules == Rules::Subject && out.is_watched();
        let mut changed = Vec::new();
        self.board.refill(&mut self.random, |place| changed.extend(announced.then_some(place)));
        changed.sort_unstable();
        changed.dedup();
        for place in changed {
            self.tell(out, || self.tile_event(place));
        }
    }
}
