//! Win rates and times, as a table and as JSON.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use zappy_server::Units;

use crate::game::Outcome;
use crate::options::Options;

/// The normal distribution's bound for 95% confidence.
const Z: f64 = 1.96;
const MAX_SEEDS_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct Report {
    games: usize,
    /// The first team's.
    wins: usize,
    median_time_units: Option<Units>,
    no_winner: usize,
    seconds: f64,
    teams: Vec<Standing>,
    results: Vec<Outcome>,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    wins: usize,
    win_rate: f64,
    win_rate_95: [f64; 2],
    /// Of the games that it won.
    time_units: Option<Spread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Spread {
    min: Units,
    p10: Units,
    median: Units,
    p90: Units,
    max: Units,
}

impl Spread {
    /// By nearest rank, so that each figure is the time of a real game.
    fn of(mut times: Vec<Units>) -> Option<Self> {
        times.sort_unstable();
        let (min, max) = (*times.first()?, *times.last()?);
        let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        Some(Self { min, p10: at(10), median: at(50), p90: at(90), max })
    }
}

/// Wilson's interval, which unlike the usual one holds for rates near 0 and 1.
fn confidence(wins: usize, games: usize) -> [f64; 2] {
    let (wins, games) = (wins as f64, games as f64);
    let centre = wins + Z * Z / 2.0;
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - reach, centre + reach].map(|bound| (bound / (games + Z * Z)).clamp(0.0, 1.0))
}

impl Report {
    pub fn new(options: &Options, results: Vec<Outcome>, elapsed: Duration) -> Self {
        let games = results.len();
        let standing = |name: &String| {
            let won = results.iter().filter(|game| game.winner.as_ref() == Some(name));
            let times: Vec<_> = won.map(|game| game.time_units).collect();
            Standing {
                name: name.clone(),
                wins: times.len(),
                win_rate: times.len() as f64 / games as f64,
                win_rate_95: confidence(times.len(), games),
                time_units: Spread::of(times),
            }
        };
        let teams: Vec<_> = options.teams.iter().map(|team| standing(&team.name)).collect();
        Self {
            games,
            wins: teams[0].wins,
            median_time_units: teams[0].time_units.map(|spread| spread.median),
            no_winner: results.iter().filter(|game| game.winner.is_none()).count(),
            seconds: elapsed.as_secs_f64(),
            teams,
            results,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names = self.teams.iter().map(|team| team.name.chars().count());
        let width = names.max().unwrap_or(0).max("team".len());
        write!(out, "{:width$} {:>7} {:>6} {:>12}", "team", "wins", "rate", "95% within")?;
        ["fastest", "10%", "median", "90%", "slowest"]
            .iter()
            .try_for_each(|title| write!(out, " {title:>8}"))?;
        for team in &self.teams {
            let [low, high] = team.win_rate_95.map(|rate| rate * 100.0);
            let (rate, range) = (team.win_rate * 100.0, format!("{low:.0}-{high:.0}%"));
            write!(out, "\n{:width$} {:>7} {rate:>5.1}% {range:>12}", team.name, team.wins)?;
            if let Some(Spread { min, p10, median, p90, max }) = team.time_units {
                [min, p10, median, p90, max]
                    .iter()
                    .try_for_each(|time| write!(out, " {time:>8}"))?;
            }
        }
        let noun = if self.games == 1 { "game" } else { "games" };
        write!(
            out,
            "\n\n{} {noun} in {:.1} s. Times are in time units.",
            self.games, self.seconds
        )?;

        let first = &self.teams[0].name;
        let mut lost = self.results.iter().filter(|game| game.winner.as_ref() != Some(first));
        if self.wins < self.games {
            write!(out, " {} had no winner.\nSeeds that {first} did not win:", self.no_winner)?;
            lost.by_ref()
                .take(MAX_SEEDS_SHOWN)
                .try_for_each(|game| write!(out, " {}", game.seed))?;
        }
        match lost.count() {
            0 => Ok(()),
            more => write!(out, " and {more} more"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let spread = Spread::of((1..=20).rev().collect());
        assert_eq!(spread, Some(Spread { min: 1, p10: 2, median: 10, p90: 18, max: 20 }));
        assert_eq!(Spread::of(vec![7]).map(|spread| spread.p10), Some(7));
        assert_eq!(Spread::of(Vec::new()), None);
    }

    #[test]
    fn the_interval_is_wilsons() {
        let per_mille = |wins, games| confidence(wins, games).map(|rate| (rate * 1000.0).round());
        assert_eq!(per_mille(50, 100), [404.0, 596.0]);
        assert_eq!(per_mille(100, 100), [963.0, 1000.0]);
    }
}
