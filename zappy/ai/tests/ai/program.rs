//! The real program, and the show, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Duration;

use zappy_ai::Show;
use zappy_server::{Config, Server, Settings};

use crate::{TEAM, config};

fn zappy_ai(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_ai"));
    command.args(arguments.split(' ')).stdin(Stdio::null()).stderr(Stdio::piped());
    command.env("TILECAST_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

#[track_caller]
fn assert_fails(output: Output, cause: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(84), "{errors}");
    assert!(errors.contains(cause), "{errors}");
}

#[test]
fn bad_flags_name_their_cause() {
    for (arguments, cause) in [
        ("-n red", "--port"),
        ("-p 4242", "--name"),
        ("-p 70000 -n red", "70000"),
        ("-p 4242 -n GRAPHIC", "reserved for viewers"),
        ("-p 4242 -n a\nb", "one line"),
        ("-p 4242 -n red -h", "--host"),
    ] {
        assert_fails(zappy_ai(arguments).output().unwrap(), cause);
    }
    assert!(zappy_ai("--help").output().unwrap().status.success());
}

/// Runs the program against a server that greets it, reads a line, answers, and may hang up.
fn meet(greeting: &'static str, answer: &'static str, hangs_up: bool) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(greeting.as_bytes()).unwrap();
        if greeting == "WELCOME\n" {
            stream.read_exact(&mut [0; "red\n".len()]).unwrap();
        }
        stream.write_all(answer.as_bytes()).unwrap();
        if !hangs_up {
            stream.read_to_end(&mut Vec::new()).ok();
        }
    });
    zappy_ai(&format!("-p {port} -n red -h 127.0.0.1 --wait 0")).output().unwrap()
}

#[test]
fn every_way_of_refusing_a_team_is_understood() {
    for (answer, hangs_up) in [
        ("ko\n", false),
        ("ko\n", true),
        ("", true),
        ("ko no such team\n", false),
        ("ko\nsuc\n", false),
        ("", false),
    ] {
        assert_fails(meet("WELCOME\n", answer, hangs_up), "refused team \"red\"");
    }
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    assert_fails(meet("220 mail\r\n", "", true), "did not say WELCOME");
}

#[test]
fn two_processes_win_together_and_exit_cleanly() {
    let config = Config { eggs_per_team: 2, ..config(12, 12, 1) };
    let server = Server::bind(Settings { frequency: 500, ..Settings::new(config) }).unwrap();
    let server = server.spawn().unwrap();
    let arguments = format!("-p {} -n red -h 127.0.0.1 --wait 60", server.address().port());
    let home = tempfile::tempdir().unwrap();
    let start = || zappy_ai(&arguments).env("TILECAST_HOME", home.path()).spawn().unwrap();
    let outputs = [start(), start()].map(|child| child.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()));
    assert!(outputs.iter().any(|output| output.stderr.starts_with(b"zappy_ai: won")));
    assert_eq!(server.stop().unwrap().winner(), Some(TEAM));
    let secret = std::fs::read_to_string(home.path().join("zappy_ai/secret")).unwrap();
    assert_eq!(secret.trim().len(), 32);
}

#[test]
fn each_way_of_ending_is_told() {
    let last_words = |output: &Output| String::from_utf8_lossy(&output.stderr).into_owned();
    assert_fails(meet("WELCOME\n", "0\n10 10\n", true), "the server went away");
    let starved = meet("WELCOME\n", "0\n10 10\ndead\n", true);
    assert!(starved.status.success());
    assert!(last_words(&starved).contains("no drone is left (top level 1, 1 born, 1 starved)"));

    let server = Server::bind(Settings::new(config(12, 12, 1))).unwrap().spawn().unwrap();
    let arguments = format!("-p {} -n red -h 127.0.0.1", server.address().port());
    let child = zappy_ai(&arguments).spawn().unwrap();
    while server.inspect(|game| game.players().len()) == Some(0) {
        thread::sleep(Duration::from_millis(5));
    }
    server.console("end").unwrap();
    let dismissed = child.wait_with_output().unwrap();
    assert!(dismissed.status.success());
    assert!(last_words(&dismissed).contains("the server disconnected our drones"));
}

/// Passes on only the first command of each read, as a server that takes a read for a line.
fn lose_batches(client: TcpStream, server: SocketAddr) {
    let (mut up, mut down) = (TcpStream::connect(server).unwrap(), client.try_clone().unwrap());
    let mut replies = up.try_clone().unwrap();
    [&up, &down].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
    thread::spawn(move || {
        std::io::copy(&mut replies, &mut down).ok();
        down.shutdown(Shutdown::Both).ok();
    });
    let (mut client, mut buffer) = (client, [0; 8192]);
    while let Ok(length @ 1..) = client.read(&mut buffer) {
        let first = buffer[..length].split_inclusive(|byte| *byte == b'\n').next().unwrap();
        up.write_all(first).ok();
    }
    up.shutdown(Shutdown::Both).ok();
}

#[test]
fn on_a_server_that_loses_batches_it_wins_one_command_at_a_time() {
    let server = Server::bind(Settings { frequency: 400, ..Settings::new(config(12, 12, 1)) });
    let server = server.unwrap().spawn().unwrap();
    let (listener, address) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address());
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            thread::spawn(move || lose_batches(client, address));
        }
    });
    let output = zappy_ai(&format!("-p {port} -n red -h 127.0.0.1")).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(errors.matches("one at a time").count(), 1, "{errors}");
    assert_eq!(server.stop().unwrap().winner(), Some(TEAM), "{errors}");
}

#[test]
fn the_show_brings_four_teams_and_ends_when_dropped() {
    let show = Show::start().unwrap();
    assert!(show.address().ip().is_loopback());
    let mut viewer = TcpStream::connect(show.address()).unwrap();
    viewer.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    viewer.write_all(b"GRAPHIC\n").unwrap();
    let mut reader = BufReader::new(viewer);
    let mut teams = std::collections::BTreeSet::new();
    let mut lines = reader.by_ref().lines().map(Result::unwrap);
    while teams.len() < 4 {
        let birth = lines.find(|line| line.starts_with("pnw")).unwrap();
        teams.insert(birth.rsplit(' ').next().unwrap().to_owned());
    }
    drop(show);
    reader.read_to_end(&mut Vec::new()).unwrap();
}
