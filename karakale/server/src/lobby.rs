//! Which rooms there are, who goes where, and when a room closes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use karakale_net::{Destination, RoomCode};
use karakale_room::Summary;
use karakale_sim::MAX_PLAYERS;
use tokio::sync::oneshot;
use tracing::info;

use crate::Limits;
use crate::dismissal::Dismissal;
use crate::gate::Throttle;
use crate::lock::lock;
use crate::random::random_number;
use crate::rooms::Order;
use crate::source::Source;

/// How many answers to codes are remembered. The oldest makes way.
const MAX_ANSWERED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    /// Listed, and without a host.
    Public,
    /// Found only by its code.
    Private { creator: Source },
    /// Listed, with a host, and open for as long as the server runs.
    Standing,
}

impl RoomKind {
    pub fn is_listed(self) -> bool {
        !matches!(self, Self::Private { .. })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private { .. } => "private",
            Self::Standing => "standing",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: RoomKind,
    /// As its worker last told it.
    pub summary: Option<Summary>,
    worker: usize,
    tickets: usize,
    /// When the last ticket was given back.
    left_at: Instant,
}

impl Entry {
    /// Whoever is still on the way in counts, so that a rush does not overfill a room.
    fn seats_taken(&self) -> usize {
        let (watching, held) = self.summary.map_or((0, 0), |room| (room.spectators, room.held));
        self.tickets.saturating_sub(watching.into()) + usize::from(held)
    }
}

#[derive(Default)]
struct Directory {
    rooms: BTreeMap<RoomCode, Entry>,
    /// Who has been told whether a code is a room's, oldest first. Asking again
    /// teaches them nothing, so it is not limited: many people may share an address and a link.
    answered: VecDeque<(Source, RoomCode)>,
    ended: u64,
    draining: bool,
}

#[derive(Clone, Copy)]
pub struct Census {
    pub open: u64,
    /// Since the server started.
    pub ended: u64,
}

pub struct Lobby {
    limits: Limits,
    workers: Vec<Sender<Order>>,
    guesses: Throttle,
    directory: Mutex<Directory>,
}

/// A connection's place in a room. The room stays open while any is held.
pub struct Ticket {
    pub code: RoomCode,
    worker: usize,
    lobby: Arc<Lobby>,
}

impl Lobby {
    pub fn new(limits: Limits, workers: Vec<Sender<Order>>) -> Self {
        let guesses = Throttle::per_minute(limits.guesses_per_minute);
        Self { limits, workers, guesses, directory: Mutex::default() }
    }

    /// `destination` is `None` for something that is no code at all.
    pub fn admit(
        self: &Arc<Self>,
        destination: Option<Destination>,
        source: Source,
        now: Instant,
    ) -> Result<Ticket, Dismissal> {
        let mut directory = lock(&self.directory);
        let code = match destination.ok_or(Dismissal::NoRoom)? {
            Destination::Room(code) => self.look_up(&mut directory, code, source, now)?,
            _ if directory.draining => return Err(Dismissal::Stopping),
            Destination::Create => {
                let kind = RoomKind::Private { creator: source };
                let own = directory.rooms.values().filter(|room| room.kind == kind).count();
                if own >= self.limits.rooms_per_address as usize {
                    return Err(Dismissal::TooManyRooms);
                }
                self.open_in(&mut directory, kind, now)?
            }
            Destination::Public => match directory.fullest_with_a_seat() {
                Some(code) => code,
                None => self.open_in(&mut directory, RoomKind::Public, now)?,
            },
        };
        directory.note_answer(source, code);
        let room = directory.rooms.get_mut(&code).expect("it was just found or opened");
        room.tickets += 1;
        Ok(Ticket { code, worker: room.worker, lobby: Arc::clone(self) })
    }

    fn look_up(
        &self,
        directory: &mut Directory,
        code: RoomCode,
        source: Source,
        now: Instant,
    ) -> Result<RoomCode, Dismissal> {
        let is_guess = !directory.answered.contains(&(source, code));
        match directory.rooms.get(&code) {
            Some(room) if room.kind.is_listed() => Ok(code),
            // A right guess is refused too, or the refusals would tell right from wrong.
            _ if is_guess && self.guesses.is_spent(source, now) => Err(Dismissal::Guessing),
            Some(_) => Ok(code),
            None => {
                if is_guess {
                    self.guesses.take(source, now);
                    directory.note_answer(source, code);
                }
                Err(Dismissal::NoRoom)
            }
        }
    }

