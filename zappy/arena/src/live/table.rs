//! The server, and the drones that sit at it: programs' on sockets, and ours in memory.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::os::fd::BorrowedFd;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use zappy_ai::{Link, Nursery};
use zappy_protocol::recording::Micros;
use zappy_server::{ClientKey, Game, Host, Settings, Units};

use crate::options::Options;
use crate::schedule::Fixture;

const READ_BYTES: usize = 4096;
/// So many broadcasts are news, lest they outgrow what a program reads at a time.
const MAX_UNNOTED: u32 = 16;

/// Where the server writes. It drops this when it has done with the client.
enum Outlet {
    Socket(Rc<Socket>),
    Memory(Rc<RefCell<Vec<u8>>>),
}

struct Socket {
    stream: TcpStream,
    /// Since they last counted as news.
    writes: Cell<u32>,
    is_full: Cell<bool>,
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Memory(inbox) => inbox.borrow_mut().write(bytes),
            Self::Socket(socket) => {
                socket.writes.set(socket.writes.get() + 1);
                (&socket.stream).write(bytes).inspect_err(|_| socket.is_full.set(true))
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A program's connection.
pub struct Caller {
    /// Its port on the program's side, until its process has been looked for.
    pub new_port: Option<u16>,
    pub process: Option<u32>,
    /// Since when the server has owed it nothing. `None` while it waits for a reply.
    pub idle_since: Option<Units>,
    /// Grows when it is sent something to act on. A broadcast can wait for the reply that the
    /// drone awaits, since the drone could do nothing before then.
    pub news: u64,
    pending: usize,
    key: ClientKey,
    socket: Rc<Socket>,
}

impl Caller {
    /// `pending` is how many commands now await replies.
    fn note_writes(&mut self, pending: usize) {
        let unnoted = self.socket.writes.get();
        if unnoted > 0 && (self.idle_since.is_some() || pending < self.pending)
            || unnoted >= MAX_UNNOTED
        {
            self.news += 1;
            self.socket.writes.set(0);
        }
        self.pending = pending;
    }
}

/// One of our own drones.
struct Resident {
    key: ClientKey,
    /// An index into the nurseries.
    nursery: usize,
    link: Link,
    inbox: Rc<RefCell<Vec<u8>>>,
}

#[derive(Clone, Copy, Default)]
struct Attendance {
    /// The time units that the team's drones have stood idle, and how many times.
    idle_units: Units,
    pauses: u64,
    /// When it last had a drone.
    last_seen: Units,
    is_present: bool,
}

pub struct Table {
    host: Host<Outlet>,
    listener: TcpListener,
    callers: Vec<Caller>,
    residents: Vec<Resident>,
    nurseries: Vec<(String, Nursery)>,
    /// By team.
    attendance: Vec<Attendance>,
}

impl Table {
    pub fn new(options: &Options, fixture: &Fixture) -> Result<Self> {
        let settings =
            Settings { frequency: options.frequency, ..Settings::new(fixture.config(options)) };
        let mut host = Host::new(&settings)?;
        if let Some(path) = &fixture.recording {
            File::create_new(path)
                .and_then(|file| host.record(Box::new(file)))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot listen")?;
        listener.set_nonblocking(true)?;
        let (callers, residents, nurseries) = Default::default();
        let attendance = vec![Attendance::default(); fixture.teams.len()];
        Ok(Self { host, listener, callers, residents, nurseries, attendance })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    pub fn game(&self) -> &Game {
        self.host.game()
    }

    pub fn wake_time(&self) -> Option<Micros> {
        self.host.wake_time()
    }

    pub fn callers(&self) -> impl Iterator<Item = &Caller> {
        self.callers.iter()
    }

    pub fn callers_mut(&mut self) -> impl Iterator<Item = &mut Caller> {
        self.callers.iter_mut()
    }

    /// Since when a program's team has had no drone.
    pub fn deserted_since(&self, team: usize) -> Option<Units> {
        Some(self.attendance[team]).filter(|it| !it.is_present).map(|it| it.last_seen)
    }

    /// In time units between a reply and the next command.
    pub fn mean_idleness(&self, team: usize) -> Option<f64> {
        let Attendance { idle_units, pauses, .. } = self.attendance[team];
        (pauses > 0).then(|| idle_units as f64 / pauses as f64)
    }

    pub fn seat_built_in(&mut self, team: &str, nursery: Nursery) {
        self.nurseries.push((team.into(), nursery));
        self.hatch(self.nurseries.len() - 1);
        self.settle();
    }

    fn hatch(&mut self, nursery: usize) {
        let (inbox, (team, minds)) = (Rc::default(), &mut self.nurseries[nursery]);
        let key = self.host.connect(Outlet::Memory(Rc::clone(&inbox)));
        self.residents.push(Resident { key, nursery, link: Link::new(team, minds()), inbox });
    }

    /// Runs what is due. Nobody hears of it before `settle`.
    pub fn run_until(&mut self, time: Micros) {
        self.host.set_time(time);
        while self.host.run_due() {}
    }

    pub fn end_game(&mut self) {
        self.host.end_game();
        self.host.settle();
    }

    /// Waits at most `timeout` for a program or for `doorbell`, and takes in what programs have
    /// sent. Returns whether anything came.
    pub fn exchange(&mut self, timeout: Duration, doorbell: Option<BorrowedFd>) -> Result<bool> {
        let interest = |caller: &Caller| {
            let mut flags = PollFlags::empty();
            flags.set(PollFlags::IN, self.host.wants_input(caller.key));
            flags.set(PollFlags::OUT, caller.socket.is_full.get());
            flags
        };
        let mut waits: Vec<_> =
            self.callers.iter().map(|it| PollFd::new(&it.socket.stream, interest(it))).collect();
        waits.push(PollFd::new(&self.listener, PollFlags::IN));
        waits.extend(doorbell.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)));
        match poll(&mut waits, Some(&Timespec::try_from(timeout)?)) {
            Ok(0) => return Ok(false),
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error).context("cannot wait for the programs"),
        }
        let ready: Vec<_> = waits.iter().map(|wait| !wait.revents().is_empty()).collect();
        let has_knocked = ready[self.callers.len()];
        for (caller, _) in self.callers.iter().zip(ready).filter(|(_, is_ready)| *is_ready) {
            listen_to(caller, &mut self.host);
        }
        if has_knocked {
            self.admit()?;
        }
        self.settle();
        Ok(true)
    }

    fn admit(&mut self) -> Result<()> {
        loop {
            let (stream, peer) = match self.listener.accept() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                accepted => accepted.context("cannot take a drone's connection")?,
            };
            stream.set_nonblocking(true)?;
            stream.set_nodelay(true).ok();
            let socket =
                Rc::new(Socket { stream, writes: Cell::new(0), is_full: Cell::new(false) });
            let key = self.host.connect(Outlet::Socket(Rc::clone(&socket)));
            let (new_port, idle_since) = (Some(peer.port()), Some(self.game().now()));
            self.callers.push(Caller {
                new_port,
                process: None,
                idle_since,
                news: 0,
                pending: 0,
                key,
                socket,
            });
        }
    }

