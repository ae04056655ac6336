//! The processes that descend from the programs, as `/proc` shows them.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// `/proc` is listed whenever the system has given out a new id, and in any case this often.
const LIST_EVERY: Duration = Duration::from_millis(50);
/// A thread's id is given out a moment before it shows.
const LIST_AGAIN_AFTER: Duration = Duration::from_millis(1);

/// The first fields of a `stat` file.
struct Stat {
    state: u8,
    parent: u32,
    group: u32,
}

fn read_stat(file: &File) -> Option<Stat> {
    let mut buffer = [0; 128];
    let length = file.read_at(&mut buffer, 0).ok()?;
    // The name before them may hold any bytes.
    let name_end = buffer[..length].iter().rposition(|byte| *byte == b')')?;
    let mut fields = str::from_utf8(&buffer[name_end + 1..length]).ok()?.split_whitespace();
    let state = fields.next()?.bytes().next()?;
    Some(Stat { state, parent: fields.next()?.parse().ok()?, group: fields.next()?.parse().ok()? })
}

/// The entries of a folder that are numbers, in order.
fn list_ids(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut ids: Vec<_> = entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    ids.sort_unstable();
    ids
}

pub struct Thread {
    stat: File,
    syscall: PathBuf,
}

impl Thread {
    /// Whether it is running, ready to run, or waiting for the disk.
    pub fn is_busy(&self) -> bool {
        read_stat(&self.stat).is_some_and(|stat| matches!(stat.state, b'R' | b'D'))
    }

