//! The server that is being measured, and connections to it.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use zappy_protocol::drone::Reply;

pub const PATIENCE: Duration = Duration::from_secs(3);
/// The most that the reference allows.
const EGGS_PER_TEAM: u32 = 200;
/// `/proc` counts processor time in hundredths of a second.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Ends its process when dropped.
pub struct Subject {
    process: Child,
    address: SocketAddr,
    drones: u32,
}

impl Subject {
    /// Starts it with eggs for `drones`, and waits until it listens.
    pub fn start(command: &[String], side: u32, frequency: u32, drones: u32) -> Result<Self> {
        let (program, flags) = command.split_first().context("the command is empty")?;
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let port = address.port();
        let usual = format!("-p {port} -x {side} -y {side} -c {EGGS_PER_TEAM} -f {frequency} -n");
        // Its input stays open, since some servers spin when it ends.
        let process = Command::new(program)
            .args(flags)
            .args(usual.split(' '))
            .args((0..drones.div_ceil(EGGS_PER_TEAM)).map(|team| format!("team{team}")))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot run {program}"))?;
        let (mut subject, began) = (Self { process, address, drones: 0 }, Instant::now());
        while subject.connect().is_err() {
            if let Some(status) = subject.process.try_wait()? {
                bail!("it would not start with a {side}x{side} map ({status})");
            }
            ensure!(began.elapsed() < 3 * PATIENCE, "it does not greet on port {port}");
            thread::sleep(Duration::from_millis(20));
        }
        Ok(subject)
    }

    /// A client that has been greeted.
    pub fn connect(&self) -> Result<Line> {
        let socket = TcpStream::connect_timeout(&self.address, PATIENCE)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut line = Line { reader: BufReader::new(socket), last: Vec::new() };
        ensure!(line.reply()? == Some(Reply::Welcome), "no WELCOME");
        Ok(line)
    }

    pub fn drone(&mut self) -> Result<Line> {
        let mut line = self.connect()?;
        line.send(format!("team{}\n", self.drones / EGGS_PER_TEAM).as_bytes())?;
        self.drones += 1;
        ensure!(matches!(line.reply()?, Some(Reply::Number(_))), "a drone was refused");
        line.read()?;
        Ok(line)
    }

    /// The processor time that it has used, where the system tells.
    pub fn cpu_time(&self) -> Result<Duration> {
        /// Of the user and system times, among the fields after the program's name.
        const FIRST_FIELD: usize = 11;
        let stat = self.system_file("stat")?;
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        let ticks = fields.skip(FIRST_FIELD).take(2).map(str::parse::<u32>);
        Ok(CLOCK_TICK * ticks.sum::<Result<u32, _>>()?)
    }

    pub fn resident_mb(&self) -> Option<f64> {
        let status = self.system_file("status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
    }

    fn system_file(&self, name: &str) -> Result<String> {
        let path = format!("/proc/{}/{name}", self.process.id());
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub struct Line {
    reader: BufReader<TcpStream>,
    last: Vec<u8>,
}

impl Line {
    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.reader.get_mut().write_all(bytes)?)
    }

    pub fn read(&mut self) -> Result<&[u8]> {
        self.last.clear();
        self.reader.read_until(b'\n', &mut self.last).context("no answer")?;
        self.last.strip_suffix(b"\n").context("the connection closed")
    }

    pub fn reply(&mut self) -> Result<Option<Reply>> {
        self.read().map(Reply::read)
    }

    /// The socket, no longer blocking.
    pub fn into_polled(self) -> Result<mio::net::TcpStream> {
        let socket = self.reader.into_inner();
        socket.set_nonblocking(true)?;
        Ok(mio::net::TcpStream::from_std(socket))
    }
}
