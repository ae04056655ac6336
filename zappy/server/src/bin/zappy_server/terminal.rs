//! The console on standard input. It has a thread of its own because not every kind of input can
//! be polled, and so that a terminal that is slow to take an answer holds nobody up.

use std::io::{self, BufRead, ErrorKind, Write};

use zappy_protocol::LineSplitter;
use zappy_server::{ConsoleError, Remote};

/// Passes lines to the server until the input ends. The server then goes on without a console.
pub fn relay(server: &Remote) {
    let (mut input, mut splitter) = (io::stdin().lock(), LineSplitter::default());
    loop {
        #[cfg(unix)]
        wait_for_our_input(&input);
        let length = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return run(server, splitter.partial()),
            Ok(bytes) => {
                splitter.feed(bytes, |line| run(server, line));
                bytes.len()
            }
        };
        input.consume(length);
    }
}

fn run(server: &Remote, line: &[u8]) {
    // Nobody may be reading, and the game goes on all the same.
    match server.console(&String::from_utf8_lossy(line)) {
        Ok(answer) if answer.is_empty() => None,
        Ok(answer) => writeln!(io::stdout(), "{answer}").ok(),
        // The end of the input, or more of it, may follow `quit`.
        Err(ConsoleError::Stopped) => None,
        Err(error) => writeln!(io::stderr(), "error: {error}").ok(),
    };
}

/// A shell stops a background job that reads the terminal, so what is typed then is left alone.
#[cfg(unix)]
fn wait_for_our_input(input: &io::StdinLock) {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::{process::getpgrp, termios::tcgetpgrp};

    const LOOK_AGAIN: std::time::Duration = std::time::Duration::from_millis(500);
    loop {
        poll(&mut [PollFd::new(input, PollFlags::IN)], None).ok();
        if !tcgetpgrp(input).is_ok_and(|foreground| foreground != getpgrp()) {
            return;
        }
        std::thread::sleep(LOOK_AGAIN);
    }
}
