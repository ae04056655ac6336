//! The server under test: where it listens and, if we started it, its process.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream, ToSocketAddrs};
use std::process::ExitStatus;
use std::thread::sleep;
use std::time::{Duration, Instant};

use zappy_launch::Program;

use crate::clock::Clock;

/// Enough for Valgrind, or for a command that compiles the server first.
const TIME_TO_START: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_millis(10);

pub struct Server {
    host: String,
    port: u16,
    /// What `--run` gave.
    command: Option<String>,
    program: Option<Program>,
    /// The connection that showed it to be listening. Closing it unused would kill some servers.
    first_caller: Option<TcpStream>,
}

impl Server {
    pub fn running(host: String, port: u16) -> Self {
        Self { host, port, command: None, program: None, first_caller: None }
    }

    /// Starts it on `port` or on a free one, and waits until it listens.
    pub fn start(
        command: String,
        host: String,
        port: Option<u16>,
        clock: &Clock,
    ) -> Result<Self, String> {
        let mut server = Self { command: Some(command), ..Self::running(host, 0) };
        server.launch(port.unwrap_or(0), clock).map(|()| server)
    }

    pub fn is_ours(&self) -> bool {
        self.command.is_some()
    }

    pub fn address(&self) -> String {
        format!("{}, port {}", self.host, self.port)
    }

    pub fn connect(&mut self, patience: Duration) -> io::Result<TcpStream> {
        if let Some(socket) = self.first_caller.take() {
            return Ok(socket);
        }
        let mut last_error = io::Error::other("the host has no address");
        for address in (self.host.as_str(), self.port).to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, patience) {
                Ok(socket) => return Ok(socket),
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    /// How our process ended, if it does so within `limit`.
    pub fn exit_within(&mut self, limit: Duration) -> Option<ExitStatus> {
        self.program.as_mut()?.exit_within(limit)
    }

    pub fn last_words(&mut self) -> Vec<String> {
        self.program.as_mut().map(Program::last_words).unwrap_or_default()
    }

    /// Starts ours again, on a new port since the old one may be blocked for a minute. Anyone
    /// else's is given a moment to come back, as it does when a shell runs it in a loop.
    pub fn revive(&mut self, clock: &Clock) -> Result<(), String> {
        self.first_caller = None;
        if self.is_ours() { self.launch(0, clock) } else { self.await_port(clock.patience, clock) }
    }

    fn launch(&mut self, port: u16, clock: &Clock) -> Result<(), String> {
        self.program = None;
        // Binding first shows that whoever answers on the port is our own process.
        let probe = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.local_addr());
        self.port = probe.map_err(|error| format!("cannot use port {port}: {error}"))?.port();
        let command = self.command.clone().unwrap_or_default();
        let program = Program::start(&command, &["-p", &self.port.to_string()]);
        self.program = Some(program.map_err(|error| format!("cannot run `{command}`: {error}"))?);
        self.await_port(TIME_TO_START, clock).map_err(|what_happened| {
            let words = self.last_words().into_iter().map(|line| format!("\n  | {line}"));
            let words: String = words.collect();
            format!("`{command} -p {}` {what_happened}{words}", self.port)
        })
    }

    fn await_port(&mut self, limit: Duration, clock: &Clock) -> Result<(), String> {
        let began = Instant::now();
        while began.elapsed() < limit && clock.afford(0).is_ok() {
            if let Ok(socket) = self.connect(clock.patience) {
                self.first_caller = Some(socket);
                return Ok(());
            } else if let Some(status) = self.exit_within(Duration::ZERO) {
                return Err(format!("ended before it listened ({status})"));
            }
            sleep(RETRY);
        }
        Err(format!("did not listen in {:.0} s", began.elapsed().as_secs_f64()))
    }
}
