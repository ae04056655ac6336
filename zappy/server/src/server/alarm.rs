//! Waking the server when something is due.

use std::io;
use std::time::{Duration, Instant};

use mio::Registry;

/// A poll's own timeout is in whole milliseconds, which is ten time units at the highest
/// frequency. On Linux a timer wakes it on time.
pub(super) struct Alarm {
    #[cfg(target_os = "linux")]
    timer: std::os::fd::OwnedFd,
    set_for: Option<Instant>,
}

impl Alarm {
    /// Arranges a wake-up at `time` or none, and gives the timeout for the poll.
    pub fn set(&mut self, time: Option<Instant>) -> io::Result<Option<Duration>> {
        let delay = time.map(|time| time.saturating_duration_since(Instant::now()));
        if delay != Some(Duration::ZERO) && std::mem::replace(&mut self.set_for, time) != time {
            self.start_timer(delay)?;
        }
        Ok(delay)
    }
}

#[cfg(target_os = "linux")]
impl Alarm {
    pub fn new(registry: &Registry) -> io::Result<Self> {
        use rustix::time::{TimerfdClockId, TimerfdFlags, timerfd_create};
        use std::os::fd::AsRawFd;

        let timer = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC)?;
        let mut source = mio::unix::SourceFd(&timer.as_raw_fd());
        registry.register(&mut source, super::ALARM, mio::Interest::READABLE)?;
        Ok(Self { timer, set_for: None })
    }

    fn start_timer(&self, delay: Option<Duration>) -> io::Result<()> {
        use rustix::time::{Itimerspec, TimerfdTimerFlags, Timespec, timerfd_settime};

        // Zero stops the timer.
        let it_value = delay.unwrap_or_default().try_into().map_err(io::Error::other)?;
        let once = Itimerspec { it_value, it_interval: Timespec::default() };
        timerfd_settime(&self.timer, TimerfdTimerFlags::empty(), &once)?;
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
impl Alarm {
    pub fn new(_: &Registry) -> io::Result<Self> {
        Ok(Self { set_for: None })
    }

    fn start_timer(&self, _: Option<Duration>) -> io::Result<()> {
        Ok(())
    }
}
