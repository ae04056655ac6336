//! Being told of each sleep of our child processes, and ending it when we choose.
//!
//! Many AIs look at their socket, sleep for some milliseconds and look again, which on the wall's
//! clock would take longer than all their thinking. A seccomp filter hands those calls to us
//! (`man 2 seccomp_unotify`). It refuses nothing, and no other call is slowed.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::offset_of;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use libc::{seccomp_data, seccomp_notif, seccomp_notif_resp, sock_filter, sock_fprog};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::time::{ClockId, clock_gettime};

/// In `seccomp_data::arch`. A 32-bit program's calls have other numbers.
const IS_64_BIT: u32 = 0x8000_0000;

const SET_FLAGS: libc::Ioctl = libc::_IOW::<u64>(b'!' as u32, 4);
/// Hands the processor straight from a sleeper to us and back, with no wait for another one.
const SYNC_WAKE_UP: libc::c_ulong = 1;
/// Which of `pselect6`'s arguments points to its timeout.
const SELECT_TIMEOUT: usize = 4;

/// A call that waits for our answer.
#[derive(Clone, Copy)]
pub struct Sleep {
    pub thread: u32,
    id: u64,
    call: seccomp_data,
}

impl Sleep {
    /// Whether it is a `select` that also ends when a file is ready.
    pub fn watches_files(&self) -> bool {
        i64::from(self.call.nr) == libc::SYS_pselect6 && self.call.args[0] as i32 != 0
    }

    /// `memory` is the sleeper's.
    pub fn length(&self, memory: &File) -> Option<Duration> {
        let seccomp_data { nr, arch, args, .. } = self.call;
        let (address, is_absolute) = match i64::from(nr) {
            _ if arch & IS_64_BIT == 0 => return None,
            libc::SYS_nanosleep => (args[0], false),
            libc::SYS_clock_nanosleep => (args[2], args[1] as i32 & libc::TIMER_ABSTIME != 0),
            _ => (args[SELECT_TIMEOUT], false),
        };
        let mut words = [[0; 8]; 2];
        memory.read_exact_at(words.as_flattened_mut(), address).ok()?;
        let [tv_sec, tv_nsec] = words.map(i64::from_ne_bytes);
        let time = Duration::try_from(Timespec { tv_sec, tv_nsec }).ok()?;
        if !is_absolute {
            return Some(time);
        }
        let clock = match args[0] as i32 {
            libc::CLOCK_MONOTONIC => ClockId::Monotonic,
            libc::CLOCK_REALTIME => ClockId::Realtime,
            _ => return None,
        };
        Some(time.saturating_sub(clock_gettime(clock).try_into().ok()?))
    }
}

pub struct Sleeps(OwnedFd);

impl AsFd for Sleeps {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Hands over `nanosleep`, `clock_nanosleep`, and `select` with a timeout.
fn filter() -> [sock_filter; 8] {
    let step = |code: u32, k: u32, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let load =
        |offset: usize| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32, 0, 0);
    let skip = |value: i64, if_equal, if_not| {
        step(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, value as u32, if_equal, if_not)
    };
    let answer = |action| step(libc::BPF_RET | libc::BPF_K, action, 0, 0);
    let low_half = if cfg!(target_endian = "big") { 4 } else { 0 };
    [
        load(offset_of!(seccomp_data, nr)),
        skip(libc::SYS_nanosleep, 4, 0),
        skip(libc::SYS_clock_nanosleep, 3, 0),
        skip(libc::SYS_pselect6, 0, 3),
        load(offset_of!(seccomp_data, args) + 8 * SELECT_TIMEOUT + low_half),
        skip(0, 1, 0),
        answer(libc::SECCOMP_RET_USER_NOTIF),
        answer(libc::SECCOMP_RET_ALLOW),
    ]
}

impl Sleeps {
    /// Applies to the calling thread for good, and to all that it starts. So that thread must not
    /// sleep any more.
    ///
    /// # Errors
    /// Before Linux 5.7, and in some containers.
    pub fn intercept() -> io::Result<Self> {
        // This flag changes nothing here, but kernels too old to let a call go on refuse it.
        const FLAGS: libc::c_ulong =
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
        rustix::thread::set_no_new_privs(true)?;
        let mut filter = filter();
        let program = sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
        // SAFETY: `program` describes `filter`, and the kernel copies both during the call.
        let listener = unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                FLAGS,
                &raw const program,
            )
        };
        if listener < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call has just opened it, and nothing else has it.
        let listener = unsafe { OwnedFd::from_raw_fd(listener as i32) };
        // SAFETY: this request takes its flags by value. Before Linux 6.6 it only fails.
        unsafe { libc::ioctl(listener.as_raw_fd(), SET_FLAGS, SYNC_WAKE_UP) };
        Ok(Self(listener))
    }

    fn has(&self, event: PollFlags) -> bool {
        let mut wait = [PollFd::new(self, PollFlags::IN)];
        poll(&mut wait, Some(&Timespec::default())).is_ok() && wait[0].revents().contains(event)
    }

    /// Whether every process under the filter has ended. A poll then never waits.
    pub fn is_deserted(&self) -> bool {
        self.has(PollFlags::HUP)
    }

    /// A sleep that has begun, if there is one.
    pub fn next(&self) -> Option<Sleep> {
        if !self.has(PollFlags::IN) {
            return None;
        }
        let data = seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut notice = seccomp_notif { id: 0, pid: 0, flags: 0, data };
        // SAFETY: this request fills in one zeroed `seccomp_notif`.
        let result = unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut notice)
        };
        (result == 0).then_some(Sleep { thread: notice.pid, id: notice.id, call: notice.data })
    }

    /// The call returns as if its time had passed.
    pub fn end(&self, sleep: &Sleep, memory: &File) {
        if !sleep.watches_files() {
            return self.answer(sleep, 0);
        }
        // The kernel then tells which files are ready, and does not wait. It writes the time left
        // to the same place, so no caller minds. A call that a signal has ended has no such place.
        if self.is_waiting(sleep) {
            memory.write_all_at(&[0; size_of::<Timespec>()], sleep.call.args[SELECT_TIMEOUT]).ok();
            self.allow(sleep);
        }
    }

    fn is_waiting(&self, sleep: &Sleep) -> bool {
        let (listener, id) = (self.0.as_raw_fd(), &raw const sleep.id);
        // SAFETY: this request reads one id.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, id) == 0 }
    }

    /// The thread sleeps by the wall's clock.
    pub fn allow(&self, sleep: &Sleep) {
        self.answer(sleep, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
    }

    fn answer(&self, sleep: &Sleep, flags: u32) {
        let mut answer = seccomp_notif_resp { id: sleep.id, val: 0, error: 0, flags };
        // SAFETY: this request reads one `seccomp_notif_resp`. It fails only if a signal has
        // already ended the sleep.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) };
    }
}
