//! Which games are to be played.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zappy_server::{Config, Game};

use crate::options::{Options, Team};

/// Their results are all kept in memory.
const MAX_FIXTURES: usize = 1_000_000;

/// One game to play.
pub struct Fixture<'a> {
    pub seed: u64,
    pub teams: Vec<&'a Team>,
    pub recording: Option<PathBuf>,
}

impl Fixture<'_> {
    pub fn config(&self, options: &Options) -> Config {
        options.config(self.seed, &self.teams)
    }
}

/// Every line-up plays every seed. The games of one seed come together.
pub fn fixtures(options: &Options) -> Result<Vec<Fixture<'_>>> {
    let line_ups = line_ups(options)?;
    let count = line_ups.len() * options.games as usize;
    ensure!(count <= MAX_FIXTURES, "that makes {count} games, and the most is {MAX_FIXTURES}");
    let seeds = (0..options.games).map(|game| options.seed.wrapping_add(game.into()));
    let fixtures = seeds.flat_map(|seed| {
        line_ups.iter().map(move |(label, teams)| {
            let name = format!("{}seed-{seed}.zrec", label.replace(['/', '\\'], "_"));
            let recording = options.keep.as_ref().map(|folder| folder.join(name));
            Fixture { seed, teams: teams.clone(), recording }
        })
    });
    Ok(fixtures.collect())
}

/// The teams that meet in a game, each with what its recordings' names start with.
fn line_ups(options: &Options) -> Result<Vec<(String, Vec<&Team>)>> {
    let everyone: Vec<_> = options.entries().collect();
    Game::new(options.config(options.seed, &everyone))?;
    if options.round_robin {
        ensure!(everyone.len() > 1, "a round robin needs --team at least twice");
        let pairs = everyone.iter().enumerate().flat_map(|(index, &first)| {
            let label = move |second: &Team| format!("{}-{}-", first.name, second.name);
            everyone[index + 1..].iter().map(move |&second| (label(second), vec![first, second]))
        });
        Ok(pairs.collect())
    } else if options.compare.is_empty() {
        Ok(vec![(String::new(), everyone)])
    } else {
        let with_rivals = |version| [version].into_iter().chain(&options.teams).collect();
        Ok(options.compare.iter().map(|it| (format!("{}-", it.name), with_rivals(it))).collect())
    }
}
