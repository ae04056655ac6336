//! Many people behind one address, and browsers that are turned away.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use karakale_client::{Address, Destination, RoomListRequest};

use crate::kit::*;

const CLASS: usize = 60;
const CONNECTIONS_PER_BROWSER: usize = 6;

/// A connection that has been answered, and is kept open as a browser keeps it.
fn keep_alive(server: SocketAddr) -> TcpStream {
    let (mut stream, mut status) = (connect(server), [0; 12]);
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
    stream
}

fn all_enter(server: SocketAddr, destinations: impl Iterator<Item = Destination>) -> Vec<Player> {
    let dial =
        |destination| Player::dial(Address::from(server).to(destination), "Pupil", patient());
    let mut players: Vec<_> = destinations.map(dial).collect();
    wait_until(|| {
        players.iter_mut().for_each(Player::frame);
        players.iter().all(|player| player.client.me().is_some())
    });
    players
}

#[test]
fn by_default_a_class_behind_one_address_loads_plays_and_rejoins() {
    let server = start(|_| {});
    let address = server.address();
    let _loading: Vec<_> =
        (0..CLASS * CONNECTIONS_PER_BROWSER).map(|_| keep_alive(address)).collect();
    // They play in pairs, after all have tried a link that is mistyped and a few their own slips.
    let hosts = all_enter(address, (0..CLASS / 2).map(|_| Destination::Create));
    for _ in 0..CLASS {
        assert_says(&Bare::to(&server, "/room/22222").last_words(), "no room with that code");
    }
    for slip in "ABCDEFGHJKMNPQRS".chars() {
        Bare::to(&server, &format!("/room/2222{slip}")).last_words();
    }
    let guests = all_enter(address, hosts.iter().map(Player::room));

    // All come back at once, while the server takes their first connections to be alive.
    let mut class: Vec<_> = hosts.into_iter().chain(guests).collect();
    let _dead: Vec<_> = class.iter_mut().map(Player::redial).collect();
    wait_until(|| {
        class.iter_mut().for_each(Player::frame);
        class.iter().all(|player| player.openings == 2 && player.client.me().is_some())
    });
    assert_eq!(metric(&server, r#"karakale_dismissals_total{reason="replaced"}"#), CLASS as f64);
}

#[test]
fn a_browser_past_a_limit_is_told_in_words() {
    let server = start(|config| config.limits.connections_per_address = 1);
    let (address, page) = (server.address(), "https://example.org");
    let mut first = Bare::from_page(address, page);
    assert!(first.is_given_a_room());
    assert_says(&Bare::from_page(address, page).last_words(), "too many connections");

    let server = start(|config| config.limits.connections_per_address = 1);
    let address = server.address();
    let _loading: Vec<_> = (0..CONNECTIONS_PER_BROWSER).map(|_| keep_alive(address)).collect();
    let (status, words) = get(address, "/");
    assert_eq!(status, 429);
    assert_says(&words, "too many connections");
    assert_eq!(Bare::from_page(address, page).last_words(), words);
}

#[test]
fn the_game_shows_the_servers_own_words_for_an_http_refusal() {
    let server = start(|config| config.limits.connections = 1);
    let _first = Player::join(server.address(), Destination::Public, "First");
    let mut second = Player::dial(server.address().into(), "Second", patient());
    assert_says(&second.last_words(), "server is full");

    let server = start(|config| config.limits.connections = 1);
    let _loading = [(); CONNECTIONS_PER_BROWSER].map(|()| keep_alive(server.address()));
    let mut request = RoomListRequest::start_with(&server.address().into(), patient());
    assert_says(&wait_for(|| request.poll()).unwrap_err().to_string(), "server is full");
}

#[test]
#[cfg(unix)]
fn a_server_admits_any_page_until_its_owner_lists_some_and_logs_a_refusal() {
    use crate::process::{Running, program};

    assert!(Bare::from_page(start(|_| {}).address(), "https://other.example").is_given_a_room());

    let flags = "--bind 127.0.0.1 --port 0 --log-format json --allow-origin https://example.org/";
    let mut server = Running::start(&mut program(&flags.split(' ').collect::<Vec<_>>()));
    let address = server.address;
    for page in ["https://example.org", &format!("http://{address}")] {
        assert!(Bare::from_page(address, page).is_given_a_room(), "{page}");
    }
    Player::join(address, Destination::Public, "No browser");
    assert_says(&Bare::from_page(address, "https://other.example").last_words(), "its own page");
    let entry = server.entry("refused");
    assert_eq!([&entry["origin"], &entry["setting"]], ["https://other.example", "allow_origin"]);

    let (mut stream, mut answer) = (connect(address), String::new());
    stream.write_all(b"GET /rooms HTTP/1.0\r\nOrigin: https://other.example\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.0 403"), "{answer}");
}
