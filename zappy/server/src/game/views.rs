//! The game as viewers are told it.

use zappy_protocol::{Event, Place};

use super::{Game, Player};
use crate::{Rules, Units};

impl Game {
    /// All that a viewer is told on joining, after its `GRAPHIC`.
    pub fn introduce(&self, frequency: u32, mut tell: impl FnMut(Event)) {
        tell(Event::MapSize(self.config.size));
        tell(Event::Frequency(frequency));
        self.config.size.places().for_each(|place| tell(self.tile_event(place)));
        self.introduce_inhabitants(tell);
    }

    /// The part of an introduction that follows the tiles.
    pub(crate) fn introduce_inhabitants(&self, mut tell: impl FnMut(Event)) {
        self.team_events().for_each(&mut tell);
        for player in self.players() {
            tell(self.birth_event(player));
            tell(player.inventory_event());
            tell(player.level_event());
        }
        self.eggs.iter().for_each(|(id, egg)| tell(egg.event(*id)));
        // The reference leaves these out, so its viewers get a `pie` with no `pic`.
        for ritual in self.rituals.values().filter(|_| self.config.rules == Rules::Subject) {
            let mut players = ritual.players.clone();
            players.retain(|id| self.players.contains_key(id));
            if !players.is_empty() {
                tell(Event::RitualBegan { place: ritual.place, level: ritual.level, players });
            }
        }
        if let Some(team) = self.winner() {
            tell(Event::Victory(team.into()));
        }
    }

    /// When and where rituals will fail whose players have all died, and which no `pic` can name.
    pub(crate) fn deserted_rituals(&self) -> impl Iterator<Item = (Units, Place)> {
        let deserted = self
            .rituals
            .iter()
            .filter(|(_, ritual)| !ritual.players.iter().any(|id| self.players.contains_key(id)));
        deserted.map(|((place, end), _)| (end.time, *place))
    }

    /// Last named first, as on the reference.
    pub(crate) fn team_events(&self) -> impl Iterator<Item = Event<'_>> {
        self.config.teams.iter().rev().map(|name| Event::Team(name.into()))
    }

    pub(crate) fn tile_event(&self, place: Place) -> Event<'static> {
        Event::Tile { place, stock: self.tile(place) }
    }

    pub(super) fn birth_event(&self, player: &Player) -> Event<'_> {
        Event::Born {
            player: player.id,
            place: player.place,
            facing: player.heading.into(),
            level: player.level,
            team: self.config.teams[player.team].as_str().into(),
        }
    }
}
