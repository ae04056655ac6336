//! Taking in one line.

use std::sync::Arc;

use zappy_protocol::recording::{MAX_TIME, Record, Sender};
use zappy_protocol::rules::{ACTION_UNITS, FORK_UNITS};
use zappy_protocol::{
    Deviation, Deviations, Event, Id, Keyword, Place, Reading, Request, Size, Stock, printable,
    read_event,
};

use super::{Change, Egg, Game, MAX_EGGS, MAX_SIDE};
use crate::{Animation, LineNumber, MarkKind, Micros, Player, SECOND, Tiles, micros};

const MAX_MESSAGE_CHARS: usize = 120;

/// What a line is about, for filtering the log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    Life,
    Ritual,
    Broadcast,
    Server,
    /// A `ko` to a drone, or a command that was dropped.
    Refusal,
    Item,
    Move,
    /// A drone's command, or a reply to it.
    Command,
    /// Who heard a broadcast.
    Heard,
    /// Tiles, inventories, requests, and whatever changed nothing.
    #[default]
    Detail,
}

impl Topic {
    /// Whether stepping stops on it.
    pub(crate) fn is_notable(self) -> bool {
        !matches!(self, Self::Command | Self::Heard | Self::Detail)
    }
}

/// What came of a line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub topic: Topic,
    pub player: Option<Id>,
    pub team: Option<u8>,
    pub mark: Option<MarkKind>,
    pub deviations: Deviations,
    /// Those of them that took a form which `zappy_check` accepts.
    pub accepted: Deviations,
    /// Of a `ko`, a death or a failed ritual.
    pub cause: Option<Arc<str>>,
    /// The `pic` lines of rituals that were given up on.
    pub abandoned: Vec<LineNumber>,
}

impl Outcome {
    pub fn faults(&self) -> Deviations {
        self.deviations.without(self.accepted)
    }

    pub(super) fn add_variant(&mut self, condition: bool, variant: Deviation) {
        self.deviations.add_if(condition, variant);
        self.accepted.add_if(condition, variant);
    }
}

/// Whether a line outside the protocol is empty or has a keyword of the server's own, rather than
/// being garbled or meant for a drone.
fn is_extension(line: &[u8]) -> bool {
    let word = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    word.is_empty() || (word.len() == 3 && word.iter().all(u8::is_ascii_lowercase))
}

/// Whether it shows a game going on, rather than a server that answers or repeats itself.
fn is_play(event: &Event) -> bool {
    let is_answer =
        matches!(event, Event::Level { .. } | Event::Inventory { .. } | Event::Died { .. });
    matches!(event, Event::Welcome | Event::RitualEnded { .. })
        || (event.player().is_some() && !is_answer)
}

impl Game {
    /// Takes in a line, for those who need no history.
    pub fn take(&mut self, record: Record) {
        self.apply(record, |_, _| {});
    }

    /// When `record`, the next line, comes. In a raw capture this is an estimate.
    pub fn time_of(&self, record: Record) -> Micros {
        let estimate = || self.earliest_time(&read_event(record.line).event?);
        record.time.or_else(estimate).unwrap_or(self.time)
    }

    /// Takes in a line, and shows `observer` each of its events before they take effect.
    pub(crate) fn apply(
        &mut self,
        record: Record,
        mut observer: impl FnMut(&Self, &Event),
    ) -> Outcome {
        self.line += 1;
        let time = self.time.max(record.time.unwrap_or(0));
        if self.winner.is_none() {
            self.time = time;
        }
        let mut outcome = Outcome::default();
        match record.sender {
            Sender::Server => {}
            Sender::Viewer => {
                self.request(record.line);
                return outcome;
            }
            Sender::Trace => {
                self.trace(record.line, &mut outcome);
                return outcome;
            }
        }
        let mut reading = read_event(record.line);
        if self.time < time && reading.event.as_ref().is_some_and(is_play) {
            self.time = time;
        }
        if let (None, Some(event)) = (record.time, &reading.event) {
            self.time = self.time.max(self.earliest_time(event).unwrap_or(0)).min(MAX_TIME);
        }
        self.message(&reading, &mut outcome, &mut observer);
        if outcome.deviations.contains(Deviation::UnknownOrEmpty) {
            outcome.accepted.add_if(is_extension(record.line), Deviation::UnknownOrEmpty);
        }
        while let Some(glued) = reading.glued {
            reading = read_event(glued);
            let mut more = Outcome::default();
            self.message(&reading, &mut more, &mut observer);
            outcome.deviations |= more.deviations;
            outcome.accepted |= more.accepted;
            outcome.mark = outcome.mark.or(more.mark);
        }
        self.abandon_rituals(&mut outcome);
        outcome
    }

