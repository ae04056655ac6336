//! Whether one version is better than another, on the same seeds.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use serde::Serialize;

use super::statistics::sign_test;
use crate::game::Outcome;

/// A split that chance gives less often than this counts as a difference.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Serialize)]
pub struct Comparison {
    old: String,
    new: String,
    /// The number of seeds on which the new version did better, worse and the same.
    better: usize,
    worse: usize,
    same: usize,
    p_value: f64,
    /// The better version's name, if the difference is more than chance.
    verdict: Option<String>,
}

/// A win beats anything else, and a higher level a lower one. Between equals, the sooner is better.
fn merit(game: &Outcome) -> impl Ord {
    let version = &game.teams[0];
    let has_won = game.is_won_by(&version.name);
    let time = if has_won { Some(&game.time_units) } else { version.level_times.last() };
    (has_won, version.top_level, Reverse(time.copied()))
}

impl Comparison {
    /// For each seed, `results` has the old version's game and then the new one's.
    pub fn new(results: &[Outcome]) -> Self {
        let pairs = results.as_chunks::<2>().0.iter();
        let count =
            |order| pairs.clone().filter(|[old, new]| merit(new).cmp(&merit(old)) == order).count();
        let [better, worse, same] = [Ordering::Greater, Ordering::Less, Ordering::Equal].map(count);
        let [old, new] = [0, 1].map(|index| results[index].teams[0].name.clone());
        let p_value = sign_test(better, worse);
        let verdict =
            (p_value < SIGNIFICANCE).then(|| if better > worse { &new } else { &old }.clone());
        Self { old, new, better, worse, same, p_value, verdict }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { old, new, better, worse, same, p_value, .. } = self;
        writeln!(
            out,
            "Seeds on which {new} did better than {old}: {better}; worse: {worse}; the same: {same}."
        )?;
        let chance =
            if *p_value < 0.001 { "p < 0.001".into() } else { format!("p = {p_value:.3}") };
        match &self.verdict {
            Some(name) => write!(out, "{name} is better: that is more than chance ({chance})."),
            None if better + worse == 0 => write!(out, "No difference showed."),
            None => write!(
                out,
                "That may be chance ({chance}). More games can tell a smaller difference."
            ),
        }
    }
}
