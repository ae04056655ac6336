//! The table of a round robin.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use serde::Serialize;

use crate::game::Outcome;

#[derive(Default, Serialize)]
struct Place {
    /// Equal points share a rank.
    rank: usize,
    name: String,
    points: usize,
    /// With the games that its rival forfeited.
    won: usize,
    /// Nobody won, and its top level was the higher.
    ahead: usize,
    drawn: usize,
    /// With the games in which it was behind, and those that it forfeited.
    lost: usize,
    /// It never joined the game.
    forfeited: usize,
}

#[derive(Serialize)]
pub struct Ranking(Vec<Place>);

impl Place {
    fn new(name: &str, results: &[Outcome]) -> Self {
        let mut place = Self { name: name.into(), ..Self::default() };
        for game in results {
            let Some(own) = game.showing(name) else { continue };
            let rival = game.teams.iter().find(|team| team.name != name).expect("two teams meet");
            place.forfeited += usize::from(own.top_level == 0);
            *match own.top_level.cmp(&rival.top_level) {
                _ if own.top_level == 0 || game.is_won_by(&rival.name) => &mut place.lost,
                _ if rival.top_level == 0 || game.is_won_by(name) => &mut place.won,
                Ordering::Greater => &mut place.ahead,
                Ordering::Equal => &mut place.drawn,
                Ordering::Less => &mut place.lost,
            } += 1;
        }
        Self { points: 3 * place.won + 2 * place.ahead + place.drawn, ..place }
    }
}

impl Ranking {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, results: &[Outcome]) -> Self {
        let mut places: Vec<_> = names.map(|name| Place::new(name, results)).collect();
        places.sort_by_key(|place| Reverse(place.points));
        let points: Vec<_> = places.iter().map(|place| place.points).collect();
        for place in &mut places {
            place.rank = 1 + points.partition_point(|other| *other > place.points);
        }
        Self(places)
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = super::column_width(self.0.iter().map(|place| place.name.as_str()));
        write!(out, "rank {:width$}", "team")?;
        for title in ["points", "won", "ahead", "drawn", "lost", "forfeited"] {
            write!(out, " {title:>9}")?;
        }
        for Place { rank, name, points, won, ahead, drawn, lost, forfeited } in &self.0 {
            write!(out, "\n{rank:>4} {name:width$}")?;
            for count in [points, won, ahead, drawn, lost, forfeited] {
                write!(out, " {count:>9}")?;
            }
        }
        Ok(())
    }
}
