//! The slots, and what is in them.

use std::fmt::{self, Display};

use crate::{Run, Summary};

/// Each slot's name in a file's name, and on screen.
const SLOTS: [(&str, &str); Slot::COUNT] = [
    ("quick", "Quick save"),
    ("auto-1", "Autosave"),
    ("auto-2", "Autosave"),
    ("auto-3", "Autosave"),
    ("slot-1", "Slot 1"),
    ("slot-2", "Slot 2"),
    ("slot-3", "Slot 3"),
    ("slot-4", "Slot 4"),
    ("slot-5", "Slot 5"),
    ("slot-6", "Slot 6"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const COUNT: usize = 10;
    pub const QUICK: Self = Self(0);
    pub const AUTOMATIC: [Self; 3] = [Self(1), Self(2), Self(3)];
    pub const MANUAL: [Self; 6] = [Self(4), Self(5), Self(6), Self(7), Self(8), Self(9)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// How its file's name begins.
    pub fn stem(self) -> &'static str {
        SLOTS[self.index()].0
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(SLOTS[self.index()].1)
    }
}

#[derive(Clone, Debug)]
pub struct Unreadable {
    /// `None` if the whole folder is.
    pub slot: Option<Slot>,
    /// Names the file and the cause.
    pub message: String,
}

#[derive(Debug, Default)]
pub struct Shelf {
    saves: [Option<Summary>; Slot::COUNT],
    pub unreadable: Vec<Unreadable>,
    least_number: u64,
}

impl Shelf {
    pub fn get(&self, slot: Slot) -> Option<&Summary> {
        self.saves[slot.index()].as_ref()
    }

    pub fn put(&mut self, slot: Slot, summary: Summary) {
        self.saves[slot.index()] = Some(summary);
    }

    pub fn saves(&self) -> impl Iterator<Item = (Slot, &Summary)> {
        Slot::all().filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    pub fn newest(&self) -> Option<(Slot, &Summary)> {
        self.saves().max_by_key(|(_, summary)| summary.number)
    }

    /// For the next save, or as the id of a new run. Never [`Run::TRIAL`].
    pub fn next_number(&self) -> u64 {
        self.newest()
            .map_or(0, |(_, summary)| summary.number)
            .saturating_add(1)
            .max(self.least_number)
    }

    /// Takes the place of `earlier`. Numbers go on from those of its saves, even of one that has
    /// been refused since: that will look whole again to the next program.
    pub fn replace(self, earlier: &mut Self) {
        *earlier = Self { least_number: earlier.next_number(), ..self };
    }

    /// The autosave that this run has, or else an empty one, or else the one with least to lose.
    pub fn autosave_for(&self, run: u64) -> Slot {
        let loss = |slot: &Slot| match self.get(*slot) {
            Some(summary) if summary.run.id == run => (0, 0, 0),
            None => (1, 0, 0),
            Some(summary) => (2, summary.seconds_at_stake(), summary.number),
        };
        Slot::AUTOMATIC.into_iter().min_by_key(loss).expect("there are some")
    }

    pub fn autosave_of(&self, run: u64) -> Option<&Summary> {
        self.get(self.autosave_for(run)).filter(|summary| summary.run.id == run)
    }

    /// A save from a level that its game has since left behind goes on as a game of its own, so
    /// that the later autosave is kept.
    pub fn run_resumed_from(&self, save: &Summary) -> Run {
        let Run { id, seconds, .. } = save.run;
        let is_behind = self.autosave_of(id).is_some_and(|latest| latest.run.seconds > seconds);
        Run { id: if is_behind && id != Run::TRIAL { save.number } else { id }, ..save.run }
    }

    /// Unreadable files that no later save has taken the place of.
    pub fn losses(&self) -> impl Iterator<Item = &Unreadable> {
        self.unreadable.iter().filter(|file| file.slot.is_none_or(|slot| self.get(slot).is_none()))
    }
}
