//! Keeping a place in a match: after the game has been closed, and in another seat or name.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use karakale_ui::{MatchChoice, Screen};
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;
use crate::table::{duel, serve, until};

fn start_game(name: &str, home: &Path) -> Seat {
    let mut seat = Seat::named(name, duel());
    seat.game.multiplayer.network.keep_visits_in(home.to_owned());
    seat
}

fn kill_the_other(killer: &mut Seat, victim: &mut Seat) {
    until([killer, victim], "both", |seats| seats.iter().all(|it| it.scores().len() == 2));
    killer.set(ControlLeft, true);
    until([killer, victim], "a kill", |[killer, _]| killer.scores()[0].1 > 0);
    killer.set(ControlLeft, false);
}

#[test]
fn a_restarted_game_gets_its_own_place_back_and_a_second_window_does_not_take_it() {
    let (server, home) = (serve(&duel()), tempfile::tempdir().unwrap());
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| start_game(name, home.path()));
    ada.dial(&server, MatchChoice::CreateRoom);
    until([&mut ada], "the room", |[ada]| ada.is_in_match());
    bo.game.settings.room = ada.game.settings.room;
    bo.dial(&server, MatchChoice::JoinRoom);
    kill_the_other(&mut ada, &mut bo);

    drop(ada);
    until([&mut bo], "the drop", |[bo]| bo.match_status().host);
    let mut ada = start_game("", home.path());
    ada.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown]);
    ada.draw_at_odd_sizes();
    ada.tap(&[Enter]);
    until([&mut ada, &mut bo], "the return", |[ada, _]| ada.is_in_match());
    assert_eq!((ada.scores(), ada.match_status().host), (vec![("Ada", 1, 0), ("Bo", 0, 1)], true));

    ada.tap(&[Escape, ArrowUp, Enter]);
    ada.agree_to("Leave the match?");
    assert_eq!(ada.game.screen(), Some(Screen::Multiplayer));
    assert!(!ada.game.multiplayer.status.can_resume);
    assert_eq!(std::fs::read_dir(&home).unwrap().count(), 1);
}

#[test]
fn quick_play_after_a_restart_finds_the_same_room_or_else_any() {
    let (server, home) = (serve(&duel()), tempfile::tempdir().unwrap());
    let (mut ada, mut bo) = (start_game("Ada", home.path()), Seat::named("Bo", duel()));
    ada.dial(&server, MatchChoice::QuickPlay);
    bo.dial(&server, MatchChoice::QuickPlay);
    kill_the_other(&mut ada, &mut bo);
    drop(ada);
    let mut ada = start_game("Ada", home.path());
    ada.dial(&server, MatchChoice::QuickPlay);
    until([&mut ada, &mut bo], "the return", |[ada, _]| ada.is_in_match());
    assert_eq!(ada.scores(), [("Ada", 1, 0), ("Bo", 0, 1)]);

    let port = server.port();
    drop((ada, server));
    let restarted = crate::table::serve_on(port, &duel());
    let mut ada = start_game("Ada", home.path());
    ada.dial(&restarted, MatchChoice::QuickPlay);
    until([&mut ada], "an answer", |[ada]| ada.game.screen() != Some(Screen::Connecting));
    assert_eq!(ada.scores(), [("Ada", 0, 0)]);
}

#[test]
fn the_host_of_a_game_watches_takes_a_name_and_sits_down_to_the_same_score() {
    let (mut host, mut guest) = (Seat::named("Ada", duel()), Seat::named("Bo", duel()));
    host.game.menus.forms.setup.bots = 0;
    host.game.play_match_at_once(MatchChoice::Host);
    until([&mut host], "the room", |[host]| host.is_in_match());
    let (server, code) = host.match_status().invitation.split_once("/room/").unwrap();
    guest.game.settings.server.push_str(server);
    guest.game.settings.room.push_str(code);
    guest.game.play_match_at_once(MatchChoice::JoinRoom);
    kill_the_other(&mut host, &mut guest);

    let change_seat = [Escape, ArrowUp, ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter];
    host.tap(&change_seat);
    until([&mut host, &mut guest], "a view", |[host, _]| host.match_status().eyes == Some("Bo"));
    host.tap(&[Escape, ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter]);
    host.draw_at_odd_sizes();
    host.game.controls.type_text("Ada L");
    host.tap(&[Enter]);
    host.tap(&change_seat);
    until([&mut host, &mut guest], "the seat", |seats| {
        seats.iter().all(|seat| seat.scores() == [("Ada L", 1, 0), ("Bo", 0, 1)])
    });
    assert!(host.match_status().host && &host.game.settings.name == "Ada L");
}

#[test]
fn a_match_against_bots_can_be_watched_and_joined_again() {
    let mut seat = Seat::named("Ada", duel());
    seat.game.play_match_at_once(MatchChoice::FightBots);
    for spectate in [true, false] {
        seat.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
        assert_eq!((seat.is_in_match(), seat.match_status().spectating), (true, spectate));
        assert_eq!(seat.scores().len(), usize::from(seat.game.menus.forms.setup.bots));
    }
}

#[test]
fn a_hosted_game_admits_browsers_only_from_its_own_page() {
    let mut host = Seat::named("Ada", duel());
    host.game.play_match_at_once(MatchChoice::Host);
    until([&mut host], "the room", |[host]| host.is_in_match());
    let server = host.match_status().invitation.split('/').nth(2).unwrap();
    let is_given_a_room = |origin: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(server).unwrap(), [0; 1024]);
        let request = format!(
            "GET / HTTP/1.1\r\nHost: {server}\r\nOrigin: {origin}\r\nConnection: upgrade\r\n\
             Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let length = stream.read(&mut answer).unwrap();
        String::from_utf8_lossy(&answer[..length]).contains(karakale_net::ROOM_HEADER)
    };
    assert!(is_given_a_room(&format!("http://{server}")));
    assert!(!is_given_a_room("https://example.org"));
}
