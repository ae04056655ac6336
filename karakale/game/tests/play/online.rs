//! Matches over sockets, all on loopback.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use karakale::Network;
use karakale_content::Files;
use karakale_net::Lan;
use karakale_ui::{MatchChoice, Screen};
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::line::Line;
use crate::seat::Seat;
use crate::table::{duel, free_udp_port, serve, until};

/// Waits for the failure's screen, and gives what it says.
pub fn refusal(seat: &mut Seat) -> String {
    until([&mut *seat], "a refusal", |[seat]| seat.game.screen() == Some(Screen::Disconnected));
    seat.draw_at_odd_sizes();
    // It ignores keys at first.
    seat.wait(40);
    seat.game.status().problem.to_owned()
}

#[test]
fn a_guest_pastes_the_hosts_invitation_is_shot_and_is_kicked() {
    let (mut host, mut guest) = (Seat::named("Ada", duel()), Seat::named("Bo", duel()));
    host.game.menus.forms.setup.bots = 0;
    host.game.play_match_at_once(MatchChoice::Host);
    until([&mut host], "the room", |[host]| host.is_in_match() && host.match_status().host);
    host.tap(&[Escape, ArrowDown, Enter]);
    let mut invitation = String::new();
    host.game.multiplayer.copy_with(|text| {
        invitation = text.to_owned();
        true
    });
    assert!(invitation.starts_with("http://127.0.0.1:"), "{invitation}");
    host.tap(&[Escape]);

    guest.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, Enter]);
    guest.game.controls.type_text(&invitation);
    guest.wait(1);
    assert!(
        invitation.ends_with(&format!(
            "{}/room/{}",
            guest.game.settings.server, guest.game.settings.room
        ))
    );
    guest.tap(&[Enter]);
    until([&mut host, &mut guest], "both", |seats| seats.iter().all(|it| it.scores().len() == 2));
    host.set(ControlLeft, true);
    until([&mut host, &mut guest], "a kill", |[host, _]| host.scores()[0].1 > 0);
    host.set(ControlLeft, false);
    until([&mut host, &mut guest], "agreement", |[host, guest]| host.scores() == guest.scores());
    assert_eq!(guest.scores(), [("Ada", 1, 0), ("Bo", 0, 1)]);

    host.tap(&[Escape, ArrowDown, ArrowDown, ArrowDown, Enter]);
    host.tap(&[ArrowUp, ArrowUp, ArrowUp, ArrowRight, ArrowDown, Enter]);
    host.agree_to("Kick this guest?");
    until([&mut host, &mut guest], "the kick", |[host, _]| host.scores().len() == 1);
    assert_eq!(refusal(&mut guest), "The host removed you from the room.");
}

#[test]
fn a_hosted_game_is_listed_nearby_and_its_end_is_explained() {
    let lan = Lan::Loopback { port: free_udp_port() };
    let [mut host, mut guest] = ["Ada", "Bo"].map(|name| Seat::named(name, duel()));
    (host.game.multiplayer.network, guest.game.multiplayer.network) =
        (Network::on(lan), Network::on(lan));
    guest.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, ArrowDown, Enter]);
    guest.draw_at_odd_sizes();
    host.game.play_match_at_once(MatchChoice::Host);
    until([&mut host, &mut guest], "the list", |[host, guest]| {
        host.is_in_match() && !guest.game.multiplayer.status.listed.is_empty()
    });
    assert_eq!(guest.game.multiplayer.status.listed[0].name, "Ada's game");
    guest.tap(&[Enter]);
    until([&mut host, &mut guest], "the guest", |[_, guest]| guest.is_in_match());
    assert_eq!(guest.match_status().invitation, host.match_status().invitation);
    host.tap(&[Escape, ArrowUp, Enter]);
    host.agree_to("Stop the server?");
    assert!(refusal(&mut guest).contains("server"));
    guest.tap(&[Escape]);
    assert_eq!(guest.game.screen(), Some(Screen::LanGames));
}

#[test]
fn a_listed_room_can_be_watched_and_joined_and_a_private_one_is_not_listed() {
    let server = serve(&duel());
    let [mut ada, mut bo, mut cy] = ["Ada", "Bo", "Cy"].map(|name| Seat::named(name, duel()));
    ada.dial(&server, MatchChoice::QuickPlay);
    bo.dial(&server, MatchChoice::CreateRoom);
    until([&mut ada, &mut bo], "two rooms", |seats| seats.iter().all(|it| it.is_in_match()));
    assert!(bo.match_status().host && !ada.match_status().host);

    cy.game.settings.server = ada.game.settings.server;
    cy.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, Enter, ArrowUp, ArrowUp, Enter]);
    until([&mut ada, &mut bo, &mut cy], "the list", |[.., cy]| {
        !cy.game.multiplayer.status.searching
    });
    let [room] = &cy.game.multiplayer.status.listed[..] else {
        panic!("{:?}", cy.game.multiplayer.status)
    };
    assert!(ada.match_status().invitation.ends_with(&room.name));
    cy.draw_at_odd_sizes();
    cy.tap(&[ArrowDown, Enter, ArrowUp, Enter]);
    until([&mut ada, &mut cy], "a view", |[_, cy]| {
        cy.is_in_match() && cy.match_status().eyes == Some("Ada")
    });
    cy.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
    until([&mut ada, &mut cy], "a seat", |[ada, cy]| {
        ada.scores().len() == 2 && cy.is_in_match() && !cy.match_status().spectating
    });
}

