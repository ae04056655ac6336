//! The real program beside a mock of the Agones sidecar.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use karakale_client::Destination;
use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use crate::kit::*;
use crate::process::*;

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
        let state = State { manner, rooms: 0, requests: Vec::new(), hanging: Vec::new() };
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
    let change = match request {
        LOWER => serde_json::from_slice::<Value>(&body).unwrap()["countDiff"].as_i64().unwrap(),
        _ => 0,
    };
    let (status, reply) = if state.manner == Manner::Fail || state.rooms + change < 0 {
        ("400 Bad Request", json!({ "message": "out of range" }))
    } else {
        state.rooms += change;
        ("200 OK", json!({ "name": "rooms", "count": state.rooms.to_string(), "capacity": "100" }))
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
    sidecar.with(|state| state.manner = Manner::Hang);
    let mut stays = sidecar.allocate(&server);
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
fn a_port_that_is_no_number_is_named() {
    let mut command = program(&["--bind", "127.0.0.1", "--port", "0"]);
    let output = command.env("AGONES_SDK_HTTP_PORT", "nine").output().unwrap();
    assert!(!output.status.success());
    assert_says(&String::from_utf8(output.stderr).unwrap(), r#"AGONES_SDK_HTTP_PORT is "nine""#);
}
