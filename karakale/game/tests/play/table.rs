//! Players at several games at once, on real sockets and the real clock.

use std::net::{Ipv4Addr, UdpSocket};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use karakale::{MatchStatus, Threads};
use karakale_content::Files;
use karakale_server::{Config, Rules, Server};
use karakale_ui::MatchChoice;

use crate::seat::Seat;

/// Only a broken game takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The built-in content, but with one arena: a passage whose two spawns face each other.
pub fn duel() -> Files {
    let mut files = Files::builtin();
    files.insert("maps/duel.txt", "#######\n#@...w#\n#######");
    files.insert(
        "levels/duel.json",
        r#"{"map": "duel.txt", "legend": {
            "@": {"start": true, "spawn": true, "facing": "east"}, "w": {"spawn": true, "facing": "west"}
        }}"#,
    );
    files.insert("config.json", r#"{"arenas": ["duel"]}"#);
    files
}

/// On loopback, with no bots.
pub fn serve(files: &Files) -> Server {
    serve_on(0, files)
}

pub fn serve_on(port: u16, files: &Files) -> Server {
    let rules = Rules { bots: 0, ..Rules::default() };
    let (bind, threads) = (Ipv4Addr::LOCALHOST.into(), NonZeroUsize::MIN);
    Server::start(Config { bind, port, threads, rules, ..Config::default() }, files).unwrap()
}

pub fn free_udp_port() -> u16 {
    UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port()
}

/// Runs every game until `happened`.
pub fn until<const COUNT: usize>(
    mut seats: [&mut Seat; COUNT],
    what: &str,
    happened: impl Fn([&Seat; COUNT]) -> bool,
) {
    let (start, mut last) = (Instant::now(), Instant::now());
    while !happened(seats.each_ref().map(|seat| &**seat)) {
        let standing = || seats.each_ref().map(|seat| format!("{:?}", seat.game.status()));
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}: {:#?}", standing());
        std::thread::sleep(Duration::from_millis(8));
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        seats.iter_mut().for_each(|seat| seat.frame(elapsed));
    }
}

impl Seat {
    pub fn named(name: &str, files: Files) -> Self {
        let mut seat = Self::new(files, Threads::ONE, [64, 36]);
        seat.game.settings.name.push_str(name);
        seat.wait(1);
        seat
    }

    pub fn dial(&mut self, server: &Server, choice: MatchChoice) {
        self.dial_port(server.port(), choice);
    }

    pub fn dial_port(&mut self, port: u16, choice: MatchChoice) {
        self.game.settings.server.clear();
        self.game.settings.server.push_str(&format!("127.0.0.1:{port}"));
        self.game.play_match_at_once(choice);
    }

    pub fn is_in_match(&self) -> bool {
        self.game.screen().is_none() && self.game.status().in_match.is_some()
    }

    pub fn match_status(&self) -> MatchStatus<'_> {
        self.game.status().in_match.expect("there is a match")
    }

    /// Each name with its kills and deaths, best first.
    pub fn scores(&self) -> Vec<(&str, u16, u16)> {
        let lines = self.game.status().in_match.map(|in_match| in_match.scores).unwrap_or_default();
        lines.iter().map(|line| (line.name, line.kills, line.deaths)).collect()
    }
}
