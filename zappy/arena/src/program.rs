//! Someone's AI as a child process that cannot outlive its game.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::net::SocketAddr;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use zappy_protocol::{LineSplitter, printable};

/// How much of the end of its standard error is shown when it fails.
const TAIL_LINES: usize = 6;
const TAIL_WIDTH: usize = 200;
/// Its last words may still be in the pipe when it ends.
const TIME_TO_DRAIN: Duration = Duration::from_millis(200);

pub struct Program {
    label: String,
    child: Child,
    /// Leads the program's process group, and kills the group when its standard input closes.
    /// That happens however the arena ends, even by SIGKILL.
    warden: Child,
    tail: Arc<Mutex<VecDeque<String>>>,
    reader: Option<JoinHandle<()>>,
    status: Option<ExitStatus>,
    is_reported: bool,
}

impl Program {
    pub fn start(team: &str, command: &str, server: SocketAddr) -> Result<Self> {
        let label = format!("team {team}: `{command}`");
        let cannot_start = || format!("{label} cannot start");
        let warden = shell("read -r _; kill -s KILL 0", 0)
            .and_then(|mut shell| shell.stdin(Stdio::piped()).spawn())
            .with_context(cannot_start)?;
        let (port, host) = (server.port().to_string(), server.ip().to_string());
        let mut child = shell(&format!("{command} \"$@\""), warden.id())
            .and_then(|mut shell| {
                shell.args(["sh", "-p", &port, "-n", team, "-h", &host]);
                shell.stdin(Stdio::null()).stderr(Stdio::piped()).spawn()
            })
            .with_context(cannot_start)?;
        let tail = Arc::default();
        let reader = child.stderr.take().map(|errors| {
            let tail = Arc::clone(&tail);
            thread::spawn(move || keep_tail(errors, &tail))
        });
        Ok(Self { label, child, warden, tail, reader, status: None, is_reported: false })
    }

    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.status = self.child.try_wait().ok().flatten();
        self.status
    }

    /// Whether it has ended, and so have all its children that could still write an error.
    pub fn has_ended(&self) -> bool {
        self.status.is_some() && self.reader.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Says once that it has ended with an error.
    pub fn new_failure(&mut self) -> Option<String> {
        let has_failed = self.exit().is_some_and(|status| !status.success());
        (has_failed && !std::mem::replace(&mut self.is_reported, true))
            .then(|| self.describe("failed during the game"))
    }

    pub fn describe(&self, what_happened: &str) -> String {
        if !self.has_ended() {
            thread::sleep(TIME_TO_DRAIN);
        }
        let mut text = format!("{} {what_happened}", self.label);
        text.extend(self.status.map(|status| format!(" ({status})")));
        if let Ok(tail) = self.tail.lock() {
            text.extend(tail.iter().map(|line| format!("\n  | {line}")));
        }
        text
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Waiting closes the warden's input. An error means that the process has already gone.
        let _ = self.warden.wait();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn keep_tail(mut errors: ChildStderr, tail: &Mutex<VecDeque<String>>) {
    let (mut splitter, mut buffer) = (LineSplitter::default(), [0; 4096]);
    let keep = |line: &[u8]| {
        if let (Ok(mut tail), false) = (tail.lock(), line.is_empty()) {
            if tail.len() == TAIL_LINES {
                tail.pop_front();
            }
            tail.push_back(printable(line, TAIL_WIDTH));
        }
    };
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        splitter.feed(&buffer[..length], keep);
    }
    keep(splitter.partial());
}

/// Runs `script` in the process group `group`, or in a new one if that is 0.
#[cfg(unix)]
fn shell(script: &str, group: u32) -> io::Result<Command> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).stdout(Stdio::null());
    shell.process_group(group.try_into().map_err(io::Error::other)?);
    Ok(shell)
}

#[cfg(not(unix))]
fn shell(_script: &str, _group: u32) -> io::Result<Command> {
    Err(io::Error::other("programs can be teams only on Unix"))
}