    fn request(&mut self, line: &[u8]) {
        self.asked_about = None;
        match Request::read(line) {
            Ok(Request::Inventory(player)) => {
                self.asked_about = Some(player);
                self.habits.inventories_asked = self.habits.inventories_asked.saturating_add(1);
            }
            Ok(Request::Position(_)) => {
                self.habits.positions_asked = self.habits.positions_asked.saturating_add(1);
            }
            _ => {}
        }
    }

    fn message(
        &mut self,
        reading: &Reading,
        outcome: &mut Outcome,
        observer: &mut impl FnMut(&Self, &Event),
    ) {
        outcome.deviations = reading.deviations;
        self.habits.bare_ids |= reading.deviations.contains(Deviation::NoHash);
        outcome.accepted.add(Deviation::NoHash);
        outcome.accepted.add(Deviation::StrayBlank);
        if let Some(event) = &reading.event {
            // A result that could be read: `ok`, `ko` or a level.
            outcome.accepted.add(Deviation::Malformed(Keyword::Pie));
            observer(self, event);
            self.event(event, outcome);
        }
    }

    /// For a capture with no times: an action cannot end sooner after the same player's last one
    /// than it costs. With a busy player in the game, this is close to the true time.
    fn earliest_time(&self, event: &Event) -> Option<Micros> {
        let after_action = |player: &Player| player.acted_at + self.duration(ACTION_UNITS);
        match event {
            Event::RitualEnded { place, .. } => self.ritual_due(*place),
            Event::Position { player, place, facing } => {
                let player = self.player(*player)?;
                let acted = player.place != *place || player.facing != *facing;
                acted.then(|| after_action(player))
            }
            Event::Took { .. }
            | Event::Dropped { .. }
            | Event::Broadcast { .. }
            | Event::Ejected { .. } => self.player(event.player()?).map(after_action),
            Event::EggLaid { parent, .. } => {
                let laying = self.player((*parent)?)?.since(Animation::Fork, self.time)?;
                Some(self.time - laying + self.duration(FORK_UNITS))
            }
            _ => None,
        }
    }

    pub(super) fn duration(&self, units: u32) -> Micros {
        Micros::from(units) * SECOND / Micros::from(self.frequency())
    }

    fn event(&mut self, event: &Event, outcome: &mut Outcome) {
        match event {
            // A push sends these before its `pex`.
            Event::Position { .. } | Event::EggDestroyed { .. } => {}
            Event::Ejected { .. } => self.compass.forget_unconfirmed(),
            _ => self.compass.confirm(),
        }
        outcome.player = event.player();
        if let Some(place) = event.place()
            && !self.is_on_map(place, outcome)
            && !matches!(event, Event::Born { .. })
        {
            return;
        }
        match *event {
            Event::Welcome => {
                let (line, time) = (self.line, self.time);
                *self =
                    Self { line, time, epoch: (time, 0.0), greeted_at: time, ..Self::default() };
                outcome.topic = Topic::Server;
            }
            Event::MapSize(size) => self.resize(size, outcome),
            Event::Tile { place, stock } => {
                let before = self.tiles.set(place, stock);
                if before != stock {
                    self.tile_change = Some(Change { of: place, before, line: self.line });
                }
            }
            Event::Team(ref name) => {
                if let Some(team) = self.find_or_add_team(name, outcome) {
                    self.teams[usize::from(team)].announced = true;
                }
            }
            Event::Frequency(frequency) | Event::FrequencySet(frequency) => {
                if self.frequency != Some(frequency) {
                    self.epoch = (self.time, self.units(self.time));
                    self.frequency = Some(frequency);
                    outcome.topic = Topic::Server;
                }
            }
            Event::Born { player, place, facing, level, ref team } => {
                self.birth(player, place, facing, level, team, outcome);
            }
            Event::RitualBegan { place, level, ref players } => {
                self.begin_ritual(place, level, players, outcome);
            }
            Event::RitualEnded { place, success } => self.end_ritual(place, success, outcome),
            Event::EggLaid { egg, parent, place } => self.lay(egg, parent, place, outcome),
            Event::EggHatched { egg } => {
                let born = self.last_birth.take().is_some_and(|line| self.line - line <= 4);
                outcome.add_variant(!born, Deviation::HatchBeforeBirth);
                self.remove_egg(egg, outcome);
            }
            Event::EggDestroyed { egg } => {
                if self.remove_egg(egg, outcome) {
                    outcome.topic = Topic::Life;
                }
            }
            Event::EggMatured { .. } => self.habits.matures_eggs = true,
            Event::Victory(ref name) => self.victory(name, outcome),
            Event::Message(ref text) => {
                let text = printable(text.as_bytes(), MAX_MESSAGE_CHARS);
                if self.message.as_ref().is_none_or(|(_, last)| **last != text) {
                    self.message = Some((self.time, text.into()));
                }
                outcome.topic = Topic::Server;
            }
            Event::UnknownRequest => outcome.topic = Topic::Server,
            Event::BadParameter => self.refusal(outcome),
            Event::Position { player, .. }
            | Event::Level { player, .. }
            | Event::Inventory { player, .. }
            | Event::UnplacedInventory { player, .. }
            | Event::Ejected { player }
            | Event::Broadcast { player, .. }
            | Event::Laying { player }
            | Event::Dropped { player, .. }
            | Event::Took { player, .. }
            | Event::Died { player } => self.player_event(player, event, outcome),
        }
    }

