//! The queen's count of eggs and of the drones that should come out of them.

use std::collections::VecDeque;

use crate::Act;
use crate::body::Time;

/// From the order to lay until the newborn has spoken, with room to spare.
const HATCHING: Time = 90;
/// The most slots that a team of the school's server starts with.
const MAX_HATCHED_AT_ONCE: u32 = 200;
/// The most slots that are given back.
const MAX_OWED: u32 = 8;

#[derive(Default)]
pub struct Brood {
    /// When each newborn that is on its way will be given up.
    expected: VecDeque<Time>,
    /// The server's last count of the team's eggs.
    free: u32,
    /// Eggs left on the nest for drones of other processes.
    spare: u32,
    /// Slots that the team started with, which were used and are yet to be replaced by spare eggs.
    owed: Option<u32>,
    laying_a_spare: bool,
    /// Eggs must be laid before the count is believed again, since some servers miscount.
    just_drained: bool,
}

impl Brood {
    pub fn expected(&mut self, now: Time) -> u32 {
        self.expected.retain(|deadline| now < *deadline);
        self.expected.len() as u32
    }

    pub fn expect(&mut self, now: Time) {
        self.expected.push_back(now + HATCHING);
        self.just_drained = false;
    }

    pub fn note_birth(&mut self) {
        self.expected.pop_front();
    }

    pub fn note_count(&mut self, eggs: u32) {
        self.free = eggs;
        self.spare = self.spare.min(eggs);
        self.owed.get_or_insert(eggs.min(MAX_OWED));
    }

    /// A newcomer gets any egg of its team. So eggs that lie elsewhere are all hatched first, and
    /// every later drone is born on the nest. Returns whether there were any.
    pub fn drain(&mut self, now: Time, acts: &mut Vec<Act>) -> bool {
        if self.free <= self.spare || self.just_drained {
            return false;
        }
        acts.extend(vec![Act::Hatch; self.free.min(MAX_HATCHED_AT_ONCE) as usize]);
        self.expect(now);
        self.owed = self.owed.map(|owed| owed + self.spare);
        (self.free, self.spare, self.just_drained) = (0, 0, true);
        true
    }

    /// Returns whether a slot is owed, and if so takes the next egg for it.
    pub fn start_a_spare(&mut self) -> bool {
        self.laying_a_spare = self.free <= self.spare && self.owed.is_some_and(|owed| owed > 0);
        self.laying_a_spare
    }

    /// Returns whether the egg just laid is to be hatched.
    pub fn note_egg(&mut self) -> bool {
        let is_spare = std::mem::take(&mut self.laying_a_spare);
        if is_spare {
            self.spare += 1;
            self.owed = self.owed.map(|owed| owed - 1);
        }
        !is_spare
    }
}
