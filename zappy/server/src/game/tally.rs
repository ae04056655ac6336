//! How a team has fared.

use std::collections::BTreeMap;

use zappy_protocol::rules::MAX_LEVEL;

use crate::Units;

/// How often each cause has come up, by its `name`.
pub type Counts = BTreeMap<&'static str, u64>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub deaths: Counts,
    /// Each `Incantation` that was refused at once, and each ritual that failed with a player of
    /// this team in it.
    pub failed_rituals: Counts,
    /// Each `ko`, and each command that was dropped from a full queue.
    pub refusals: Counts,
    /// When one of its players first had each level, from 1.
    pub levels_reached: [Option<Units>; MAX_LEVEL as usize],
}

impl Tally {
    /// The highest level that any of its players has had. 0 if none was born.
    pub fn top_level(&self) -> u8 {
        self.levels_reached.iter().rposition(Option::is_some).map_or(0, |index| index as u8 + 1)
    }

    pub(super) fn reach(&mut self, level: u8, now: Units) {
        self.levels_reached[usize::from(level) - 1].get_or_insert(now);
    }
}

pub(super) fn count(counts: &mut Counts, cause: &'static str) {
    *counts.entry(cause).or_default() += 1;
}
