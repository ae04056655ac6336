//! The real program beside a mock of the Agones sidecar.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use karakale_client::Destination;
use karakale_net::Control;
use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use crate::kit::*;
use crate::process::*;

const FLEET: &str = include_str!("../../../../deploy/agones/fleet.yaml");
const LOWER: &str = "PATCH /v1beta1/counters/rooms";
const READ: &str = "GET /v1beta1/counters/rooms";

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Answer,
    Fail,
    /// Does what is asked, and never says so.
    Hang,
}

struct State {
    manner: Manner,
    rooms: i64,
    capacity: i64,
    labels: Value,
    requests: Vec<String>,
    hanging: Vec<TcpStream>,
}

struct Mock {
    socket: Socket,
    state: Arc<Mutex<State>>,
}

impl Mock {
    /// It has a port, which refuses connections until it listens.
    fn new(manner: Manner) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
        let state = State {
            manner,
            rooms: 0,
            capacity: 100,
            labels: json!({}),
            requests: Vec::new(),
            hanging: Vec::new(),
        };
        Self { socket, state: Arc::new(Mutex::new(state)) }
    }

    fn listening(manner: Manner) -> Self {
        let mock = Self::new(manner);
        mock.listen();
        mock
    }

    fn listen(&self) {
        self.socket.listen(16).unwrap();
        let listener = TcpListener::from(self.socket.try_clone().unwrap());
        let state = Arc::clone(&self.state);
        thread::spawn(move || listener.incoming().flatten().for_each(|to| _ = answer(to, &state)));
    }

    fn start_server(&self) -> Running {
        let file = tempfile::NamedTempFile::new().unwrap();
        let settings = "bind = '127.0.0.1'\nport = 0\nbots = 0\nlog_format = 'json'\n\
                        drain_seconds = 600\n[limits]\nempty_room_seconds = 1";
        std::fs::write(&file, settings).unwrap();
        let port = self.socket.local_addr().unwrap().as_socket().unwrap().port();
        let mut command = program(&["--config"]);
        Running::start(command.arg(file.path()).env("AGONES_SDK_HTTP_PORT", port.to_string()))
    }

    fn with<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.state.lock().unwrap())
    }

    fn seen(&self, request: &str) -> usize {
        self.with(|state| state.requests.iter().filter(|seen| *seen == request).count())
    }

    /// As the allocator and a player would.
    fn allocate(&self, server: &Running) -> Player {
        self.with(|state| state.rooms += 1);
        Player::join(server.address, Destination::Create, "Ada")
    }
}

fn answer(mut stream: TcpStream, state: &Mutex<State>) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;
    let request = head.first()?.strip_suffix(" HTTP/1.1")?;

    let mut state = state.lock().unwrap();
    state.requests.push(request.to_owned());
    let update: Value = serde_json::from_slice(&body).unwrap_or_default();
    let change = update["countDiff"].as_i64().unwrap_or(0);
    let is_in_range = change == 0 || (0..=state.capacity).contains(&(state.rooms + change));
    let (status, reply) = if state.manner == Manner::Fail || !is_in_range {
        ("400 Bad Request", json!({ "message": "out of range" }))
    } else if request == "GET /gameserver" {
        ("200 OK", json!({ "object_meta": { "labels": state.labels } }))
    } else {
        if let Some(capacity) = update["capacity"].as_str() {
            state.capacity = capacity.parse().unwrap();
        }
        state.rooms = (state.rooms + change).min(state.capacity);
        let [count, capacity] = [state.rooms, state.capacity].map(|number| number.to_string());
        ("200 OK", json!({ "name": "rooms", "count": count, "capacity": capacity }))
    };
    if state.manner == Manner::Hang {
        state.hanging.push(stream);
        return None;
    }
    let reply = reply.to_string();
    write!(stream, "HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{reply}", reply.len()).ok()
}

#[test]
fn a_server_reports_ready_health_each_ended_room_and_after_draining_shutdown() {
    let sidecar = Mock::listening(Manner::Answer);
    let server = sidecar.start_server();
    wait_until(|| sidecar.seen("POST /ready") == 1 && sidecar.seen("POST /health") >= 1);
    let mut stays = sidecar.allocate(&server);
    drop(sidecar.allocate(&server));
    stays.play_until(|_| sidecar.with(|state| state.rooms) == 1);

    server.terminate();
    stays.play_until(|player| player.has_heard("shuts down"));
    stays.play_until(|_| sidecar.with(|state| state.capacity) == 0);
    let beats = sidecar.seen("POST /health");
    stays.play_until(|_| sidecar.seen("POST /health") > beats);
    assert_eq!(sidecar.seen("POST /shutdown"), 0);
    drop(stays);
    server.wait_for_exit();
    assert_eq!(["POST /ready", "POST /shutdown"].map(|request| sidecar.seen(request)), [1, 1]);
}

