use std::io::{Read, Write};
use std::time::Duration;

use karakale_client::Destination;
use karakale_net::{MAX_CLIENT_MESSAGE, Reason};
use tungstenite::Message;

use crate::kit::*;

const SHORT: Duration = Duration::from_millis(500);

#[test]
fn bad_clients_are_told_why_and_the_match_goes_on() {
    let server = start(|_| {});
    let mut honest = Player::join(server.address(), Destination::Public, "Honest");
    let reason_for = |misdeed: fn(&mut Bare)| {
        let mut client = Bare::to(&server, "/any/path");
        misdeed(&mut client);
        client.last_words()
    };
    let large = reason_for(|bad| bad.0.send(vec![0; MAX_CLIENT_MESSAGE + 1].into()).unwrap());
    assert_says(&large, "too large");
    assert_says(&reason_for(|bad| bad.0.send("hello".into()).unwrap()), "does not understand");
    let no_frame = reason_for(|bad| bad.0.get_mut().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap());
    assert_says(&no_frame, "does not understand");
    let no_message = reason_for(|bad| bad.0.send(Vec::new().into()).unwrap());
    assert_eq!(no_message, Reason::Malformed.to_string());
    let flood = reason_for(|bad| {
        (0..10_000).for_each(|_| bad.0.write(Message::Pong(Default::default())).unwrap());
        bad.0.flush().unwrap();
    });
    assert_says(&flood, "too quickly");

    honest.chat("still here");
    assert_eq!(honest.openings, 1);
    assert_eq!(metric(&server, "karakale_dismissals_total{reason=\"flooding\"}"), 1.0);
}

#[test]
fn silence_before_the_headers_or_the_hello_ends_the_connection() {
    let server = start(|config| config.limits.hello = 4 * SHORT);
    let mut slow = connect(server.address());
    slow.write_all(b"GET / HTTP/1.1\r\nHost: ").unwrap();
    assert_says(&Bare::to(&server, "/").last_words(), "did not say hello");
    slow.read_to_end(&mut Vec::new()).expect("it is closed long before the test gives up");
}

#[test]
fn a_player_who_falls_silent_is_dropped_and_comes_back() {
    let server = start(|config| config.limits.idle = SHORT);
    let mut player = Player::join(server.address(), Destination::Public, "Dozy");
    wait_until(|| metric(&server, "karakale_dismissals_total{reason=\"idle\"}") >= 1.0);
    player.play_until(|player| player.openings >= 2);
    wait_until(|| {
        player.frame();
        metric(&server, "karakale_players") == 1.0
    });
}

#[test]
fn an_address_has_only_so_many_connections_whatever_it_claims() {
    let server = start(|config| config.limits.connections_per_address = 2);
    let open = |claim| Bare::open(&server, "/", Some(claim));
    let held = [open("192.0.2.1").unwrap(), open("192.0.2.2").unwrap()];
    assert_eq!(open("192.0.2.3").unwrap_err(), 429);
    let mut player = Player::dial(server.address().into(), "Third", patient());
    assert_says(&player.last_words(), "too many connections");
    drop(held);
    wait_for(|| open("192.0.2.3").ok());
}

#[test]
fn behind_a_named_proxy_each_client_counts_alone() {
    let server = start(|config| {
        config.trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()];
        (config.limits.connections, config.limits.connections_per_address) = (3, 1);
    });
    let open = |client| Bare::open(&server, "/", Some(client));
    let _held = [open("192.0.2.1").unwrap(), open("2001:db8::1").unwrap()];
    assert_eq!(open("198.51.100.7, 192.0.2.1").unwrap_err(), 429);
    assert_eq!(open("2001:db8::2").unwrap_err(), 429);
    let _last = open("2001:db8:0:1::1").unwrap();
    assert_eq!(open("192.0.2.2").unwrap_err(), 503);
}

#[test]
fn joining_over_and_over_is_refused() {
    let server = start(|config| config.limits.joins_per_minute = 1);
    drop(Bare::to(&server, "/"));
    assert_eq!(Bare::open(&server, "/", None).unwrap_err(), 429);
}

#[test]
fn rooms_are_limited_for_an_address_and_in_all() {
    let server = start(|config| {
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
        (config.limits.rooms, config.limits.rooms_per_address) = (2, 1);
    });
    let create = |client| Bare::open(&server, "/create", Some(client)).unwrap();
    let _first = create("192.0.2.1");
    assert_says(&create("192.0.2.1").last_words(), "too many rooms");
    let _second = create("192.0.2.2");
    assert_says(&create("192.0.2.3").last_words(), "server is full");
}

#[test]
fn after_too_many_wrong_codes_the_right_one_tells_nothing() {
    let server = start(|config| {
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
        config.limits.guesses_per_minute = 1;
    });
    let private = Player::join(server.address(), Destination::Create, "Host");
    let public = Player::join(server.address(), Destination::Public, "Other");
    let guess = |path: &str| Bare::open(&server, path, Some("192.0.2.1")).unwrap();
    assert_says(&guess("/room/22222").last_words(), "no room with that code");
    assert_says(&guess("/room/22223").last_words(), "Too many wrong");
    assert_says(&guess(&private.room().path()).last_words(), "Too many wrong");
    assert!(guess(&format!("{}?name-room", public.room().path())).is_given_a_room());
}

#[test]
fn a_ban_takes_effect_and_is_lifted_without_a_restart() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let server = start(|config| config.bans = Some(file.path().to_owned()));
    let mut player = Player::join(server.address(), Destination::Public, "Rude");
    std::fs::write(&file, "127.0.0.0/8 # everybody\r\n").unwrap();
    assert_says(&player.last_words(), "does not admit");
    assert_eq!(Bare::open(&server, "/", None).unwrap_err(), 403);
    std::fs::write(&file, "").unwrap();
    wait_for(|| Bare::open(&server, "/", None).ok());
}
