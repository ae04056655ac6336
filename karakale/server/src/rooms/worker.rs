//! A thread that ticks rooms.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use karakale_net::RoomCode;
use karakale_sim::TICKS_PER_SECOND;
use tilecast_core::FixedStep;
use tokio::sync::oneshot;
use tracing::error;

use super::exit::Exit;
use super::link::Link;
use super::room::Room;
use crate::dismissal::Dismissal;
use crate::lobby::Ticket;
use crate::metrics::Totals;
use crate::shared::Shared;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Taken between two ticks even when there is no time to spare.
const ORDERS_PER_TICK: usize = 8;
/// How long a stopping server waits for clients to take the reason.
const LAST_WORDS: Duration = Duration::from_millis(200);

pub enum Order {
    Open { code: RoomCode, hosted: bool },
    Close(RoomCode),
    Join(Box<Link>, Ticket),
    Refuse(Box<Link>, Dismissal),
    Answer(oneshot::Sender<()>),
    EnforceBans,
    Drain,
    Stop,
}

pub struct Worker {
    shared: Arc<Shared>,
    orders: Receiver<Order>,
    rooms: Vec<Room>,
    exit: Exit,
    /// When the next tick should start.
    due: Instant,
    stop_at: Option<Instant>,
}

impl Worker {
    pub fn new(shared: Arc<Shared>, orders: Receiver<Order>) -> Self {
        let exit = Exit::new(Arc::clone(&shared));
        Self { shared, orders, rooms: Vec::new(), exit, due: Instant::now(), stop_at: None }
    }

    pub fn run(mut self) {
        while !self.stop_at.is_some_and(|at| self.exit.is_empty() || Instant::now() > at) {
            if self.exit.is_empty() && self.rooms.iter().all(Room::is_empty) {
                let Ok(order) = self.orders.recv() else { return };
                self.obey(order);
                self.due = Instant::now();
            } else {
                self.obey_until_due();
                self.tick();
            }
        }
    }

    fn obey_until_due(&mut self) {
        for taken in 0.. {
            let wait = self.due.saturating_duration_since(Instant::now());
            if wait.is_zero() && taken >= ORDERS_PER_TICK {
                return;
            }
            let Ok(order) = self.orders.recv_timeout(wait) else { return };
            self.obey(order);
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        match order {
            Order::Open { code, hosted } => {
                let shared = Arc::clone(&self.shared);
                match catch_unwind(AssertUnwindSafe(|| Room::new(code, hosted, shared))) {
                    Ok(room) => self.rooms.push(room),
                    Err(_) => self.note_fault(code),
                }
            }
            Order::Close(code) => {
                if let Some(place) = self.place_of(code) {
                    self.rooms.remove(place).close(Dismissal::NoRoom, &mut self.exit);
                }
            }
            Order::Join(link, ticket) => match self.place_of(ticket.code) {
                Some(place) => _ = self.contain(place, |room, exit| room.join(link, ticket, exit)),
                None => self.exit.dismiss(link, None, Dismissal::NoRoom),
            },
            Order::Refuse(link, why) => self.exit.dismiss(link, None, why),
            Order::Answer(caller) => _ = caller.send(()),
            Order::EnforceBans => self.each_room(|room, _| room.enforce_bans()),
            Order::Drain => self.each_room(|room, _| room.drain()),
            Order::Stop => {
                self.rooms
                    .drain(..)
                    .for_each(|room| room.close(Dismissal::Stopping, &mut self.exit));
                self.stop_at = Some(Instant::now() + LAST_WORDS);
            }
        }
    }

    pub(super) fn tick(&mut self) {
        let started = Instant::now();
        let behind = started.saturating_duration_since(self.due);
        // After a long stall the rooms resume, and do not race.
        let skipped = if behind > FixedStep::LONGEST_FRAME {
            self.due = started;
            behind.div_duration_f32(TICK) as u64
        } else {
            0
        };
        self.due += TICK;
        let (deadline, mut now, mut totals) = (self.due, started, Totals::default());
        self.each_room(|room, exit| {
            if !room.is_empty() {
                room.tick(now, &mut totals, exit);
                now = Instant::now();
                totals.ticks += 1 + skipped;
                totals.late_ticks += u64::from(now > deadline) + skipped;
            }
        });
        self.exit.tick(now);
        totals.busy = now - started;
        self.shared.metrics.add(totals);
    }

    fn place_of(&self, code: RoomCode) -> Option<usize> {
        self.rooms.iter().position(|room| room.code == code)
    }

    fn each_room(&mut self, mut work: impl FnMut(&mut Room, &mut Exit)) {
        let mut place = 0;
        while place < self.rooms.len() {
            place += usize::from(self.contain(place, &mut work));
        }
    }

    /// Ends the room, and only that room, if `work` panics. Says whether it is still there.
    fn contain(&mut self, place: usize, work: impl FnOnce(&mut Room, &mut Exit)) -> bool {
        let (room, exit) = (&mut self.rooms[place], &mut self.exit);
        let survived = catch_unwind(AssertUnwindSafe(|| work(room, exit))).is_ok();
        if !survived {
            let room = self.rooms.remove(place);
            self.note_fault(room.code);
            room.close(Dismissal::Fault, &mut self.exit);
        }
        survived
    }

    fn note_fault(&self, code: RoomCode) {
        error!(room = %code, "room ended by a panic");
        self.shared.lobby.forget(code);
        self.shared.metrics.add(Totals { faults: 1, ..Totals::default() });
    }
}
