//! Learning what a server's orientation numbers mean from the steps that players take.

use zappy_protocol::Heading::{East, North, South, West};
use zappy_protocol::{Facing, Heading};

/// The heading for each number from 0 to 4, in every known convention. The reference's is first.
const CONVENTIONS: [[Option<Heading>; 5]; 6] = [
    [None, Some(North), Some(East), Some(South), Some(West)],
    [None, Some(South), Some(East), Some(North), Some(West)],
    [Some(North), Some(South), Some(West), Some(East), None],
    [Some(South), Some(North), Some(West), Some(East), None],
    [Some(North), Some(East), Some(South), Some(West), None],
    [Some(South), Some(East), Some(North), Some(West), None],
];
/// How many more steps a convention must explain to replace the current one.
const LEAD: u64 = 3;
/// A push moves no more players than this in practice.
const MAX_UNCONFIRMED: u64 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Compass {
    convention: usize,
    votes: [u64; CONVENTIONS.len()],
    /// Steps that may yet turn out to be a push, whose `pex` comes after its victims' `ppo`.
    unconfirmed: [u64; CONVENTIONS.len()],
    steps_unconfirmed: u64,
}

impl Compass {
    pub fn heading(&self, facing: Facing) -> Heading {
        CONVENTIONS[self.convention][usize::from(facing.0)].unwrap_or(North)
    }

    pub fn saw_step(&mut self, facing: Facing, step: Heading) {
        for (votes, convention) in self.unconfirmed.iter_mut().zip(CONVENTIONS) {
            *votes += u64::from(convention[usize::from(facing.0)] == Some(step));
        }
        self.steps_unconfirmed += 1;
        if self.steps_unconfirmed >= MAX_UNCONFIRMED {
            self.confirm();
        }
    }

    pub fn forget_unconfirmed(&mut self) {
        (self.unconfirmed, self.steps_unconfirmed) = Default::default();
    }

    pub fn confirm(&mut self) {
        if self.steps_unconfirmed == 0 {
            return;
        }
        self.votes.iter_mut().zip(self.unconfirmed).for_each(|(votes, more)| *votes += more);
        self.forget_unconfirmed();
        for candidate in 0..CONVENTIONS.len() {
            if self.votes[candidate] >= self.votes[self.convention] + LEAD {
                self.convention = candidate;
            }
        }
    }

    /// Whether the convention that was learnt is the reference's, but with north at y+1.
    pub fn only_swaps_north(&self) -> bool {
        self.convention == 1
    }

    /// Whether `step` fits the convention that was learnt but not the reference's.
    pub fn is_irregular(&self, facing: Facing, step: Heading) -> bool {
        self.heading(facing) == step && facing != step.into()
    }
}
