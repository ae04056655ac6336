//! Every check, in the order in which they run.

mod commands;
mod costs;
mod eject;
mod events;
mod handshake;
mod hunger;
mod items;
mod moves;
mod queue;
mod requests;
mod ritual;
mod senses;

use crate::stage::Stage;
use crate::verdict::Verdict;

pub struct Check {
    pub name: &'static str,
    pub rule: &'static str,
    /// Earlier checks, without which its own failure would mean nothing.
    pub needs: &'static [&'static str],
    /// It needs a time unit that is long beside the network's delays.
    pub is_timed: bool,
    pub run: fn(&mut Stage) -> Verdict,
}

impl Check {
    const fn new(name: &'static str, run: fn(&mut Stage) -> Verdict, rule: &'static str) -> Self {
        Self { name, rule, needs: &[], is_timed: false, run }
    }

    const fn needs(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    const fn timed(self) -> Self {
        Self { is_timed: true, ..self }
    }

    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.split('.').next() == Some(name)
    }
}

/// These run whatever is chosen, since they learn the teams, the size and the frequency.
const GROUNDWORK: [&[Check]; 2] = [handshake::WELCOME, requests::BASICS];

const OTHERS: [&[Check]; 14] = [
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
    events::UNREACHABLE,
];

fn all() -> impl DoubleEndedIterator<Item = &'static Check> {
    GROUNDWORK.into_iter().chain(OTHERS).flatten()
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
    wanted.extend(GROUNDWORK.into_iter().flatten().map(|check| check.name));
    let mut chosen = Vec::new();
    for check in all().rev() {
        if names.is_empty() || wanted.iter().any(|name| check.is_called(name)) {
            wanted.extend(check.needs);
            chosen.insert(0, check);
        }
    }
    for (index, check) in chosen.iter().enumerate() {
        let is_earlier = |need: &&str| chosen[..index].iter().any(|other| other.name == *need);
        debug_assert!(check.needs.iter().all(is_earlier), "{} runs too early", check.name);
    }
    chosen
}