    /// Sends what the server has written, and lets our own drones answer it.
    pub fn settle(&mut self) {
        loop {
            while self.host.attend_viewer() {}
            self.host.settle();
            // A key may name a new client as soon as the server has dropped the old one.
            self.callers.retain(|caller| Rc::strong_count(&caller.socket) > 1);
            self.residents.retain(|resident| Rc::strong_count(&resident.inbox) > 1);
            if !self.serve_residents() {
                break;
            }
        }
        for warning in self.host.take_log().lines() {
            eprintln!("zappy_arena: seed {}: {warning}", self.game().config().seed);
        }
        self.take_attendance();
    }

    /// Returns whether any of them was told something.
    fn serve_residents(&mut self) -> bool {
        let (mut births, mut has_served) = (Vec::new(), false);
        for Resident { key, nursery, link, inbox } in &mut self.residents {
            let bytes = inbox.take();
            if bytes.is_empty() {
                continue;
            }
            has_served = true;
            link.receive(&bytes);
            self.host.receive(*key, &std::mem::take(&mut link.output));
            births.extend((0..std::mem::take(&mut link.hatches)).map(|_| *nursery));
            if link.is_over() {
                self.host.disconnect(*key);
            }
        }
        births.into_iter().for_each(|nursery| self.hatch(nursery));
        has_served
    }

    fn take_attendance(&mut self) {
        let now = self.game().now();
        for team in self.attendance.iter_mut().filter(|team| team.is_present) {
            team.is_present = false;
            team.last_seen = now;
        }
        for caller in &mut self.callers {
            let Some(player) = self.host.player(caller.key) else {
                caller.idle_since.get_or_insert(now);
                caller.note_writes(0);
                continue;
            };
            let team = &mut self.attendance[player.team];
            team.is_present = true;
            if player.pending() == 0 && !player.is_in_ritual() {
                caller.idle_since.get_or_insert(now);
            } else if let Some(since) = caller.idle_since.take() {
                team.idle_units += now - since;
                team.pauses += 1;
            }
            caller.note_writes(player.pending());
        }
    }
}

fn listen_to(caller: &Caller, host: &mut Host<Outlet>) {
    let Socket { stream, is_full, .. } = &*caller.socket;
    if is_full.take() {
        host.unblock(caller.key);
    }
    let mut buffer = [0; READ_BYTES];
    match (&*stream).read(&mut buffer) {
        Ok(length @ 1..) => host.receive(caller.key, &buffer[..length]),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
        Ok(0) | Err(_) => host.disconnect(caller.key),
    }
    // Nagle's algorithm would keep a program's second small write back until a late
    // acknowledgement, while the program seemed to sleep.
    #[cfg(target_os = "linux")]
    rustix::net::sockopt::set_tcp_quickack(stream, true).ok();
}
