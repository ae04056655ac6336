//! Rituals, from `pic` to `pie` or to giving up on one.

use std::sync::Arc;

use zappy_protocol::cause::{RitualFailure, Setbacks};
use zappy_protocol::rules::{MAX_LEVEL, RITUAL_UNITS, elevation};
use zappy_protocol::{Deviation, Id, Place};

use super::{EffectKind, Game, Outcome, Topic};
use crate::{Animation, Failure, LineNumber, MarkKind, Micros, Places, Player, SECOND};

const MAX_RITUALS: usize = 8192;
const MAX_PARTICIPANTS: usize = 512;
/// A ritual with no end is shown for this much longer than it should have lasted.
const SHOWN_MARGIN_UNITS: f64 = 60.0;
/// And its `pie` is awaited for this much longer still, since a server or a network may stall.
const PATIENCE_SECONDS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Ritual {
    pub place: Place,
    /// The level that its players had at the start.
    pub level: u8,
    pub players: Arc<[Id]>,
    pub(super) setbacks: Setbacks,
    /// Who has left its tile since the last push from there, and when.
    pub(super) departures: Vec<(Id, Micros)>,
    began: Micros,
    began_units: f64,
}

impl Ritual {
    fn shown_until(&self) -> f64 {
        self.began_units + f64::from(RITUAL_UNITS) + SHOWN_MARGIN_UNITS
    }
}

impl Game {
    /// The rituals under way at `time`, each with its progress from 0 to 1.
    pub fn rituals(&self, time: Micros) -> impl Iterator<Item = (&Ritual, f32)> {
        let units = self.units(time);
        self.rituals.values().filter(move |ritual| units < ritual.shown_until()).map(
            move |ritual| {
                (
                    ritual,
                    ((units - ritual.began_units) as f32 / RITUAL_UNITS as f32).clamp(0.0, 1.0),
                )
            },
        )
    }

    /// The ritual that `player` is in at `time`, or was pushed out of, with its progress.
    pub fn ritual_of(&self, player: &Player, time: Micros) -> Option<(&Ritual, f32)> {
        let place = player.ritual_place?;
        let mut here = self.rituals(time).filter(|(ritual, _)| ritual.place == place);
        here.find(|(ritual, _)| ritual.players.contains(&player.id))
    }

    /// The ritual that a `pie` on this tile would end: the oldest that is not overdue, if any is.
    fn ending(&self, place: Place) -> Option<(&(Place, LineNumber), &Ritual)> {
        let on_tile = self.rituals.range((place, 0)..=(place, LineNumber::MAX));
        let units = self.units(self.time);
        let mut first_few = on_tile.clone().take(MAX_LEVEL.into());
        first_few.find(|(_, ritual)| units < ritual.shown_until()).or(on_tile.clone().next())
    }

    pub(crate) fn ritual_ending_at(&self, place: Place) -> Option<&Ritual> {
        self.ending(place).map(|(_, ritual)| ritual)
    }

    pub(super) fn ritual_due(&self, place: Place) -> Option<Micros> {
        Some(self.ritual_ending_at(place)?.began + self.duration(RITUAL_UNITS))
    }

    pub(super) fn begin_ritual(
        &mut self,
        place: Place,
        said: u8,
        ids: &[Id],
        outcome: &mut Outcome,
    ) {
        if self.rituals.len() == MAX_RITUALS || ids.len() > MAX_PARTICIPANTS {
            return outcome.deviations.add(Deviation::OverLimit);
        }
        let players: Arc<[Id]> =
            ids.iter().copied().filter(|id| self.player(*id).is_some()).collect();
        outcome.deviations.add_if(players.len() < ids.len(), Deviation::UnknownPlayer);
        let caller = players.first().and_then(|id| self.player(*id));
        let level = caller.map_or(said.clamp(1, MAX_LEVEL), |caller| caller.level);
        outcome.deviations.add_if(level != said, Deviation::RitualLevel);
        outcome.accepted.add_if(said == level + 1, Deviation::RitualLevel);
        (outcome.topic, outcome.team) = (Topic::Ritual, caller.map(|caller| caller.team));
        let began_units = self.units(self.time);
        let (setbacks, began) = (Setbacks::default(), self.time);
        let ritual =
            Ritual { place, level, players, setbacks, departures: Vec::new(), began, began_units };
        for id in ritual.players.iter() {
            if self.places() != Places::Announced {
                self.walk(*id, place, self.players[id].facing, &mut Outcome::default());
            }
            if let Some(player) = self.players.get_mut(id) {
                player.ritual_place = Some(place);
                player.failure = None;
                player.chants_until = Some(ritual.shown_until());
                player.remember(self.line);
            }
        }
        self.rituals.insert((place, self.line), ritual);
    }

