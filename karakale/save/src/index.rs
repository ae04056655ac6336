//! The slots, and what is in them.

use std::fmt::{self, Display};

use crate::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Quick,
    /// Counted from 1.
    Manual(u8),
    /// Counted from 1. There are as many as there are games.
    Auto(u32),
}

impl Slot {
    pub const QUICK: Self = Self::Quick;
    pub const MANUAL: [Self; 6] = [
        Self::Manual(1),
        Self::Manual(2),
        Self::Manual(3),
        Self::Manual(4),
        Self::Manual(5),
        Self::Manual(6),
    ];

    pub fn is_auto(self) -> bool {
        matches!(self, Self::Auto(_))
    }

    /// A slot whose first file cannot be read goes on in a second, and so on.
    pub fn file_name(self, attempt: u32) -> String {
        let stem = match self {
            Self::Quick => "quick".to_owned(),
            Self::Manual(number) => format!("slot-{number}"),
            Self::Auto(number) => format!("auto-{number}"),
        };
        if attempt == 1 { format!("{stem}.sav") } else { format!("{stem}.{attempt}.sav") }
    }

    /// The slot for which [`Self::file_name`] could have given `name`, in any letter case.
    pub fn of_file(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let mut parts = name.split('.');
        let slot = match parts.next()?.split_once('-') {
            Some(("slot", number)) => {
                *Self::MANUAL.get(number.parse::<usize>().ok()?.checked_sub(1)?)?
            }
            Some(("auto", number)) => Self::Auto(number.parse().ok()?),
            _ => Self::Quick,
        };
        (slot.file_name(parts.next()?.parse().unwrap_or(1)) == name).then_some(slot)
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Quick => f.write_str("Quick save"),
            Self::Manual(number) => write!(f, "Slot {number}"),
            Self::Auto(_) => f.write_str("Autosave"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Unreadable {
    /// `None` if the whole folder is.
    pub slot: Option<Slot>,
    /// Names the file and the cause.
    pub message: String,
}

/// The index of one folder's saves.
#[derive(Debug, Default)]
pub struct SaveIndex {
    /// The newest first.
    saves: Vec<(Slot, Summary)>,
    pub unreadable: Vec<Unreadable>,
    /// Of any save that has been here, even one that has since been refused: that will look whole
    /// again to the next program.
    highest_number: u64,
}

impl SaveIndex {
    pub fn get(&self, slot: Slot) -> Option<&Summary> {
        self.saves().find(|(own, _)| *own == slot).map(|(_, summary)| summary)
    }

    pub fn put(&mut self, slot: Slot, summary: Summary) {
        self.saves.retain(|(own, _)| *own != slot);
        let place = self.saves.partition_point(|(_, other)| other.number > summary.number);
        self.saves.insert(place, (slot, summary));
        self.highest_number = self.highest_number.max(summary.number);
    }

    /// Holds these saves and no others, with room for `spare` more.
    pub fn refill(&mut self, mut saves: Vec<(Slot, Summary)>, spare: usize) {
        saves.sort_by_key(|(slot, summary)| (u64::MAX - summary.number, *slot));
        saves.reserve(spare);
        self.highest_number = self.highest_number.max(saves.first().map_or(0, |it| it.1.number));
        self.saves = saves;
    }

    /// The newest first.
    pub fn saves(&self) -> impl ExactSizeIterator<Item = (Slot, &Summary)> + Clone {
        self.saves.iter().map(|(slot, summary)| (*slot, summary))
    }

    pub fn newest(&self) -> Option<(Slot, &Summary)> {
        self.saves().next()
    }

    /// For a save, or as the id of a new run. It is the time, in microseconds since 1970, so that
    /// windows that know nothing of each other agree on which save is newer. If the clock has been
    /// put back, it is still higher than any here.
    pub fn next_number(&self, now: u64) -> u64 {
        now.max(self.highest_number.saturating_add(1))
    }

    /// The autosave that a game can go on in once `save` is loaded. `None` if it has none, or if
    /// that is further on, and so must be kept.
    pub fn autosave_behind(&self, save: &Summary) -> Option<Slot> {
        let is_its_own =
            |(slot, other): &(Slot, &Summary)| slot.is_auto() && other.run.id == save.run.id;
        let (slot, latest) = self.saves().find(is_its_own)?;
        let played = |it: &Summary| (it.run.seconds, it.seconds);
        (latest.number <= save.number && played(latest) <= played(save)).then_some(slot)
    }

    /// Unreadable files that no later save has taken the place of.
    pub fn losses(&self) -> impl Iterator<Item = &Unreadable> {
        self.unreadable.iter().filter(|file| file.slot.is_none_or(|slot| self.get(slot).is_none()))
    }
}