#[test]
fn play_goes_on_while_the_sidecar_is_late_and_then_fails() {
    let sidecar = Mock::new(Manner::Fail);
    let mut server = sidecar.start_server();
    assert_says(server.entry("cannot report to Agones")["error"].as_str().unwrap(), "connect");
    let mut player = sidecar.allocate(&server);
    sidecar.listen();
    player.play_until(|_| sidecar.seen("POST /ready") >= 2);
    sidecar.with(|state| state.manner = Manner::Answer);
    server.entry("ready for allocation");
    // The mock answers one request at a time, so this one has succeeded.
    player.play_until(|_| sidecar.seen("POST /allocate") == 1);

    sidecar.with(|state| state.manner = Manner::Fail);
    drop(player);
    wait_until(|| sidecar.seen(LOWER) == 1);
    sidecar.with(|state| state.manner = Manner::Answer);
    wait_until(|| sidecar.with(|state| state.rooms) == 0);
}

#[test]
fn a_hanging_sidecar_is_not_told_of_a_room_twice_and_cannot_keep_the_server_alive() {
    let sidecar = Mock::listening(Manner::Answer);
    let mut server = sidecar.start_server();
    server.entry("ready for allocation");
    let mut stays = sidecar.allocate(&server);
    stays.play_until(|_| sidecar.seen("POST /allocate") == 1);
    sidecar.with(|state| state.manner = Manner::Hang);
    drop(sidecar.allocate(&server));
    stays.play_until(|_| sidecar.seen(LOWER) == 1);
    stays.chat("still here");
    let readings = sidecar.with(|state| {
        state.manner = Manner::Answer;
        state.requests.iter().filter(|seen| *seen == READ).count()
    });
    stays.play_until(|_| sidecar.seen(READ) > readings);
    let beats = sidecar.seen("POST /health");
    stays.play_until(|_| sidecar.seen("POST /health") > beats);
    assert_eq!((sidecar.seen(LOWER), sidecar.with(|state| state.rooms)), (1, 1));

    sidecar.with(|state| state.manner = Manner::Hang);
    server.terminate();
    drop(stays);
    server.wait_for_exit();
    assert!(sidecar.seen("POST /shutdown") > 1);
}

#[test]
fn a_room_with_no_allocation_is_declared_and_a_retired_server_ends_with_its_round() {
    let sidecar = Mock::listening(Manner::Answer);
    let mut server = sidecar.start_server();
    server.entry("ready for allocation");
    assert_eq!(sidecar.seen("POST /allocate"), 0);
    let mut host = Player::join(server.address, Destination::Create, "Ada");
    host.play_until(|_| sidecar.seen("POST /allocate") == 1);

    let label = FLEET.lines().find_map(|line| line.trim().strip_prefix("labels: { "));
    let (key, value) = label.unwrap().trim_end_matches(" }").split_once(": ").unwrap();
    sidecar.with(|state| state.labels[key] = serde_json::from_str(value).unwrap());
    host.play_until(|host| host.has_heard("shuts down"));
    host.play_until(|_| sidecar.with(|state| state.capacity) == 0);
    host.client.control(Control::Restart { mode: Default::default(), level: None });
    assert_says(&host.last_words(), "shutting down");
    server.wait_for_exit();
    assert_eq!(sidecar.seen("POST /shutdown"), 1);
}

#[test]
fn the_sidecars_port_is_refused_and_the_fleets_settings_are_not() {
    // A check opens no port, and asks the sidecar nothing.
    let check = |flags: &[&str]| {
        program(flags).arg("--check").env("AGONES_SDK_HTTP_PORT", "9358").output().unwrap()
    };
    for flags in [&[][..], &["--port", "7654", "--metrics-port", "8080"]] {
        let complaint = String::from_utf8(check(flags).stderr).unwrap();
        assert_says(&complaint, "port 8080 belongs to the sidecar");
    }

    let (_, settings) = FLEET.split_once("server.toml: |").unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, settings.split_once("---").unwrap().0).unwrap();
    let verdict = check(&["--config", file.path().to_str().unwrap()]).stdout;
    let port = FLEET.lines().find_map(|line| line.trim().strip_prefix("containerPort: ")).unwrap();
    assert_says(&String::from_utf8(verdict).unwrap(), &format!("on 0.0.0.0:{port}."));
}

#[test]
fn a_port_that_is_no_number_is_named() {
    let mut command = program(&["--bind", "127.0.0.1", "--port", "0"]);
    let output = command.env("AGONES_SDK_HTTP_PORT", "nine").output().unwrap();
    assert!(!output.status.success());
    assert_says(&String::from_utf8(output.stderr).unwrap(), r#"AGONES_SDK_HTTP_PORT is "nine""#);
}
