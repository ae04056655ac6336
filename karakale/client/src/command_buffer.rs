//! The commands that the server has yet to answer, and what was predicted of each.

use karakale_net::sequence::{COMMAND_BITS, VIEW_BITS, claim, expand, low_bits};
use karakale_net::{Acknowledgement, Commands, TimedCommand};
use karakale_netcode::{OwnState, Step};

/// About two seconds. With so many unanswered, the player stands frozen.
const CAPACITY: u32 = 128;

#[derive(Clone, Copy)]
struct Entry {
    step: Step,
    view: u64,
    /// As first predicted, and claimed to the server. A later replay may have found another.
    state: OwnState,
}

pub struct CommandBuffer {
    /// Each at its number modulo the capacity.
    entries: Vec<Option<Entry>>,
    newest: u32,
    /// The last command that the server has run, and the player's state after it.
    done: u32,
    confirmed: Option<OwnState>,
}

impl CommandBuffer {
    pub fn new() -> Self {
        Self { entries: vec![None; CAPACITY as usize], newest: 0, done: 0, confirmed: None }
    }

    pub fn reset(&mut self) {
        self.entries.fill(None);
        (self.newest, self.done, self.confirmed) = (0, 0, None);
    }

    fn entry(&self, number: u32) -> Option<&Entry> {
        self.entries[(number % CAPACITY) as usize].as_ref()
    }

    pub fn has_room(&self) -> bool {
        self.newest - self.done < CAPACITY - 1
    }

    pub fn push(&mut self, step: Step, view: u64, state: OwnState) {
        self.newest += 1;
        self.entries[(self.newest % CAPACITY) as usize] = Some(Entry { step, view, state });
    }

    /// Takes the word of the newest snapshot. `None` if it speaks of a command that it cannot.
    pub fn confirm(&mut self, done: Acknowledgement) -> Option<()> {
        let number = expand(done.command, COMMAND_BITS, self.newest)?;
        self.done = (self.done..=self.newest).contains(&number).then_some(number)?;
        self.confirmed = Some(done.correction.or_else(|| Some(self.entry(number)?.state))?);
        Some(())
    }

    pub fn confirmed(&self) -> Option<&OwnState> {
        self.confirmed.as_ref()
    }

    /// Each with its view.
    pub fn unanswered(&self) -> impl Iterator<Item = (Step, u64)> {
        let entries = (self.done + 1..=self.newest).filter_map(|number| self.entry(number));
        entries.map(|entry| (entry.step, entry.view))
    }

    /// The newest command and up to `repeats` before it, of those that are unanswered.
    pub fn commands(&self, repeats: u32) -> Option<Commands> {
        let state = &self.entry(self.newest).filter(|_| self.newest > self.done)?.state;
        let first = self.newest.saturating_sub(repeats).max(self.done + 1);
        let entries = (first..=self.newest).filter_map(|number| self.entry(number));
        let timed = |entry: &Entry| TimedCommand {
            command: entry.step.command,
            view: low_bits(entry.view, VIEW_BITS),
        };
        Some(Commands {
            newest: low_bits(self.newest.into(), COMMAND_BITS),
            claim: claim(state, self.newest),
            list: entries.map(timed).collect(),
        })
    }
}
