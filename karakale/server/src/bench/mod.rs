//! `karakale-server bench`: this process is the server, and a child plays every seat.

mod driver;

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Write};
use std::net::Ipv4Addr;
use std::num::NonZeroUsize;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use karakale_content::Files;
use karakale_sim::MAX_PLAYERS;
use serde::Serialize;

pub use self::driver::{DriveOptions, drive};
use crate::settings::within;
use crate::{Config, Server};

const MAX_ROOMS: u32 = 2000;
const MAX_SECONDS: u32 = 3600;
/// For buffers to reach their working size before anything is measured.
const WARM_UP: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Rooms of eight players
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = within(1..=MAX_ROOMS))]
    rooms: u32,
    /// How long to measure, once every room is full
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = within(1..=MAX_SECONDS))]
    seconds: u32,
    /// Threads that run rooms [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Cost {
    rooms: u32,
    seconds: f64,
    threads: usize,
    cpu_percent_per_room: f64,
    /// For each room after the first, or for the first if it is alone.
    kb_per_room: f64,
    resident_kb: f64,
    down_bytes_per_client_s: f64,
    up_bytes_per_client_s: f64,
    late_ticks_percent: f64,
    inputs_per_client_s: f64,
    snapshots_per_client_s: f64,
    /// Since the first player joined.
    kills: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let mut config = Config { bind: Ipv4Addr::LOCALHOST.into(), port: 0, ..Config::default() };
    config.threads = options.threads.unwrap_or(config.threads);
    config.rules.bots = 0;
    // Every player has the same address.
    let (limits, clients) = (&mut config.limits, options.rooms * MAX_PLAYERS as u32);
    (limits.connections, limits.connections_per_address) = (clients, clients);
    (limits.rooms, limits.joins_per_minute) = (options.rooms, clients);

    let cost = measure(&Server::start(config, &Files::builtin())?, options)?;
    let text = if options.json { serde_json::to_string(&cost)? } else { cost.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn measure(server: &Server, &Options { rooms, seconds, .. }: &Options) -> Result<Cost> {
    let shared = server.shared();
    let mut driver = Driver::start(server.port())?;
    let mut kb_before = resident_kb()?;
    if rooms > 1 {
        driver.fill(1)?;
        kb_before = resident_kb()?;
    }
    eprintln!("filling {rooms} rooms");
    driver.fill(rooms)?;

    eprintln!("measuring for {seconds} s");
    let (before, cpu, started) = (shared.metrics.totals(), ProcessTime::try_now()?, Instant::now());
    sleep(Duration::from_secs(seconds.into()));
    let (after, cpu, elapsed) = (shared.metrics.totals(), cpu.try_elapsed()?, started.elapsed());
    let resident_kb = resident_kb()?;
    let kills = driver.ask(rooms)?;

    let client_seconds = elapsed.as_secs_f64() * f64::from(rooms) * MAX_PLAYERS as f64;
    let rate = |count: u64| count as f64 / client_seconds;
    let (ticks, late_ticks) = (after.ticks - before.ticks, after.late_ticks - before.late_ticks);
    ensure!(ticks > 0, "no room ticked while it was measured");
    Ok(Cost {
        rooms,
        seconds: elapsed.as_secs_f64(),
        threads: shared.config.threads.get(),
        cpu_percent_per_room: 100.0 * cpu.div_duration_f64(elapsed) / f64::from(rooms),
        kb_per_room: (resident_kb - kb_before) / f64::from((rooms - 1).max(1)),
        resident_kb,
        down_bytes_per_client_s: rate(after.bytes_out - before.bytes_out),
        up_bytes_per_client_s: rate(after.bytes_in - before.bytes_in),
        late_ticks_percent: 100.0 * late_ticks as f64 / ticks as f64,
        inputs_per_client_s: rate(after.messages_in - before.messages_in),
        snapshots_per_client_s: rate(after.messages_out - before.messages_out),
        kills,
    })
}

fn resident_kb() -> Result<f64> {
    let memory = memory_stats::memory_stats().context("this system does not tell memory use")?;
    Ok(memory.physical_mem as f64 / 1000.0)
}

/// The child. It ends when its input does, so it never outlives this process.
struct Driver {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Driver {
    fn start(port: u16) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["drive", "--port", &port.to_string()]);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.context("cannot start the players")?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, answers })
    }

    fn fill(&mut self, rooms: u32) -> Result<()> {
        self.ask(rooms)?;
        sleep(WARM_UP);
        Ok(())
    }

    /// Returns, with the kills so far, when everybody in this many rooms is playing.
    fn ask(&mut self, rooms: u32) -> Result<u64> {
        let mut answer = String::new();
        let asked = writeln!(self.child.stdin.as_ref().expect("it is piped"), "{rooms}");
        asked.and_then(|()| self.answers.read_line(&mut answer)).ok();
        answer.trim().parse().ok().context("the players stopped early, so nothing was measured")
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.child.wait();
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rooms, seconds, threads, kills, .. } = self;
        writeln!(
            f,
            "{rooms} rooms of eight for {seconds:.0} s on {threads} threads, {kills} kills"
        )?;
        writeln!(f, "CPU per room     {:.3}% of a core", self.cpu_percent_per_room)?;
        writeln!(
            f,
            "memory per room  {:.0} KB ({:.0} KB in all)",
            self.kb_per_room, self.resident_kb
        )?;
        let (down, snapshots) = (self.down_bytes_per_client_s, self.snapshots_per_client_s);
        writeln!(f, "down per client  {down:.0} B/s in {snapshots:.1} messages")?;
        let (up, inputs) = (self.up_bytes_per_client_s, self.inputs_per_client_s);
        writeln!(f, "up per client    {up:.0} B/s in {inputs:.1} messages")?;
        write!(f, "late ticks       {:.2}%", self.late_ticks_percent)
    }
}
