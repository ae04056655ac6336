//! `karakale-server bench`: this process is the server, and a child plays every seat.

mod delay;
mod driver;

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Write};
use std::net::Ipv4Addr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use karakale_content::Files;
use karakale_rules::Mode;
use karakale_sim::MAX_PLAYERS;
use serde::Serialize;

use self::driver::Tally;
pub use self::driver::{DriveOptions, drive};
use crate::settings::within;
use crate::{Config, Rules, Server};

const MAX_ROOMS: u32 = 2000;
const MAX_SECONDS: u32 = 3600;
/// With two seconds of commands unanswered, a player stands frozen.
const MAX_PING_MS: u32 = 1000;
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
    #[command(flatten)]
    scenario: Scenario,
    /// Write a replay of every room into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// What is played, and on what line. The server and the players both need it.
#[derive(Debug, clap::Args)]
struct Scenario {
    /// deathmatch, gunrace, teams or coop
    #[arg(long, default_value = "deathmatch")]
    mode: Mode,
    /// Names or files of the levels to play in turn [default: every arena; in co-op, the campaign]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    level: Vec<String>,
    /// A folder whose files add to or replace the built-in ones
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Add this many milliseconds to each player's round trip, up to 1000
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = within(0..=MAX_PING_MS))]
    ping: u32,
}

impl Scenario {
    fn rules(&self) -> Rules {
        Rules { mode: self.mode, levels: self.level.clone(), bots: 0, ..Rules::default() }
    }

    fn files(&self) -> Result<Files> {
        let mut files = Files::builtin();
        if let Some(folder) = &self.assets {
            files.overlay_folder(folder)?;
        }
        Ok(files)
    }

    /// Gives `command` the flags that this was read from.
    fn pass_to(&self, command: &mut Command) {
        command.args(["--mode", self.mode.name(), "--ping", &self.ping.to_string()]);
        command.args(self.level.iter().map(|level| format!("--level={level}")));
        if let Some(folder) = &self.assets {
            command.arg("--assets").arg(folder);
        }
    }
}

#[derive(Serialize)]
struct Cost {
    mode: &'static str,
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
    /// The players' mean round trip, as the server measured it.
    ping_ms: f32,
    /// Since the first player joined.
    kills: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let mut config = Config { bind: Ipv4Addr::LOCALHOST.into(), port: 0, ..Config::default() };
    config.threads = options.threads.unwrap_or(config.threads);
    config.rules = options.scenario.rules();
    config.record.clone_from(&options.record);
    // Every player has the same address.
    let (limits, clients) = (&mut config.limits, options.rooms * MAX_PLAYERS as u32);
    (limits.connections, limits.connections_per_address) = (clients, clients);
    (limits.rooms, limits.joins_per_minute) = (options.rooms, clients);

    let cost = measure(&Server::start(config, &options.scenario.files()?)?, options)?;
    let text = if options.json { serde_json::to_string(&cost)? } else { cost.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn measure(server: &Server, options: &Options) -> Result<Cost> {
    let &Options { rooms, seconds, ref scenario, .. } = options;
    let shared = server.shared();
    let mut driver = Driver::start(server.port(), scenario)?;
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
    let Tally { kills, ping_ms } = driver.ask(rooms)?;

    let client_seconds = elapsed.as_secs_f64() * f64::from(rooms) * MAX_PLAYERS as f64;
    let rate = |count: u64| count as f64 / client_seconds;
    let (ticks, late_ticks) = (after.ticks - before.ticks, after.late_ticks - before.late_ticks);
    ensure!(ticks > 0, "no room ticked while it was measured");
    Ok(Cost {
        mode: scenario.mode.name(),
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
        ping_ms,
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
    fn start(port: u16, scenario: &Scenario) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["drive", "--port", &port.to_string()]);
        scenario.pass_to(&mut command);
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

    /// Returns when everybody in this many rooms is playing.
    fn ask(&mut self, rooms: u32) -> Result<Tally> {
        let mut answer = String::new();
        let asked = writeln!(self.child.stdin.as_ref().expect("it is piped"), "{rooms}");
        asked.and_then(|()| self.answers.read_line(&mut answer)).ok();
        serde_json::from_str(&answer)
            .ok()
            .context("the players stopped early, so nothing was measured")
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
        let Self { mode, rooms, seconds, threads, kills, .. } = self;
        writeln!(
            f,
            "{mode}, {rooms} rooms of eight for {seconds:.0} s on {threads} threads, {kills} kills"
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
        writeln!(f, "ping             {:.0} ms", self.ping_ms)?;
        write!(f, "late ticks       {:.2}%", self.late_ticks_percent)
    }
}