#[test]
fn a_modded_servers_content_is_played_with_and_then_put_away() {
    let mut modded = duel();
    let media = Files::builtin().with_media();
    modded.insert("textures/only_on_the_server.png", media.get("textures/stone.png").unwrap());
    modded.insert("sounds/only_on_the_server.ogg", media.get("sounds/step.ogg").unwrap());
    let (server, mut seat) = (serve(&modded), Seat::named("Ada", Files::builtin()));
    let sounds = seat.game.mode.session.world.content().art.sounds.len();
    seat.dial(&server, MatchChoice::QuickPlay);
    until([&mut seat], "the match", |[seat]| seat.is_in_match());
    assert_eq!(seat.game.status().level, "duel");
    assert_eq!(seat.game.take_new_sounds().unwrap().0.len(), sounds + 1);
    seat.tap(&[Escape, ArrowUp, Enter]);
    seat.agree_to("Leave the match?");
    assert!(seat.game.mode.session.world.content().levels.find("duel").is_none());
    assert_eq!(seat.game.take_new_sounds().unwrap().0.len(), sounds);
}

#[test]
fn a_far_player_fetches_a_mod_scores_is_cut_off_and_comes_back_to_the_score() {
    let (mut modded, media) = (duel(), Files::builtin().with_media());
    modded.insert("textures/only_on_the_server.png", media.get("textures/stone.png").unwrap());
    let server = serve(&modded);
    let line = Line::to(server.address(), Duration::from_millis(75));
    let (mut far, mut near) = (Seat::named("Ada", Files::builtin()), Seat::named("Bo", modded));
    far.dial_port(line.port, MatchChoice::QuickPlay);
    until([&mut far], "the match", |[far]| far.is_in_match());
    assert!(far.match_status().chat.contains("textures/only_on_the_server.png"));
    assert!(far.game.take_new_sounds().is_some());
    near.dial(&server, MatchChoice::QuickPlay);
    until([&mut far, &mut near], "both", |seats| seats.iter().all(|it| it.scores().len() == 2));
    far.set(ControlLeft, true);
    until([&mut far, &mut near], "a kill", |[far, _]| far.scores()[0].1 > 0);
    far.set(ControlLeft, false);

    line.cut();
    until([&mut far, &mut near], "the drop", |[far, _]| {
        far.game.screen() == Some(Screen::Connecting)
    });
    until([&mut far, &mut near], "the return", |[far, near]| {
        far.is_in_match() && far.scores() == near.scores()
    });
    assert!(matches!(far.scores()[..], [("Ada", 1.., 0), ("Bo", 0, 1..)]), "{:?}", far.scores());
    assert!(far.game.take_new_sounds().is_none(), "the content was fetched again");
}

#[test]
fn the_menu_does_not_stop_a_hosted_match_but_its_host_can() {
    let mut host = Seat::named("Ada", duel());
    host.game.menus.forms.setup.bots = 0;
    host.game.play_match_at_once(MatchChoice::Host);
    until([&mut host], "the room", |[host]| host.is_in_match() && host.match_status().host);
    host.tap(&[Escape]);
    let tick = host.game.status().tick;
    until([&mut host], "time to pass", |[host]| host.game.status().tick > tick + 20);
    host.tap(&[ArrowDown, ArrowDown, Enter]);
    until([&mut host], "the pause", |[host]| host.match_status().paused);
    host.tap(&[Enter]);
    until([&mut host], "play", |[host]| host.is_in_match() && !host.match_status().paused);
}

#[test]
fn what_cannot_be_joined_says_why_and_leads_back() {
    let (server, mut seat) = (serve(&duel()), Seat::named("Ada", duel()));
    seat.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, Enter, Enter]);
    assert!(seat.game.status().problem.starts_with("Type a server's address"));
    seat.game.settings.room.push_str("OOPS");
    seat.dial(&server, MatchChoice::JoinRoom);
    assert!(seat.game.status().problem.contains("five letters"));
    seat.draw_at_odd_sizes();

    seat.game.settings.room = "22222".try_into().unwrap();
    seat.dial(&server, MatchChoice::JoinRoom);
    seat.draw_at_odd_sizes();
    assert!(refusal(&mut seat).contains("room"));
    seat.tap(&[Escape]);
    assert_eq!(seat.game.screen(), Some(Screen::Join));

    // It never answers, so only the player can end the call.
    let silent = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    seat.game.settings.server = (&*silent.local_addr().unwrap().to_string()).try_into().unwrap();
    seat.game.play_match_at_once(MatchChoice::QuickPlay);
    assert_eq!(seat.game.screen(), Some(Screen::Connecting));
    seat.tap(&[Escape]);
    assert_eq!(seat.game.screen(), Some(Screen::Join));
}
