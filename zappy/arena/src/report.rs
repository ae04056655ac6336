//! What the games showed, as text and as JSON.

mod comparison;
mod ranking;
mod standing;
mod statistics;

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use zappy_server::Units;

use crate::game::Outcome;
use crate::options::Options;
use comparison::Comparison;
use ranking::Ranking;
use standing::Standing;

const MAX_SEEDS_SHOWN: usize = 12;
/// A drone that stands idle this long between commands loses an eighth of its time.
const NOTABLE_IDLE_UNITS: f64 = 1.0;
const NOTABLE_HURRIED_SHARE: f64 = 0.05;

#[derive(Serialize)]
pub struct Report {
    games: usize,
    /// The first team's.
    wins: usize,
    median_time_units: Option<Units>,
    no_winner: usize,
    seconds: f64,
    teams: Vec<Standing>,
    comparison: Option<Comparison>,
    ranking: Option<Ranking>,
    /// Why the figures may depend on this machine.
    pub warnings: Vec<String>,
    results: Vec<Outcome>,
}

fn column_width<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.chain(["team"]).map(|name| name.chars().count()).max().unwrap_or_default()
}

fn warnings(options: &Options, teams: &[Standing], results: &[Outcome]) -> Vec<String> {
    if options.real_time {
        let warning = |team: &Standing| {
            let idle = team.idle_units.filter(|idle| *idle >= NOTABLE_IDLE_UNITS)?;
            Some(format!(
                "team {}'s drones lost {idle:.1} time units between a reply and the next command, \
                 so its results depend on -f and on this machine; lower -f, or drop --real-time",
                team.name
            ))
        };
        return teams.iter().filter_map(warning).collect();
    }
    let total = |units: fn(&Outcome) -> Units| results.iter().map(units).sum::<Units>() as f64;
    let share = total(|game| game.hurried_units) / total(|game| game.time_units).max(1.0);
    let warning = format!(
        "{:.0}% of the time passed while a program was still thinking, so the results depend on \
         this machine; it is too busy, or a drone sends nothing while its process keeps running",
        share * 100.0
    );
    (share >= NOTABLE_HURRIED_SHARE).then_some(warning).into_iter().collect()
}

impl Report {
    pub fn new(options: &Options, results: Vec<Outcome>, elapsed: Duration) -> Self {
        let names = || options.entries().map(|team| team.name.as_str());
        let teams: Vec<_> = names().map(|name| Standing::new(name, &results)).collect();
        Self {
            games: results.len(),
            wins: teams[0].wins,
            median_time_units: teams[0].time_units.map(|spread| spread.median),
            no_winner: results.iter().filter(|game| game.winner.is_none()).count(),
            seconds: elapsed.as_secs_f64(),
            comparison: (!options.compare.is_empty()).then(|| Comparison::new(&results)),
            ranking: options.round_robin.then(|| Ranking::new(names(), &results)),
            warnings: warnings(options, &teams, &results),
            teams,
            results,
        }
    }

    fn write_lost_seeds(&self, out: &mut fmt::Formatter, team: &str) -> fmt::Result {
        let is_lost = |game: &&Outcome| game.showing(team).is_some() && !game.is_won_by(team);
        let seeds: Vec<_> = self.results.iter().filter(is_lost).map(|game| game.seed).collect();
        if !seeds.is_empty() {
            write!(out, "\nSeeds that {team} did not win:")?;
        }
        seeds.iter().take(MAX_SEEDS_SHOWN).try_for_each(|seed| write!(out, " {seed}"))?;
        match seeds.len().saturating_sub(MAX_SEEDS_SHOWN) {
            0 => Ok(()),
            more => write!(out, " and {more} more"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = column_width(self.teams.iter().map(|team| team.name.as_str()));
        Standing::write_titles(out, width)?;
        self.teams.iter().try_for_each(|team| team.write_row(out, width))?;
        self.teams.iter().try_for_each(|team| team.write_details(out))?;

        let Self { games, seconds, no_winner, .. } = self;
        let noun = if *games == 1 { "game" } else { "games" };
        write!(out, "\n\n{games} {noun} in {seconds:.1} s. Times are in time units.")?;
        if *no_winner > 0 {
            write!(out, " {no_winner} had no winner.")?;
        }
        match (&self.comparison, &self.ranking) {
            (Some(comparison), _) => {
                self.teams[..2]
                    .iter()
                    .try_for_each(|team| self.write_lost_seeds(out, &team.name))?;
                write!(out, "\n\n{comparison}")
            }
            (_, Some(ranking)) => write!(out, "\n\n{ranking}"),
            _ => self.write_lost_seeds(out, &self.teams[0].name),
        }
    }
}
