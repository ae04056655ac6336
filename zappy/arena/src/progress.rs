//! What is shown on standard error while the games run.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use zappy_server::Game;

use crate::game::Outcome;

/// An AI that fails in every game would otherwise bury the report.
const MAX_FAILURES_SHOWN: usize = 8;

pub struct Progress {
    bar: ProgressBar,
    /// Games take long enough to be worth a line each.
    lists_games: bool,
    finished: AtomicUsize,
    failures: AtomicUsize,
}

/// Such as "red at level 3, blue at level 2".
fn levels<'a>(teams: impl Iterator<Item = (&'a String, u8)>) -> String {
    let levels = teams.map(|(name, level)| format!("{name} at level {level}"));
    levels.collect::<Vec<_>>().join(", ")
}

impl Progress {
    pub fn new(games: usize, lists_games: bool) -> Result<Self> {
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left {wide_msg}")?;
        let bar = ProgressBar::new(games as u64).with_style(style);
        bar.tick();
        Ok(Self { bar, lists_games, finished: 0.into(), failures: 0.into() })
    }

    pub fn show(&self, game: &Game) {
        let teams = game.config().teams.iter().enumerate();
        let levels = levels(teams.map(|(index, name)| (name, game.tally(index).top_level())));
        self.bar.set_message(format!(
            "| seed {}, time {}: {levels}",
            game.config().seed,
            game.now()
        ));
    }

    pub fn add(&self, outcome: &Outcome) {
        let Outcome { seed, time_units, .. } = outcome;
        for failure in outcome.crashes.iter().chain(&outcome.quits) {
            if self.failures.fetch_add(1, Ordering::Relaxed) < MAX_FAILURES_SHOWN {
                self.bar.suspend(|| eprintln!("zappy_arena: seed {seed}: {failure}"));
            }
        }
        self.bar.inc(1);
        if self.lists_games {
            let (finished, games) =
                (self.finished.fetch_add(1, Ordering::Relaxed) + 1, self.bar.length().unwrap_or(0));
            let winner = outcome.winner.as_deref().unwrap_or("nobody");
            let levels = levels(outcome.teams.iter().map(|team| (&team.name, team.top_level)));
            self.bar.suspend(|| {
                eprintln!("{finished}/{games} seed {seed}: {winner} won by {time_units}; {levels}");
            });
        }
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
        if let more @ 1.. = self.failures.into_inner().saturating_sub(MAX_FAILURES_SHOWN) {
            eprintln!("zappy_arena: programs failed or quit {more} more times; --json lists them");
        }
    }
}
