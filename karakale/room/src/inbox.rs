//! One player's commands, on their way from the network into ticks.
//!
//! Each tick earns the player the right to one command. A tick that finds none saves that right, so
//! a late burst catches up; but nobody ever runs more commands than ticks have passed.

use karakale_net::sequence::{COMMAND_BITS, expand};
use karakale_net::{Commands, TimedCommand};
use karakale_sim::{PlayerCommand, TICKS_PER_SECOND};
use tilecast_core::Angle;

/// The most commands that are run in one tick.
pub const CATCH_UP: usize = 4;

const CAPACITY: u32 = 64;
/// The most ticks that can be saved. A player who is silent for longer stands still, and the
/// commands for that time are dropped when they come.
const MAX_CREDIT: u32 = TICKS_PER_SECOND / 2;
/// How many commands may wait beyond those that have been earned, as after a pause.
const MAX_UNEARNED: u32 = 20;
/// A queue of up to this many is a cushion against jitter. A longer one is a backlog.
const MAX_CUSHION: u32 = 6;
/// Whatever part of the cushion goes unused for this many ticks is only delay, and is run off.
const REVIEW_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// How many ticks a missing command may hold up those behind it.
const GAP_TICKS: u32 = 4;
/// How long after a gap the client is asked to repeat its commands.
const WARY_TICKS: u32 = 20 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
struct Queued {
    timed: TimedCommand,
    claim: Option<u16>,
}

pub struct Inbox {
    /// Those after `done`, each at its number modulo the capacity.
    queue: [Option<Queued>; CAPACITY as usize],
    /// The last that was run or given up.
    done: u32,
    newest: u32,
    /// What the client said of its state after `done`.
    claim: Option<u16>,
    /// A change of weapon from a command that was given up.
    weapon: Option<u8>,
    credit: u32,
    /// Ticks in which the player was made to stand still, for want of a command.
    idled: u32,
    gap_ticks: u32,
    wary_ticks: u32,
    /// Since the last review: ticks, and the shortest that the queue has been.
    ticks: u32,
    shortest: u32,
    /// Commands still to be run off.
    surplus: u32,
}

impl Inbox {
    pub fn new() -> Self {
        Self {
            queue: [None; CAPACITY as usize],
            done: 0,
            newest: 0,
            claim: None,
            weapon: None,
            credit: 0,
            idled: 0,
            gap_ticks: 0,
            wary_ticks: 0,
            ticks: 0,
            shortest: CAPACITY,
            surplus: 0,
        }
    }

    /// Drops the commands that wait and the ticks that are saved. The numbering goes on.
    pub fn restart(&mut self) {
        *self = Self { done: self.newest, newest: self.newest, ..Self::new() };
    }

    /// The number of the last command that was run or given up, and the claim that came with it.
    pub fn done(&self) -> (u32, Option<u16>) {
        (self.done, self.claim)
    }

    pub fn misses_commands(&self) -> bool {
        self.wary_ticks > 0
    }

    pub fn accept(&mut self, commands: &Commands) {
        let Some(newest) = expand(commands.newest, COMMAND_BITS, self.newest) else { return };
        if newest.saturating_sub(self.newest) > 1 {
            self.wary_ticks = WARY_TICKS;
        }
        self.newest = self.newest.max(newest);
        while self.waiting() > CAPACITY {
            self.give_up();
        }
        for (number, timed) in (self.done..newest).rev().zip(commands.list.iter().rev()) {
            let slot = &mut self.queue[(number % CAPACITY) as usize];
            let queued = slot.get_or_insert(Queued { timed: *timed, claim: None });
            if number + 1 == newest {
                queued.claim = Some(commands.claim);
            }
        }
    }

    /// Gives this tick's commands to `run`, each with its view. `facing` is the player's.
    pub fn draw(&mut self, facing: Angle, mut run: impl FnMut(PlayerCommand, Option<u16>)) {
        self.credit = (self.credit + 1).min(MAX_CREDIT);
        self.wary_ticks = self.wary_ticks.saturating_sub(1);
        while self.waiting() > self.credit + MAX_UNEARNED {
            self.give_up();
        }
        // Left to wait, the commands of a stall would delay all that come after them.
        while self.idled > 0 && self.waiting() > self.credit {
            self.give_up();
            self.idled -= 1;
        }
        let mut ran = 0;
        while self.credit > 0 && self.may_run_after(ran) {
            let Some(TimedCommand { mut command, view }) = self.take_next() else { break };
            command.weapon = command.weapon.or(self.weapon.take());
            run(command, Some(view));
            self.credit -= 1;
            self.surplus = self.surplus.saturating_sub((ran > 0).into());
            ran += 1;
        }
        if self.credit == MAX_CREDIT {
            run(PlayerCommand::facing(facing), None);
            (self.credit, self.claim) = (self.credit - 1, None);
            self.idled = self.idled.saturating_add(1);
        }
        // The client's clock runs fast, or it cheats.
        if self.credit == 0 && ran == 1 && self.surplus > 0 && self.waiting() > 0 {
            self.give_up();
            self.surplus -= 1;
        }
        self.review(ran > 0);
    }

    fn waiting(&self) -> u32 {
        self.newest - self.done
    }

    fn may_run_after(&self, ran: usize) -> bool {
        ran == 0
            || (ran == 1 && self.surplus > 0)
            || (ran < CATCH_UP && self.waiting() > MAX_CUSHION)
    }

    fn next_slot(&mut self) -> &mut Option<Queued> {
        &mut self.queue[(self.done % CAPACITY) as usize]
    }

    fn take_next(&mut self) -> Option<TimedCommand> {
        while self.waiting() > 0 {
            if let Some(Queued { timed, claim }) = self.next_slot().take() {
                (self.done, self.claim, self.gap_ticks) = (self.done + 1, claim, 0);
                return Some(timed);
            }
            if self.gap_ticks < GAP_TICKS {
                self.gap_ticks += 1;
                break;
            }
            self.give_up();
        }
        None
    }

    fn give_up(&mut self) {
        let weapon = self.next_slot().take().and_then(|queued| queued.timed.command.weapon);
        (self.done, self.claim, self.weapon) = (self.done + 1, None, weapon.or(self.weapon));
    }

    fn review(&mut self, has_run: bool) {
        self.shortest = if has_run { self.shortest.min(self.waiting()) } else { 0 };
        self.ticks += 1;
        if self.ticks < REVIEW_TICKS {
            return;
        }
        // Saved ticks are for commands that are on their way, and not for a sprint later on.
        if has_run {
            self.credit = self.credit.min(self.waiting() + MAX_CREDIT / 2);
            self.idled = 0;
        }
        (self.surplus, self.shortest, self.ticks) = (self.shortest, CAPACITY, 0);
    }
}