    /// Whether it waits in a call that will return by itself. If that cannot be told, it may.
    pub fn has_timeout(&self) -> bool {
        let Ok(line) = fs::read_to_string(&self.syscall) else {
            return read_stat(&self.stat).is_some_and(|stat| stat.state != b'Z');
        };
        let mut words = line.split_whitespace();
        let Some(Ok(call)) = words.next().map(str::parse::<i64>) else { return true };
        let mut argument =
            |index| words.nth(index).and_then(|word| u64::from_str_radix(word.get(2..)?, 16).ok());
        let is_given = |pointer: Option<u64>| pointer != Some(0);
        let is_finite = |milliseconds: Option<u64>| milliseconds.is_none_or(|it| it as i32 >= 0);
        match call {
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep | libc::SYS_restart_syscall => true,
            libc::SYS_ppoll => is_given(argument(2)),
            libc::SYS_futex | libc::SYS_epoll_pwait2 => is_given(argument(3)),
            libc::SYS_pselect6 => is_given(argument(4)),
            libc::SYS_epoll_pwait => is_finite(argument(3)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => is_given(argument(4)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => is_finite(argument(2)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => is_finite(argument(3)),
            _ => false,
        }
    }
}

pub struct Process {
    pub has_connected: bool,
    id: u32,
    found: Instant,
    /// It can be read only while this very process exists, whoever has the id later.
    stat: File,
    memory: Option<Rc<File>>,
    threads: BTreeMap<u32, Thread>,
}

impl Process {
    pub fn age(&self) -> Duration {
        self.found.elapsed()
    }

    pub fn threads(&self) -> impl Iterator<Item = (u32, &Thread)> {
        self.threads.iter().map(|(id, thread)| (*id, thread))
    }

    /// The file is kept, since it may no longer open once the process has lost its parent.
    pub fn memory(&mut self) -> Option<Rc<File>> {
        if self.memory.is_none() {
            let path = format!("/proc/{}/mem", self.id);
            self.memory = File::options().read(true).write(true).open(path).ok().map(Rc::new);
        }
        self.memory.clone()
    }

    /// For when the file cannot be read, as after an `exec`.
    pub fn reopen_memory(&mut self) -> Option<Rc<File>> {
        self.memory = None;
        self.memory()
    }

    /// Returns whether there is a new one.
    fn list_threads(&mut self) -> bool {
        let folder = format!("/proc/{}/task", self.id);
        let ids = list_ids(&folder);
        self.threads.retain(|id, _| ids.contains(id));
        let known = self.threads.len();
        for id in ids {
            if !self.threads.contains_key(&id)
                && let Ok(stat) = File::open(format!("{folder}/{id}/stat"))
            {
                let syscall = format!("{folder}/{id}/syscall").into();
                self.threads.insert(id, Thread { stat, syscall });
            }
        }
        self.threads.len() > known
    }

    fn holds(&self, socket: &str) -> bool {
        let files = fs::read_dir(format!("/proc/{}/fd", self.id)).into_iter().flatten().flatten();
        files.filter_map(|file| fs::read_link(file.path()).ok()).any(|it| it.as_os_str() == socket)
    }
}

pub struct Processes {
    members: BTreeMap<u32, Process>,
    /// The programs' process groups.
    groups: HashSet<u32>,
    /// The system's other processes.
    strangers: HashSet<u32>,
    /// `/proc/loadavg`, which ends with the last id given out.
    load: Option<File>,
    last_id: Vec<u8>,
    next_listing: Instant,
}

impl Default for Processes {
    fn default() -> Self {
        let (members, groups, strangers, last_id) = Default::default();
        let load = File::open("/proc/loadavg").ok();
        Self { members, groups, strangers, load, last_id, next_listing: Instant::now() }
    }
}

impl Processes {
    /// Takes in a program, and from now on all that descends from it.
    pub fn follow(&mut self, id: u32) {
        let stat = File::open(format!("/proc/{id}/stat")).ok().as_ref().and_then(read_stat);
        self.groups.extend(stat.map(|stat| stat.group));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &Process)> {
        self.members.iter().map(|(id, process)| (*id, process))
    }

    pub fn get(&self, id: u32) -> Option<&Process> {
        self.members.get(&id)
    }

    pub fn with_thread(&mut self, thread: u32) -> Option<(u32, &mut Process)> {
        if !self.members.values().any(|process| process.threads.contains_key(&thread)) {
            self.list();
        }
        let process = self.members.values_mut().find(|it| it.threads.contains_key(&thread))?;
        Some((process.id, process))
    }

    /// Returns whether there is a new process or thread. It costs one read if nothing has started.
    pub fn refresh(&mut self) -> bool {
        let mut buffer = [0; 128];
        let length = self.load.as_ref().and_then(|it| it.read_at(&mut buffer, 0).ok()).unwrap_or(0);
        let last_id = buffer[..length].rsplit(|byte| *byte == b' ').next().unwrap_or_default();
        let (now, has_changed) = (Instant::now(), last_id != self.last_id);
        if !has_changed && now < self.next_listing {
            return false;
        }
        self.last_id = last_id.to_vec();
        self.next_listing = now + if has_changed { LIST_AGAIN_AFTER } else { LIST_EVERY };
        self.list()
    }

    fn list(&mut self) -> bool {
        let ids = list_ids("/proc");
        self.strangers.retain(|id| ids.binary_search(id).is_ok());
        self.members.retain(|_, process| read_stat(&process.stat).is_some());
        for id in ids {
            if !self.members.contains_key(&id) && !self.strangers.contains(&id) {
                self.meet(id);
            }
        }
        self.members.values_mut().fold(false, |has_grown, it| it.list_threads() | has_grown)
    }

    /// A group's leader only waits to kill the group, so it is left out.
    fn meet(&mut self, id: u32) {
        let Ok(stat) = File::open(format!("/proc/{id}/stat")) else { return };
        let Some(Stat { parent, group, .. }) = read_stat(&stat) else { return };
        let descends = self.groups.contains(&group) || self.members.contains_key(&parent);
        if descends && !self.groups.contains(&id) {
            let (found, threads) = (Instant::now(), BTreeMap::new());
            let process = Process { has_connected: false, id, found, stat, memory: None, threads };
            self.members.insert(id, process);
        } else {
            self.strangers.insert(id);
        }
    }

    /// The process that has connected from this port of its own.
    pub fn find_owner(&mut self, port: u16) -> Option<u32> {
        const ESTABLISHED: &str = "01";
        let ending = format!(":{port:04X}");
        let inode = ["/proc/net/tcp", "/proc/net/tcp6"].iter().find_map(|table| {
            fs::read_to_string(table).ok()?.lines().find_map(|line| {
                let fields: Vec<_> = line.split_whitespace().collect();
                let is_it = fields.get(1)?.ends_with(&ending) && *fields.get(3)? == ESTABLISHED;
                fields.get(9).filter(|_| is_it).map(|inode| inode.to_string())
            })
        })?;
        let socket = format!("socket:[{inode}]");
        let owner = self.members.values_mut().rev().find(|process| process.holds(&socket))?;
        owner.has_connected = true;
        Some(owner.id)
    }

    /// Until a listing finds nobody new, since they may start others meanwhile.
    pub fn kill_all(&mut self) {
        self.list();
        loop {
            let living = self.members.values().filter(|process| read_stat(&process.stat).is_some());
            for id in living.filter_map(|process| Pid::from_raw(process.id.try_into().ok()?)) {
                kill_process(id, Signal::KILL).ok();
            }
            if !self.list() {
                return;
            }
        }
    }
}
