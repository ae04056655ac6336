//! Someone's program as a child process that cannot outlive us, and whose last words are kept.

mod tail;

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tail::Tail;

/// Its last words may still be in the pipes when it ends.
const TIME_TO_DRAIN: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(2);

/// Dropping it kills the program and its process group.
pub struct Program {
    child: Child,
    /// Leads the program's process group, and kills the group when its standard input closes.
    /// That happens however we end, even by SIGKILL.
    warden: Child,
    /// Standard output, then standard error.
    tails: [Tail; 2],
}

impl Program {
    /// Has `sh` run `command` with `arguments` added. Its standard input stays open and silent,
    /// since a server with a console takes the end of its input for an order to stop.
    ///
    /// # Errors
    /// If there is no shell. A command that the shell cannot find ends with status 127.
    pub fn start(command: &str, arguments: &[&str]) -> io::Result<Self> {
        let mut warden = shell("read -r _; kill -s KILL 0", 0)?;
        let warden = warden.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut shell = shell(&format!("{} \"$@\"", command.trim_end()), warden.id())?;
        let (output, errors) = (io::pipe()?, io::pipe()?);
        let child = shell.arg("sh").args(arguments).stdout(output.1).stderr(errors.1).spawn()?;
        Ok(Self { child, warden, tails: [Tail::follow(output.0)?, Tail::follow(errors.0)?] })
    }

    /// The id of the process, which its children descend from.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// How it ended, if it has. A shell's report that a signal killed it is given as that signal.
    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten().map(unwrap_signal)
    }

    /// The same, waiting at most `limit` for it to end.
    pub fn exit_within(&mut self, limit: Duration) -> Option<ExitStatus> {
        wait_until(limit, || self.exit().is_some());
        self.exit()
    }

    /// Whether it has ended, and so have all its children that share its output.
    pub fn has_ended(&mut self) -> bool {
        self.exit().is_some() && self.tails.iter().all(Tail::has_ended)
    }

    /// The last lines of its standard output and then of its standard error, safe to print.
    pub fn last_words(&mut self) -> Vec<String> {
        if self.exit().is_some() {
            wait_until(TIME_TO_DRAIN, || self.has_ended());
        }
        self.tails.iter().flat_map(Tail::lines).collect()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Waiting closes the warden's input. An error means that the process has already gone.
        self.warden.wait().ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < limit {
        thread::sleep(POLL);
    }
}

/// Runs `script` in the process group `group`, or in a new one if that is 0.
#[cfg(unix)]
fn shell(script: &str, group: u32) -> io::Result<Command> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).stdin(Stdio::piped());
    shell.process_group(group.try_into().map_err(io::Error::other)?);
    Ok(shell)
}

#[cfg(not(unix))]
fn shell(_script: &str, _group: u32) -> io::Result<Command> {
    Err(io::Error::other("programs can be started only on Unix"))
}

/// A shell exits with 128 + N when signal N has killed its command.
fn unwrap_signal(status: ExitStatus) -> ExitStatus {
    #[cfg(unix)]
    if let Some(code @ 129..=159) = status.code() {
        return std::os::unix::process::ExitStatusExt::from_raw(code - 128);
    }
    status
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(command: &str) -> (String, Vec<String>) {
        let mut program = Program::start(command, &["a b"]).unwrap();
        wait_until(Duration::from_secs(120), || program.has_ended());
        (program.exit().unwrap().to_string(), program.last_words())
    }

    #[test]
    fn both_outputs_are_kept_as_text_with_errors_last() {
        let (status, words) = run(r"echo oops >&2; seq 100; printf '\033[31m\t%s'");
        assert_eq!(status, "exit status: 0");
        assert_eq!(words, ["96", "97", "98", "99", "100", "\\x09a b", "oops"]);
    }

    #[test]
    fn a_signal_is_named_through_a_wrapper_script() {
        let (status, _) = run("sh -c 'kill -s TERM $$'; exit $? #");
        assert!(status.contains("SIGTERM"), "{status}");
    }
}
