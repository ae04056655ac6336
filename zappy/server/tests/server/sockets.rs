//! Real sockets on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use zappy_protocol::recording::Reader;
use zappy_server::{Running, Server, Settings};

use crate::table::settings;
use crate::watcher::Watcher;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        Self(BufReader::new(socket))
    }

    pub fn drone(address: SocketAddr) -> Self {
        let mut client = Self::connect(address);
        assert_eq!(client.ask("red"), "WELCOME");
        assert!(client.line().parse::<u32>().is_ok());
        client.line();
        client
    }

    fn send(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// Empty once the server has closed the connection.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.trim_end().into()
    }

    pub fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\n").as_bytes());
        self.line()
    }
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Paused, so that nobody starves on a slow machine.
fn start(settings: Settings) -> Running {
    Server::bind(Settings { paused: true, ..settings }).unwrap().spawn().unwrap()
}

fn players(server: &Running) -> usize {
    server.inspect(|game| game.players().len()).unwrap()
}

#[test]
fn a_drone_plays_in_real_time_until_it_starves() {
    let server = start(settings(10, 10));
    let mut drone = Client::drone(server.address());
    drone.send(b"Forward\n");
    wait_until(|| server.inspect(|game| game.player(0).unwrap().pending()) == Some(1));
    server.console("frequency 10000").unwrap();
    let began = Instant::now();
    server.console("resume").unwrap();
    assert_eq!([drone.line(), drone.line(), drone.line()], ["ok", "dead", ""]);
    assert!(began.elapsed() >= Duration::from_millis(126));
}

#[test]
fn half_lines_long_lines_and_binary_each_get_their_answer() {
    let server = start(settings(10, 10));
    let (mut bad, mut good) = (Client::drone(server.address()), Client::drone(server.address()));
    for piece in ["Conn", "ect_", "nbr"] {
        bad.send(piece.as_bytes());
        assert_eq!(good.ask("Connect_nbr"), "8");
    }
    assert_eq!(bad.ask(""), "8");
    bad.send(&vec![b'x'; 8 << 20]);
    assert_eq!([good.ask("Connect_nbr"), bad.ask("")], ["8", "ko"]);
    bad.send(&(0..=255).collect::<Vec<u8>>());
    assert_eq!([bad.line(), bad.ask(""), bad.ask("Connect_nbr")], ["ko", "ko", "8"]);
    bad.send(b"Forw");
    drop(bad);
    wait_until(|| players(&server) == 1);
}

#[test]
fn a_full_team_is_refused_and_the_connection_stays_open() {
    let server = start(settings(10, 10));
    let _team = [(); 10].map(|()| Client::drone(server.address()));
    let mut late = Client::connect(server.address());
    assert_eq!([late.line(), late.ask("red"), late.ask("blue")], ["WELCOME", "ko", "9"]);
}

#[test]
fn a_client_that_never_reads_is_dropped_while_others_are_served() {
    let server = start(settings(10, 10));
    let (mut deaf, mut good) = (Client::drone(server.address()), Client::drone(server.address()));
    let flood = thread::spawn(move || while deaf.0.get_mut().write_all(&[b'\n'; 4096]).is_ok() {});
    wait_until(|| {
        assert_eq!(good.ask("Connect_nbr"), "8");
        players(&server) == 1
    });
    flood.join().unwrap();
}

#[test]
fn a_viewer_that_stalls_on_a_million_tiles_holds_nobody_up_and_then_gets_them_all() {
    let server = start(settings(1000, 1000));
    let mut viewer = Client::connect(server.address());
    assert_eq!([viewer.ask("GRAPHIC\nsgt"), viewer.line()], ["WELCOME", "msz 1000 1000"]);
    viewer.0.get_ref().shutdown(Shutdown::Write).unwrap();
    let mut drone = Client::drone(server.address());
    (0..100).for_each(|_| assert_eq!(drone.ask("Connect_nbr"), "9"));
    let mut rest = String::new();
    viewer.0.read_to_string(&mut rest).unwrap();
    assert_eq!(rest.lines().filter(|line| line.starts_with("bct")).count(), 1_000_000);
    assert!(rest.contains("\npnw #0 ") && rest.ends_with("\nsgt 100\n"));
}

#[test]
fn stopping_closes_connections_and_leaves_a_recording_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.zrec");
    let server = start(Settings { record: Some(path.clone()), ..settings(10, 10) });
    let mut drone = Client::drone(server.address());
    drone.send(b"Set food\nFork\nForward\n");
    wait_until(|| server.inspect(|game| game.player(0).unwrap().pending()) == Some(3));
    server.console("step 200").unwrap();
    let game = server.stop().unwrap();
    assert_eq!([(); 4].map(|()| drone.line()), ["ok", "ok", "ok", ""]);
    let (mut watcher, file) = (Watcher::default(), std::fs::read(path).unwrap());
    Reader::default().feed(&file, |record| watcher.session.take(record)).unwrap();
    watcher.assert_holds(&game);
}
