//! The real program, and its log.

use std::process::Command;

#[cfg(unix)]
pub use self::running::Running;

pub fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_karakale-server"));
    command.args(arguments).env_remove("AGONES_SDK_HTTP_PORT");
    command
}

#[cfg(unix)]
mod running {
    use std::io::{BufRead, BufReader, Lines};
    use std::net::{Ipv4Addr, SocketAddr};
    use std::process::{Child, ChildStderr, Command, Stdio};

    use serde_json::Value;

    use crate::kit::wait_for;

    pub struct Running {
        pub address: SocketAddr,
        child: Child,
        log: Lines<BufReader<ChildStderr>>,
    }

    impl Running {
        /// The command must log as JSON.
        pub fn start(command: &mut Command) -> Self {
            let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
            let log = BufReader::new(child.stderr.take().unwrap()).lines();
            let mut server = Self { address: (Ipv4Addr::LOCALHOST, 0).into(), child, log };
            server.address =
                server.entry("listening")["address"].as_str().unwrap().parse().unwrap();
            server
        }

        /// The log's next entry with this message.
        pub fn entry(&mut self, message: &str) -> Value {
            let mut entries = self
                .log
                .by_ref()
                .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
            entries.find(|entry| entry["message"] == message).unwrap()
        }

        pub fn terminate(&self) {
            let terminate = format!("kill -TERM {}", self.child.id());
            assert!(Command::new("sh").args(["-c", &terminate]).status().unwrap().success());
        }

        pub fn wait_for_exit(mut self) {
            assert!(wait_for(|| self.child.try_wait().unwrap()).success());
            self.entry("stopped");
        }
    }

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
