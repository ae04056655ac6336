//! One team's figures over all its games.

use std::fmt;

use serde::Serialize;
use zappy_protocol::rules::MAX_LEVEL;
use zappy_server::{Counts, Units};

use super::statistics::{Spread, confidence};
use crate::game::{Outcome, Showing};

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub games: usize,
    pub wins: usize,
    win_rate: f64,
    win_rate_95: [f64; 2],
    /// Of the games that it won.
    pub time_units: Option<Spread>,
    top_level: Spread,
    levels: Vec<Level>,
    deaths: Counts,
    failed_rituals: Counts,
    /// The mean of its games'.
    pub idle_units: Option<f64>,
}

#[derive(Serialize)]
struct Level {
    level: usize,
    /// In how many games the team reached it.
    games: usize,
    median_time_units: Units,
}

fn add_up<'a>(counts: impl Iterator<Item = &'a Counts>) -> Counts {
    let mut total = Counts::new();
    for (cause, count) in counts.flatten() {
        *total.entry(cause).or_default() += count;
    }
    total
}

impl Standing {
    pub fn new(name: &str, results: &[Outcome]) -> Self {
        let showings: Vec<&Showing> =
            results.iter().filter_map(|game| game.showing(name)).collect();
        let won = || results.iter().filter(|game| game.is_won_by(name));
        let (games, wins) = (showings.len(), won().count());
        let level = |level: usize| {
            let times = || showings.iter().filter_map(|it| it.level_times.get(level - 1).copied());
            let median_time_units = Spread::of(times())?.median;
            Some(Level { level, games: times().count(), median_time_units })
        };
        let idle: Vec<_> = showings.iter().filter_map(|showing| showing.idle_units).collect();
        Self {
            name: name.into(),
            games,
            wins,
            win_rate: wins as f64 / games as f64,
            win_rate_95: confidence(wins, games),
            time_units: Spread::of(won().map(|game| game.time_units)),
            top_level: Spread::of(showings.iter().map(|showing| showing.top_level.into()))
                .expect("every team plays"),
            levels: (2..=MAX_LEVEL.into()).map_while(level).collect(),
            deaths: add_up(showings.iter().map(|showing| &showing.deaths)),
            failed_rituals: add_up(showings.iter().map(|showing| &showing.failed_rituals)),
            idle_units: (!idle.is_empty()).then(|| idle.iter().sum::<f64>() / idle.len() as f64),
        }
    }

    /// The head of the table of wins, whose first column is `width` wide.
    pub fn write_titles(out: &mut fmt::Formatter, width: usize) -> fmt::Result {
        write!(out, "{:width$} {:>7} {:>6} {:>12}", "team", "wins", "rate", "95% within")?;
        let titles = ["fastest", "10%", "median", "90%", "slowest"];
        titles.iter().try_for_each(|title| write!(out, " {title:>8}"))
    }

    pub fn write_row(&self, out: &mut fmt::Formatter, width: usize) -> fmt::Result {
        let [low, high] = self.win_rate_95.map(|rate| rate * 100.0);
        let (rate, range) = (self.win_rate * 100.0, format!("{low:.0}-{high:.0}%"));
        write!(out, "\n{:width$} {:>7} {rate:>5.1}% {range:>12}", self.name, self.wins)?;
        let Some(Spread { min, p10, median, p90, max }) = self.time_units else { return Ok(()) };
        [min, p10, median, p90, max].iter().try_for_each(|time| write!(out, " {time:>8}"))
    }

    /// How far it got, and what held it back.
    pub fn write_details(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Spread { min, median, max, .. } = self.top_level;
        write!(out, "\n\n{}: top level {median}", self.name)?;
        if min < max {
            write!(out, " in the median game, from {min} to {max}")?;
        }
        if !self.levels.is_empty() {
            self.write_levels(out, "level", |level| level.level as u64)?;
            self.write_levels(out, "games reaching", |level| level.games as u64)?;
            self.write_levels(out, "median time", |level| level.median_time_units)?;
        }
        write_causes(out, "deaths", &self.deaths)?;
        write_causes(out, "failed rituals", &self.failed_rituals)
    }

    fn write_levels(
        &self,
        out: &mut fmt::Formatter,
        title: &str,
        figure: fn(&Level) -> u64,
    ) -> fmt::Result {
        write!(out, "\n  {title:<15}")?;
        self.levels.iter().try_for_each(|level| write!(out, " {:>6}", figure(level)))
    }
}

fn write_causes(out: &mut fmt::Formatter, title: &str, counts: &Counts) -> fmt::Result {
    let mut causes: Vec<_> = counts.iter().collect();
    causes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let causes = causes.iter().map(|(cause, count)| format!("{count} {}", cause.replace('_', " ")));
    let causes = causes.collect::<Vec<_>>().join(", ");
    write!(out, "\n  {title:<15} {}", if causes.is_empty() { "none" } else { &causes })
}
