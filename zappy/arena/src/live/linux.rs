//! Watching the programs' processes, and making their sleeps pass in the game's time.

mod processes;
mod sleeps;

use std::collections::HashMap;
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use zappy_protocol::recording::Micros;

use super::clock::Clock;
use super::table::Table;
use super::watch::Activity;
use processes::{Process, Processes};
use sleeps::{Sleep, Sleeps};

/// A new process with no connection holds the clock for at most this long.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// A shorter sleep belongs to some runtime's own housekeeping, and is left alone.
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);
/// A sleep up to this length is taken for a pause between two looks at a socket.
const LONGEST_NAP: Duration = Duration::from_millis(20);

/// While we hold a `select`, only the server's lines end it early. A longer one may well be waiting
/// for something else.
const LONGEST_SELECT: Duration = Duration::from_millis(100);

/// A thread whose sleep we are to end.
struct Sleeper {
    sleep: Sleep,
    process: u32,
    due: Micros,
    is_napping: bool,
    memory: Rc<File>,
}

impl Sleeper {
    /// `None` if the sleep is better left to the wall's clock.
    fn new(sleep: &Sleep, id: u32, process: &mut Process, clock: &Clock) -> Option<Self> {
        let read = |memory: Rc<File>| Some((sleep.length(&memory)?, memory));
        let (length, memory) =
            process.memory().and_then(read).or_else(|| process.reopen_memory().and_then(read))?;
        // A deadline has come a little nearer by the time that we read it.
        let rounded = Duration::from_millis(length.as_micros().div_ceil(1000).try_into().ok()?);
        let is_polling = process.has_connected && length <= LONGEST_SELECT;
        (length >= SHORTEST_SLEEP && (is_polling || !sleep.watches_files())).then(|| Self {
            sleep: *sleep,
            process: id,
            due: clock.time().saturating_add(clock.scale(rounded)),
            is_napping: length <= LONGEST_NAP,
            memory,
        })
    }
}

pub struct Watch {
    processes: Processes,
    /// `None` in real time, and where the system refuses.
    sleeps: Option<Sleeps>,
    /// By thread.
    sleepers: HashMap<u32, Sleeper>,
    /// By thread, its process's `news` when it was last woken.
    told: HashMap<u32, u64>,
}

/// Whether `process` has drones, and all of them await replies.
fn is_waiting(table: &Table, process: u32) -> bool {
    let mut callers = table.callers().filter(|caller| caller.process == Some(process)).peekable();
    callers.peek().is_some() && callers.all(|caller| caller.idle_since.is_none())
}

/// Changes whenever `process` is sent something to act on.
fn news(table: &Table, process: u32) -> u64 {
    table.callers().filter(|caller| caller.process == Some(process)).map(|caller| caller.news).sum()
}

impl Watch {
    /// `launch` starts the programs, on a thread whose children's sleeps come to us.
    pub fn start<T: Send>(is_virtual: bool, launch: impl FnOnce() -> T + Send) -> (Self, T) {
        let launch = || (is_virtual.then(Sleeps::intercept).and_then(Result::ok), launch());
        let (sleeps, launched) = thread::scope(|scope| scope.spawn(launch).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let (processes, sleepers, told) = Default::default();
        (Self { processes, sleeps, sleepers, told }, launched)
    }

    pub fn follow(&mut self, ids: impl Iterator<Item = u32>) {
        ids.for_each(|id| self.processes.follow(id));
    }

    /// It is readable when a thread has begun to sleep.
    pub fn doorbell(&self) -> Option<BorrowedFd<'_>> {
        self.sleeps.as_ref().map(AsFd::as_fd)
    }

    /// Learns of new processes, connections and sleeps.
    pub fn update(&mut self, table: &mut Table, clock: &Clock) {
        for caller in table.callers_mut() {
            if let Some(port) = caller.new_port.take() {
                self.processes.refresh();
                caller.process = self.processes.find_owner(port);
            }
        }
        let Some(sleeps) = &self.sleeps else { return };
        let mut has_rung = false;
        while let Some(sleep) = sleeps.next() {
            has_rung = true;
            let process = self.processes.with_thread(sleep.thread);
            match process.and_then(|(id, process)| Sleeper::new(&sleep, id, process, clock)) {
                Some(sleeper) => drop(self.sleepers.insert(sleep.thread, sleeper)),
                None => sleeps.allow(&sleep),
            }
        }
        if !has_rung && sleeps.is_deserted() {
            self.sleeps = None;
            self.sleepers.clear();
        }
    }