    fn is_on_map(&self, place: Place, outcome: &mut Outcome) -> bool {
        let on_map = self.bounds().contains(place);
        outcome.add_variant(self.size.is_none(), Deviation::BeforeSize);
        outcome.deviations.add_if(!on_map, Deviation::OffMap);
        on_map
    }

    /// The map, or the largest that it may turn out to be.
    pub(super) fn bounds(&self) -> Size {
        self.size.unwrap_or(Size { width: MAX_SIDE, height: MAX_SIDE })
    }

    fn resize(&mut self, size: Size, outcome: &mut Outcome) {
        if size.width > MAX_SIDE || size.height > MAX_SIDE {
            return outcome.deviations.add(Deviation::OverLimit);
        }
        match self.size.replace(size) {
            Some(old) if old == size => return,
            Some(_) => {
                outcome.deviations.add(Deviation::SizeChanged);
                self.tiles = Tiles::default();
            }
            None => {
                let (early, none) = (self.tiles.clone(), Tiles::default());
                for (place, _) in early.changes_since(&none).filter(|(at, _)| !size.contains(*at)) {
                    self.tiles.set(place, Stock::default());
                }
            }
        }
        outcome.topic = Topic::Server;
    }

    fn refusal(&mut self, outcome: &mut Outcome) {
        outcome.topic = Topic::Server;
        // Answers come in order, so this may be about a player who was asked about earlier.
        let habits = &mut self.habits;
        if habits.positions_asked > 0 {
            habits.positions_asked -= 1;
            return;
        }
        habits.inventories_asked = habits.inventories_asked.saturating_sub(1);
        if habits.inventories_asked > 0 {
            return;
        }
        if let Some(player) = self.asked_about.take().and_then(|id| self.players.get_mut(&id)) {
            outcome.deviations.add_if(!player.missing, Deviation::MissingDeath);
            player.missing = true;
        }
    }

    fn lay(&mut self, id: Id, parent: Option<Id>, place: Place, outcome: &mut Outcome) {
        if self.eggs.len() == MAX_EGGS {
            return outcome.deviations.add(Deviation::OverLimit);
        }
        // The parent may have died before this viewer joined.
        let parent = parent.and_then(|id| self.player(id));
        let clip = micros(self.clip_seconds(Animation::Fork).unwrap_or(0.0));
        let laying = parent.and_then(|parent| parent.since(Animation::Fork, self.time));
        let shown_from = self.time + clip.saturating_sub(laying.unwrap_or(clip));
        outcome.team = parent.map(|parent| parent.team);
        if outcome.team.is_some() {
            outcome.topic = Topic::Life;
        }
        let repeated = self.eggs.insert(id, Egg { place, team: outcome.team, shown_from });
        outcome.deviations.add_if(repeated.is_some(), Deviation::RepeatedEgg);
    }

    fn remove_egg(&mut self, id: Id, outcome: &mut Outcome) -> bool {
        let egg = self.eggs.remove(&id);
        outcome.deviations.add_if(egg.is_none(), Deviation::UnknownEgg);
        outcome.team = egg.and_then(|egg| egg.team);
        egg.is_some()
    }
}
