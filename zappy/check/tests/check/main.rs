//! The real checker against our server, whole or behind a proxy that breaks it.

mod broken;
#[cfg(target_os = "linux")]
mod launched;
mod lenient;
mod proxy;
mod sound;
mod unruly;

use std::net::SocketAddr;
use std::process::Command;
use std::thread;

use serde_json::Value;
use zappy_protocol::Size;
use zappy_server::{Config, Running, Server, Settings};

/// So that a loaded machine is never taken for a silent server.
const UNHURRIED: &str = "--patience 60 --time-limit 900";
/// A loaded machine may leave a check undecided, and it is then run again.
const TRIES: usize = 10;
/// Only `--run` or the server's own console can bring these about.
const UNREACHABLE: [&str; 2] = ["event.seg", "event.smg"];

fn settings(width: u32, height: u32, slots: u32, seed: u64) -> Settings {
    Settings::new(Config::new(Size { width, height }, &["red", "blue"], slots, seed))
}

fn serve(settings: Settings) -> Running {
    Server::bind(settings).unwrap().spawn().unwrap()
}

fn checker(address: SocketAddr, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_check"));
    command.args(["-h", "127.0.0.1", "-p", &address.port().to_string()]);
    command.args(flags.split_whitespace());
    command
}

struct Run {
    status: Option<i32>,
    checks: Vec<Value>,
    /// What a person is shown.
    text: String,
}

impl Run {
    fn new(address: SocketAddr, flags: &str) -> Self {
        Self::of(&mut checker(address, flags))
    }

    fn of(checker: &mut Command) -> Self {
        let output = checker.arg("--json").output().unwrap();
        let text = String::from_utf8(output.stderr).unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).expect(&text);
        let checks = report["checks"].as_array().unwrap().clone();
        Self { status: output.status.code(), checks, text }
    }

    fn names(&self, result: &str) -> Vec<&str> {
        let checks = self.checks.iter().filter(|check| check["result"] == result);
        checks.map(|check| check["name"].as_str().unwrap()).collect()
    }

    /// The skipped checks, other than those that a loaded machine has left undecided.
    fn skipped_for_cause(&self) -> Vec<&str> {
        let is_load =
            |name| ["too busy", "starved"].iter().any(|it| self.field(name, "reason").contains(it));
        let mut skipped = self.names("skipped");
        skipped.retain(|name| !UNREACHABLE.contains(name) && !is_load(name));
        skipped
    }

    fn field(&self, name: &str, key: &str) -> &str {
        let check = self.checks.iter().find(|check| check["name"] == name).expect(name);
        check[key].as_str().expect(&self.text)
    }
}

/// The runs mostly wait on the game's clock, so many fit in the time of one.
fn all_at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    let test = &test;
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(move || test(case));
        }
    });
}
