//! Keeps a server busy on loopback with joins, drops and bad clients, and watches its memory.

mod zappy;

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::program::{Running, built, number, output};
use crate::{Game, cargo};

const SAMPLE_INTERVAL: Duration = Duration::from_secs(2);
/// The most that the last quarter's mean may exceed the second's. The first is for warming up.
const TOLERANCE: f64 = 1.05;
/// Every visitor has the same address.
const KARAKALE_SETTINGS: &str = "bind = '127.0.0.1'\nport = 0\nminutes = 1\n[limits]\n\
    rooms_per_address = 64\nconnections_per_address = 256\njoins_per_minute = 100000\n\
    empty_room_seconds = 10";
const ZAPPY_FLAGS: &str = "--bind 127.0.0.1 -p 0 -x 30 -y 30 -n red blue -c 100 -f 500";

pub fn run(game: Game, minutes: u32, build: bool) -> Result<()> {
    let (folder, seconds) = (tempfile::tempdir()?, u64::from(minutes) * 60);
    if build {
        cargo(&format!("build --release --quiet --package {}-server", game.name()))?;
    }
    let mut command = match game {
        Game::Karakale => {
            if build {
                cargo("build --quiet --package karakale-server --example churn")?;
            }
            fs::write(folder.path().join("server.toml"), KARAKALE_SETTINGS)?;
            let mut command = built("release", "karakale-server");
            command.args(["--config", "server.toml"]);
            command
        }
        Game::Zappy => {
            let mut command = built("release", "zappy_server");
            command.args(ZAPPY_FLAGS.split(' '));
            command
        }
    };
    let (server, port) = start(command.current_dir(&folder), &folder.path().join("log"))?;
    let visitors = thread::spawn(move || match game {
        Game::Karakale => {
            let arguments = [port.to_string(), seconds.to_string()];
            Ok(serde_json::from_str(&output(built("debug", "examples/churn").args(arguments))?)?)
        }
        Game::Zappy => zappy::visit(port, Duration::from_secs(seconds)),
    });
    let mut samples = Vec::new();
    while !visitors.is_finished() {
        samples.push(resident_kb(&server)?);
        thread::sleep(SAMPLE_INTERVAL);
    }
    judge(&visitors.join().expect("the visitors do not panic")?, &samples, minutes)
}

/// The server, and the port that it says it listens on.
fn start(command: &mut Command, log: &std::path::Path) -> Result<(Running, u16)> {
    let file = File::create(log)?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
    let (server, started) = (Running::start(command)?, Instant::now());
    loop {
        let text = fs::read_to_string(log)?;
        let after = text.split_once("127.0.0.1:").and_then(|(_, rest)| rest.split_once(' '));
        if let Some((port, _)) = after {
            return Ok((server, port.parse()?));
        } else if started.elapsed() > crate::desktop::PATIENCE {
            bail!("the server did not start: {text}");
        }
        thread::sleep(Duration::from_millis(50));
    }
}

fn resident_kb(server: &Running) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.0.id()))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    Ok(line.context("the server has ended")?.trim_end_matches("kB").trim().parse()?)
}

fn judge(visits: &Value, samples: &[f64], minutes: u32) -> Result<()> {
    let (joins, bad_clients) = (number(&visits["joins"]), number(&visits["bad_clients"]));
    println!("{minutes} minutes, {joins} joins, {bad_clients} bad clients");
    let mean = |part: &[f64]| part.iter().sum::<f64>() / part.len() as f64;
    let quarters: Vec<_> = samples.chunks(samples.len().div_ceil(4).max(1)).map(mean).collect();
    println!("resident KiB, the mean of each quarter: {quarters:.0?}");
    ensure!(joins > 0.0 && bad_clients > 0.0, "the visitors did not get in");
    let [_, second, _, last] = quarters[..] else { bail!("the soak was too short to judge") };
    ensure!(last <= second * TOLERANCE, "memory grew from {second:.0} to {last:.0} KiB");
    Ok(())
}
