//! Every check, in the order in which they run.

mod commands;
mod costs;
mod eggs;
mod eject;
mod events;
mod frequency;
mod greeting;
mod handshake;
mod hunger;
mod items;
mod leaving;
mod moves;
mod queue;
mod requests;
mod review;
mod ritual;
mod senses;
mod victory;

pub use review::ALIVE;

use crate::stage::Stage;
use crate::verdict::Verdict;

pub struct Check {
    pub name: &'static str,
    pub rule: &'static str,
    /// Earlier checks whose fault would make this one fail too.
    pub needs: &'static [&'static str],
    /// Earlier checks that learn something for it. If they fail, it finds another way.
    pub uses: &'static [&'static str],
    /// The topics whose faults of form it reports.
    pub owns: &'static [&'static str],
    pub pace: Pace,
    pub run: fn(&mut Stage) -> Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As fast as the server can go, and more slowly when tried again.
    Fast,
    /// The same, but chance has no part in it, so one fault is enough.
    Once,
    /// It needs a time unit that is long beside the network's delays.
    Timed,
    /// It sends nothing, and judges what the other checks have met.
    Passive,
}

impl Check {
    const fn new(name: &'static str, run: fn(&mut Stage) -> Verdict, rule: &'static str) -> Self {
        Self { name, rule, needs: &[], uses: &[], owns: &[], pace: Pace::Fast, run }
    }

    const fn needs(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    const fn uses(self, uses: &'static [&'static str]) -> Self {
        Self { uses, ..self }
    }

    const fn owns(self, owns: &'static [&'static str]) -> Self {
        Self { owns, ..self }
    }

    const fn pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.split('.').next() == Some(name)
    }
}

/// These run whatever is chosen, since they learn the teams, the size and the frequency.
const GROUNDWORK: &[&[Check]] =
    &[greeting::CHECKS, frequency::REQUESTS, handshake::FIRST, commands::FIRST, frequency::HIGH];

const OTHERS: &[&[Check]] = &[
    handshake::CHECKS,
    commands::CHECKS,
    requests::CHECKS,
    moves::CHECKS,
    items::CHECKS,
    costs::CHECKS,
    queue::CHECKS,
    senses::CHECKS,
    eject::CHECKS,
    ritual::CHECKS,
    events::CHECKS,
    hunger::CHECKS,
    items::REFILLS,
    // What most often kills a server comes last, so that little is lost if it cannot be restarted.
    eggs::CHECKS,
    victory::CHECKS,
    senses::LONG,
    requests::RISKY,
    leaving::CHECKS,
    review::CHECKS,
];

fn all() -> impl DoubleEndedIterator<Item = &'static Check> {
    GROUNDWORK.iter().chain(OTHERS).copied().flatten()
}

pub fn known_name(name: &str) -> Result<String, String> {
    if all().any(|check| check.is_called(name)) {
        return Ok(name.into());
    }
    let names: Vec<_> = all().map(|check| check.name).collect();
    Err(format!("the checks are {}", names.join(", ")))
}

/// The checks with these names and all that they need. With no names, every check.
pub fn select(names: &[String]) -> Vec<&'static Check> {
    let mut wanted: Vec<&str> = names.iter().map(String::as_str).collect();
    wanted.extend(GROUNDWORK.iter().copied().flatten().map(|check| check.name));
    wanted.push(ALIVE);
    let mut chosen = Vec::new();
    for check in all().rev() {
        if names.is_empty() || wanted.iter().any(|name| check.is_called(name)) {
            wanted.extend(check.needs.iter().chain(check.uses));
            chosen.insert(0, check);
        }
    }
    for (index, check) in chosen.iter().enumerate() {
        let is_earlier = |need: &&str| chosen[..index].iter().any(|other| other.name == *need);
        let mut earlier = check.needs.iter().chain(check.uses);
        debug_assert!(earlier.all(is_earlier), "{} runs too early", check.name);
    }
    chosen
}
