use std::time::Duration;

use karakale_client::{Destination, LanBrowser};
use karakale_net::{ClientMessage, Control, Hello, Lan, Name, PROTOCOL_VERSION};
use karakale_server::Server;

use crate::kit::*;

#[test]
fn strangers_meet_in_the_public_match_and_it_is_listed() {
    let server = start(|config| config.name = "The \"Keep\"\n".to_owned());
    assert_eq!(get(server.address(), "/health"), (200, "ok".to_owned()));
    let mut ada = Player::join(server.address(), Destination::Public, "Ada");
    let bo = Player::join(server.address(), Destination::Public, "Bo");
    ada.play_until(|ada| ada.names() == ["Ada", "Bo"]);
    assert!(!ada.client.is_host());

    let list =
        wait_for(|| Some(room_list(server.address())).filter(|list| list.rooms[0].players == 2));
    assert_eq!((list.name.as_str(), list.protocol), ("The \"Keep\"", PROTOCOL_VERSION));
    assert_eq!((list.rooms.len(), list.rooms[0].code), (1, bo.code()));
    assert_eq!(metric(&server, "karakale_players"), 2.0);

    drop(bo);
    ada.play_until(|ada| ada.names() == ["Ada"]);
}

#[test]
fn a_rush_fills_one_public_room_and_then_opens_another() {
    let server = start(|_| {});
    let dial = |_| Player::dial(server.address().into(), "Rusher", patient());
    let mut players: Vec<_> = (0..10).map(dial).collect();
    wait_until(|| {
        players.iter_mut().for_each(Player::frame);
        players.iter().all(|player| player.client.me().is_some())
    });
    wait_until(|| room_list(server.address()).rooms.iter().map(|room| room.players).eq([8, 2]));
}

#[test]
fn a_private_room_is_found_by_its_invitation_alone() {
    let server = start(|_| {});
    let mut host = Player::join(server.address(), Destination::Create, "Host");
    let stranger = Player::join(server.address(), Destination::Public, "Stranger");
    let invitation = host.connection.address().invitation().to_lowercase();
    let mut friend = Player::dial(invitation.parse().unwrap(), "Friend", patient());
    friend.play_until(|friend| friend.names() == ["Host", "Friend"]);
    host.play_until(|host| host.client.is_host());

    let listed: Vec<_> = room_list(server.address()).rooms.iter().map(|room| room.code).collect();
    assert_eq!(listed, [stranger.code()]);
    assert_says(&get(server.address(), &host.room().path()).1, "choose Multiplayer");
}

#[test]
fn an_empty_room_stops_ticking_and_then_closes() {
    let server = start(|config| config.limits.empty_room = Duration::from_millis(1));
    let standing =
        Player::join(server.address(), Destination::Room(server.open_room().unwrap()), "A");
    let private = Player::join(server.address(), Destination::Create, "B");
    let (standing_room, private_room) = (standing.room(), private.room());
    drop((standing, private));

    wait_until(|| metric(&server, "karakale_rooms") == 1.0 && server.is_empty());
    let ticks = metric(&server, "karakale_ticks_total");
    // The worker has to tick to show this client out.
    assert_says(&Bare::to(&server, &private_room.path()).last_words(), "no room with that code");
    wait_until(|| server.is_empty());
    assert_eq!(metric(&server, "karakale_ticks_total"), ticks);
    Player::join(server.address(), standing_room, "A");
}

/// From 192.0.2.1, by way of a trusted proxy. It says hello and no more.
fn arrive_from_afar(server: &Server, room: Destination, name: &str) -> Bare {
    let mut socket = Bare::open(server, &room.path(), Some("192.0.2.1")).unwrap();
    let hello = ClientMessage::Hello(Hello {
        version: PROTOCOL_VERSION,
        content: server.served().pack.hash(),
        name: Name::clean(name),
        spectate: false,
        token: None,
    });
    socket.0.send(hello.write(&mut Vec::new()).to_vec().into()).unwrap();
    socket
}

#[test]
fn a_kick_does_not_shut_out_a_neighbour_who_is_reloading() {
    let server = start(|config| config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]);
    let mut host = Player::join(server.address(), Destination::Create, "Host");
    let neighbour = arrive_from_afar(&server, host.room(), "Neighbour");
    let _pest = arrive_from_afar(&server, host.room(), "Pest");
    host.play_until(|host| host.names().len() == 3);
    drop(neighbour);
    host.play_until(|host| host.names() == ["Host", "Pest"]);
    let peer = host.client.room().members().last().unwrap().peer.unwrap();
    host.client.control(Control::Kick(peer));
    host.play_until(|host| host.names() == ["Host"]);
    let _back = arrive_from_afar(&server, host.room(), "Back");
    host.play_until(|host| host.names() == ["Host", "Back"]);
}

#[test]
fn a_kicked_address_stays_out_of_that_room_only() {
    let server = start(|config| config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]);
    let mut host = Player::join(server.address(), Destination::Create, "Host");
    let pest = arrive_from_afar(&server, host.room(), "Pest");
    host.play_until(|host| host.names() == ["Host", "Pest"]);

    let peer = host.client.room().players.iter().flatten().last().unwrap().peer.unwrap();
    host.client.control(Control::Kick(peer));
    host.play_until(|host| host.names() == ["Host"]);
    assert_eq!(pest.last_words(), karakale_net::Reason::Kicked.to_string());
    let again = Bare::open(&server, &host.room().path(), Some("192.0.2.1")).unwrap();
    assert_says(&again.last_words(), "removed you");
}

#[test]
fn a_hosted_game_is_found_on_the_lan_and_says_goodbye() {
    let mut browser = LanBrowser::open(Lan::Loopback { port: 0 }).unwrap();
    let lan = Some(Lan::Loopback { port: browser.port().unwrap() });
    let server = start(|config| (config.lan, config.name) = (lan, "Ada's game".to_owned()));
    wait_until(|| !browser.poll().is_empty());
    let code = server.open_room().unwrap();
    let mut host = Player::dial(server.local_address(code), "Ada", patient());
    host.play_until(|host| host.client.is_host());

    let game = wait_for(|| browser.poll().iter().find(|game| game.players == 1).cloned());
    assert_eq!((game.name.as_str(), game.compatible), ("Ada's game", true));
    assert_eq!(game.address.invitation(), server.invitation(code));

    drop(server);
    assert_says(&host.last_words(), "shutting down");
    wait_until(|| browser.poll().is_empty());
}

#[test]
fn a_draining_server_lets_in_only_those_with_a_code_and_ends_with_the_round() {
    let server = start(|_| {});
    let mut host = Player::join(server.address(), Destination::Create, "Host");
    server.drain();
    host.play_until(|host| host.has_heard("shuts down"));
    assert_eq!(get(server.address(), "/health").0, 503);
    assert_says(&Bare::to(&server, "/").last_words(), "shutting down");
    drop(Player::join(server.address(), host.room(), "Back"));

    host.client.control(Control::Restart { mode: Default::default(), level: None });
    assert_says(&host.last_words(), "shutting down");
    wait_until(|| server.is_empty());
}
