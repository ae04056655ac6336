//! Which ritual brings the team nearest to winning.

use zappy_protocol::Stock;
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN, elevation};

use crate::stock::StockExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rung {
    /// The level that the next ritual starts from.
    pub level: u8,
    /// How many more climbers it needs.
    pub recruits: u32,
}

/// Works down from the top: those missing at one level must rise from the level below, in a
/// ritual that may itself need more. This also plans the way back after a death.
pub fn next_rung(climbers: impl Iterator<Item = u8> + Clone) -> Rung {
    let count = |level| climbers.clone().filter(|other| *other == level).count() as u32;
    let mut missing = PLAYERS_TO_WIN.saturating_sub(count(MAX_LEVEL));
    for level in (1..MAX_LEVEL).rev() {
        let players = elevation(level).map_or(0, |ritual| ritual.players);
        missing = missing.max(players).saturating_sub(count(level));
        if missing == 0 {
            return Rung { level, recruits: 0 };
        }
    }
    Rung { level: 1, recruits: missing }
}

/// The stones for one ritual from each of `levels`.
pub fn stones_for(levels: impl IntoIterator<Item = u8>) -> Stock {
    let rituals = levels.into_iter().filter_map(elevation);
    rituals.fold(Stock::default(), |sum, ritual| sum.plus(ritual.stones))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_climber_is_replaced_with_the_company_that_it_needs() {
        let rung = |levels: &[u8]| next_rung(levels.iter().copied());
        assert_eq!(rung(&[]), Rung { level: 1, recruits: 6 });
        assert_eq!(rung(&[5; 6]), Rung { level: 5, recruits: 0 });
        assert_eq!(rung(&[3; 5]), Rung { level: 1, recruits: 2 });
        assert_eq!(rung(&[6; 5]), Rung { level: 1, recruits: 4 });
        assert_eq!(rung(&[6, 6, 6, 6, 6, 4, 4, 4, 4]), Rung { level: 4, recruits: 0 });
    }
}
