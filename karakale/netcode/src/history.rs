//! The last second of snapshots. Both ends keep one, for baselines and to interpolate between.

use karakale_content::Content;

use crate::timing::MOMENTS_PER_SNAPSHOT;
use crate::{Interpolation, Round, Snapshot, WorldSnapshot};

/// In snapshots. A client that has acknowledged none of them is sent everything afresh.
pub const HISTORY_LENGTH: u32 = 32;

pub struct History {
    /// At its number modulo the length, with that number.
    slots: Vec<(Option<u32>, Snapshot)>,
    /// The next snapshot is made here, so that one that turns out to be bad spoils nothing.
    draft: Snapshot,
    newest: Option<u32>,
}

fn slot_of(number: u32) -> usize {
    (number % HISTORY_LENGTH) as usize
}

impl History {
    pub fn new(content: &Content) -> Self {
        let slots = (0..HISTORY_LENGTH).map(|_| (None, Snapshot::reserve(content))).collect();
        Self { slots, draft: Snapshot::reserve(content), newest: None }
    }

    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|(number, _)| *number = None);
        self.newest = None;
    }

    pub fn get(&self, number: u32) -> Option<&Snapshot> {
        let (kept, snapshot) = &self.slots[slot_of(number)];
        (*kept == Some(number)).then_some(snapshot)
    }

    pub fn newest(&self) -> Option<(u32, &Snapshot)> {
        self.newest.and_then(|number| Some((number, self.get(number)?)))
    }

    /// Whether a snapshot of this number would be new, and not too old to keep.
    pub fn wants(&self, number: u32) -> bool {
        let is_recent =
            self.newest.is_none_or(|newest| newest.saturating_sub(number) < HISTORY_LENGTH);
        is_recent && self.get(number).is_none()
    }

    /// A snapshot to overwrite and then [keep](Self::keep), and the one numbered `baseline`.
    pub fn draft(&mut self, baseline: Option<u32>) -> (&mut Snapshot, Option<&Snapshot>) {
        let slot = baseline.map(|number| &self.slots[slot_of(number)]);
        (&mut self.draft, slot.filter(|(kept, _)| *kept == baseline).map(|(_, snapshot)| snapshot))
    }

    pub fn keep(&mut self, number: u32) {
        let (kept, snapshot) = &mut self.slots[slot_of(number)];
        std::mem::swap(snapshot, &mut self.draft);
        *kept = Some(number);
        self.newest = self.newest.max(Some(number));
    }

    /// `round` at a moment of the room's clock, or as near to it as there are snapshots.
    pub fn interpolate(&self, moment: u64, round: Round) -> Option<Interpolation<'_>> {
        let newest = self.newest?;
        let oldest = newest.saturating_sub(HISTORY_LENGTH - 1);
        let snapshot = |number: u32| -> Option<(u64, &WorldSnapshot)> {
            let snapshot = &self.get(number)?.world;
            (snapshot.head.round == round)
                .then_some((u64::from(number) * MOMENTS_PER_SNAPSHOT, snapshot))
        };
        let last_before = (moment / MOMENTS_PER_SNAPSHOT).min(newest.into()) as u32;
        let before = (oldest..=last_before).rev().find_map(snapshot);
        let after =
            (last_before.max(oldest)..=newest).filter_map(snapshot).find(|(at, _)| *at > moment);
        match (before, after) {
            (Some((start, from)), Some((end, to))) => Some(Interpolation {
                from,
                to,
                share: (moment - start) as f32 / (end - start) as f32,
            }),
            _ => before.or(after).map(|(_, from)| Interpolation { from, to: from, share: 0.0 }),
        }
    }
}
