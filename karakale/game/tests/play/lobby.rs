//! Servers as they are found: with full rooms, long lists, or just restarted.

use karakale_sim::MAX_PLAYERS;
use karakale_ui::{MatchChoice, Screen};
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::crowd::Crowd;
use crate::online::refusal;
use crate::seat::Seat;
use crate::table::{duel, serve, serve_on, until};

#[test]
fn a_full_room_can_be_watched_instead_and_the_next_match_is_played() {
    let (server, mut seat) = (serve(&duel()), Seat::named("Ada", duel()));
    let code = server.open_room().unwrap();
    let _crowd = Crowd::seated(MAX_PLAYERS, server.local_address(code), duel());
    seat.game.settings.room.push_str(&code.to_string());
    seat.dial(&server, MatchChoice::JoinRoom);
    assert!(refusal(&mut seat).contains("full"));
    seat.tap(&[ArrowDown, Enter]);
    until([&mut seat], "a view", |[seat]| seat.is_in_match() && seat.match_status().eyes.is_some());
    assert!(seat.match_status().spectating && seat.scores().len() == MAX_PLAYERS);

    seat.tap(&[Escape, ArrowUp, Enter]);
    seat.agree_to("Leave the match?");
    seat.tap(&[Escape]);
    assert_eq!(seat.game.screen(), Some(Screen::Multiplayer));
    seat.game.play_match_at_once(MatchChoice::FightBots);
    assert!(!seat.match_status().spectating);
}

#[test]
fn trying_again_finds_the_public_match_of_a_restarted_server() {
    let (server, mut seat) = (serve(&duel()), Seat::named("Ada", duel()));
    let port = server.port();
    seat.dial(&server, MatchChoice::QuickPlay);
    until([&mut seat], "the match", |[seat]| seat.is_in_match());
    drop(server);
    let _restarted = serve_on(port, &duel());
    refusal(&mut seat);
    seat.tap(&[Enter]);
    until([&mut seat], "an answer", |[seat]| seat.game.screen() != Some(Screen::Connecting));
    assert!(seat.is_in_match(), "{}", seat.game.status().problem);
    seat.tap(&[Escape, ArrowUp, Enter]);
    seat.agree_to("Leave the match?");
    assert_eq!(seat.game.screen(), Some(Screen::Join));
}

#[test]
fn the_focus_stays_on_the_page_number_through_a_long_list() {
    let (server, mut seat) = (serve(&duel()), Seat::named("Ada", duel()));
    let codes = [(); 13].map(|()| server.open_room().unwrap());
    // Rooms are made in turn, so once the last has let somebody in they can all be listed.
    let _crowd = Crowd::seated(1, server.local_address(codes[12]), duel());
    seat.game.settings.server.push_str(&server.address().to_string());
    seat.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, Enter, ArrowUp, ArrowUp, Enter]);
    until([&mut seat], "the list", |[seat]| !seat.game.multiplayer.status.searching);
    assert_eq!(seat.game.multiplayer.status.listed.len(), 13);
    let pages = [ArrowRight, ArrowRight, ArrowRight, ArrowLeft].map(|key| {
        seat.tap(&[key]);
        seat.game.menus.forms.page
    });
    assert_eq!(pages, [1, 2, 0, 2]);
    let last = seat.game.multiplayer.status.listed[12].name.clone();
    seat.tap(&[ArrowDown, Enter]);
    until([&mut seat], "the room", |[seat]| seat.is_in_match());
    assert!(seat.match_status().invitation.ends_with(&last));
}