    pub(super) fn end_ritual(&mut self, place: Place, success: bool, outcome: &mut Outcome) {
        let key = self.ending(place).map(|(key, _)| *key);
        let Some(ritual) = key.and_then(|key| self.rituals.remove(&key)) else {
            // A viewer that joins during a ritual is not told of its start.
            let just_joined = self.units(self.time) < f64::from(RITUAL_UNITS) + SHOWN_MARGIN_UNITS;
            return outcome.deviations.add_if(!just_joined, Deviation::EndWithoutRitual);
        };
        // Some servers send no plv. One that already has is trusted about who rose.
        let level = (ritual.level + 1).min(MAX_LEVEL);
        let announced = ritual
            .players
            .iter()
            .filter_map(|id| self.player(*id))
            .any(|player| player.level == level);
        if success {
            for (stone, _) in elevation(ritual.level).iter().flat_map(|used| used.stones.present())
            {
                self.lose_stone(place, RitualFailure::StoneUsed { stone });
            }
        } else {
            outcome.cause =
                self.take_stated_cause().or_else(|| Some(self.explain_failure(&ritual)));
        }
        for id in ritual.players.iter() {
            let Some(player) = self.players.get_mut(id) else { continue };
            // A ritual may succeed without a player who was pushed away.
            let own_loss = ritual.setbacks.of_player(*id).filter(|_| player.place != place);
            let cause = own_loss.map(|loss| loss.to_string().into()).or(outcome.cause.clone());
            player.failure = cause.map(|cause| Failure { time: self.time, line: self.line, cause });
            player.ritual_place = None;
            (player.chants_until, player.acted_at) = (None, self.time);
            player.remember(self.line);
            outcome.player.get_or_insert(*id);
            outcome.team.get_or_insert(player.team);
            if player.place == place {
                player.begin(Animation::RitualEnd, self.time);
                if success && !announced && player.level == ritual.level {
                    self.set_level(*id, level);
                }
            }
        }
        self.show(EffectKind::RitualEnd { success, level }, place);
        outcome.topic = Topic::Ritual;
        outcome.mark = Some(if success { MarkKind::Elevation } else { MarkKind::FailedRitual });
    }

    /// Gives up on rituals whose end never came.
    pub(super) fn abandon_rituals(&mut self, outcome: &mut Outcome) {
        if self.time < self.next_ritual_check {
            return;
        }
        let limit = self.units(self.time) - PATIENCE_SECONDS * f64::from(self.frequency());
        // Victory ends the game with its rituals unfinished.
        let playing = self.winner.is_none();
        let overdue =
            self.rituals.extract_if(.., |_, ritual| playing && ritual.shown_until() < limit);
        for ((_, line), ritual) in overdue {
            outcome.abandoned.push(line);
            for id in ritual.players.iter() {
                // It may have begun another since.
                let is_last = |player: &&mut Box<Player>| {
                    player.chants_until.is_none_or(|end| end <= ritual.shown_until())
                };
                if let Some(player) = self.players.get_mut(id).filter(is_last) {
                    player.ritual_place = None;
                }
            }
        }
        self.next_ritual_check = self.time + SECOND;
    }
}