    pub fn open(&self, kind: RoomKind) -> Result<RoomCode, Dismissal> {
        self.open_in(&mut lock(&self.directory), kind, Instant::now())
    }

    fn open_in(
        &self,
        directory: &mut Directory,
        kind: RoomKind,
        now: Instant,
    ) -> Result<RoomCode, Dismissal> {
        let rooms = &mut directory.rooms;
        if rooms.len() >= self.limits.rooms as usize {
            return Err(Dismissal::Busy);
        }
        let mut codes = std::iter::repeat_with(|| RoomCode::from_random(random_number()));
        let code = codes.find(|code| !rooms.contains_key(code)).expect("the draws never end");
        let mut loads = vec![0; self.workers.len()];
        rooms.values().for_each(|room| loads[room.worker] += 1 + room.tickets);
        let worker = (0..loads.len()).min_by_key(|worker| loads[*worker]).unwrap_or_default();
        rooms.insert(code, Entry { kind, summary: None, worker, tickets: 0, left_at: now });
        self.order(worker, Order::Open { code, hosted: kind != RoomKind::Public });
        info!(room = %code, kind = kind.name(), worker, "room opened");
        Ok(code)
    }

    pub fn note(&self, code: RoomCode, summary: Summary) {
        if let Some(room) = lock(&self.directory).rooms.get_mut(&code) {
            room.summary = Some(summary);
        }
    }

    /// For a room that its worker has ended.
    pub fn forget(&self, code: RoomCode) {
        let mut directory = lock(&self.directory);
        directory.ended += u64::from(directory.rooms.remove(&code).is_some());
    }

    /// Closes the rooms that have been empty for too long.
    pub fn tidy(&self, now: Instant) {
        self.guesses.forget_the_quiet(now);
        let Directory { rooms, ended, .. } = &mut *lock(&self.directory);
        rooms.retain(|code, room| {
            let abandoned = room.tickets == 0 && now - room.left_at >= self.limits.empty_room;
            let stays = !abandoned || room.kind == RoomKind::Standing;
            if !stays {
                self.order(room.worker, Order::Close(*code));
                *ended += 1;
            }
            stays
        });
    }

    /// From now on only a room's code lets anybody in, so that a dropped player can still return.
    pub fn drain(&self) {
        if !std::mem::replace(&mut lock(&self.directory).draining, true) {
            self.order_all(|| Order::Drain);
        }
    }

    pub fn is_draining(&self) -> bool {
        lock(&self.directory).draining
    }

    pub fn rooms(&self) -> Vec<(RoomCode, Entry)> {
        lock(&self.directory).rooms.iter().map(|(code, room)| (*code, *room)).collect()
    }

    pub fn census(&self) -> Census {
        let directory = lock(&self.directory);
        Census { open: directory.rooms.len() as u64, ended: directory.ended }
    }

    /// Ends when every worker has answered, or with `false` if one has stopped.
    pub async fn call_the_roll(&self) -> bool {
        for worker in 0..self.workers.len() {
            let (answer, answered) = oneshot::channel();
            self.order(worker, Order::Answer(answer));
            if answered.await.is_err() {
                return false;
            }
        }
        true
    }

    /// A worker that has stopped drops what it is sent, which closes any socket in it.
    pub fn order(&self, worker: usize, order: Order) {
        let _ = self.workers[worker].send(order);
    }

    pub fn order_all(&self, order: impl Fn() -> Order) {
        (0..self.workers.len()).for_each(|worker| self.order(worker, order()));
    }
}

impl Directory {
    fn note_answer(&mut self, source: Source, code: RoomCode) {
        self.answered.retain(|answer| *answer != (source, code));
        if self.answered.len() == MAX_ANSWERED {
            self.answered.pop_front();
        }
        self.answered.push_back((source, code));
    }

    fn fullest_with_a_seat(&self) -> Option<RoomCode> {
        let listed = self.rooms.iter().filter(|(_, room)| room.kind.is_listed());
        let open = listed.filter(|(_, room)| room.seats_taken() < MAX_PLAYERS);
        open.min_by_key(|(_, room)| Reverse(room.tickets)).map(|(code, _)| *code)
    }
}

impl Ticket {
    pub fn worker(&self) -> usize {
        self.worker
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(room) = lock(&self.lobby.directory).rooms.get_mut(&self.code) {
            room.tickets = room.tickets.saturating_sub(1);
            room.left_at = Instant::now();
        }
    }
}
