//! What the viewer asks of a live server.

use zappy_state::{SECOND, Session, micros};

use crate::{OPENING, play};

fn due(session: &mut Session, seconds: f32) -> String {
    session.due_requests(micros(seconds), None).join("|")
}

/// A session at frequency 100 that has joined and made its first requests.
fn watching() -> Session {
    let mut session = Session::default();
    session.connected(0);
    assert_eq!(due(&mut session, 0.0), "");
    play(&mut session, "WELCOME");
    assert_eq!(due(&mut session, 0.0), "GRAPHIC");
    play(&mut session, &format!("{}|sgt 100", OPENING.trim_start_matches("WELCOME|")));
    assert_eq!(due(&mut session, 0.2), "msz|sgt|tna|mct");
    session
}

#[test]
fn refills_are_asked_for_less_often_on_a_large_map() {
    let mut session = watching();
    assert_eq!([0.5, 1.3, 1.6, 2.4].map(|at| due(&mut session, at)), ["", "mct", "", "mct"]);
    play(&mut session, "msz 200 200");
    assert_eq!([20.0, 23.0].map(|at| due(&mut session, at)), ["", "mct"]);
}

#[test]
fn a_server_that_resends_its_map_is_not_asked_for_it() {
    let mut session = watching();
    assert_eq!(due(&mut session, 1.3), "mct");
    play(&mut session, &["bct 0 0 0 0 0 0 0 0 0"; 400].join("|"));
    assert_eq!(due(&mut session, 2.4), "");
}

#[test]
fn levels_a_broken_tile_and_the_selected_player_are_asked_for_in_the_servers_style() {
    let mut session = watching();
    play(&mut session, "pic 4 4 1 1|pie 4 4 ok|bct 2 3 0 0");
    assert_eq!(session.due_requests(SECOND / 2, Some(1)), ["plv 1", "bct 4 4", "bct 2 3", "pin 1"]);
}

#[test]
fn ppo_is_asked_for_only_once_a_player_is_proved_to_move_in_silence() {
    let mut session = watching();
    play(&mut session, &["pbc #1 hi"; 8].join("|"));
    assert_eq!(due(&mut session, 0.3), "pin #1");
    play(&mut session, "pin #1 4 4 9 0 0 0 0 0 0");
    assert_eq!(due(&mut session, 0.6), "pin #1");
    play(&mut session, "pin #1 5 4 9 0 0 0 0 0 0");
    assert_eq!(due(&mut session, 0.9), "ppo #1");
    play(&mut session, "eht 0");
    assert_eq!(due(&mut session, 1.16), "pin 1");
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
