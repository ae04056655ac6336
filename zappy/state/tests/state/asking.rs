//! What the viewer asks of a live server.

use zappy_state::{Places, Session, micros};

use crate::{OPENING, flagged, place, play, player};

fn due(session: &mut Session, seconds: f32) -> String {
    session.due_requests(micros(seconds), None).join("|")
}

/// Like `due`, and the session takes the requests in as sent.
fn ask(session: &mut Session, seconds: f32) -> String {
    let requests = due(session, seconds);
    for request in requests.split_terminator('|') {
        play(session, &format!("@{seconds}|>{request}"));
    }
    requests
}

fn tiles(count: usize) -> String {
    vec!["bct 0 0 0 0 0 0 0 0 0"; count].join("|")
}

/// A session at frequency 100 that has joined, and been sent no tile yet.
fn greeted() -> Session {
    let mut session = Session::default();
    session.connected(0);
    assert_eq!(due(&mut session, 0.0), "");
    play(&mut session, "WELCOME");
    assert_eq!(due(&mut session, 0.0), "GRAPHIC");
    play(&mut session, &format!("{}|sgt 100", OPENING.trim_start_matches("WELCOME|")));
    assert_eq!(due(&mut session, 0.2), "msz|sgt|tna");
    session
}

/// The same with the whole map, before any player has moved.
fn silent() -> Session {
    let mut session = greeted();
    play(&mut session, &tiles(80));
    assert_eq!(due(&mut session, 0.2), "");
    session
}

fn watching() -> Session {
    let mut session = silent();
    play(&mut session, "ppo #1 4 4 2");
    session
}

#[test]
fn the_map_is_asked_for_on_joining_only_if_it_does_not_come_by_itself() {
    let mut slow = greeted();
    for seconds in [0.6, 1.0, 1.4, 1.8] {
        play(&mut slow, &format!("@{seconds}|ppo #1 4 4 2|{}", tiles(20)));
        assert_eq!(due(&mut slow, seconds + 0.3), "");
    }
    assert_eq!(due(&mut slow, 5.0), "");
    let mut partial = greeted();
    play(&mut partial, &tiles(79));
    assert_eq!([0.6, 0.8].map(|at| due(&mut partial, at)), ["", "mct"]);
}

#[test]
fn refills_are_asked_for_after_a_take_and_less_often_on_a_large_map() {
    let mut session = watching();
    play(&mut session, "@1.2|pgt #1 0");
    let asked = [0.5, 1.3, 1.6, 2.4, 9.0, 12.5].map(|at| due(&mut session, at));
    assert_eq!(asked, ["", "mct", "", "mct", "", "mct"]);
    play(&mut session, "@13|msz 200 200|pgt #1 0");
    assert_eq!([30.0, 33.0].map(|at| due(&mut session, at)), ["", "mct"]);
}

#[test]
fn a_server_that_resends_its_map_is_not_asked_for_it() {
    let mut session = watching();
    play(&mut session, "@1.2|pgt #1 0");
    assert_eq!(due(&mut session, 1.3), "mct");
    play(&mut session, &tiles(400));
    assert_eq!(due(&mut session, 2.4), "");
}

#[test]
fn levels_a_broken_tile_and_the_selected_player_are_asked_for_in_the_servers_style() {
    let mut session = watching();
    play(&mut session, "pic 4 4 1 1|pie 4 4 ok|bct 2 3 0 0");
    assert_eq!(
        session.due_requests(micros(0.5), Some(1)),
        ["plv 1", "bct 4 4", "bct 2 3", "pin 1"]
    );
}

#[test]
fn ppo_is_asked_for_only_once_a_player_is_proved_to_move_in_silence() {
    let mut session = silent();
    play(&mut session, &["pbc #1 hi"; 8].join("|"));
    assert_eq!(
        (due(&mut session, 0.3), session.latest().places()),
        ("pin #1".into(), Places::Stale)
    );
    play(&mut session, "pin #1 4 4 9 0 0 0 0 0 0");
    assert_eq!([0.6, 2.4].map(|at| due(&mut session, at)), ["", "pin #1"]);
    play(&mut session, "pin #1 5 4 9 0 0 0 0 0 0");
    assert_eq!(due(&mut session, 2.7), "ppo #1");
    play(&mut session, "eht 0");
    assert_eq!(due(&mut session, 3.0), "pin 1");
}

#[test]
fn a_server_that_announces_no_move_and_leaves_the_place_out_of_pin_is_followed() {
    let mut session = silent();
    assert_eq!(ask(&mut session, 2.1), "pin #1");
    play(&mut session, "pin #1 7 0 3 0 0 0 0");
    assert_eq!(player(&session, 1).inventory.0, [7, 0, 3, 0, 0, 0, 0]);
    for (seconds, x) in [(2.4, 4), (2.7, 7), (3.0, 1)] {
        assert_eq!(ask(&mut session, seconds), "ppo #1");
        play(&mut session, &format!("ppo #1 {x} 4 2"));
        assert_eq!(player(&session, 1).place, place(x, 4));
    }
    assert_eq!(
        (session.latest().places(), flagged(&session)),
        (Places::Polled, vec!["bad_pin".into()])
    );
}

#[test]
fn the_console_picks_its_answer_out_of_the_stream() {
    let mut session = watching();
    session.await_answer(0, "plv #1");
    assert_eq!(due(&mut session, 1.5), "");
    play(&mut session, "pgt #1 0|plv #7 3|plv #1 1|plv #1 1");
    session.await_answer(0, "nonsense");
    play(&mut session, "pgt #1 0|suc");
    let answers = session.console().exchanges.iter().map(|exchange| exchange.answers.join("|"));
    assert_eq!(answers.collect::<Vec<_>>(), ["plv #1 1", "suc"]);
}
