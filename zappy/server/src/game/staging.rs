//! Changing a game by hand, to try a situation. Viewers are told as usual, and drones are not.

use zappy_protocol::cause::{Death, RitualFailure};
use zappy_protocol::rules::MAX_LEVEL;
use zappy_protocol::{Heading, Id, Place, Stock};

use super::Game;
use crate::Output;

/// `Look` spends a word on each unit, so a tile with far more could not be sent.
const MAX_AMOUNT: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StagingError {
    #[error("tile {0} is off the map")]
    OffMap(Place),
    #[error("there is no living player #{0}")]
    NoPlayer(Id),
    #[error("levels go from 1 to {MAX_LEVEL}")]
    Level,
    #[error("amounts go from 0 to {MAX_AMOUNT}")]
    Amount,
    #[error("the game is over")]
    GameOver,
}

type Staged = Result<(), StagingError>;

impl Game {
    pub fn set_tile(&mut self, place: Place, stock: Stock, out: &mut impl Output) -> Staged {
        self.check_place(place).and(check_amounts(stock))?;
        self.put_on_tile(place, stock);
        self.tell(out, || self.tile_event(place));
        Ok(())
    }

    /// This can win the game.
    pub fn set_level(&mut self, id: Id, level: u8, out: &mut impl Output) -> Staged {
        self.check_player(id)?;
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(StagingError::Level);
        }
        if self.players[&id].level != level {
            self.lose_participant(RitualFailure::LevelChanged { player: id });
        }
        self.give_level(id, level, out);
        self.check_victory(out);
        Ok(())
    }

    pub fn set_inventory(&mut self, id: Id, stock: Stock, out: &mut impl Output) -> Staged {
        self.check_player(id).and(check_amounts(stock))?;
        self.living(id).inventory = stock;
        self.tell(out, || self.players[&id].inventory_event());
        Ok(())
    }

    pub fn teleport(
        &mut self,
        id: Id,
        place: Place,
        heading: Heading,
        out: &mut impl Output,
    ) -> Staged {
        self.check_player(id).and(self.check_place(place))?;
        if self.players[&id].place != place {
            self.lose_participant(RitualFailure::PlayerLeft { player: id });
        }
        self.put_player(id, place, heading, out);
        Ok(())
    }

    /// Like starving: the player is told `dead`.
    pub fn kill(&mut self, id: Id, out: &mut impl Output) -> Staged {
        self.check_player(id)?;
        self.die(id, Death::Killed, out);
        Ok(())
    }

    fn check_playing(&self) -> Staged {
        (!self.is_over).then_some(()).ok_or(StagingError::GameOver)
    }

    fn check_place(&self, place: Place) -> Staged {
        self.check_playing()?;
        self.config.size.contains(place).then_some(()).ok_or(StagingError::OffMap(place))
    }

    fn check_player(&self, id: Id) -> Staged {
        self.check_playing()?;
        self.player(id).map(drop).ok_or(StagingError::NoPlayer(id))
    }
}

fn check_amounts(stock: Stock) -> Staged {
    Stock([MAX_AMOUNT; _]).covers(stock).then_some(()).ok_or(StagingError::Amount)
}
