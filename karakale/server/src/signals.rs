//! SIGTERM lets the rounds finish; Ctrl+C does not wait.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{self, SignalKind};
#[cfg(windows)]
use tokio::signal::windows;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Drain,
    Stop,
}

#[cfg(unix)]
pub struct Signals {
    drain: unix::Signal,
    stop: unix::Signal,
}

#[cfg(windows)]
pub struct Signals {
    drain: windows::CtrlBreak,
    stop: windows::CtrlC,
}

impl Signals {
    #[cfg(unix)]
    pub fn listen() -> io::Result<Self> {
        let drain = unix::signal(SignalKind::terminate())?;
        Ok(Self { drain, stop: unix::signal(SignalKind::interrupt())? })
    }

    #[cfg(windows)]
    pub fn listen() -> io::Result<Self> {
        Ok(Self { drain: windows::ctrl_break()?, stop: windows::ctrl_c()? })
    }

    pub async fn next(&mut self) -> Signal {
        tokio::select! {
            _ = self.drain.recv() => Signal::Drain,
            _ = self.stop.recv() => Signal::Stop,
        }
    }
}
