//! Working out why a ritual failed or a player died, from what any server tells its viewers.

use std::sync::Arc;

use zappy_protocol::cause::{Death, RitualFailure};
use zappy_protocol::rules::{ACTION_UNITS, FOOD_UNITS, MAX_LEVEL, elevation};
use zappy_protocol::{Id, Place, Resource};

use super::{Game, Ritual};
use crate::{LineNumber, Player};

/// How far the times at which lines arrive may be from those at which the server acted.
const JITTER_SECONDS: f64 = 0.05;

impl Game {
    /// What will make `ritual` fail if nothing changes.
    pub fn threat_to(&self, ritual: &Ritual) -> Option<RitualFailure> {
        let is_present = |id| {
            let player = self.player(id);
            player
                .is_some_and(|player| (player.place, player.level) == (ritual.place, ritual.level))
        };
        let Some(needed) = elevation(ritual.level) else { return Some(RitualFailure::TopLevel) };
        let present = ritual.players.iter().filter(|id| is_present(**id)).count();
        let shortage = needed.check(ritual.level, present, self.tiles.get(ritual.place)).err()?;
        Some(ritual.setbacks.explain(shortage, is_present))
    }

    pub(super) fn explain_failure(&self, ritual: &Ritual) -> Arc<str> {
        // Some servers never say where a push left its victims, or fail a ritual for any loss.
        let lost = || ritual.players.iter().find_map(|id| ritual.setbacks.of_player(*id));
        match self.threat_to(ritual).or_else(lost) {
            Some(cause) => cause.to_string().into(),
            None => "the server's lines show no cause: it had its players and stones".into(),
        }
    }

    /// `None` if nothing is known of its food.
    pub(super) fn explain_death(&self, player: &Player) -> Option<Arc<str>> {
        if !player.is_food_known {
            return None;
        }
        let slack = 1.0 + JITTER_SECONDS * f64::from(self.frequency());
        let left = self.life_left(player, self.time);
        Some(if left <= slack {
            let in_ritual = player.ritual_place.is_some();
            if in_ritual { Death::StarvedInRitual } else { Death::Starved }.to_string().into()
        } else if left <= f64::from(FOOD_UNITS) + slack || player.inventory[Resource::Food] == 0 {
            // Servers differ by one meal on when the last food runs out.
            "it had no food left".into()
        } else {
            "it still had food, so its client probably left".into()
        })
    }

    /// A tile has one ritual for each level at most, unless the server is flooding.
    fn rituals_on(&mut self, place: Place) -> impl Iterator<Item = &mut Ritual> {
        let on_tile = self.rituals.range_mut((place, 0)..=(place, LineNumber::MAX));
        on_tile.rev().take(MAX_LEVEL.into()).map(|(_, ritual)| ritual)
    }

    pub(super) fn lose_stone(&mut self, place: Place, setback: RitualFailure) {
        self.rituals_on(place).for_each(|ritual| ritual.setbacks.note(setback));
    }

    /// Notes what is about to happen to a player, if it stands on the tile of its ritual.
    pub(super) fn lose_participant(&mut self, id: Id, setback: RitualFailure) {
        let (time, player) = (self.time, &self.players[&id]);
        let Some(place) = player.ritual_place.filter(|place| *place == player.place) else {
            return;
        };
        for ritual in self.rituals_on(place).filter(|ritual| ritual.players.contains(&id)) {
            let is_leaving = matches!(setback, RitualFailure::PlayerLeft { .. });
            if is_leaving {
                ritual.departures.retain(|(player, _)| *player != id);
                ritual.departures.push((id, time));
            }
            // A push may be announced before the step that it causes.
            let was_pushed =
                matches!(ritual.setbacks.of_player(id), Some(RitualFailure::Pushed { .. }));
            if !(is_leaving && was_pushed) {
                ritual.setbacks.note(setback);
            }
        }
    }

    /// A `pex` has named `id`.
    pub(super) fn blame_push(&mut self, id: Id) {
        let named = &self.players[&id];
        let (place, by) = match named.ritual_place {
            None => (named.place, id),
            // It cannot act during a ritual, so this server names the victim.
            Some(place) => {
                let mut others = self
                    .players()
                    .filter(|other| other.place == place && other.ritual_place.is_none());
                let (Some(pusher), None) = (others.next(), others.next()) else { return };
                (place, pusher.id)
            }
        };
        let recent = self.time.saturating_sub(self.duration(ACTION_UNITS));
        let on_tile = self.rituals.range_mut((place, 0)..=(place, LineNumber::MAX));
        for (_, ritual) in on_tile.rev().take(MAX_LEVEL.into()) {
            let gone = ritual.departures.drain(..).filter(|(_, time)| *time >= recent);
            let is_here = |id: &Id| self.players.get(id).is_some_and(|it| it.place == place);
            let mut victims: Vec<Id> = ritual.players.iter().copied().filter(is_here).collect();
            victims.extend(gone.map(|(player, _)| player));
            for player in victims {
                ritual.setbacks.note(RitualFailure::Pushed { player, by });
            }
        }
    }
}
