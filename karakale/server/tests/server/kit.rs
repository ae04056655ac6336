//! A server on loopback, and three kinds of client: a player, a bare WebSocket and plain HTTP.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use karakale_client::{
    Address, Arrival, Connection, ConnectionState, Destination, DialOptions, Happening, Identity,
    MatchClient, RoomListRequest,
};
use karakale_content::Files;
use karakale_net::{Name, RoomCode, RoomList, content_hash};
use karakale_room::Served;
use karakale_server::{Config, Server};
use karakale_sim::{PlayerCommand, World};
use tungstenite::client::IntoClientRequest;
use tungstenite::http::HeaderName;
use tungstenite::{HandshakeError, Message, WebSocket};

pub const PATIENCE: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_micros(16_667);

static CONTENT: LazyLock<(Served, u64)> = LazyLock::new(|| {
    let files = Files::builtin();
    let content = karakale_content::load(&files).unwrap().content;
    (Served::new(content, &files).unwrap(), content_hash(&files))
});

pub fn start(change: impl FnOnce(&mut Config)) -> Server {
    let bind = Ipv4Addr::LOCALHOST.into();
    let mut config = Config { bind, port: 0, metrics_port: Some(0), ..Config::default() };
    config.rules.bots = 0;
    (config.limits.hello, config.limits.idle) = (2 * PATIENCE, 2 * PATIENCE);
    change(&mut config);
    Server::start(config, &Files::builtin()).unwrap()
}

/// Tries once a frame.
#[track_caller]
pub fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it did not happen");
        std::thread::sleep(FRAME);
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    wait_for(|| holds().then_some(()));
}

pub fn patient() -> DialOptions {
    DialOptions { timeout: PATIENCE, retry_delay: FRAME, ..DialOptions::default() }
}

pub struct Player {
    pub connection: Connection,
    pub client: MatchClient,
    pub news: Vec<String>,
    pub openings: u32,
    pub world: World,
    started: Instant,
}

impl Player {
    pub fn dial(address: Address, name: &str, options: DialOptions) -> Self {
        let (served, hash) = &*CONTENT;
        let world = World::new(served.content.clone());
        let identity = Identity { name: Name::clean(name), spectate: false, token: None };
        Self {
            connection: Connection::open_with(address, options),
            client: MatchClient::new(identity, *hash, &world),
            news: Vec::new(),
            openings: 0,
            world,
            started: Instant::now(),
        }
    }

    #[track_caller]
    pub fn join(server: SocketAddr, destination: Destination, name: &str) -> Self {
        let mut player = Self::dial(Address::from(server).to(destination), name, patient());
        player.play_until(|player| player.client.me().is_some());
        player
    }

    /// Opens another connection to the same room, and gives the old one, which says nothing more.
    pub fn redial(&mut self) -> Connection {
        let fresh = Connection::open_with(self.connection.address().clone(), patient());
        std::mem::replace(&mut self.connection, fresh)
    }

    pub fn frame(&mut self) {
        let now = self.started.elapsed();
        while let Some(arrival) = self.connection.poll() {
            match arrival {
                Arrival::Opened => {
                    self.openings += 1;
                    self.client.reconnected();
                }
                Arrival::Message(bytes) => self.client.receive(bytes, now),
                Arrival::Lost | Arrival::Closed => {}
            }
        }
        let command = PlayerCommand::default();
        self.client.tick(&mut self.world, command, now, |bytes| self.connection.send(bytes));
        while let Some(happening) = self.client.next_happening() {
            if let Happening::News(news) = happening {
                self.news.push(format!("{news:?}"));
            }
        }
    }

    #[track_caller]
    pub fn play_until(&mut self, mut holds: impl FnMut(&Self) -> bool) {
        wait_until(|| {
            self.frame();
            holds(self)
        });
    }

    /// Shows that the match still answers this player.
    #[track_caller]
    pub fn chat(&mut self, text: &str) {
        self.client.say(text);
        self.play_until(|player| player.has_heard(text));
    }

    pub fn has_heard(&self, text: &str) -> bool {
        self.news.iter().any(|news| news.contains(text))
    }

    #[track_caller]
    pub fn last_words(&mut self) -> String {
        wait_for(|| {
            self.frame();
            let ConnectionState::Closed(why) = self.connection.state() else { return None };
            Some(why.to_string())
        })
    }

    pub fn room(&self) -> Destination {
        self.connection.address().destination
    }

    pub fn code(&self) -> RoomCode {
        let Destination::Room(code) = self.room() else { panic!("it is in no room") };
        code
    }

    pub fn names(&self) -> Vec<&str> {
        self.client.room().players.iter().flatten().map(|member| &*member.name).collect()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.connection.leave();
    }
}

/// A WebSocket that does only what the test says.
#[derive(Debug)]
pub struct Bare(pub WebSocket<TcpStream>);

impl Bare {
    /// The error is the HTTP status.
    pub fn open(server: &Server, path: &str, forwarded_for: Option<&str>) -> Result<Self, u16> {
        Self::with_header(server.address(), path, forwarded_for.map(|it| ("x-forwarded-for", it)))
    }

    /// As a browser opens it, for a page of `origin`.
    pub fn from_page(server: SocketAddr, origin: &str) -> Self {
        Self::with_header(server, "/?name-room", Some(("origin", origin))).unwrap()
    }

    fn with_header(
        server: SocketAddr,
        path: &str,
        header: Option<(&'static str, &str)>,
    ) -> Result<Self, u16> {
        let mut request = format!("ws://{server}{path}").into_client_request().unwrap();
        request.headers_mut().extend(
            header.map(|(name, value)| (HeaderName::from_static(name), value.parse().unwrap())),
        );
        match tungstenite::client(request, connect(server)) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn to(server: &Server, path: &str) -> Self {
        Self::open(server, path, None).unwrap()
    }

    /// For one opened [from a page](Self::from_page).
    pub fn is_given_a_room(&mut self) -> bool {
        self.0.read().unwrap().is_text()
    }

    pub fn last_words(mut self) -> String {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.expect("a reason").reason.to_string();
            }
        }
    }
}

pub fn connect(server: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(server).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// The status and the body.
pub fn get(server: SocketAddr, path: &str) -> (u16, String) {
    let (mut stream, mut answer) = (connect(server), String::new());
    stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

pub fn metric(server: &Server, name: &str) -> f64 {
    let (_, page) = get(server.metrics_address().unwrap(), "/metrics");
    let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    value.unwrap_or_else(|| panic!("no {name} in {page}")).parse().unwrap()
}

pub fn room_list(server: SocketAddr) -> RoomList {
    let mut request = RoomListRequest::start_with(&server.into(), patient());
    wait_for(|| request.poll()).unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in {text:?}");
}