    fn is_busy(&self, process: &Process) -> bool {
        process.threads().any(|(id, thread)| !self.sleepers.contains_key(&id) && thread.is_busy())
    }

    /// Whether a new process is at work that has not connected yet.
    pub fn is_starting(&mut self) -> bool {
        self.processes.refresh();
        let is_new = |process: &Process| !process.has_connected && process.age() < TIME_TO_START;
        self.processes.iter().any(|(_, process)| is_new(process) && self.is_busy(process))
    }

    /// A process whose drones all await replies may do what it likes. `expected` are those that
    /// should act soon, where `None` is one that we do not know.
    pub fn activity(&mut self, table: &Table, expected: &[Option<u32>]) -> Activity {
        // Twice, since a thread that we have not reached yet may wake one that we have passed.
        for _ in 0..2 {
            let mut processes = self.processes.iter().rev();
            if processes.any(|(id, process)| !is_waiting(table, id) && self.is_busy(process)) {
                return Activity::Busy;
            }
        }
        if self.processes.refresh() {
            return Activity::Busy;
        }
        let is_dozing = |process: &Process| {
            let mut threads = process.threads();
            threads.any(|(id, thread)| !self.sleepers.contains_key(&id) && thread.has_timeout())
        };
        let is_expected = |id| expected.contains(&Some(id)) || expected.contains(&None);
        let has_stranger =
            table.callers().any(|it| it.process.is_none() && it.idle_since.is_some());
        let mut processes = self.processes.iter();
        if has_stranger && expected.contains(&None)
            || processes.any(|(id, process)| is_expected(id) && is_dozing(process))
        {
            return Activity::Dozing;
        }
        Activity::Asleep
    }

    /// When it is to wake, as things stand.
    fn due(&self, sleeper: &Sleeper, table: &Table) -> Option<Micros> {
        let has_news = self.told.get(&sleeper.sleep.thread) != Some(&news(table, sleeper.process));
        if has_news && sleeper.sleep.watches_files() {
            return Some(0);
        }
        // A nap goes on for as long as its thread would only find an empty socket, and nap again.
        let goes_on = sleeper.is_napping && !has_news && is_waiting(table, sleeper.process);
        (!goes_on).then_some(sleeper.due)
    }

    pub fn wake_time(&self, table: &Table) -> Option<Micros> {
        self.sleepers.values().filter_map(|sleeper| self.due(sleeper, table)).min()
    }

    /// Returns whether it woke any.
    pub fn wake_due(&mut self, table: &Table, clock: &Clock) -> bool {
        let is_due = |it: &&Sleeper| self.due(it, table).is_some_and(|due| due <= clock.time());
        let due: Vec<_> = self.sleepers.values().filter(is_due).map(|it| it.sleep.thread).collect();
        due.iter().for_each(|thread| self.wake(*thread, table));
        !due.is_empty()
    }

    /// Before the game has begun there is no time to wait for, so a sleep is simply ended: the
    /// shortest, and first of a process that has not connected.
    pub fn wake_first(&mut self, table: &Table) {
        let has_connected =
            |it: &Sleeper| self.processes.get(it.process).is_some_and(|it| it.has_connected);
        let sleepers = self.sleepers.values().filter(|sleeper| !sleeper.sleep.watches_files());
        if let Some(first) = sleepers.min_by_key(|it| (has_connected(it), it.due)) {
            self.wake(first.sleep.thread, table);
        }
    }

    fn wake(&mut self, thread: u32, table: &Table) {
        if let Some((sleeper, sleeps)) = self.sleepers.remove(&thread).zip(self.sleeps.as_ref()) {
            self.told.insert(thread, news(table, sleeper.process));
            sleeps.end(&sleeper.sleep, &sleeper.memory);
        }
    }

    /// Kills the processes that have left their program's process group.
    pub fn kill_strays(&mut self) {
        self.processes.kill_all();
    }
}
